"""Opening and leaving the recorder: which evening it is, and what becomes of a hand half typed."""

from collections.abc import Mapping
from contextlib import ExitStack
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from engine.game.rules import BASE_GAME, Variants
from engine.records.record import Duel, NewDate, Record, Shuffle
from trainer.evenings.adding import IfSaved, OtherVersionError, add_record
from trainer.evenings.identity import new_evening
from trainer.evenings.lock import locked
from trainer.evenings.log_file import HandLogFile
from trainer.evenings.names import Renames
from trainer.evenings.queries import Callback, KeyedAnswer, Query, nothing
from trainer.evenings.recorder import Recorder
from trainer.evenings.store import EveningStore
from trainer.text import words
from trainer.text.house_rules import variants_line
from trainer.text.i18n import _


class Recording:
    """One use of the recorder. It writes to `path`, or with none, straight to the saved evenings.

    New hands are played under the variants that the file states, or else the `usual` ones. `told`
    gives fields of Variants that outrank both.

    Raises RecordError or OSError if the file cannot be gone on with, or has another writer.
    """

    def __init__(
        self,
        store: EveningStore,
        path: Path | None = None,
        usual: Variants = BASE_GAME,
        told: Mapping[str, Any] | None = None,
    ) -> None:
        self.store = store
        self._usual, self._told = usual, told or {}
        self._is_saved = path is None or store.holds(path)
        self._lock = ExitStack()
        self.recorder = self._recorder_for(path) if path else self._recorder_for_tonight()
        self.has_left = False
        if path is None and (latest := store.latest()):
            go_on = partial(self._open, latest.path)
            self._ask_if_new(
                latest.summary.day or latest.path.name, latest.summary.hands, go_on=go_on
            )
        elif path and (hands := self.recorder.cursor.hands_before(self.recorder.cursor.place)):
            days = [e.day for e in self.recorder.cursor.entries if isinstance(e, NewDate)]
            self._ask_if_new(str(days[-1]) if days else path.name, hands, begin=self._begin_anew)

    @classmethod
    def correcting(cls, store: EveningStore, path: Path) -> "Recording":
        """A saved evening, with its last line picked."""
        recording = cls(store, path)
        recording.recorder.query = None
        recording.recorder.move(-1)
        return recording

    def leave(self, *, is_quitting: bool = False) -> None:
        """Sets `has_left`, unless the user has to be asked something first."""
        recorder, again = self.recorder, partial(self.leave, is_quitting=is_quitting)
        recorder.close_query()
        if recorder.has_unsaved_cards():
            self._ask_about_the_hand(again)
        elif recorder.cursor.mode != "add":
            recorder.stop_editing()
            again()
        elif self._is_worth_saving() and not is_quitting:
            answers = [
                KeyedAnswer("y", _("Yes"), self._save_and_go),
                KeyedAnswer("n", _("No"), self._go),
            ]
            text = _("The file is saved. Add it to your evenings in My table too?")
            recorder.query = Query(text, answers, on_escape=self._go)
        else:
            self._go()

    def close(self) -> None:
        """Let others write to the file."""
        self._lock.close()

    def _recorder_for_tonight(self) -> Recorder:
        today = date.today()
        with self.store.history.locked():
            path = self.store.path_for(next(self.store.new_numbers()), today)
            return self._recorder_for(path, today)

    def _recorder_for(self, path: Path, day: date | None = None) -> Recorder:
        with locked(path) as lock:
            log_file = HandLogFile(path, day)
            if self._is_saved and log_file.entries:
                self.store.history.keep(self.store.folder / path.resolve().name)
            self.close()
            self._lock = lock.pop_all()
        stated = log_file.variants_at(len(log_file.entries))
        variants = (stated if log_file.states_its_rules else self._usual)._replace(**self._told)
        recorder = Recorder(log_file, variants, Renames(self.store))
        if rules := variants_line(variants):
            recorder.notices.append(rules)
        return recorder

    def _open(self, path: Path) -> None:
        self.recorder = self._recorder_for(path)

    def _begin_anew(self) -> None:
        if self._is_saved:
            self.recorder = self._recorder_for_tonight()
        else:
            self.recorder.log_file.add(new_evening(), NewDate(date.today()), Shuffle())
        self.recorder.ask_for_banker()

    def _ask_if_new(
        self, name: str, hands: int, *, begin: Callback = nothing, go_on: Callback = nothing
    ) -> None:
        text = _("The last evening: {name}, {hands}. Is this a new one?")
        answers = [
            KeyedAnswer("y", _("A new evening"), begin),
            KeyedAnswer("n", _("Go on with that one"), go_on),
        ]
        text = text.format(name=words.plain(name, 24), hands=words.hands(hands))
        self.recorder.query = Query(text, answers, on_escape=self._go)

    def _ask_about_the_hand(self, then: Callback) -> None:
        recorder = self.recorder

        def drop() -> None:
            recorder.drop_hand()
            then()

        answers = [
            KeyedAnswer("enter", _("Go on typing")),
            KeyedAnswer("y", _("Save it as it is"), partial(recorder.finish, then)),
            KeyedAnswer("x", _("Drop it"), drop),
        ]
        text = _("This hand is not saved yet: {hand}")
        recorder.query = Query(text.format(hand=words.duel(recorder.hand.finished())), answers)

    def _is_worth_saving(self) -> bool:
        log_file = self.recorder.log_file
        has_hands = any(isinstance(entry, Duel) for entry in log_file.entries)
        return log_file.is_changed and has_hands and not self._is_saved

    def _save_and_go(self, *answers: IfSaved) -> None:
        try:
            added = add_record(self.store, Record(self.recorder.log_file.entries), answers=answers)
        except OtherVersionError as question:
            keyed = [
                KeyedAnswer(str(number), choice.label, partial(self._save_and_go, *answers, choice))
                for number, choice in enumerate(question.choices, 1)
            ]
            self.recorder.query = Query(str(question), keyed)
        else:
            self.recorder.notices.append(added.text())
            self._go()

    def _go(self) -> None:
        self.close()
        self.has_left = True
