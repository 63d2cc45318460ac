"""An opening deal, then a duel with each player, with any shuffles between them."""

from engine.game import events as ev
from engine.game.actions import Move
from engine.game.hand import Outcome
from engine.table.duel import DuelInPlay
from engine.table.state import Play, State, choose


class RoundInPlay:
    """Plays one round on the shared state. If `knocked`, the banker's first card is face up."""

    def __init__(self, state: State, number: int, *, knocked: bool) -> None:
        self.state = state
        self.number = number
        self.knocked = knocked

    def play(self, *, must_shuffle: bool) -> Play[bool]:
        """Play the round. True if it ended on the marker, so that a shuffle is owed."""
        state = self.state
        waiting = state.players
        shuffled = yield from self._wants_shuffle(must_shuffle, needed=len(waiting) + 1)
        if shuffled:
            state.shuffle(opening=len(waiting) + 1)
        state.emit(ev.RoundBegan(self.number))
        for seat in waiting:
            hold = state.handling.keeps(state.deck.peek(top=shuffled))
            self._first_card(seat, top=shuffled, hold=hold)
        self._first_card(state.banker, top=shuffled)
        if shuffled:
            state.cut()

        while True:
            player = waiting.pop(0)
            outcome = yield from DuelInPlay(state, player, last_of_round=not waiting).play()
            if not waiting or not state.bank:
                break
            if outcome is not None:
                yield from self._between_duels(waiting, must_shuffle=outcome is Outcome.MARKER)

        for seat in [*waiting, state.banker]:
            state.discard(seat)
        state.emit(ev.RoundEnded())
        return outcome is Outcome.MARKER

    def _wants_shuffle(self, must_shuffle: bool, needed: int) -> Play[bool]:
        state = self.state
        if must_shuffle or state.rules.shuffle_every_duel or state.deck.stock < needed:
            return True
        return (yield from choose(state.banker, Move.SHUFFLE, Move.DEAL_ON)) is Move.SHUFFLE

    def _between_duels(self, waiting: list[int], *, must_shuffle: bool) -> Play[None]:
        state = self.state
        needed = 0 if state.hands[state.banker] else 1
        if (yield from self._wants_shuffle(must_shuffle, needed)):
            for seat in waiting:
                state.look(seat, by=seat)
                if (yield from choose(seat, Move.SWAP, Move.KEEP)) is Move.SWAP:
                    state.deck.put_on_top([state.hands[seat].pop()])
                    state.emit(ev.Swapped(seat))
            state.shuffle()
            state.cut()
        for seat in [*waiting, state.banker]:
            if not state.hands[seat]:
                self._first_card(seat)

    def _first_card(self, seat: int, *, top: bool = False, hold: bool = False) -> None:
        face_up = seat == self.state.banker and (self.knocked or self.state.rules.open_card)
        self.state.deal(seat, ev.Purpose.FIRST, face_up=face_up, top=top, hold=hold)
