"""A banker who is kept secret, and the user's judgement of him before the reveal."""

import time

import numpy as np

from engine.detect.analysis import judge
from engine.people.cheats import BANKERS, HONEST
from engine.play.game import Game
from trainer.presenter.chances import ask_chance
from trainer.progress.entries import SECRET_GAME, Answer
from trainer.script.beats import Keep, Say, Script
from trainer.text import bankers, words
from trainer.text.document import Tone
from trainer.text.i18n import _


def secret_banker(rng: np.random.Generator) -> tuple[str, float]:
    """Honest half the time, and otherwise any cheat, at a rate of 1 or 0.5."""
    cheat = str(rng.choice([name for name in BANKERS if name != HONEST]))
    return HONEST if rng.random() < 0.5 else cheat, float(rng.choice([1, 0.5]))


def points(said: float, *, cheat: bool) -> int:
    """The Brier score, scaled to 0 for even odds and 100 for a sure answer that is right."""
    return round(100 - 400 * (said - float(cheat)) ** 2)


def judge_secret(game: Game) -> Script[Say]:
    """Ask for the user's judgement, and keep it. Returns its score, to show after the reveal."""
    about = _(
        "Before the reveal, your judgement. 50% scores 0. A sure answer scores 100 if it is "
        "right, and loses nearly three times that if it is wrong."
    )
    yield Say(about, fresh=True)
    said, seconds = yield from ask_chance(_("How likely is it that the bankers cheated?"))
    name = game.table_config.banker
    if bankers.held_nothing(name, game.transcript().glides):
        return Say(_("There was no move to catch, so your answer is not scored."), stays=True)
    cheat = name != HONEST
    score = points(said, cheat=cheat)
    yield Keep(
        Answer(time.time(), SECRET_GAME, 0, "test", "", score >= 0, seconds, said, None, cheat)
    )
    line = _("You said {said}. Your points: {points}. The evidence in your cards: {odds}.").format(
        said=words.percent(said),
        points=words.number(score, signed=bool(score)),
        odds=words.odds(judge(game.record(), explain=False).log10_evidence),
    )
    return Say(line, Tone.GOOD if score >= 0 else Tone.BAD, stays=True)
