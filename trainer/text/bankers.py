"""The bankers and the defences against them, by name, in words."""

from typing import NamedTuple

from trainer.text.i18n import N_, _


class BankerWords(NamedTuple):
    title: str
    story: str


BANKERS = {
    "honest": BankerWords(N_("honest"), N_("He dealt every card as it came.")),
    "greedy": BankerWords(
        N_("greedy glide"),
        N_("He held back the cards that would hurt him, and those that would help the player."),
    ),
    "careful": BankerWords(
        N_("careful glide"), N_("He held back only the cards that would bust him.")
    ),
    "marked": BankerWords(
        N_("marked cards"), N_("He knew the player's hand, and glided to spoil it or to beat it.")
    ),
    "shrewd": BankerWords(
        N_("shrewd glide"),
        N_("He knew what each card was worth, and held back those that would help the player."),
    ),
    "peek": BankerWords(
        N_("peek"),
        N_("He moved no card, but looked at the next one, and drew only if it was safe."),
    ),
    "seconds": BankerWords(
        N_("second deal"), N_("In the opening deal he kept a ten or an ace back for himself.")
    ),
    "stacker": BankerWords(
        N_("stacked deal"),
        N_("He arranged the opening deal from the discard, and only seemed to shuffle it."),
    ),
    "short-deck": BankerWords(N_("short deck"), N_("An ace and a ten stayed in his pocket.")),
    "big-bets": BankerWords(
        N_("glide on big bets"), N_("He glided greedily, but only on the larger bets.")
    ),
    "late": BankerWords(
        N_("late start"), N_("He dealt honestly at first, and then glided greedily.")
    ),
}
DEFENCES = {
    "tabled": N_("Dealing from the top of a tabled deck"),
    "cover": N_("A cover card under the deck"),
    "own-shuffle": N_("Your own shuffle and cut"),
    "fixed-totals": N_("Fixed totals for the banker"),
    "fresh-deck": N_("A fresh deck, counted out"),
}


_HOLDING_NO_CARD = ("honest", "peek", "stacker", "short-deck")


def held_nothing(name: str, glides: int) -> bool:
    """Whether he cheats only by holding cards back, and has held none."""
    return not glides and name not in (*_HOLDING_NO_CARD, "marked")


def reveal(name: str, glides: int) -> str:
    """Who the banker was, and what he did. `glides` counts the cards that he held back."""
    title, story = map(_, BANKERS[name])
    if name in _HOLDING_NO_CARD:
        told = story
    elif glides:
        told = f"{story} {_('Cards held back: {glides}.').format(glides=glides)}"
    else:
        told = _("He was ready to hold cards back, but held none, so every card came as it lay.")
    return f"{_('The banker: {banker}.').format(banker=title)} {told}"
