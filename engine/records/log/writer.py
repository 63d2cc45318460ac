"""Writes a record as a log, in its English or its Russian spelling."""

from collections.abc import Iterable, Iterator, Mapping

from engine.game.cards import MaybeCard
from engine.game.rules import BASE_GAME, Variants
from engine.records.log.grammar import ENGLISH, UNKNOWN, Spelling, is_plain_name
from engine.records.log.rules_line import rules_words
from engine.records.record import (
    Cut,
    Duel,
    Entry,
    Held,
    ImpliedShuffle,
    LoggedDeck,
    NewBanker,
    NewDate,
    NewEvening,
    Players,
    Record,
    Round,
    Shuffle,
    Up,
)


def write_cards(
    cards: Iterable[MaybeCard], *, suits: bool = True, spelling: Spelling = ENGLISH
) -> str:
    names = []
    for card in cards:
        rank = spelling.get(card.rank.label, card.rank.label) if card else UNKNOWN
        names.append(rank + card.suit if card and card.suit and suits else rank)
    return " ".join(names)


def write_entry(entry: Entry, *, suits: bool = True, spelling: Spelling = ENGLISH) -> str:
    def word(english: str) -> str:
        return spelling.get(english, english)

    def cards(written: Iterable[MaybeCard], *, unordered: bool = False) -> str:
        text = write_cards(written, suits=suits, spelling=spelling)
        return f"{{{text}}}" if unordered else text

    match entry:
        case Duel() if entry.is_missed:
            return word("missed")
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
        case NewEvening():
            return f"{word('evening')} {entry.id} {entry.revision}"
        case Players():
            return f"{word('players')} {entry.count or UNKNOWN}"
        case NewDate():
            return f"{word('date')} {entry.day.isoformat()}"
        case NewBanker(name=None):
            return f"{word('banker')} {UNKNOWN}"
        case NewBanker(name=str(name)):
            # The first saved evenings could have `banker smiled` as a remark, so a name in lower
            # case gets the sign too.
            is_plain = is_plain_name(name) and not name[0].islower()
            return f"{word('banker')}{' ' if is_plain else '='}{name}"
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
    stated: Variants | None = BASE_GAME,
    comments: Mapping[int, str] | None = None,
) -> Iterator[str]:
    """Where the variants change, a `rules` line stands before the marks that lead to that hand.

    `stated` are those in force where these lines begin; with None, even the base rules are written.
    `comments` are keyed by the numbers of lines in the file that the entries were read from.
    """
    due = sorted((comments or {}).items(), reverse=True)
    waiting, unstated = [], stated and BASE_GAME
    for entry in entries:
        while due and due[-1][0] <= (entry.line or 0):
            waiting.append(f"# {due.pop()[1]}\n")
        if not isinstance(entry, ImpliedShuffle):
            waiting.append(write_entry(entry, suits=suits, spelling=spelling) + "\n")
        if isinstance(entry, NewEvening):
            yield from waiting
            waiting, stated = [], unstated
        elif isinstance(entry, Duel):
            if entry.variants != stated:
                stated = entry.variants
                yield write_rules(stated, spelling) + "\n"
            yield from waiting
            waiting = []
    yield from waiting
    yield from (f"# {text}\n" for _line, text in reversed(due))


def write_record(record: Record) -> str:
    """The record as a hand log or a deck log, with whatever suits it has."""
    return "".join(write_lines(record.entries))
