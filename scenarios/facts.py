"""What is true of a scenario's game so far. Text may quote these, and `expect` claim them."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from engine.detect.analysis import judge
from engine.detect.pocket import PocketTally, bankers_draws
from engine.detect.verdict import Verdict
from engine.game import events as ev
from engine.game.cards import Card
from engine.game.hand import Hand
from engine.game.rules import Rules
from engine.odds.counting import plain_count
from engine.odds.position import Position
from engine.odds.solver import mean_value
from engine.play.game import Game
from engine.play.simulation import FAIR_WINS

Fact = int | float | str | bool | tuple[Card, ...]
_RAREST = 1e-12


class Facts:
    """Looks up the FACTS of a game by name. Make a new one whenever the game has moved on."""

    def __init__(self, game: Game) -> None:
        self.game, self.view = game, game.view
        self.events = game.transcript().events
        self.outcomes = [event.outcome for event in self.events if isinstance(event, ev.DuelEnded)]

    def __getitem__(self, name: str) -> Fact:
        return FACTS[name](self)

    @cached_property
    def verdict(self) -> Verdict:
        return judge(self.game.record(), explain=False)

    @cached_property
    def ranks_p(self) -> float:
        """The one fact that depends on NumPy's sampling: a short game's p-value is simulated."""
        return dict(judge(self.game.record()).classical).get("rank-frequency", 1.0)

    @cached_property
    def wins_p(self) -> list[float]:
        """After each hand: the chance of so few wins, as if this were the only look."""
        from scipy.special import bdtr

        wins = np.cumsum([outcome.sign > 0 for outcome in self.outcomes])
        return [1.0, *bdtr(wins, np.arange(1, len(wins) + 1), FAIR_WINS).tolist()]

    def count(self, kind: type[ev.Event]) -> int:
        return sum(isinstance(event, kind) for event in self.events)

    def hand(self, seat: int | None) -> Hand:
        return self.view.hand(seat or 0) or Hand(())

    def net(self) -> int:
        view = self.view
        players = (seat for seat in range(len(view.purses)) if seat != view.banker)
        seats = players if view.seat is None else [view.seat]
        return sum(view.purses[seat] - view.rules.purse for seat in seats)

    def staked(self) -> int:
        bets = (event for event in self.events if isinstance(event, ev.BetPlaced))
        return sum(bet.amount for bet in bets if self.view.seat in (None, bet.seat))

    def tally(self) -> PocketTally:
        return PocketTally.of(self.game.record().duels())

    def landing_from_low_totals(self) -> int:
        """The part of the landing tally that comes from draws on 4 to 10."""
        hands = (bankers_draws(d.banker, d.variants) for d in self.game.record().duels())
        return sum(draw.landing for hand in hands for draw in hand if 4 <= draw.total <= 10)

    def edge(self) -> float:
        unseen = tuple(self.view.unseen().values())
        rules = Rules().with_variants(self.view.rules.variants)
        return 100 * mean_value(Position(unseen=unseen, rules=rules)) if sum(unseen) > 1 else 0.0


FACTS: dict[str, Callable[[Facts], Fact]] = {
    "player": lambda f: f.hand(f.view.player).cards,
    "banker": lambda f: f.hand(f.view.banker).cards,
    "firsts": lambda f: f.hand(f.view.player).cards[:1] + f.hand(f.view.banker).cards[:1],
    "player_total": lambda f: f.hand(f.view.player).total,
    "banker_total": lambda f: f.hand(f.view.banker).total,
    "outcome": lambda f: f.outcomes[-1].name.lower().replace("_", "-") if f.outcomes else "",
    "seen": lambda f: tuple(f.view.seen),
    "marker": lambda f: (f.view.marker,) if f.view.marker else (),
    "stock": lambda f: f.view.stock,
    "bank": lambda f: f.view.bank,
    "knocked": lambda f: f.view.knocked,
    "hands": lambda f: len(f.outcomes),
    "wins": lambda f: sum(outcome.sign > 0 for outcome in f.outcomes),
    "net": Facts.net,
    "staked": Facts.staked,
    "glides": lambda f: f.count(ev.Glided),
    "shuffles": lambda f: f.count(ev.Shuffled),
    "count": lambda f: plain_count().running(card.rank for card in f.view.seen),
    "edge": Facts.edge,
    "tally": lambda f: f.tally().score,
    "landing": lambda f: f.tally().landing,
    "landing_tally": Facts.landing_from_low_totals,
    "banker_busts": lambda f: f.tally().busts,
    "expected_busts": lambda f: f.tally().expected,
    "verdict": lambda f: "biased" if f.verdict.biased else "no-evidence",
    "detector": lambda f: f.verdict.findings[0].detector if f.verdict.biased else "",
    "alarm_at": lambda f: f.verdict.alarm_at or 0,
    "ranks_p": lambda f: f.ranks_p,
    "wins_p": lambda f: f.wins_p[-1],
    "wins_one_in": lambda f: round(1 / max(f.wins_p[-1], _RAREST)),
    "lowest_wins_p": lambda f: min(f.wins_p),
}


def holds(fact: Fact, claim: object) -> bool:
    """A claim is the value, or two numbers that it lies between. Cards are claimed by rank."""
    if isinstance(fact, tuple):
        return str(claim).upper().split() == [card.rank.label for card in fact]
    if isinstance(claim, list) and len(claim) == 2 and not isinstance(fact, str):
        return all(isinstance(end, int | float) for end in claim) and bool(
            claim[0] <= fact <= claim[1]
        )
    return fact == claim
