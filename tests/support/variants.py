"""Tables that play the variants."""

from dataclasses import replace
from functools import cache

from engine.game import events as ev
from engine.game.actions import Action, Move
from engine.game.rules import Rules, Variants
from engine.odds.open_card import by_open_card
from engine.odds.position import Position
from engine.odds.solver import Solution
from engine.people.player import Computer
from engine.play.simulation import check_table
from tests.support import tables

SOFT_ACE = Variants(ace="one-or-eleven")
EACH = {
    "an ace of 1 or 11": SOFT_ACE,
    "five cards": Variants(five_cards=True),
    "the open card": Variants(open_card=True),
    "all three": Variants("one-or-eleven", five_cards=True, open_card=True),
}


def under(variants, table_config=None):
    table_config = table_config or check_table()
    return replace(table_config, rules=table_config.rules.with_variants(variants))


@cache
def _on_a_full_deck(variants, up):
    position = Position(rules=Rules().with_variants(variants))
    return Solution(by_open_card(position)[up] if up else position)


class ByTheSolver(Computer):
    """Draws as the solver would on a full deck, so he goes by soft aces and the open card."""

    def decide(self, view, turn):
        if Move.HIT not in turn.offers or turn.seat == view.banker:
            return super().decide(view, turn)
        shown = view.hand(view.banker)
        solved = _on_a_full_deck(view.rules.variants, shown and shown.cards[0].rank)
        hand = tuple(card.rank for card in view.hand(turn.seat).cards)
        return Action(Move(solved.odds(hand).openly.best))


def mean_result(variants, hands, seed):
    """Of best play at the check table, as the table itself settles the duels."""
    runner, signs = tables.sit(under(variants), seed, person=ByTheSolver), []
    while len(signs) < hands:
        runner.step()
        signs += [e.outcome.sign for e in runner.table.news(None) if isinstance(e, ev.DuelEnded)]
    return sum(signs) / len(signs)
