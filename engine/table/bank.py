"""One person's turn as the banker, from his stake to his takings."""

from engine.game import events as ev
from engine.table.round import RoundInPlay
from engine.table.state import Play, State


class Bank:
    """`play` runs rounds until the one after the knock, or until no money or player is left."""

    def __init__(self, state: State, banker: int) -> None:
        self.state = state
        self.banker = banker

    def play(self) -> Play[None]:
        state = self.state
        state.banker = self.banker
        state.emit(ev.BankOpened(self.banker))
        state.pay(self.banker, None, state.rules.stake, ev.PaymentReason.STAKE)
        stake = state.bank

        number, knocked, must_shuffle = 1, False, True
        while True:
            round_ = RoundInPlay(state, number, knocked=knocked)
            must_shuffle = yield from round_.play(must_shuffle=must_shuffle)
            if knocked or not state.bank or not state.players:
                break
            goal = stake * (2 if len(state.present) == 2 else 3)
            knocked = state.bank >= goal or number >= state.rules.max_rounds
            if knocked:
                state.emit(ev.Knocked())
            number += 1

        state.pay(None, self.banker, state.bank, ev.PaymentReason.TAKINGS)
        state.emit(ev.BankClosed(self.banker))
        state.dismiss_if_broke(self.banker)
