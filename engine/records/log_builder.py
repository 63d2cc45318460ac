"""Writes a hand log from the events that one seat saw."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.game import events as ev
from engine.game.cards import MaybeCard
from engine.game.hand import Outcome
from engine.game.rules import BASE_GAME, Variants
from engine.records.record import Cut, Duel, Entry, Held, Players, Round, Shuffle, Up

_Hand = list[MaybeCard]
"""One list is shared by the table and the drafts, so a card seen late appears in all of them."""


@dataclass(slots=True)
class _HeldDraft:
    hands: list[_Hand]

    def finish(self) -> Held:
        return Held(tuple(hand[0] for hand in self.hands))


@dataclass(slots=True)
class _DuelDraft:
    seat: int
    player: _Hand
    variants: Variants
    banker: _Hand = field(default_factory=list)
    bet: int | None = None
    dark: bool = False
    outcome: Outcome | None = None

    def finish(self) -> Duel:
        player, banker = tuple(self.player), tuple(self.banker)
        marker, hidden_bust = self.outcome is Outcome.MARKER, self.outcome is Outcome.HIDDEN_BUST
        return Duel(
            player,
            banker,
            self.bet,
            self.seat + 1,
            self.dark,
            marker,
            hidden_bust,
            variants=self.variants,
        )


class HandLogBuilder:
    """Turns the events of a game, given to `see` in order, into the entries of a hand log.

    A card that is thrown in unplayed is left out, unless it was `held` or `up`. The banks of the
    seats in `without` are left out altogether.
    """

    def __init__(self, variants: Variants = BASE_GAME, without: Sequence[int] = ()) -> None:
        self._variants, self._without = variants, without
        self._finished: list[Entry] = []
        self._drafts: list[Entry | _HeldDraft | _DuelDraft] = []
        self._hands: dict[int, _Hand] = {}
        self._banker = self._players = 0
        self._is_first_duel = False
        self._duel: _DuelDraft | None = None

    def entries(self) -> tuple[Entry, ...]:
        """The entries that `take_finished` has not removed, with None for a card not yet seen."""
        return (*self._finished, *self._drafts_as_entries())

    def take_finished(self) -> list[Entry]:
        """Remove and return the rounds that are over, which nothing can change."""
        finished, self._finished = self._finished, []
        return finished

    def see(self, event: ev.Event) -> None:
        match event:
            case ev.Dealt():
                self._hands.setdefault(event.seat, []).append(event.card)
                if event.card and event.face_up and event.purpose is ev.Purpose.FIRST:
                    self._drafts.append(Up(event.card))
            case ev.Shown():
                self._learn(event.seat, event.cards)
                if self._duel and event.seat == self._banker:
                    self._duel.banker = self._hands[event.seat]
            case ev.Looked():
                self._learn(event.seat, (event.card,))
            case ev.Discarded():
                self._learn(event.seat, event.cards)
                del self._hands[event.seat]
            case ev.Swapped():
                del self._hands[event.seat]
            case ev.DuelBegan():
                self._count_the_players()
                self._duel = _DuelDraft(event.seat, self._hands[event.seat], self._variants)
            case ev.BetPlaced() if self._duel and event.seat == self._duel.seat:
                self._duel.bet, self._duel.dark = event.amount, event.dark
            case ev.DuelEnded() if self._duel:
                self._duel.outcome = event.outcome
                self._drafts.append(self._duel)
            case ev.Shuffled():
                self._drafts.append(Shuffle())
                if self._hands:
                    self._drafts.append(_HeldDraft(list(self._hands.values())))
            case ev.DeckCut():
                self._drafts.append(Cut(event.marker))
            case ev.RoundBegan():
                self._drafts.append(Round())
                self._is_first_duel = True
            case ev.RoundEnded():
                self._finished += self._drafts_as_entries()
                self._drafts = []
            case ev.BankOpened():
                self._banker = event.banker

    def _count_the_players(self) -> None:
        """At a round's first duel, everyone who is still at the table has a card."""
        players, is_written = len(self._hands) - 1, self._banker not in self._without
        if self._is_first_duel and is_written and players != self._players:
            self._drafts.insert(0, Players(players))
            self._players = players
        self._is_first_duel = False

    def _learn(self, seat: int, cards: Sequence[MaybeCard]) -> None:
        hand = self._hands[seat]
        for place, card in enumerate(cards):
            hand[place] = card or hand[place]

    def _drafts_as_entries(self) -> list[Entry]:
        if self._banker in self._without:
            return []
        return [
            draft.finish() if isinstance(draft, _HeldDraft | _DuelDraft) else draft
            for draft in self._drafts
        ]
