"""The answers to a question about a file: in words for the screen, and as flags."""

from engine.records.errors import FlagValue
from trainer.text import words
from trainer.text.i18n import N_, _

_LABELS = {
    ("t_means", "ten"): N_("A ten"),
    ("t_means", "ace"): N_("An ace"),
    ("suits", "after"): N_("After the rank"),
    ("suits", "before"): N_("Before it"),
    ("suits", "none"): N_("There are none"),
    ("dates", "day-first"): N_("The day comes first"),
    ("dates", "month-first"): N_("The month comes first"),
    ("shuffle_every", "hand"): N_("Shuffled every hand"),
    ("shuffle_every", "line"): N_("Before each line"),
    ("shuffle_every", "card"): N_("After every card"),
    ("shuffle_every", "heading"): N_("At each heading"),
    ("shuffle_every", "blank"): N_("At each blank line"),
    ("shuffle_every", "mark"): N_("Only where the file says"),
    ("decks", 1): N_("Some shuffles are not written"),
}


def label(answer: FlagValue) -> str:
    option, value = answer
    if known := _LABELS.get((option, value)):
        return _(known)
    if option == "decks":
        return words.decks(value)
    if option == "deck":
        return _("A deck of {count} cards").format(count=value)
    return _("Every {count} cards").format(count=value) if option == "shuffle_every" else ""


def flag(answer: FlagValue) -> str:
    option, value = answer
    return f"--{option.replace('_', '-')} {','.join(value) if option == 'fields' else value}"
