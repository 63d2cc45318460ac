"""The pocket tallies in words."""

from engine.detect.analysis import ALPHA
from engine.detect.pocket import (
    BankersDraw,
    PocketTally,
    Scores,
    alarm_score,
    bust_tally_holds,
    landing_alarm_score,
)
from engine.game.rules import BASE_GAME, Variants
from trainer.text import words
from trainer.text.i18n import _


def bust_rule() -> str:
    return _(
        "The bust tally: when the banker draws on 12 to 16, add the last digit of his total. If "
        "that draw busts him, then take off 13."
    )


def landing_rule() -> str:
    return _(
        "The landing tally: when the banker draws on 4 to 10, take off 2 if he lands on 12 to 16, "
        "and otherwise add 1."
    )


def alarm_rule() -> str:
    return _(
        "Keep both for each banker, from 0, and never start again. If the bust tally reaches "
        "{bust}, or the landing tally {landing}, lower your bet or leave. An honest banker reaches "
        "either at most 1 time in 100, however often you look."
    ).format(bust=alarm_score(ALPHA), landing=landing_alarm_score(ALPHA))


def no_bust_tally() -> str:
    return _(
        "Where an ace may count 1, the bust tally does not hold: honest bankers reach its alarm "
        "too often. Keep the landing tally alone, and write the hands down to catch a careful "
        "glide."
    )


def tally_rules(variants: Variants) -> list[str]:
    """How to keep those tallies that hold at such a table."""
    if bust_tally_holds(variants):
        return [landing_rule(), bust_rule(), alarm_rule()]
    alarm = _(
        "Keep it for each banker, from 0, and never start again. If it reaches {landing}, lower "
        "your bet or leave. An honest banker reaches that at most 1 time in 100."
    )
    return [landing_rule(), alarm.format(landing=landing_alarm_score(ALPHA)), no_bust_tally()]


def scores_line(tally: PocketTally) -> str:
    return _("The landing tally is {landing}, and the bust tally {bust}.").format(
        landing=words.number(tally.landing), bust=words.number(tally.score)
    )


def draw_line(draw: BankersDraw) -> str:
    """What one draw does to its tally. Empty if it counts in neither."""
    tally = PocketTally().after_draw(draw)
    if tally.busts:
        form = _("on {total} he bust: +{digit}, and −13")
    elif tally.risk:
        form = _("on {total} he survived: +{digit}")
    elif tally.landing > 0:
        form = _("from {total} to {made}: +1")
    elif tally.landing < 0:
        form = _("from {total} to {made}: −2")
    else:
        return ""
    return form.format(total=draw.total, made=draw.made, digit=tally.risk)


def score_lines(
    scores: Scores, alpha: float, *more_facts: str, variants: Variants = BASE_GAME
) -> list[str]:
    """The verdict on the tallies: a headline, the facts, and what to do."""
    facts = []
    if scores.bust is not None:
        line = _("The bust tally is {score}, and the alarm is at {alarm}.")
        facts.append(line.format(score=words.number(scores.bust), alarm=alarm_score(alpha)))
    if scores.landing is not None:
        line = _("The landing tally is {score}, and the alarm is at {alarm}.")
        alarm = landing_alarm_score(alpha)
        facts.append(line.format(score=words.number(scores.landing), alarm=alarm))
    advice = _("Lower your bet or leave, and accuse nobody. Ask for a deck that lies on the table.")
    if scores.is_bust_alarm(alpha):
        headline = _("Not a fair deal, if the tally is exact: the banker busts too seldom")
    elif scores.is_landing_alarm(alpha):
        headline = _(
            "Not a fair deal, if the tally is exact: the banker lands on 12 to 16 too seldom"
        )
    else:
        headline = _("Nothing found")
        advice = _(
            "That is not proof of honesty: a tally needs about 100 hands. The landing tally finds "
            "a greedy glide, and the bust tally a careful one, so keep both."
        )
        if not bust_tally_holds(variants):
            advice = _("That is not proof of honesty.")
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
