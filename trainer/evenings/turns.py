"""Follows whose turn it is, by counting the round's duels, and asks when they do not add up."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from engine.records.record import Duel, NewBanker, NewEvening, Players, Round
from trainer.evenings.cursor import Cursor
from trainer.evenings.queries import AnyQuery, Callback, KeyedAnswer, Query, nothing
from trainer.text import words
from trainer.text.i18n import _

MOST_PLAYERS = 5


class Turn(NamedTuple):
    """Places count from 1, from the banker's left."""

    players: int
    place: int
    own_place: int | None

    @property
    def is_mine(self) -> bool:
        return self.place == self.own_place


@dataclass(slots=True)
class _Count:
    """What the log shows since its last `players` line."""

    players: int
    banks: int = 0
    """How often the bank has passed."""
    rounds: int = 0
    """How often a line has said that a round begins."""
    hands: int = 0
    """The duels since the last such line."""
    seat: tuple[int, int] | None = None
    """The place of the writer's last own hand, and `banks` then."""


class TurnKeeper:
    """The log holds the number of players. Where the user sits is told, or read off his hands."""

    def __init__(self, cursor: Cursor, ask: Callable[[AnyQuery], object]) -> None:
        self._cursor, self._ask = cursor, ask
        self._seat: tuple[int | None, int] | None = None
        self._hands_unwritten: dict[int, int] = {}
        """By round: those that were played before the turns were kept."""

    def turn(self) -> Turn | None:
        """Whose hand comes at the end of the log. None if the turns are not kept."""
        count = self._count()
        if count is None:
            return None
        place = (count.hands + self._hands_unwritten.get(count.rounds, 0)) % count.players + 1
        own, banks = self._seat or count.seat or (None, 0)
        # The bank passes to the left, which brings everyone one place nearer to the banker.
        own = own and (own - 1 - (count.banks - banks)) % count.players + 1
        return Turn(count.players, place, own)

    def ask_for_the_table(self) -> None:
        answers = _numbered(MOST_PLAYERS, self._ask_for_the_seat)
        if self.turn():
            stop = partial(self._cursor.write_before, Players(None))
            answers.append(KeyedAnswer("n", _("Stop following the turns"), stop))
        self._ask(Query(_("How many play against the banker? Count yourself."), answers))

    def miss(self, hands: int = 1, then: Callback = nothing) -> None:
        """Duels that were not written, and came before the one that is being typed."""
        self._cursor.write_before(*[self._cursor.blank_duel()] * hands)
        then()

    def before_an_own_hand(self, then: Callback) -> None:
        turn = self._present_turn()
        if turn is None or turn.is_mine:
            then()
        elif turn.own_place is None:
            self._sit_at(turn.place, then)
        else:
            hands = (turn.own_place - turn.place) % turn.players
            text = _("It is the turn of player {place}, and you are {own}. Did you miss {hands}?")
            text = text.format(place=turn.place, own=turn.own_place, hands=words.hands(hands))
            here = KeyedAnswer("n", _("No, I sit here"), partial(self._sit_at, turn.place, then))
            self._ask(Query(text, [*self._if_missed(hands, then), here]))

    def before_anothers_hand(self, then: Callback, if_mine: Callback) -> None:
        turn = self._present_turn()
        if not (turn and turn.is_mine):
            then()
            return
        answers = [
            KeyedAnswer("y", _("Yes"), if_mine),
            KeyedAnswer("-", _("No, I missed my own"), partial(self.miss, 1, then)),
            KeyedAnswer("n", _("No, I sit elsewhere"), partial(self._sit_at, None, then)),
            KeyedAnswer("u", _("Go on typing")),
        ]
        self._ask(Query(_("It is your turn. Is this your hand?"), answers))

    def before_a_new_round(self, then: Callback) -> None:
        turn = self._present_turn()
        if turn is None or turn.place == 1:
            then()
            return
        hands = turn.players - turn.place + 1
        text = _("The round is not over. Did you miss {hands}?").format(hands=words.hands(hands))
        ended = KeyedAnswer("n", _("No, it ended early"), then)
        self._ask(Query(text, [*self._if_missed(hands, then), ended]))

    def _if_missed(self, hands: int, then: Callback) -> list[KeyedAnswer]:
        return [
            KeyedAnswer("-", _("Yes, mark as missed"), partial(self.miss, hands, then)),
            KeyedAnswer("u", _("Yes, I will type it in")),
        ]

    def _present_turn(self) -> Turn | None:
        return self.turn() if self._cursor.mode == "add" else None

    def _ask_for_the_seat(self, players: int) -> None:
        answers = _numbered(players, partial(self._ask_for_the_turn, players))
        watching = partial(self._ask_for_the_turn, players, None)
        answers.append(KeyedAnswer("n", _("I only watch"), watching))
        self._ask(Query(_("Where do you sit? The first player is on the banker's left."), answers))

    def _ask_for_the_turn(self, players: int, own_place: int | None) -> None:
        begin = partial(self._begin, players, own_place)
        marks = (NewEvening, NewBanker, Round, Duel)
        last = next((e for e in reversed(self._cursor.entries) if isinstance(e, marks)), None)
        if isinstance(last, Duel) and players > 1:
            self._ask(Query(_("Which player is next?"), _numbered(players, begin)))
        else:
            begin(1)

    def _begin(self, players: int, own_place: int | None, place: int) -> None:
        self._cursor.write_before(Players(players))
        self._seat, self._hands_unwritten = (own_place, 0), {0: place - 1}

    def _sit_at(self, place: int | None, then: Callback) -> None:
        if count := self._count():
            self._seat = place, count.banks
        then()

    def _count(self) -> _Count | None:
        entries = self._cursor.entries
        kinds = [*map(type, reversed(entries)), NewEvening]
        since = min(kinds.index(kind) for kind in (Players, NewEvening) if kind in kinds)
        told = entries[-1 - since] if kinds[since] is Players else None
        if not (isinstance(told, Players) and told.count):
            return None
        count, has_dealt = _Count(told.count), False
        for entry in entries[len(entries) - since :]:
            if isinstance(entry, Duel):
                if entry.mine:
                    count.seat = count.hands % count.players + 1, count.banks
                count.hands, has_dealt = count.hands + 1, True
            elif isinstance(entry, NewBanker | Round):
                count.rounds, count.hands = count.rounds + 1, 0
                if isinstance(entry, NewBanker) and has_dealt:
                    count.banks, has_dealt = count.banks + 1, False
        return count


def _numbered(most: int, take: Callable[[int], object]) -> list[KeyedAnswer]:
    return [KeyedAnswer(str(number), "", partial(take, number)) for number in range(1, most + 1)]
