"""Choices on a depleted deck, graded by the exact value lost."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from engine.game.cards import Card, Rank
from engine.game.hand import Hand, Softness
from engine.game.rules import BASE_GAME, Rules, Variants
from engine.odds.position import FULL_DECK, Position, without
from engine.odds.solver import solve
from trainer.drills.counting.base import CountingDrill, CountLevel, shuffled
from trainer.presenter.choices import choice_options
from trainer.report import odds
from trainer.script.beats import Choose, Panel, Say, Script, Show, feedback
from trainer.script.scenes import CardsScene
from trainer.text import words
from trainer.text.house_rules import variants_line
from trainer.text.i18n import N_, _

_CLOSE_CALLS = range(12, 18)
_CLOSE_SOFT_CALLS = range(16, 20)
_CLOSE_BETS = (Rank.SIX, Rank.NINE, Rank.TEN, Rank.ACE)
_GAP_A_MARGIN = 0.05
"""A choice that is better by so much of the bet is taken to be as plain as odds of e to 1."""
_SPREAD = 2
"""“More” is valued as so many least bets."""


@dataclass(frozen=True)
class DecisionLevel(CountLevel):
    gone: int = 0
    shown: bool = True
    """Whether the count is given."""
    late: bool = False
    """Whether the banker's card is open, and the marker near."""
    bets: bool = True
    """Whether some questions are about the bet."""


class Deal(NamedTuple):
    """The cards of one question: those that are gone, and the hand."""

    gone: list[Card]
    hand: list[Card]
    position: Position


def values_of(position: Position) -> dict[str, float]:
    """Each choice, in least bets."""
    found = solve(position)
    openly = found.openly
    if len(position.hand) > 1:
        return openly.choices
    more = solve(replace(position, bet=_SPREAD * position.rules.min_bet)).openly
    dark = {} if found.dark is None else {"dark": found.dark}
    return {"least": openly.value, "more": _SPREAD * more.value, **dark}


class Decisions(CountingDrill[DecisionLevel]):
    """The drill in betting, drawing and standing."""

    name = "decisions"
    heading = N_("Decisions")
    summary = N_("Bet, draw, stand or go dark")
    instructions = N_(
        "Choose as you would at the table, against an honest banker who stands on 17. Each choice "
        "is graded by exactly what it loses. Within 1 per 100 bet, both are right. To bet more is "
        "to bet double."
    )
    advice = N_("Work on the close totals, 14 to 16: practice shows what each choice loses.")
    minutes = 3
    levels = (
        DecisionLevel(N_("a fresh deck"), 4),
        DecisionLevel(N_("the count given"), 8, gone=16),
        DecisionLevel(N_("the count from memory"), 8, 1.2, gone=12, shown=False),
        DecisionLevel(N_("the knock, near the marker"), 12, gone=24, late=True),
    )

    @property
    def _variants(self) -> Variants:
        """Those of the user's table. The exam has none, so that its scores compare."""
        return BASE_GAME if self.setup.mode == "exam" else self.setup.settings.rules.variants

    def briefing(self) -> str:
        return f"{super().briefing()} {variants_line(self._variants)}".strip()

    def deal_cards(self, rng: np.random.Generator) -> Deal:
        level, is_bet = self.level, self.level.bets and rng.random() < 0.3
        variants = self._variants
        size = 1 if is_bet else int(rng.choice([2, 2, 3]))
        while True:
            deck = shuffled(rng)
            hand, up, gone = deck[:size], deck[size], deck[size + 1 :][: level.gone]
            held = Hand(tuple(hand), variants=variants)
            is_close = (hand[0].rank in _CLOSE_BETS) if is_bet else _is_close(held)
            if is_close:
                break
        out = [card.rank for card in (*hand, *gone)]
        is_open = level.late or variants.open_card
        position = Position(
            hand=tuple(out[:size]),
            unseen=without(FULL_DECK, [*out, up.rank] if is_open else out),
            up=up.rank if is_open else None,
            stock=int(rng.integers(1, 6)) if level.late else None,
            rules=Rules().with_variants(variants),
        )
        return Deal(gone, hand, position)

    def topic(self, rng: np.random.Generator) -> str:
        position = self.deal_cards(rng).position
        return str(position.cards.total) if position.hand[1:] else position.hand[0].label + "!"

    def margin(self, rng: np.random.Generator) -> float:
        best, second, *_rest = sorted(values_of(self.deal_cards(rng).position).values())[::-1]
        return (best - second) / _GAP_A_MARGIN

    def ask(self, rng: np.random.Generator) -> Script[None]:
        gone, hand, position = self.deal_cards(rng)
        values = values_of(position)
        facts = [odds.unseen_line(position.unseen)] if self.level.shown else []
        if not self.level.shown:
            yield from self.follow(gone, 2, [], checks=False)
        yield from self.flash(hand, _("Your hand"))
        yield Show(CardsScene((None,) * len(hand), _("Your hand")))
        if position.up and position.stock is None:
            facts.append(_("The banker shows {card}.").format(card=words.rank_name(position.up)))
        elif position.up:
            late = _("The banker shows {card}. Cards before the marker: {stock}.")
            facts.append(late.format(card=words.rank_name(position.up), stock=position.stock))
        yield Panel("\n".join(facts))
        question = _("You hold {total}.") if hand[1:] else _("Your first card is {total}.")
        question = question.format(
            total=words.worth(position.cards) if hand[1:] else odds.ranks(position.hand)
        )
        options = choice_options(values)
        reply = yield Choose(question, options)

        loss = max(values.values()) - values[reply.choice]
        self.stairs.note(loss < odds.NEAR)
        yield self.keep(loss < odds.NEAR, reply.seconds)
        if self.explains:
            lost = _("That loses {loss} per 100 bet.").format(loss=words.number(100 * loss, 1))
            yield feedback(loss < odds.NEAR, lost if loss > 0 else "")
            yield Show(CardsScene((*gone, *hand), under=("",) * len(gone) + ("▲",) * len(hand)))
            yield Panel(odds.unseen_line(position.unseen))
            busts = odds.bust_line(position) if hand[1:] else ""
            yield Say(f"{busts} {odds.values_line(values)}".strip())
            yield Say(odds.best_line(values, position if hand[1:] else None))
            yield from self.next_or_replay()


def _is_close(hand: Hand) -> bool:
    calls = _CLOSE_SOFT_CALLS if hand.softness is Softness.SOFT else _CLOSE_CALLS
    return hand.score in calls and replace(hand, cards=hand.cards[:-1]).may_draw
