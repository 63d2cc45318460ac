"""The puzzles of the phone's page, as `Pack` in script/pack.js describes them."""

import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from engine.game.rules import Rules, Variants
from trainer.drills.drill import Setup
from trainer.phone import puzzles
from trainer.phone.languages import in_each_language
from trainer.phone.puzzles import Frame, Made, Words
from trainer.progress import glicko
from trainer.progress.settings import Settings
from trainer.puzzles import choosing, ratings
from trainer.puzzles.kinds import SKILL_NAMES, Puzzle
from trainer.text.i18n import _

Maker = Callable[[Any, Puzzle, int], Iterator[Made]]
"""From a drill, its puzzle and a seed: puzzles without end."""

MAKERS: dict[str, tuple[Maker, int]] = {
    "aces": (puzzles.aces, 70),
    "bust": (puzzles.bust, 50),
    "hit-or-stand": (puzzles.hit_or_stand, 30),
    "draw": (puzzles.draw, 60),
    "tally": (puzzles.tally, 90),
    "tables": (puzzles.tables, 20),
    "ask": (puzzles.ask, 15),
}
"""By kind, with the number for each level."""


def puzzle_pack(variants: Variants, most: int | None = None) -> dict[str, object]:
    """The same at every build, so that a phone's place in it holds. `most` is for each level."""
    settings = Settings(rules=Rules().with_variants(variants))
    levels, texts = [], _Texts()
    for skill, kind, puzzle, _is_back in choosing.EVERY:
        seed = zlib.crc32(f"{kind.name} {puzzle.difficulty}".encode())
        maker, count = MAKERS[kind.name]
        drill = kind.drill(Setup(mode="puzzle", own_level=puzzle.level, settings=settings))
        made = islice(maker(drill, puzzle, seed), most or count)
        levels.append(
            {
                "skill": skill,
                "kind": kind.name,
                "difficulty": puzzle.difficulty,
                "task": texts.place(partial(_, kind.task)),
                "puzzles": list(map(texts.puzzle, made)),
            }
        )
    return {
        "levels": levels,
        "texts": list(texts.places),
        "skills": in_each_language(lambda: {key: _(name) for key, name in SKILL_NAMES.items()}),
        "start": ratings.START._asdict(),
        "tau": glicko.TAU,
        "puzzleDeviation": ratings.PUZZLE_DEVIATION,
        "easierBy": choosing.EASIER_BY,
        "spread": choosing.SPREAD,
        "returnsAfter": choosing.RETURNS_AFTER,
    }


class _Texts:
    """Keeps each text once, as its forms in every language."""

    def __init__(self) -> None:
        self.places: dict[tuple[str, ...], int] = {}

    def place(self, words: Words) -> int:
        return self.places.setdefault(tuple(in_each_language(words).values()), len(self.places))

    def puzzle(self, made: Made) -> dict[str, object]:
        return {
            "frames": list(map(self._frame, made.frames)),
            "question": self.place(made.question),
            "choices": [c if isinstance(c, int) else [self.place(c)] for c in made.choices],
            "right": list(made.right),
            "reasons": list(map(self.place, made.reasons)),
            "again": list(map(self._frame, made.again)),
        }

    def _frame(self, frame: Frame) -> list[object]:
        seconds, caption, cards, deck = frame
        packed: list[object] = [round(1000 * seconds), self.place(caption), cards]
        return [*packed, deck] if deck else packed
