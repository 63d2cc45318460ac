"""The hand that is being typed in the recorder."""

from dataclasses import dataclass, replace
from typing import Literal

from engine.game.cards import MaybeCard
from engine.game.hand import Hand
from engine.records.errors import MAX_HAND
from engine.records.legality import Fault, Play, fault_in
from engine.records.record import Duel

Side = Literal["player", "banker"]

_FEWEST_TO_BUST = 3
_RARELY_DRAWN_ON = (18, 19, 20)
_NO_CARDS = Duel(())


@dataclass(frozen=True, slots=True)
class TypedHand:
    """A duel so far, and the side that the next card goes to."""

    duel: Duel = _NO_CARDS
    side: Side = "player"
    accepted: Fault | None = None
    """A breach of the rules that the user has said really happened."""

    @classmethod
    def reopened(cls, duel: Duel) -> "TypedHand":
        """A finished hand, on the side that was typed last."""
        side: Side = "banker" if duel.banker and not duel.player_unordered else "player"
        return cls(replace(duel, line=None), side)

    @property
    def has_cards(self) -> bool:
        return bool(self.duel.dealt)

    @property
    def cards(self) -> tuple[MaybeCard, ...]:
        return self.duel.banker if self.side == "banker" else self.duel.player

    @property
    def fault(self) -> Fault | None:
        """The breach of the rules, if the hand ended here, unless the user has accepted it."""
        fault = fault_in(Play.of(self.duel)) if self.has_cards else None
        return None if fault is self.accepted else fault

    @property
    def is_a_high_draw(self) -> bool:
        """Whether the next card would be the banker's, on a total where that is legal but rare."""
        hand = Hand.known(self.duel.banker, variants=self.duel.variants)
        return self.side == "banker" and hand is not None and hand.total in _RARELY_DRAWN_ON

    def marked(self, **marks: object) -> "TypedHand":
        return replace(self, duel=replace(self.duel, **marks))  # type: ignore[arg-type]

    def with_card(self, card: MaybeCard) -> "TypedHand":
        cards = self.cards
        if card and self.side == "player" and self.duel.player_unordered and not any(cards):
            # The cards that he took face down are now being shown.
            cards = ()
        return self._with_cards((*cards, card)[:MAX_HAND])

    def without_last_card(self) -> "TypedHand":
        """If this side has no card, the turn goes back to the other."""
        if self.cards:
            return self._with_cards(self.cards[:-1])
        if self.side == "banker":
            return replace(self, side="player")
        return replace(self.marked(player_unordered=False), side="banker")

    def other_side(self) -> "TypedHand":
        """Another player's cards that are typed after the banker's turn were shown at once."""
        duel = self.duel
        if self.side == "player":
            return replace(self, side="banker")
        if duel.player and not duel.banker:
            return self
        is_shown = not (any(duel.player) or duel.mine or duel.dark)
        hand = self.marked(player_unordered=True) if is_shown else self
        return replace(hand, side="player")

    def thrown_in(self) -> "TypedHand":
        """As a bust that was not shown: unseen cards are added until it could be one."""
        player = self.duel.player
        known = Hand.known(player, variants=self.duel.variants)
        if known and not known.is_bust:
            player += (None,)
        if not (known and known.is_bust):
            player += (None,) * (_FEWEST_TO_BUST - len(player))
        return self.marked(player=player, player_unordered=False)

    def finished(self) -> Duel:
        duel = self.duel
        has_no_order = duel.player_unordered and len(duel.player) > 1 and any(duel.player)
        return replace(duel, player_unordered=has_no_order)

    def _with_cards(self, cards: tuple[MaybeCard, ...]) -> "TypedHand":
        return self.marked(banker=cards) if self.side == "banker" else self.marked(player=cards)
