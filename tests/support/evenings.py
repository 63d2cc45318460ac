"""Simulated evenings with a bank that goes round, as one seat would write them."""

from dataclasses import replace
from datetime import date, timedelta

from engine.game.cards import Card
from engine.play.simulation import deal
from engine.play.table_runner import TableConfig
from engine.records.log.writer import write_record
from engine.records.record import Duel, NewBanker, NewDate, Record, Shuffle
from tests.support.tables import cheating

FIRST_DAY = date(2026, 3, 6)
ONE_CHEAT = {"North": ("honest", 1), "East": ("greedy", 0.5), "West": ("honest", 1)}


def bank(name, banker, rate, hands, seed):
    """One turn as banker at a table of four. Suits, seats and other people's bets are left out."""
    yield NewBanker(name)
    for entry in deal(cheating(banker, rate, TableConfig()), hands, seed, "seat"):
        if isinstance(entry, Duel):
            player, banker = (
                tuple(card and Card(card.rank) for card in side)
                for side in (entry.player, entry.banker)
            )
            bet = entry.bet if entry.mine else None
            yield replace(entry, player=player, banker=banker, bet=bet, seat=None)
        elif isinstance(entry, Shuffle):
            yield entry


def evening(number, bankers=ONE_CHEAT, hands=30):
    """Each banker deals so many hands. Evenings are a week apart, and have seeds of their own."""
    entries = [NewDate(FIRST_DAY + timedelta(weeks=number))]
    for place, (name, (banker, rate)) in enumerate(bankers.items()):
        entries += bank(name, banker, rate, hands, seed=100 * number + place)
    return Record(tuple(entries))


def as_saved(record):
    """The text of a saved evening of the base game."""
    return "rules base\n" + write_record(record)


def keys_for_evening(record):
    """The keys with which someone at that seat takes it down."""

    def cards(side):
        return [card.rank.label[-1].lower() if card else "x" for card in side]

    for entry in record.entries:
        if isinstance(entry, NewBanker):
            yield from ("b", *entry.name, "enter")
        elif isinstance(entry, Shuffle):
            yield "s"
        elif isinstance(entry, Duel):
            yield from ("m", "g", *str(entry.bet), "enter") if entry.mine else ()
            yield from ("z",) if entry.dark else ()
            if entry.player_unordered:
                yield from ("space", *cards(entry.banker), "space", *cards(entry.player))
            else:
                yield from (*cards(entry.player), "space", *cards(entry.banker))
            yield "enter"
            yield from ("c",) if entry.marker else ()
