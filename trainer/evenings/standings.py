"""Where each banker of the saved evenings stands. Only those whose evenings changed are judged."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.records.bankers import by_banker
from engine.records.names import name_key
from trainer.evenings.cache import digest
from trainer.evenings.store import EveningList, EveningStore, SavedEvening
from trainer.report import bankers
from trainer.report.bankers import BankerRow
from trainer.text import document as doc
from trainer.text import words
from trainer.text.document import Block, Document, Tone
from trainer.text.errors import describe
from trainer.text.i18n import _

_ALPHA = 0.01
"""The analyser's default. It is not imported, so that remembered rows open without numpy."""
_LISTED_FILES = 3

Progress = Callable[[int, int], None]


class Standings(NamedTuple):
    listing: EveningList
    rows: list[BankerRow]
    """The gravest first."""
    removed: int

    def notes(self) -> Document:
        """What goes under the table."""
        blocks: list[Block] = []
        for path, error in self.listing.unreadable[:_LISTED_FILES]:
            blocks.append(doc.Caution(f"{_('Not counted:')} {describe(error, path)}"))
        if not self.rows:
            return blocks
        warning = bankers.leaving_out_warning()
        if self.removed:
            removed = _("Evenings removed: {count}.").format(count=words.number(self.removed))
            warning = f"{removed} {warning}"
        return [
            *blocks,
            *bankers.both_readings(self.rows),
            *bankers.footnotes(len(self.rows), _ALPHA),
            doc.Gap(),
            doc.Paragraph(warning, Tone.DOUBTFUL if self.removed else Tone.PLAIN),
        ]

    def as_json(self) -> dict[str, object]:
        return {
            "format": 1,
            "evenings": len(self.listing.evenings),
            "bankers": [row.as_json() for row in self.rows],
            "unreadable": [path.name for path, _error in self.listing.unreadable],
        }


def standings(store: EveningStore, progress: Progress | None = None) -> Standings:
    listing, cache = store.listing(), store.cache("bankers")
    by_name: dict[str, list[SavedEvening]] = {}
    for evening in listing.evenings:
        for name in evening.summary.names:
            by_name.setdefault(name_key(name), []).append(evening)
    keys = {name: _key(name, evenings) for name, evenings in by_name.items()}
    stored = {key: cache.get(key) for key in keys.values()}
    if stale := {name for name, key in keys.items() if stored[key] is None}:
        needed = [
            e for e in listing.evenings if not stale.isdisjoint(map(name_key, e.summary.names))
        ]
        for row in _judge(store, needed, stale, progress):
            stored[keys[name_key(row.name)]] = list(row)
    cache.keep_only(stored)
    rows = [BankerRow(*fields) for fields in stored.values() if fields]
    return Standings(listing, bankers.gravest_first(rows), store.removed_count())


def evenings_grid(evenings: Sequence[SavedEvening]) -> doc.Grid:
    rows = [
        [
            evening.summary.day or words.plain(evening.path.name, 24),
            words.number(evening.summary.hands),
            words.plain(", ".join(bankers.name_text(n, 20) for n in evening.summary.names), 50),
        ]
        for evening in evenings
    ]
    return doc.Grid([[_("Evening"), _("Hands"), _("Bankers")], *rows], has_header=True)


def _key(name: str, evenings: Sequence[SavedEvening]) -> str:
    return digest(" ".join([name, *(evening.digest for evening in evenings)]).encode())


def _judge(
    store: EveningStore,
    evenings: Sequence[SavedEvening],
    names: set[str],
    progress: Progress | None,
) -> list[BankerRow]:
    from engine.detect.analysis import judge
    from engine.detect.bankers import BankerVerdict

    wanted = [b for b in by_banker(store.together(evenings)) if name_key(b.name) in names]
    rows = []
    for name, record, evening_count in wanted:
        verdict = judge(record, _ALPHA, explain=False)
        rows.append(BankerRow.of(BankerVerdict(name, evening_count, verdict)))
        if progress:
            progress(len(rows), len(wanted))
    return rows
