"""Writes a record in the product's own form, in its English or its Russian spelling."""

from collections.abc import Iterable, Iterator, Mapping

from engine.game.cards import MaybeCard
from engine.game.rules import BASE_GAME, Variants
from engine.records.read.infer.banker_names import is_name
from engine.records.record import (
    Cut,
    Duel,
    Entry,
    Held,
    ImpliedShuffle,
    LoggedDeck,
    NewBanker,
    NewDate,
    Record,
    Round,
    Shuffle,
    Up,
)
from engine.records.rules_line import rules_words

Spelling = Mapping[str, str]
"""The words and rank letters that differ from the English ones."""

ENGLISH: Spelling = {}
RUSSIAN: Spelling = {
    "shuffle": "тасовка",
    "round": "круг",
    "cut": "подрезка",
    "up": "открыта",
    "held": "отложены",
    "date": "дата",
    "banker": "банкомёт",
    "bet": "ставка",
    "seat": "место",
    "dark": "тёмная",
    "marker": "маркер",
    "hidden": "скрыт",
    "me": "я",
    "rules": "правила",
    "base": "обычные",
    "ace=one-or-eleven": "туз=1/11",
    "five-cards": "пять-карт",
    "open-card": "открытая-карта",
    "J": "В",
    "Q": "Д",
    "K": "К",
    "A": "Т",
}


def write_cards(
    cards: Iterable[MaybeCard], *, suits: bool = True, spelling: Spelling = ENGLISH
) -> str:
    names = []
    for card in cards:
        rank = spelling.get(card.rank.label, card.rank.label) if card else "?"
        names.append(rank + card.suit if card and card.suit and suits else rank)
    return " ".join(names)


def write_entry(entry: Entry, *, suits: bool = True, spelling: Spelling = ENGLISH) -> str:
    def word(english: str) -> str:
        return spelling.get(english, english)

    def cards(written: Iterable[MaybeCard], *, unordered: bool = False) -> str:
        text = write_cards(written, suits=suits, spelling=spelling)
        return f"{{{text}}}" if unordered else text

    match entry:
        case Duel():
            player = cards(entry.player, unordered=entry.player_unordered)
            banker = cards(entry.banker, unordered=entry.banker_unordered)
            hands = f"{player} | {banker}".strip()
            marks = (word(name) + value for name, value in _marks(entry))
            return f"{hands}  {' '.join(marks)}".rstrip()
        case Shuffle():
            return word("shuffle")
        case Round():
            return word("round")
        case Cut():
            return f"{word('cut')} {cards([entry.card])}"
        case Up():
            return f"{word('up')} {cards([entry.card])}"
        case Held():
            return f"{word('held')} {cards(entry.cards)}"
        case NewDate():
            return f"{word('date')} {entry.day.isoformat()}"
        case NewBanker():
            # After a space, such a name as “Left” would be read as part of a sentence.
            return f"{word('banker')}{' ' if is_name(entry.name) else '='}{entry.name}"
        case LoggedDeck():
            return f"{word('shuffle')}\n{cards(entry.cards)}"
    raise TypeError(entry)


def _marks(duel: Duel) -> Iterator[tuple[str, str]]:
    if duel.bet is not None:
        yield "bet", f"={duel.bet}"
    if duel.seat is not None:
        yield "seat", f"={duel.seat}"
    flags = {"dark": duel.dark, "marker": duel.marker, "hidden": duel.hidden_bust, "me": duel.mine}
    yield from ((name, "") for name, is_set in flags.items() if is_set)


def write_rules(variants: Variants, spelling: Spelling = ENGLISH) -> str:
    return " ".join(spelling.get(word, word) for word in rules_words(variants))


def write_lines(
    entries: Iterable[Entry],
    spelling: Spelling = ENGLISH,
    *,
    suits: bool = True,
    stated: Variants = BASE_GAME,
) -> Iterator[str]:
    """Where the variants change, a `rules` line stands before the marks that lead to that hand.

    `stated` are those in force where these lines begin.
    """
    waiting = []
    for entry in entries:
        if not isinstance(entry, ImpliedShuffle):
            waiting.append(write_entry(entry, suits=suits, spelling=spelling) + "\n")
        if isinstance(entry, Duel):
            if entry.variants != stated:
                stated = entry.variants
                yield write_rules(stated, spelling) + "\n"
            yield from waiting
            waiting = []
    yield from waiting


def write_record(record: Record) -> str:
    """The record as a hand log or a deck log, with whatever suits it has."""
    return "".join(write_lines(record.entries))
