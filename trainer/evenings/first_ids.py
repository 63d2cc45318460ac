"""Gives an id to a saved evening that is older than ids, or was put in the folder by hand."""

from collections.abc import Iterator
from contextlib import suppress

from engine.records.log.reader import read_log
from engine.records.record import Duel, Entry, NewEvening, Record
from engine.records.text import lines_of
from trainer.evenings.history import text_of
from trainer.evenings.identity import Came, checksum, new_evening, with_identity
from trainer.evenings.lock import locked
from trainer.evenings.store import EveningStore
from trainer.files import write_whole
from trainer.text import words
from trainer.text.errors import placed
from trainer.text.i18n import _

_PASSAGE = 6


def give_ids(store: EveningStore) -> list[str]:
    """Returns what to tell the user. A file that cannot be written is tried again next time.

    Evenings with ids are taken to be different ones. Without ids, what another evening holds was
    not counted, so those hands become comments, and every verdict stays as it was.
    """
    evenings = store.listing().evenings
    if all(saved.summary.id for saved in evenings):
        return []
    earlier, notices = _EarlierFiles(), []
    for saved in sorted(evenings, key=lambda saved: not saved.summary.id):
        copied = earlier.lines_of_copies(store.read(saved.path))
        if saved.summary.id:
            continue
        with suppress(OSError), locked(saved.path):
            lines = enumerate(lines_of(text_of(saved.path) or ""), 1)
            text = "\n".join(f"# {line}" if number in copied else line for number, line in lines)
            evening = new_evening()
            came = Came(evening.revision, checksum(read_log(with_identity(text, evening, None))))
            write_whole(saved.path, [with_identity(text, evening, came)])
            if copied:
                form = _("Another evening holds {hands} of it, which are now comments.")
                notices.append(placed(form.format(hands=words.hands(len(copied))), saved.path.name))
    return notices


class _EarlierFiles:
    """A copy is a whole file over again, or a passage in which the banker drew the same cards."""

    def __init__(self) -> None:
        self._files: set[tuple[Entry, ...]] = set()
        self._passages: set[tuple[object, ...]] = set()

    def lines_of_copies(self, record: Record) -> set[int | None]:
        entries = tuple(entry for entry in record.entries if not isinstance(entry, NewEvening))
        duels = list(record.duels())
        drawn = [n for n, duel in enumerate(duels) if len(duel.banker) > 1 and all(duel.banker)]
        passages = list(_passages([duels[place] for place in drawn]))
        copied = set(range(len(duels)) if entries in self._files else ())
        # A passage takes in the busts on either side of it too.
        edges = [-1, *drawn, len(duels)]
        for start, passage in enumerate(passages):
            if passage in self._passages:
                copied.update(range(edges[start] + 1, edges[start + _PASSAGE + 1]))
        self._files.add(entries)
        self._passages.update(passages)
        return {duels[place].line for place in copied}


def _passages(duels: list[Duel]) -> Iterator[tuple[object, ...]]:
    ranks = [tuple(card and card.rank for card in duel.banker) for duel in duels]
    return zip(*(ranks[start:] for start in range(_PASSAGE)), strict=False)
