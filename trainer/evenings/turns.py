"""Follows whose turn it is, by counting the round's duels, and asks when they do not add up."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.records.record import Duel, NewBanker, NewEvening, Players, Round
from trainer.evenings.cursor import Cursor
from trainer.script.beats import Option, Script, ask
from trainer.text import words
from trainer.text.i18n import _

MOST_PLAYERS = 5


class WhoseTurn(NamedTuple):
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

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._seat: tuple[int | None, int] | None = None
        self._hands_unwritten: dict[int, int] = {}
        """By round: those that were played before the turns were kept."""

    def turn(self) -> WhoseTurn | None:
        """Whose hand comes at the end of the log. None if the turns are not kept."""
        count = self._count()
        if count is None:
            return None
        place = (count.hands + self._hands_unwritten.get(count.rounds, 0)) % count.players + 1
        own, banks = self._seat or count.seat or (None, 0)
        # The bank passes to the left, which brings everyone one place nearer to the banker.
        own = own and (own - 1 - (count.banks - banks)) % count.players + 1
        return WhoseTurn(count.players, place, own)

    def ask_for_the_table(self) -> Script[None]:
        stop = [Option("stop", _("Stop following the turns"), "n")] if self.turn() else []
        text = _("How many play against the banker? Count yourself.")
        answer = yield from ask(text, *_numbers(MOST_PLAYERS), *stop)
        if answer == "stop":
            self._cursor.write_before(Players(None))
        elif answer:
            yield from self._begin(int(answer))

    def miss(self, hands: int = 1) -> None:
        """Duels that were not written, and came before the one that is being typed."""
        self._cursor.write_before(*[self._cursor.blank_duel()] * hands)

    def before_an_own_hand(self) -> Script[bool]:
        """Whether to go on with it."""
        turn = self._present_turn()
        if turn is None or turn.is_mine:
            return True
        answer = "no"
        if turn.own_place:
            hands = (turn.own_place - turn.place) % turn.players
            text = _("It is the turn of player {place}, and you are {own}. Did you miss {hands}?")
            text = text.format(place=turn.place, own=turn.own_place, hands=words.hands(hands))
            answer = yield from self._ask_if_missed(text, hands, _("No, I sit here"))
        if answer == "no":
            self._sit_at(turn.place)
        return answer in ("no", "missed")

    def is_it_mine(self) -> Script[bool | None]:
        """Of a finished hand that is not marked so. None if the user wants to go on typing."""
        turn = self._present_turn()
        if not (turn and turn.is_mine):
            return False
        answer = yield from ask(
            _("It is your turn. Is this your hand?"),
            Option("mine", _("Yes"), "y"),
            Option("missed", _("No, I missed my own"), "-"),
            Option("elsewhere", _("No, I sit elsewhere"), "n"),
            Option("on", _("Go on typing"), "u"),
        )
        if answer == "missed":
            self.miss()
        elif answer == "elsewhere":
            self._sit_at(None)
        return None if answer in ("on", "") else answer == "mine"

    def before_a_new_round(self) -> Script[bool]:
        """Whether to go on with it."""
        turn = self._present_turn()
        if turn is None or turn.place == 1:
            return True
        hands = turn.players - turn.place + 1
        text = _("The round is not over. Did you miss {hands}?").format(hands=words.hands(hands))
        answer = yield from self._ask_if_missed(text, hands, _("No, it ended early"))
        return answer in ("no", "missed")

    def _ask_if_missed(self, text: str, hands: int, no: str) -> Script[str]:
        answer = yield from ask(
            text,
            Option("missed", _("Yes, mark as missed"), "-"),
            Option("type", _("Yes, I will type it in"), "u"),
            Option("no", no, "n"),
        )
        if answer == "missed":
            self.miss(hands)
        return answer

    def _present_turn(self) -> WhoseTurn | None:
        return self.turn() if self._cursor.mode == "add" else None

    def _begin(self, players: int) -> Script[None]:
        text = _("Where do you sit? The first player is on the banker's left.")
        seat = yield from ask(text, *_numbers(players), Option("0", _("I only watch"), "n"))
        marks, place = (NewEvening, NewBanker, Round, Duel), "1"
        last = next((e for e in reversed(self._cursor.entries) if isinstance(e, marks)), None)
        if seat and isinstance(last, Duel) and players > 1:
            place = yield from ask(_("Which player is next?"), *_numbers(players))
        if seat and place:
            self._cursor.write_before(Players(players))
            self._seat, self._hands_unwritten = (int(seat) or None, 0), {0: int(place) - 1}

    def _sit_at(self, place: int | None) -> None:
        if count := self._count():
            self._seat = place, count.banks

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


def _numbers(most: int) -> list[Option]:
    return [Option(str(number), "", str(number)) for number in range(1, most + 1)]
