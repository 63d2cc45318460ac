"""“I play on Saturday”: the short path that a new user takes first."""

import time
from dataclasses import replace

import numpy as np

from engine.table.random_streams import fresh_seed
from trainer.activities.course import PATH, lessons, marks
from trainer.activities.programme import Checklist
from trainer.checks import catalog as checks
from trainer.checks.exercise import put
from trainer.progress.entries import KNOWN, Run
from trainer.script.beats import Choose, Keep, Option, Say, Script, Show, Status
from trainer.script.scenes import Sheet
from trainer.text.document import Block, Gap, Grid, Heading, Paragraph, Tone
from trainer.text.i18n import _

MAY_BE_KNOWN = ("first-hand", "lucky", "counting")
"""The lessons that a player may know from elsewhere."""


class Saturday(Checklist):
    heading = PATH.title

    def script(self) -> Script[None]:
        passed_over: set[str] = set()
        may_ask = not marks(self.store)
        while left := [name for name in PATH.lessons if name not in marks(self.store)]:
            coming = next((name for name in left if name not in passed_over), left[0])
            options = [
                Option("start", _("Start"), "enter"),
                Option("pass", _("Skip this one"), "s"),
                Option("never", _("Skip for good"), "x"),
            ]
            if may_ask:
                options.insert(1, Option("known", _("I have played before"), "k"))
            yield Show(self._sheet(coming))
            match (yield Choose("", options)).choice:
                case "start":
                    yield from self.until_left(self.lesson(coming))
                    may_ask = may_ask and not marks(self.store)
                case "known":
                    may_ask = False
                    yield from self._find_what_he_knows()
                case "pass":
                    passed_over = set() if coming == left[-1] else passed_over | {coming}
                case "never":
                    yield Keep(replace(self.store.settings(), welcomed=True))
                    return
        yield Keep(replace(self.store.settings(), welcomed=True))
        yield from self.page(
            _(
                "You are ready. Before the first deal, ask that everyone deal from the top. If "
                "they will not, keep the tally for each banker, and at 14 insist or leave."
            ),
            _("To stay sharp, solve a few puzzles a day: press z on the home screen."),
            options=[Option("done", _("Done"), "enter")],
        )

    def _sheet(self, coming: str) -> Sheet:
        game = _(
            "Ochko is Russian 21. Its banker deals from the bottom, so he can glimpse that card "
            "and hold it back. That move is the сдвиг, or glide, and sdvig teaches you to catch it."
        )
        done, listings = marks(self.store) | {coming: "▸"}, lessons()
        rows = [(done.get(name, ""), _(listings[name].title)) for name in PATH.lessons]
        tones = [Tone.STRONG if name == coming else Tone.PLAIN for name in PATH.lessons]
        page: list[Block] = [Heading(_(PATH.summary)), Gap(), Paragraph(game), Gap()]
        about = Paragraph(_(listings[coming].summary), Tone.ASIDE)
        return Sheet([*page, Grid(rows, tones=tones), Gap(), about])

    def _find_what_he_knows(self) -> Script[None]:
        """A lesson is ticked off if every exercise from it is answered rightly."""
        rng = np.random.default_rng(fresh_seed())
        papers = {name: checks.practice(name, rng) for name in MAY_BE_KNOWN}
        asked, number = sum(map(len, papers.values())), 0
        for name, exercises in papers.items():
            right = 0
            for exercise in exercises:
                number += 1
                yield Status(f"{number}/{asked}")
                if (yield from put(exercise)):
                    right += 1
            if right == len(exercises):
                yield Keep(Run(time.time(), KNOWN + name, asked=right, correct=right, passed=True))
        yield from (Status(""), Say("", fresh=True))
