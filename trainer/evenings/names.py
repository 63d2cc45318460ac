"""The names of the bankers in the saved evenings: renaming, merging, and moving hands."""

import re
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from engine.records.bankers import Setting
from engine.records.errors import Problem, RecordError
from engine.records.log.grammar import tidy_name
from engine.records.log.reader import read_log
from engine.records.log.writer import write_entry
from engine.records.names import name_key
from engine.records.record import (
    Duel,
    Entry,
    ImpliedShuffle,
    NewBanker,
    NewDate,
    NewEvening,
    Record,
    Shuffle,
)
from engine.records.text import lines_of
from trainer.evenings.history import text_of
from trainer.evenings.identity import in_place_of
from trainer.evenings.store import EveningStore
from trainer.report.bankers import name_text
from trainer.script.beats import Script, Write, numbered
from trainer.text.errors import describe
from trainer.text.i18n import _
from trainer.text.words import plain

_COMMENT = re.compile(r"\s+#\s.*")


def ask_for_a_name(text: str, typed: str = "", known: Sequence[str] = ()) -> Script[str]:
    """The name as it will be written. Empty if the user gives none."""
    question = Write(text, typed, options=numbered([plain(name, 14) for name in known]))
    while True:
        reply = yield question
        typed = known[int(reply.choice)] if reply.choice else reply.text or ""
        if name_key(name := tidy_name(plain(typed))):
            return name
        if not typed.strip():
            return ""
        complaint = describe(RecordError(Problem.NOT_A_NAME, text=typed))
        question = replace(question, typed=typed, complaint=complaint)


def start_of_play(entries: Iterable[Entry]) -> int:
    """The place after the opening id and date, where the first banker's name belongs."""
    return next((n for n, e in enumerate(entries) if not isinstance(e, NewEvening | NewDate)), 0)


def opens_unnamed(entries: Iterable[Entry]) -> bool:
    """Whether a hand comes before any `banker` line."""
    return isinstance(next((e for e in entries if isinstance(e, Duel | NewBanker)), None), Duel)


class Renames:
    """The names that the user has changed, each with the name that stands for it now."""

    def __init__(self, store: EveningStore) -> None:
        self.path = store.folder / ".renames"
        lines = (line.partition(" | ") for line in lines_of(text_of(self.path) or ""))
        self._names = {name_key(old): (old, new) for old, _bar, new in lines if new}

    def name_for(self, name: str | None) -> str | None:
        return self._names.get(name_key(name), (name, name))[1]

    def applied_to(self, record: Record) -> Record:
        entries = (
            replace(entry, name=self.name_for(entry.name)) if type(entry) is NewBanker else entry
            for entry in record.entries
        )
        return replace(record, entries=tuple(entries))

    def notices(self, entries: Iterable[Entry]) -> list[str]:
        names = dict.fromkeys(entry.name for entry in entries if isinstance(entry, NewBanker))
        form = _("“{old}” is written as {new}, since you renamed him.")
        return [
            form.format(old=name_text(name), new=name_text(self.name_for(name)))
            for name in names
            if name_key(self.name_for(name)) != name_key(name)
        ]

    def text_after(self, old: str | None, new: str | None) -> str:
        """The file, once `old` has become `new`. A name that someone has again is his own."""
        kept = (pair for key, pair in self._names.items() if key != name_key(new))
        pairs = {was: new if name_key(now) == name_key(old) else now for was, now in kept}
        if old:
            pairs[old] = new
        return "".join(f"{was} | {now}\n" for was, now in pairs.items())


def rename(store: EveningStore, old: str | None, new: str) -> None:
    """If that is another's name, the two are merged. Files that come later follow it."""
    with store.history.locked():
        paths = [saved.path for saved in store.listing().evenings if saved.has_banker(old)]
        texts = {path: _with_banker(path, old, new, lambda _hand: True) for path in paths}
        renames = Renames(store)
        words = _("{old} became {new}.").format(old=name_text(old), new=name_text(new))
        store.history.change({renames.path: renames.text_after(old, new)} | texts, words)


def move_hands(
    store: EveningStore, old: str | None, new: str | None, hands: Mapping[Path, Container[int]]
) -> None:
    """Give some of a banker's hands to another. They are counted from 0 in each evening."""
    with store.history.locked():
        texts = {p: _with_banker(p, old, new, chosen.__contains__) for p, chosen in hands.items()}
        renames = Renames(store)
        form = _("Some hands went from {old} to {new}.")
        words = form.format(old=name_text(old), new=name_text(new))
        store.history.change({renames.path: renames.text_after(None, new)} | texts, words)


def bring_back_removed(store: EveningStore) -> None:
    """The evening that was removed last, under the names that its bankers have now."""
    with store.history.locked():
        if path := store.restore():
            renames, text = Renames(store), text_of(path) or ""
            renamed = _with_names(text, lambda _hand, name: renames.name_for(name))
            if lines_of(renamed) != lines_of(text):
                store.history.change({path: in_place_of(text, renamed)})


def _with_banker(
    path: Path, old: str | None, new: str | None, is_chosen: Callable[[int], bool]
) -> str:
    def name_for(hand: int, name: str | None) -> str | None:
        return new if name_key(name) == name_key(old) and is_chosen(hand) else name

    text = text_of(path) or ""
    return in_place_of(text, _with_names(text, name_for))


def _with_names(text: str, name_for: Callable[[int, str | None], str | None]) -> str:
    """The log with these bankers for its hands. Its other lines and comments stay as they are."""
    lines, entries = lines_of(text), read_log(text).entries
    setting, hands, last = Setting(), count(), ""
    lead: list[Entry] = []
    for entry in entries[start_of_play(entries) :]:
        setting = setting.after(entry)
        lead.append(entry)
        if isinstance(entry, Duel):
            name = name_for(next(hands), setting.banker)
            _name_the_banker(lines, lead, name, is_new=name_key(name) != last)
            lead, last = [], name_key(name)
    if any(isinstance(entry, NewBanker) for entry in lead):
        _name_the_banker(lines, lead, name_for(next(hands), setting.banker), is_new=False)
    return "\n".join(lines)


def _name_the_banker(
    lines: list[str], lead: list[Entry], name: str | None, *, is_new: bool
) -> None:
    """`lead` has the entries since the hand before, and this hand."""
    written = write_entry(NewBanker(name))
    stated = next((entry for entry in reversed(lead) if isinstance(entry, NewBanker)), None)
    if stated and stated.line and stated.name != name:
        comment = _COMMENT.search(lines[stated.line - 1])
        # Two bankers who become one would lose the shuffle that the change implied.
        shuffle = f"\n{write_entry(Shuffle())}" if ImpliedShuffle() in lead else ""
        lines[stated.line - 1] = written + (comment[0] if comment else "") + shuffle
    elif is_new and not stated:
        first = next(entry.line for entry in lead if entry.line)
        lines[first - 1] = f"{written}\n{lines[first - 1]}"
