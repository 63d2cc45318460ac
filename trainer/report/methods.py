"""A detector's best guess at what is going on, what that costs, and what defeats it."""

import math

from engine.detect.evidence import Method, Range
from engine.detect.verdict import Finding, Verdict
from engine.game.glide import Role
from engine.odds.glide_cost import glide_cost
from engine.people.cheats.edges import EDGES
from trainer.text import words
from trainer.text.i18n import N_, _

_TABLED = N_("Ask him to deal from the top of a deck that lies on the table: that ends any glide.")
_FIXED = N_("Agree on a total at which the banker must stand, and ask for a cover card.")
_OWN_SHUFFLE = N_("Shuffle and cut yourself, and have the deck dealt from the table.")
_FRESH = N_("Ask for a fresh deck, counted out face up.")
_RIFFLES = N_("Ask for at least seven riffles and a cut, or shuffle yourself.")
_PROGRAM = N_("If a program shuffles, do not play there; at a table, shuffle yourself.")

_METHODS = {
    "greedy": (N_("a greedy glide, which spares the banker and feeds the player busts"), _TABLED),
    "careful": (N_("a careful glide, which only saves the banker from a bust"), _TABLED),
    "marked": (N_("a glide by a banker who knows the player's hand"), _TABLED),
    "shrewd": (N_("a shrewd glide, by a banker who knows the player's hand"), _TABLED),
    "shrewd-blind": (N_("a shrewd glide, which keeps useful cards from the player"), _TABLED),
    "value": (N_("the draws favour the banker, by some method that has no name here"), _TABLED),
    "fixed-place": (N_("{cards} keeps to place {number} in the deck"), _OWN_SHUFFLE),
    "unknown": (N_("a glide on {draws}"), _TABLED),
    "banker-spared": (N_("the banker draws only safe cards, as after a peek"), _FIXED),
    "few-busts": (N_("the banker busts too seldom, as with a careful glide"), _TABLED),
    "banker-favoured": (N_("the banker makes 20 or 21 too often"), _TABLED),
    "banker-uneven": (N_("the banker's draws lean one way"), _TABLED),
    "player-busted": (N_("the player's draws bust him too often"), _TABLED),
    "player-starved": (N_("good cards come to the player too seldom"), _TABLED),
    "player-uneven": (N_("the player's draws lean one way"), _TABLED),
    "first-cards": (N_("the opening deal favours the banker: seconds, or a stack"), _OWN_SHUFFLE),
    "missing": (N_("the deck lacks {cards}"), _FRESH),
    "riffles": (N_("about {riffles} between decks"), _RIFFLES),
    "riffles-cut": (N_("about {riffles} and a cut between decks"), _RIFFLES),
    "neighbours": (N_("cards that lay together stay together through the shuffle"), _RIFFLES),
    "places": (N_("cards stay near their old places, as in an overhand shuffle"), _RIFFLES),
    "clumps": (N_("like cards lie together"), _RIFFLES),
    "spread": (N_("like cards are spread too evenly"), _PROGRAM),
    "position": (N_("some cards favour some places, as under a faulty program"), _PROGRAM),
    "uneven-ranks": (N_("some ranks come more often than others"), _FRESH),
    "pairs": (N_("some cards follow some others too often"), _PROGRAM),
    "repeats": (N_("whole decks come again in the same order"), _PROGRAM),
}
_DRAWS = {
    Role.SECOND: N_("the player's second card"),
    Role.LATER: N_("the player's later cards"),
    Role.OWN: N_("the banker's own draws"),
}
_WHEN = {
    "big-bets": N_("on the larger bets only"),
    "one-seat": N_("against seat {number} only"),
}
_LIKE = {"few-busts": "careful", "banker-spared": "peek", "first-cards": "seconds"}
DETECTORS = {
    "glide": N_("Known glides"),
    "shrewd-glide": N_("Shrewd glides"),
    "value-drift": N_("Who gains from the draws"),
    "fixed-place": N_("A card in one place"),
    "unknown-style": N_("Glides of any style"),
    "banker-draws": N_("The banker's draws"),
    "player-draws": N_("The player's draws"),
    "few-busts": N_("Too few busts"),
    "big-bets": N_("Large bets"),
    "one-seat": N_("One seat"),
    "first-cards": N_("First cards"),
    "missing-card": N_("A missing card"),
    "surviving-order": N_("Order that survives a shuffle"),
    "riffle": N_("Riffles"),
    "neighbour": N_("Neighbours"),
    "position": N_("Places in the deck"),
    "clumping": N_("Clumps"),
    "repeat": N_("Repeated decks"),
}
_WORTH_NAMING = 1
"""Below 10 to 1 a detector's best guess is only noise."""


def summary(finding: Finding, verdict: Verdict) -> str:
    """Only the likeliest method of a cause that has passed is named: many fit one fault."""
    if finding.log10_evidence < _WORTH_NAMING:
        return _("no sign of it")
    if finding.cause not in verdict.causes:
        return _("a lean, such as luck often gives")
    if finding is verdict.strongest(finding.cause):
        return guess(finding)
    return _("it sees the same fault, and is no second one")


def guess(finding: Finding) -> str:
    method = finding.method
    parts = [
        _(_METHODS[method.name][0]).format(
            draws=words.listed([_(_DRAWS[role]) for role in method.roles]),
            cards=words.card_names(method.cards),
            number=method.number,
            riffles=words.riffles(method.number or 0),
        )
    ]
    if method.rates:
        parts.append(_how_often(method.rates))
    if finding.detector in _WHEN:
        parts.append(_(_WHEN[finding.detector]).format(number=method.number))
    return ", ".join(parts)


def _how_often(rates: Range) -> str:
    """In tenths, rounded outwards."""
    low, high = math.floor(10 * rates.low + 1e-9), math.ceil(10 * rates.high - 1e-9)
    if not low:
        return _("up to {high} of every 10 times that it would help him").format(high=high)
    return _("{low} to {high} of every 10 times that it would help him").format(low=low, high=high)


def cost(method: Method) -> str:
    """Nothing for a fault that favours nobody in particular."""
    if method.style and method.rates:
        low, high = sorted(glide_cost(method.style, rate) for rate in method.rates)
    else:
        low, high = 0, EDGES.get(_LIKE.get(method.name, ""), 0)
    if high < 0.01:
        return ""
    ends = {"low": math.floor(100 * low), "high": math.ceil(100 * high)}
    if ends["low"] < 1:
        return _("That costs the player up to {high} more of every 100 bet.").format(**ends)
    return _("That costs the player {low} to {high} more of every 100 bet.").format(**ends)


def defence(method: Method) -> str:
    return _(_METHODS[method.name][1])
