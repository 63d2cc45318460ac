"""Writes the two plain forms of a record."""

from collections.abc import Iterable, Iterator

from engine.game.cards import MaybeCard
from engine.records.record import Cut, Deck, Duel, Entry, Held, Record, Round, Shuffle, Up


def write_cards(cards: Iterable[MaybeCard], *, suits: bool = True) -> str:
    return " ".join(
        "?" if card is None else str(card) if suits else card.rank.label for card in cards
    )


def write_entry(entry: Entry, *, suits: bool = True) -> str:
    match entry:
        case Duel():
            player = write_cards(entry.player, suits=suits)
            hands = f"{player} | {write_cards(entry.banker, suits=suits)}".rstrip()
            return f"{hands}  {' '.join(_marks(entry))}".rstrip()
        case Shuffle():
            return "shuffle"
        case Round():
            return "round"
        case Cut() | Up():
            word = "cut" if isinstance(entry, Cut) else "up"
            return f"{word} {write_cards([entry.card], suits=suits)}"
        case Held():
            return f"held {write_cards(entry.cards, suits=suits)}"
        case Deck():
            return f"shuffle\n{write_cards(entry.cards, suits=suits)}"
    raise TypeError(entry)


def _marks(duel: Duel) -> Iterator[str]:
    if duel.bet is not None:
        yield f"bet={duel.bet}"
    if duel.seat is not None:
        yield f"seat={duel.seat}"
    if duel.dark:
        yield "dark"
    if duel.marker:
        yield "marker"


def write_record(record: Record) -> str:
    """The record as a hand log or a deck log, with whatever suits it has."""
    return "".join(f"{write_entry(entry)}\n" for entry in record.entries)
