"""The pocket tallies in words."""

from collections.abc import Sequence

from engine.detect.analysis import ALPHA
from engine.detect.pocket import (
    RISKY,
    BankersDraw,
    PocketTally,
    Scores,
    bankers_draws,
    bust_alarm_score,
    bust_tally_holds,
    landing_alarm_score,
)
from engine.game.cards import MaybeCard
from engine.game.rules import BASE_GAME, Variants
from trainer.text import words
from trainer.text.i18n import _


def landing_rule() -> str:
    return _(
        "The landing tally: for each card that the banker draws for himself, take off 2 if it "
        "leaves him on 12 to 16 or busts him, and otherwise add 1. His first card does not count."
    )


def landing_alarm_rule() -> str:
    return _(
        "Keep it for each banker, from 0, and never start again. At {alarm}, ask to have the cards "
        "dealt from the top, or leave. At most 1 honest banker in 100 gets there in 500 hands."
    ).format(alarm=landing_alarm_score(ALPHA))


def bust_rule() -> str:
    return _(
        "The bust tally, for a careful cheat: when the banker draws on 12 to 16, add the last "
        "digit of his total. If that draw busts him, then take off 13. Its alarm is at {alarm}."
    ).format(alarm=bust_alarm_score(ALPHA))


def no_bust_tally() -> str:
    return _(
        "Where an ace may count 1, the bust tally does not hold: honest bankers reach its alarm "
        "too often. Keep the landing tally alone, and write the hands down to catch a careful "
        "glide."
    )


def tally_rules(variants: Variants) -> list[str]:
    """How to keep those tallies that hold at such a table."""
    advanced = bust_rule() if bust_tally_holds(variants) else no_bust_tally()
    return [landing_rule(), landing_alarm_rule(), advanced]


def landing_step(draw: BankersDraw) -> str:
    form = _("from {total} to a bust: {step}") if draw.is_bust else _("{total} to {made}: {step}")
    return form.format(
        total=draw.total, made=draw.made, step=words.number(draw.landing, signed=True)
    )


def landing_steps(cards: Sequence[MaybeCard]) -> str:
    """What each draw of a banker's hand does to the landing tally."""
    return "; ".join(map(landing_step, bankers_draws(cards)))


def bust_steps(cards: Sequence[MaybeCard]) -> str:
    """The same for the bust tally. Empty if no draw counts in it."""
    steps = []
    for draw in bankers_draws(cards):
        if draw.total in RISKY:
            form = _("on {total} he survived: +{digit}")
            if draw.is_bust:
                form = _("on {total} he bust: +{digit}, and −13")
            steps.append(form.format(total=draw.total, digit=draw.total % 10))
    return "; ".join(steps)


def score_lines(
    scores: Scores, alpha: float, *more_facts: str, variants: Variants = BASE_GAME
) -> list[str]:
    """The verdict on the tallies: a headline, the facts, and what to do."""
    facts = []
    if scores.landing is not None:
        line = _("The landing tally is {score}, and the alarm is at {alarm}.")
        alarm = landing_alarm_score(alpha)
        facts.append(line.format(score=words.number(scores.landing), alarm=alarm))
    if scores.bust is not None:
        line = _("The bust tally is {score}, and the alarm is at {alarm}.")
        facts.append(line.format(score=words.number(scores.bust), alarm=bust_alarm_score(alpha)))
    advice = _("Lower your bet or leave, and accuse nobody. Ask for a deck that lies on the table.")
    if scores.is_landing_alarm(alpha):
        headline = _("Not a fair deal, if the tally is exact: the banker's draws are too good")
    elif scores.is_bust_alarm(alpha):
        headline = _("Not a fair deal, if the tally is exact: the banker busts too seldom")
    else:
        headline = _("Nothing found")
        advice = _("That is not proof of honesty.")
        if bust_tally_holds(variants):
            advice += " " + _(
                "The landing tally finds a greedy glide in about 30 hands. A careful one takes "
                "the bust tally, and about 120."
            )
    if not bust_tally_holds(variants):
        facts.append(no_bust_tally())
    return [headline, " ".join([*facts, *more_facts]), advice]


def counted_tally_lines(tally: PocketTally, alpha: float) -> list[str]:
    """For a bust tally that was given as the sum of its digits and its busts."""
    counts = _("Read as the sum of the digits, {risk}, and then the busts.").format(
        risk=words.number(tally.risk)
    )
    busts = _("He bust {seen}; a fair deal gives about {expected}.").format(
        seen=words.times(tally.busts), expected=words.number(tally.expected, 1)
    )
    return score_lines(Scores(bust=tally.score), alpha, counts, busts)
