"""One player against the banker, from the bet to the discard."""

from engine.game import events as ev
from engine.game.actions import GLIDE_CHOICE, Move
from engine.game.glide import Role, Spot
from engine.game.hand import TWENTY_ONE, Hand, Outcome, showdown
from engine.table.betting import Bets
from engine.table.state import Play, State, choose


class DuelInPlay:
    """Plays one duel on the shared state: it deals, settles the money and discards the hands."""

    def __init__(self, state: State, player: int, *, last_of_round: bool) -> None:
        self.state = state
        self.player = player
        self.last_of_round = last_of_round
        self.bets = Bets(state, player)

    def play(self) -> Play[Outcome | None]:
        """Play the duel out. None if the player left the table before he bet."""
        state = self.state
        state.emit(ev.DuelBegan(self.player))
        if not (yield from self.bets.take()):
            return None
        state.handling.hear_bet(self.player, self.bets.amount)
        if self.last_of_round and not self.bets.dark:
            yield from self.bets.take_side_bets()

        outcome = yield from (self._dark_card() if self.bets.dark else self._players_turn())
        banker_played = outcome is None
        if outcome is None:
            outcome = yield from self._bankers_turn()
        state.emit(ev.DuelEnded(self.player, outcome))
        self.bets.settle(outcome)
        self._fine(outcome)

        state.discard(self.player)
        if banker_played:
            state.discard(state.banker)
        for seat in state.players:
            state.dismiss_if_broke(seat)
        return outcome

    def _hand(self, seat: int) -> Hand:
        is_dark = self.bets.dark and seat == self.player
        return Hand(tuple(self.state.hands[seat]), is_dark, self.state.rules.variants)

    def _dark_card(self) -> Play[Outcome | None]:
        return None if (yield from self._draw(self.player, ev.Purpose.DARK)) else Outcome.MARKER

    def _players_turn(self) -> Play[Outcome | None]:
        """The outcome, or None if the player stands."""
        while True:
            hand = self._hand(self.player)
            if hand.is_golden or hand.is_five_pictures:
                self.state.show(self.player)
                return Outcome.GOLDEN if hand.is_golden else Outcome.FIVE_PICTURES
            moves = self._players_moves(hand)
            move = moves[0] if len(moves) == 1 else (yield from choose(self.player, *moves))
            if move is Move.STAND:
                self.state.emit(ev.Stood(self.player))
                return None
            if move is Move.DECLARE:
                if hand.is_bust:
                    return Outcome.BUST
                self.state.show(self.player)
                return Outcome.TWENTY_ONE
            if not (yield from self._draw(self.player)):
                return Outcome.MARKER

    def _players_moves(self, hand: Hand) -> tuple[Move, ...]:
        rules, total = self.state.rules, hand.total
        if total < TWENTY_ONE:
            return (Move.STAND,) if hand.is_full else (Move.HIT, Move.STAND)
        if total == TWENTY_ONE and not rules.twenty_one_wins_at_once:
            return (Move.STAND,)
        return (Move.DECLARE, Move.STAND) if rules.declare_by_hand else (Move.DECLARE,)

    def _bankers_turn(self) -> Play[Outcome]:
        state, banker = self.state, self.state.banker
        state.show(banker)
        while self._hand(banker).may_draw:
            bottom = state.deck.peek() if state.deck.stock else None
            state.handling.glimpse(self._spot(banker), bottom)
            if (yield from choose(banker, Move.HIT, Move.STAND)) is Move.STAND:
                state.emit(ev.Stood(banker))
                break
            if not (yield from self._draw(banker)):
                return Outcome.MARKER
        state.show(self.player)
        return showdown(self._hand(self.player), self._hand(banker), state.rules.tie)

    def _draw(self, seat: int, purpose: ev.Purpose = ev.Purpose.DRAW) -> Play[bool]:
        """Deal one card from the bottom. False if the marker came out instead."""
        state, deck = self.state, self.state.deck
        if not deck.stock:
            return False
        if deck.can_hold and state.handling.chooses_glides():
            state.emit(ev.Glimpsed(seat, deck.peek(), state.banker))
            hold = (yield from choose(state.banker, *GLIDE_CHOICE)) is Move.HOLD
        else:
            hold = deck.can_hold and state.handling.holds(self._spot(seat), deck.peek())
        state.deal(seat, purpose, face_up=seat == state.banker, hold=hold)
        return True

    def _spot(self, seat: int) -> Spot:
        hand = self._hand(seat)
        if seat == self.player:
            role = Role.SECOND if len(hand.cards) == 1 else Role.LATER
            return Spot(role, hand.total, softness=hand.softness)
        return Spot(Role.OWN, hand.total, self._hand(self.player).score, hand.softness)

    def _fine(self, outcome: Outcome) -> None:
        state = self.state
        if outcome is Outcome.MARKER:
            state.pay(state.banker, self.player, state.rules.fine, ev.PaymentReason.MARKER_FINE)
        elif (
            state.rules.twenty_one_wins_at_once
            and outcome is not Outcome.TWENTY_ONE
            and not self.bets.dark
            and self._hand(self.player).total == TWENTY_ONE
        ):
            state.pay(self.player, state.banker, self.bets.amount, ev.PaymentReason.SILENT_21_FINE)
