"""Exercises on the tallies, on records, and on what evidence means."""

from dataclasses import replace

import numpy as np

from engine.detect import pocket
from engine.detect.analysis import judge
from engine.detect.conclusion import Conclusion
from engine.detect.pocket import PocketTally
from engine.detect.verdict import Verdict
from engine.game.hand import TWENTY_ONE, Hand
from engine.play.simulation import FAIR_WINS, simulate
from engine.records.record import Duel
from trainer.checks.exercise import Exercise, duel_scene, hand_that, mixed, one_of
from trainer.report.evidence_chart import evidence_chart
from trainer.report.pocket import bust_steps, landing_steps
from trainer.script.scenes import CardsScene, Sheet
from trainer.text import words
from trainer.text.document import Paragraph
from trainer.text.i18n import _, pgettext

HOUSE_EDGE = 0.14
_CHART_HEIGHT = 11
_LIKELY_TO_GIVE = {
    Conclusion.NOTHING_FOUND: ("honest", 40),
    Conclusion.SUSPICIOUS: ("greedy", 12),
    Conclusion.FIRM: ("greedy", 24),
}


def _bankers_hand(hand: Hand, question: str, answer: int, steps: str) -> Exercise:
    scene = CardsScene(hand.cards, _("The banker's hand, in the order drawn"))
    return Exercise(scene, question, answer, f"{steps[0].upper()}{steps[1:]}.")


def landing_tally(rng: np.random.Generator) -> Exercise:
    hand, before = hand_that(rng, 17, lambda _hand: True), int(rng.integers(-6, 10))
    question = _("His tally was {before}. What is it now?").format(before=words.number(before))
    after = PocketTally(landing=before).after(Duel((), hand.cards))
    return _bankers_hand(hand, question, after.landing, landing_steps(hand.cards))


def bust_tally(rng: np.random.Generator) -> Exercise:
    hand = hand_that(rng, 17, lambda hand: bool(bust_steps(hand.cards)))
    question = _("The bust tally was 0. What is it now?")
    after = PocketTally().after(Duel((), hand.cards))
    return _bankers_hand(hand, question, after.score, bust_steps(hand.cards))


def fair_busts(rng: np.random.Generator) -> Exercise:
    totals = rng.choice(pocket.RISKY, rng.integers(3, 8)).tolist()
    while (risk := sum(total % 10 for total in totals)) % pocket.RANKS:
        totals = rng.choice(pocket.RISKY, rng.integers(3, 8)).tolist()
    drew = _("The banker drew on these totals: {totals}.")
    return Exercise(
        Sheet([Paragraph(drew.format(totals=words.listed(list(map(str, totals)))))]),
        _("How many of those draws should bust him, on a fair deal?"),
        risk // pocket.RANKS,
        _("The last digits add up to {risk}, and each 9 of that is one bust.").format(risk=risk),
    )


def expected_loss(rng: np.random.Generator) -> Exercise:
    hands, bet = one_of(rng, (50, 100, 150, 200, 300)), one_of(rng, (10, 20, 30, 50))
    staked = hands * bet
    losses = [round(share * staked) for share in (0, 0.03, HOUSE_EDGE, 0.4)]
    choices = list(map(words.number, losses))
    story = _("You play {hands} against an honest banker, and bet {bet} on each.")
    return Exercise(
        Sheet([Paragraph(story.format(hands=words.hands(hands), bet=bet))]),
        _("About how much should you expect to lose?"),
        choices[2],
        _("You bet {staked} in all, and lose about 14 of every 100.").format(
            staked=words.number(staked)
        ),
        mixed(rng, choices),
    )


def beyond_luck(rng: np.random.Generator) -> Exercise:
    spread = int(rng.integers(7, 16))
    hands = spread**2
    usual = round(FAIR_WINS * hands)
    story = _("You play {hands}. Against an honest banker you would usually win {usual}.")
    lowest = [usual - 2, usual - spread, max(usual - 3 * spread, 0)]
    explanation = _(
        "Luck seldom moves your wins by more than {spread}, since {spread} × {spread} is {hands}."
    )
    return Exercise(
        Sheet([Paragraph(story.format(hands=words.hands(hands), usual=usual))]),
        _("Down to how many wins is it still ordinary bad luck?"),
        str(usual - spread),
        explanation.format(spread=spread, hands=hands),
        mixed(rng, list(map(str, lowest))),
    )


def _verdict_with(rng: np.random.Generator, conclusion: Conclusion) -> Verdict:
    """Of a simulated record. Its evidence is clear of the thresholds, even when rounded."""
    while True:
        banker, hands = _LIKELY_TO_GIVE[conclusion]
        verdict = judge(simulate(banker, hands, seed=int(rng.integers(2**63))), explain=False)
        edges = (verdict.log10_evidence - 1, verdict.log10_peak - 2)
        if verdict.conclusion is conclusion and min(map(abs, edges)) > 0.05:
            return verdict


def reading_a_verdict(rng: np.random.Generator) -> Exercise:
    place = int(rng.integers(len(_LIKELY_TO_GIVE)))
    verdict = _verdict_with(rng, list(_LIKELY_TO_GIVE)[place])
    facts = _("The evidence ends at {last}. At its highest it was {peak}.").format(
        last=words.odds(verdict.log10_evidence), peak=words.odds(verdict.log10_peak)
    )
    choices = [
        _("Nothing yet"),
        _("Watch him, and write more"),
        _("Lower your bet or leave"),
        _("He is proved honest"),
        _("Accuse him"),
    ]
    explanation = _(
        "From 10 to 1 he is worth watching. Once it has reached 100 to 1, act, and accuse nobody. "
        "Less than that clears nobody."
    )
    return Exercise(
        Sheet([Paragraph(facts), evidence_chart(verdict, _CHART_HEIGHT)]),
        _("What follows from this report?"),
        choices[place],
        explanation,
        choices,
    )


def record_line(rng: np.random.Generator) -> Exercise:
    stood = hand_that(rng, 16, lambda hand: len(hand.cards) > 2 and hand.score < TWENTY_ONE)
    banker = hand_that(rng, 17, lambda hand: len(hand.cards) < 5, stood.cards)
    his, player = (
        " ".join(words.rank_name(card.rank) for card in hand.cards) for hand in (banker, stood)
    )
    unseen = " ".join("?" * len(stood.cards))
    me = pgettext("hand log", "me")
    lines = [f"{player} | {his} {me}", f"{{{player}}} | {his}", f"{unseen} |"]
    place = int(rng.integers(len(lines)))
    questions = [
        _("This was your own hand, in the order drawn. Which line do you write?"),
        _("This player showed his cards all at once. Which line do you write?"),
        _("This player bust, and threw his cards in unseen. Which line do you write?"),
    ]
    scene = duel_scene(banker.cards, stood.cards)
    if place == 2:
        scene = duel_scene([None], [None] * len(stood.cards))
    if place:
        scene = replace(scene, player=scene.player._replace(label=_("Player")))
    explanation = _(
        "The player comes first. Mark your own hand, put braces round cards whose order you did "
        "not see, and write ? for each unseen card."
    )
    choices = mixed(rng, [*lines, f"{his} | {player}"])
    return Exercise(scene, questions[place], lines[place], explanation, choices)
