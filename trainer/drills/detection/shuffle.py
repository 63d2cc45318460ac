"""Fair shuffle or not?"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.detect.decks.riffles import log_ratio
from engine.game.cards import new_deck
from engine.observer.scoring import Call
from engine.table import shuffles
from trainer.drills.detection.probability_drill import ProbabilityDrill
from trainer.script.beats import Say, Script, Show
from trainer.script.scenes import CardsScene
from trainer.text import words
from trainer.text.i18n import N_, _


@dataclass(frozen=True)
class ShuffleLevel:
    title: str
    d_prime: float
    cards: int
    riffles: int
    share: float = 0.5


class ShuffledCards(NamedTuple):
    order: list[int]
    is_riffled: bool
    runs: list[int]
    """For each place: which rising sequence its card belongs to, from 1."""
    ideal: float


def deal(level: ShuffleLevel, rng: np.random.Generator) -> ShuffledCards:
    is_riffled = rng.random() < level.share
    order = shuffles.named(f"riffle:{level.riffles}" if is_riffled else "perfect")(level.cards, rng)
    runs = np.append(1, 1 + np.cumsum(np.diff(np.argsort(order)) < 0))
    weight = level.share * math.exp(log_ratio(level.cards, 2**level.riffles, int(runs[-1])))
    return ShuffledCards(
        order.tolist(), is_riffled, runs[order].tolist(), weight / (weight + 1 - level.share)
    )


class FairShuffle(ProbabilityDrill[ShuffleLevel]):
    name = "shuffle"
    heading = N_("Fair shuffle or not")
    summary = N_("Judge a recorded sequence")
    instructions = N_(
        "The cards began in order: {order}. Then they were either shuffled perfectly, or given "
        "only {riffles}; {share} of the sequences are riffled.\n\nFollow the old order from left "
        "to right, starting a new pass whenever the next card lies behind you. One riffle leaves "
        "at most 2 passes, two leave 4, and three 8. A perfect shuffle leaves about one for every "
        "two cards. Streaks of a suit or a colour mean little: fair shuffles are full of them."
    )
    advice = N_("Work on counting the passes: few passes mean few riffles.")
    levels = (
        ShuffleLevel(N_("one riffle"), 4.5, 9, 1),
        ShuffleLevel(N_("two riffles"), 3.4, 12, 2),
        ShuffleLevel(N_("three riffles"), 3.1, 18, 3),
        ShuffleLevel(N_("four riffles, and rare"), 1.5, 18, 4, 0.3),
    )

    @property
    def share(self) -> float:
        return self.level.share

    def briefing(self) -> str:
        return _(self.instructions).format(
            order=self._old_order(),
            riffles=words.riffles(self.level.riffles),
            share=words.percent(self.share),
        )

    def advise(self, calls: list[Call]) -> str:
        return _(self.advice)

    def _old_order(self) -> str:
        return words.card_names(new_deck()[: self.level.cards])

    def ask(self, rng: np.random.Generator) -> Script[None]:
        dealt = deal(self.level, rng)
        cards = tuple(new_deck()[place] for place in dealt.order)
        yield Show(CardsScene(cards))
        yield Say(_("Before the shuffle: {order}").format(order=self._old_order()))
        verdict = yield from self.judge(
            _("How likely is it that this was only riffled?"), dealt.ideal, cheat=dealt.is_riffled
        )
        if self.explains:
            yield verdict
            yield Show(
                CardsScene(cards, _("Under each card: its pass"), tuple(map(str, dealt.runs)))
            )
            truth = _("It was riffled.") if dealt.is_riffled else _("It was a perfect shuffle.")
            passes = _("Passes: {passes}; a perfect shuffle leaves about {usual}.")
            yield Say(f"{truth} {passes.format(passes=max(dealt.runs), usual=len(cards) // 2 + 1)}")
            yield from self.next_or_replay()
