"""What to ask the user about a file that can be read in more than one way."""

from dataclasses import replace
from typing import Any, NamedTuple

from engine.records.errors import Problem, RecordError
from engine.records.options import Options
from engine.records.record import MAX_DECKS
from trainer.text.errors import placed
from trainer.text.i18n import _
from trainer.text.words import decks, plain


class ReadingQuestion(NamedTuple):
    text: str
    answers: dict[str, Options]
    """By the label of each answer: the options to read the file with."""


def question_about(error: RecordError, options: Options) -> ReadingQuestion | None:
    """None if no simple answer settles the error."""
    if not (question := _question(error)):
        return None
    text, changes = question
    answers = {label: replace(options, **change) for label, change in changes.items()}
    return ReadingQuestion(placed(text, "", error.line), answers)


def _question(error: RecordError) -> tuple[str, dict[str, dict[str, Any]]] | None:
    """What to ask, and the options that each answer changes."""
    match error.problem:
        case Problem.AMBIGUOUS_T:
            return _("What is T?"), {
                _("A ten"): {"t_means": "ten"},
                _("An ace"): {"t_means": "ace"},
            }
        case Problem.AMBIGUOUS_ENCODING:
            return _("Which encoding is it?"), {
                name: {"encoding": name} for name in error.hint.split(", ")
            }
        case Problem.AMBIGUOUS_SUITS:
            places = {
                "after": _("After the rank"),
                "before": _("Before it"),
                "none": _("There are none"),
            }
            text = _("Where are the suits in “{text}”?").format(text=plain(error.text, 60))
            return text, {label: {"suits": place} for place, label in places.items()}
        case Problem.AMBIGUOUS_SHUFFLES:
            every = {
                _("Before each line"): "line",
                _("Every {count} cards").format(count=error.hint): int(error.hint),
                _("After every card"): "card",
            }
            return _("When was the deck shuffled?"), {
                k: {"shuffle_every": v} for k, v in every.items()
            }
        case Problem.SHOE | Problem.SHUFFLED_EVERY_HAND:
            answers: dict[str, dict[str, Any]] = {
                _("Shuffled every hand"): {"shuffle_every": "hand"},
                _("Some shuffles are not written"): {"decks": 1},
            }
            for count in range(int(error.hint or 2), MAX_DECKS + 1):
                answers[decks(count)] = {"decks": count}
            return _("The same cards come far too often for one deck. Why?"), answers
    return None
