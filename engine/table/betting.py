"""The money of one duel: naming the bank, the bets, and settling them."""

from engine.game import events as ev
from engine.game.actions import NO_AMOUNT, Move, Turn
from engine.game.cards import Rank
from engine.game.hand import Outcome
from engine.game.rules import MAX_MONEY, MAX_SEATS
from engine.table.state import Play, State

_ANY_FIGURE = range(MAX_SEATS * MAX_MONEY + 1)


class Bets:
    """The player's bet and the side bets. Together they never exceed the bank."""

    def __init__(self, state: State, player: int) -> None:
        self.state = state
        self.player = player
        self.amount = 0
        self.dark = False
        self.side: dict[int, int] = {}

    def take(self) -> Play[bool]:
        """Take the player's bet. False if a fine for a false challenge sent him away first."""
        state, player = self.state, self.player
        named = (yield Turn(state.banker, {Move.NAME_BANK: _ANY_FIGURE})).amount
        state.emit(ev.BankNamed(named))
        state.look(player, by=player)
        action = yield Turn(player, self._offers() | {Move.CHALLENGE: NO_AMOUNT})
        if action.move is Move.CHALLENGE:
            self._challenge(rightly=named != state.bank)
            if player not in state.present:
                return False
            action = yield Turn(player, self._offers())
        self.amount, self.dark = action.amount, action.move is Move.DARK
        if self.dark:
            state.show(player)
        state.emit(ev.BetPlaced(player, self.amount, self.dark))
        return True

    def take_side_bets(self) -> Play[None]:
        state = self.state
        for seat in state.players:
            room = state.bank - self.amount - sum(self.side.values())
            if seat == self.player or not room:
                continue
            state.look(self.player, by=seat)
            offers = {Move.SIDE_BET: self._amounts(seat, room), Move.PASS: NO_AMOUNT}
            action = yield Turn(seat, offers)
            if action.move is Move.SIDE_BET:
                self.side[seat] = action.amount
                state.emit(ev.BetPlaced(seat, action.amount))

    def settle(self, outcome: Outcome) -> None:
        doubled = self.dark or outcome is Outcome.HIDDEN_BUST
        owed = [(self.player, self.amount * (2 if doubled else 1), ev.PaymentReason.BET)]
        owed += [(seat, amount, ev.PaymentReason.SIDE_BET) for seat, amount in self.side.items()]
        for seat, amount, reason in owed:
            if outcome.sign > 0:
                self.state.pay(None, seat, amount, reason)
            elif outcome.sign < 0:
                self.state.pay(seat, None, amount, reason)

    def _amounts(self, seat: int, room: int) -> range:
        least = min(self.state.rules.min_bet, room)
        return range(least, min(room, self.state.purses[seat]) + 1)

    def _offers(self) -> dict[Move, range]:
        state = self.state
        plain = self._amounts(self.player, state.bank)
        doubled = range(state.rules.min_bet, plain[-1] // 2 + 1)
        if doubled and state.hands[self.player][0].rank is Rank.SIX:
            return {Move.BET: plain, Move.DARK: doubled}
        return {Move.BET: plain}

    def _challenge(self, *, rightly: bool) -> None:
        state = self.state
        state.emit(ev.Challenged(self.player, rightly))
        wrong, right = (state.banker, self.player) if rightly else (self.player, state.banker)
        state.pay(wrong, right, state.rules.fine, ev.PaymentReason.CHALLENGE_FINE)
        state.dismiss_if_broke(self.player)
