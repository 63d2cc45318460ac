"""An evening at a table of five, at which one of the four other bankers may glide."""

from collections.abc import Iterator, Sequence

from engine.game import events as ev
from engine.game.rules import Rules
from engine.people.banker import BankerConfig
from engine.people.cheats import HONEST
from engine.people.tells import Handled
from engine.play.table_runner import TableConfig
from engine.records.log_builder import HandLogBuilder
from engine.records.record import Entry
from engine.records.views import from_one_seat
from engine.table.random_streams import RandomStreams

SEATS, USER, ROUNDS = 5, 0, 8
BANKERS = range(1, SEATS)
HANDS = len(BANKERS) * ROUNDS * (SEATS - 1)
"""In an evening in which every bank runs its full length."""
_CHEATED = 2 / 3
_RULES = Rules(discard="closed", purse=5000, stake=500, min_bet=10, max_rounds=ROUNDS - 1)


def table_config(seed: int) -> TableConfig:
    """The bank begins on the user's left, so that it comes to him last."""
    rng = RandomStreams.from_seed(seed).secret
    cheats_seat = int(rng.choice(BANKERS)) if rng.random() < _CHEATED else None
    return TableConfig(
        rules=_RULES,
        seats=SEATS,
        user=USER,
        first_banker=BANKERS[0],
        banker=HONEST if cheats_seat is None else "greedy",
        cheats_seat=cheats_seat,
        banker_config=BankerConfig(shuffle="riffle:4+cut"),
    )


def seen_of(banker: int, events: Sequence[ev.Event]) -> list[Entry]:
    """That seat's bank, as the user could have written it down."""
    builder = HandLogBuilder(without=[seat for seat in range(SEATS) if seat != banker])
    for event in events:
        if seen := event.seen_by(USER):
            builder.see(seen)
    return list(from_one_seat(builder.entries(), USER + 1))


def caught_by_a_flash(events: Sequence[ev.Event]) -> Iterator[int]:
    """The banker, each time that the user saw the bottom card flash and then saw another come."""
    banker, flash = 0, None
    for event in events:
        match event.seen_by(USER):
            case ev.BankOpened() as opened:
                banker = opened.banker
            case Handled() as handled:
                flash = handled.flash
            case ev.Dealt() as dealt:
                if flash and dealt.card and dealt.card != flash:
                    yield banker
                flash = None
