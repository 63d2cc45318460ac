"""Asks how likely something is, by one key."""

from trainer.script.beats import Choose, Option, Script
from trainer.text import words

CHANCES = {"0": 0.02, **{str(tenth): tenth / 10 for tenth in range(1, 10)}, "x": 0.98}


def ask_chance(question: str) -> Script[tuple[float, float]]:
    """The chance that was given, and the seconds that it took."""
    options = [Option(str(chance), words.percent(chance), key) for key, chance in CHANCES.items()]
    reply = yield Choose(question, options)
    return float(reply.choice), reply.seconds
