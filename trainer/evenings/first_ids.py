"""Gives an id to a saved evening that is older than ids, or was put in the folder by hand."""

from contextlib import suppress

from engine.records.log.reader import read_log
from engine.records.overlap import Hands, copied_places
from engine.records.text import lines_of
from trainer.evenings.history import text_of
from trainer.evenings.identity import Came, checksum, new_evening, with_identity
from trainer.evenings.lock import locked
from trainer.evenings.store import EveningStore
from trainer.files import write_whole
from trainer.text import words
from trainer.text.errors import placed
from trainer.text.i18n import _


def give_ids(store: EveningStore) -> list[str]:
    """Returns what to tell the user. A file that cannot be written is tried again next time.

    Evenings with ids are taken to be different ones. Without ids, what another evening holds was
    not counted, so those hands become comments.
    """
    evenings = store.listing().evenings
    if all(saved.summary.id for saved in evenings):
        return []
    earlier = [Hands(store.read(saved.path).duels()) for saved in evenings if saved.summary.id]
    notices = []
    for saved in evenings:
        if saved.summary.id:
            continue
        hands = Hands(store.read(saved.path).duels())
        copied = {hands.duels[place].line for place in copied_places(hands, earlier)}
        earlier.append(hands)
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
