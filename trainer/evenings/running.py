"""The verdict on the present banker while a game is taken down, with his earlier evenings."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from engine.detect.analysis import RunningJudge
from engine.detect.conclusion import Conclusion
from engine.records.bankers import hands_of
from engine.records.names import name_key
from engine.records.overlap import Hands, copied_places
from engine.records.record import Entry, NewEvening, NewFile, Record
from trainer.evenings.store import EveningList, EveningStore
from trainer.report.reasons import headline
from trainer.text import words
from trainer.text.i18n import _


class RunningVerdict:
    """Weighs only the hands that are new. Its methods can be slow, so call them in a thread."""

    def __init__(self, store: EveningStore) -> None:
        self._store = store
        self._listing: EveningList | None = None
        self._earlier: dict[tuple[str, tuple[Path, ...]], Record] = {}
        self._hands: dict[Path, Hands] = {}
        self._judges: dict[str, RunningJudge] = {}

    def known_names(self) -> list[str]:
        return self._saved().names()

    def record(self, path: Path, entries: Sequence[Entry], name: str | None) -> Record:
        """His hands: those of the saved evenings, and then those of the file being written."""
        # The revision rises with each hand, and would make the hands before it seem new.
        tonight = Record(
            tuple(replace(e, revision=0) if type(e) is NewEvening else e for e in entries)
        )
        hands = hands_of(name, tonight)
        earlier = self._earlier_hands(path, tonight, name) if name else Record(())
        if not (earlier.entries and hands.entries):
            return hands if hands.entries else earlier
        return Record((*earlier.entries, NewFile(path.name), *hands.entries))

    def record_on_disk(self, path: Path, name: str | None) -> Record:
        """The same, read anew so that each hand has its present line."""
        return self.record(path, self._store.read(path).entries, name)

    def line(
        self, path: Path, entries: Sequence[Entry], name: str | None
    ) -> tuple[str, Conclusion]:
        record = self.record(path, entries, name)
        verdict = self._judges.setdefault(name_key(name), RunningJudge()).judge(record)
        # The number of busts that would explain an alarm takes too long for every hand.
        found = _("not fair, or gaps") if verdict.rests_on_results else headline(verdict)
        facts = _("Hands: {hands}; {found}.").format(
            hands=words.number(verdict.contents.hands), found=found[0].lower() + found[1:]
        )
        whose = f"{words.plain(name, 20)} · " if name else ""
        return whose + facts, verdict.conclusion

    def _saved(self) -> EveningList:
        self._listing = self._listing or self._store.listing()
        return self._listing

    def _earlier_hands(self, path: Path, tonight: Record, name: str) -> Record:
        """Without this file itself, or a saved copy of it."""
        ids = {entry.id for entry in tonight.entries if isinstance(entry, NewEvening)}
        others = [
            e for e in self._saved().evenings if e.has_banker(name) and e.summary.id not in ids
        ]
        if self._store.holds(path):
            others = [evening for evening in others if evening.path.name != path.name]
        elif others:
            hands = Hands(tonight.duels())
            others = [e for e in others if not copied_places(hands, [self._hands_in(e.path)])]
        key = name_key(name), tuple(evening.path for evening in others)
        if key not in self._earlier:
            self._earlier[key] = self._store.hands_of(name, others)
        return self._earlier[key]

    def _hands_in(self, path: Path) -> Hands:
        if path not in self._hands:
            self._hands[path] = Hands(self._store.read(path).duels())
        return self._hands[path]
