"""Card values and hand totals."""

from dataclasses import dataclass

import numpy as np

from engine.game.cards import BY_POINTS, Card
from engine.game.hand import TWENTY_ONE, Hand
from engine.odds.position import Position
from engine.odds.solver import solve
from trainer.drills.counting.base import CountingDrill, CountLevel, shuffled
from trainer.report import odds
from trainer.script.beats import Choose, Enter, Option, Say, Script, Show, feedback
from trainer.script.scenes import CardsScene
from trainer.text import words
from trainer.text.i18n import N_, _

_POINTS = [
    Option(str(points), str(points) if points > 9 else "", str(points % 10))
    for points in (rank.points for rank in BY_POINTS)
]
_TOTALS = range(2, 60)
_STANDS = 15
"""A plain player draws below this total."""


@dataclass(frozen=True)
class ValuesLevel(CountLevel):
    cards: int = 1


class Values(CountingDrill[ValuesLevel]):
    """The drill in adding up a hand at a glance."""

    name = "values"
    heading = N_("Values and totals")
    summary = N_("Read a hand at a glance")
    instructions = N_(
        "A jack is 2, a queen 3, a king 4, and an ace always 11. The rest are what they say. "
        "The cards show for a moment: give their plain sum."
    )
    advice = N_("Work on the pictures: jack 2, queen 3, king 4.")
    minutes = 1
    levels = (
        ValuesLevel(N_("one card"), 2, 0.8, 1),
        ValuesLevel(N_("two cards"), 3, 0.7, 2),
        ValuesLevel(N_("three cards"), 3, 0.6, 3),
        ValuesLevel(N_("five cards"), 4, 0.6, 5),
    )

    def _hand(self, rng: np.random.Generator) -> Hand:
        """One that could be dealt: only its last card may bust it."""
        while True:
            cards = tuple(shuffled(rng)[: self.level.cards])
            if Hand(cards[:-1]).score < TWENTY_ONE:
                return Hand(cards)

    def topic(self, rng: np.random.Generator) -> str:
        return min(self._hand(rng).cards, key=lambda card: card.rank.points).rank.label

    def ask(self, rng: np.random.Generator) -> Script[None]:
        hand = self._hand(rng)
        yield Show(seconds=0.4, exact=True)
        yield from self.flash(hand.cards)
        if len(hand.cards) == 1:
            reply = yield Choose(_("What is it worth?"), _POINTS)
            said = int(reply.choice)
        else:
            reply = yield Enter(_("What is the total?"), _TOTALS)
            (said,) = reply.numbers
        self.stairs.note(said == hand.total)
        yield self.keep(said == hand.total, reply.seconds)
        if not self.explains:
            return
        points = tuple(str(card.rank.points) for card in hand.cards)
        yield Show(CardsScene(hand.cards, under=points))
        the_sum = f"{' + '.join(points)} = {hand.total}." if len(points) > 1 else ""
        yield feedback(said == hand.total, the_sum)
        if said == hand.total:
            yield Show(seconds=0.8)
        else:
            yield Say(f"{_slip(hand.cards, said - hand.total)} {_cost(hand, said)}".strip())
            yield from self.next_or_replay()


def _slip(cards: tuple[Card, ...], error: int) -> str:
    for card in cards:
        points, name = card.rank.points, words.card_name(card)
        if error == -points or len(cards) == 1:
            form = (
                _("{card} is worth {points}.")
                if len(cards) == 1
                else _("Most likely you left out {card}.")
            )
            return form.format(card=name, points=points)
    for card in cards:
        if card.rank.value != card.rank.points and 1 <= card.rank.points + error <= 14:
            slip = _("Most likely you took {card} for {wrong}: it is {points}.")
            points = card.rank.points
            return slip.format(card=words.card_name(card), wrong=points + error, points=points)
    return _("The slip is in the adding.")


def _cost(hand: Hand, said: int) -> str:
    if hand.is_bust and said <= TWENTY_ONE:
        return _("At the table you would stand on a bust, and pay twice your bet.")
    if hand.score == TWENTY_ONE or (said > TWENTY_ONE and not hand.is_bust):
        return _("At the table you would miscall your hand, and could lose the bet by it.")
    if hand.is_bust:
        return _("It is a bust either way.")
    found = solve(Position().holding(*(card.rank for card in hand.cards))).openly
    move = "hit" if said < _STANDS else "stand"
    if (loss := found.value - found.choices[move]) < odds.NEAR:
        return _("This time it would not have changed your play.")
    return _("At the table you would choose “{move}”, and lose {loss} per 100 bet.").format(
        move=_(odds.CHOICES[move]), loss=words.number(100 * loss, 1)
    )
