"""Simulated evenings with a bank that goes round, as one seat would write them."""

from dataclasses import replace
from datetime import date, timedelta

from engine.game.cards import Card
from engine.play.simulation import deal
from engine.play.table_runner import TableConfig
from engine.records.joining import in_their_settings
from engine.records.log.writer import write_entry
from engine.records.record import Duel, NewBanker, NewDate, Record, Shuffle
from tests.support.tables import cheating
from trainer.evenings.standings import standings
from trainer.evenings.store import EveningStore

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


def files():
    """The saved evenings' texts, in order."""
    paths = sorted(EveningStore().folder.glob("*.txt"))
    return {path.name: path.read_text("utf-8") for path in paths}


def table(store=None, *, whole=False):
    """Each banker's evenings and hands, or his whole row."""
    rows = standings(store or EveningStore()).rows
    return {row.name: row if whole else (row.evenings, row.hands) for row in rows}


def bankers_hands(source):
    """Each hand of a record with its banker. For a store, such a list for each evening."""
    if isinstance(source, EveningStore):
        return [bankers_hands(source.read(saved.path)) for saved in source.listing().evenings]
    return [(turn.setting.banker, write_entry(turn.duel)) for turn in in_their_settings(source)]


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
