"""Asks in the recorder who banks, and writes the answer."""

from collections.abc import Callable
from functools import partial

from engine.records.names import distinct_names, name_key
from engine.records.record import NewBanker, Shuffle
from trainer.evenings.cursor import Cursor
from trainer.evenings.names import Renames, checked_name, start_of_play
from trainer.evenings.queries import AnyQuery, Callback, KeyedAnswer, Query, TextQuery
from trainer.text import words
from trainer.text.i18n import _

_NAMES_OFFERED = 9


class BankerQuestion:
    """`known_names` are the bankers of earlier evenings."""

    def __init__(
        self,
        cursor: Cursor,
        renames: Renames,
        ask: Callable[[AnyQuery], object],
        notices: list[str],
    ) -> None:
        self._cursor, self._renames, self._ask, self._notices = cursor, renames, ask, notices
        self.known_names: list[str] = []

    def ask(self, before_the_bank_passes: Callable[[Callback], object], typed: str = "") -> None:
        """The first argument is given the action that passes the bank, and may ask first."""
        tonight = [entry.name for entry in self._cursor.entries if type(entry) is NewBanker]
        choices = distinct_names([*tonight, *self.known_names])[:_NAMES_OFFERED]
        take = partial(self._take, before_the_bank_passes)
        self._ask(TextQuery(_("Who banks?"), take, typed, choices))

    def _take(self, before_the_bank_passes: Callable[[Callback], object], typed: str) -> None:
        cursor = self._cursor
        if not typed.strip():
            if cursor.mode == "correct":
                cursor.move(0)
            return
        name = checked_name(typed)
        self._notices += self._renames.notices([NewBanker(name)])
        banker = NewBanker(self._renames.name_for(name))
        pass_the_bank = partial(before_the_bank_passes, partial(cursor.write, banker, Shuffle()))
        if cursor.mode != "add":
            cursor.write(banker)
        elif not any(type(e) is NewBanker for e in cursor.entries) and (
            hands := cursor.hands_before(cursor.place)
        ):
            from_the_start = partial(cursor.log_file.insert, start_of_play(cursor.entries), banker)
            text = _("Did {name} deal the {hands} so far?")
            answers = [
                KeyedAnswer("y", _("Yes"), from_the_start),
                KeyedAnswer("n", _("No, he begins now"), pass_the_bank),
            ]
            text = text.format(name=words.plain(banker.name), hands=words.hands(hands))
            self._ask(Query(text, answers))
        elif name_key(cursor.banker()) != name_key(banker.name):
            pass_the_bank()
