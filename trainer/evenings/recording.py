"""Opening and leaving the recorder: which evening it is, and what becomes of a hand half typed."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from datetime import date
from pathlib import Path
from typing import Any

from engine.game.rules import BASE_GAME, Variants
from engine.records.errors import RecordError
from engine.records.record import NewDate, Record, Shuffle
from trainer.evenings.dialogues import add_with_questions
from trainer.evenings.identity import new_evening
from trainer.evenings.lock import locked
from trainer.evenings.log_file import HandLogFile
from trainer.evenings.names import Renames
from trainer.evenings.recorder import Recorder
from trainer.evenings.store import EveningStore
from trainer.script.beats import Option, Question, Reply, Say, Script, Write, ask
from trainer.script.runner import ScriptRunner
from trainer.text import words
from trainer.text.errors import describe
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
        self.notices: list[str] = []
        """For the screen to show, and clear."""
        self.has_left = False
        self.typed = ""
        """Towards the answer to a question that takes text."""
        self.take_back_the_ace: Callable[[], None] | None = None
        """Set for one key after a 1, which is an ace unless a 0 follows."""
        self.recorder = self._recorder_for(path) if path else self._recorder_for_tonight()
        self.run(self._ask_if_new(path))

    @classmethod
    def correcting(cls, store: EveningStore, path: Path) -> "Recording":
        """A saved evening, with its last line picked."""
        recording = cls(store, path)
        recording.run(None)
        recording.recorder.move(-1)
        return recording

    @property
    def question(self) -> Question | None:
        return self._runner.question if self._runner else None

    def run(self, script: Script[Any] | None) -> None:
        """Run it up to its first question, in place of any that is waiting for an answer."""
        self._runner = script and ScriptRunner(script)
        self._go_on()

    def answer(self, reply: Reply | None) -> None:
        """None gives up."""
        if self._runner:
            self._runner.answer(reply)
        self._go_on()

    def leaving(self, *, is_quitting: bool = False) -> Script[None]:
        """Sets `has_left`, unless the user goes on typing."""
        recorder = self.recorder
        recorder.wanted = None
        while recorder.has_unsaved_cards() or recorder.cursor.mode != "add":
            if not recorder.has_unsaved_cards():
                recorder.stop_editing()
                continue
            text = _("This hand is not saved yet: {hand}")
            answer = yield from ask(
                text.format(hand=words.duel(recorder.hand.finished())),
                Option("on", _("Go on typing"), "enter"),
                Option("save", _("Save it as it is"), "y"),
                Option("drop", _("Drop it"), "x"),
            )
            if answer == "drop":
                recorder.drop_hand()
            elif not (answer == "save" and (yield from recorder.finish())):
                return
        record = Record(recorder.log_file.entries)
        is_worth_adding = recorder.log_file.is_changed and any(record.duels())
        if is_worth_adding and not (self._is_saved or is_quitting):
            text = _("The file is saved. Add it to your evenings in My table too?")
            answer = yield from ask(text, Option("add", _("Yes"), "y"), Option("no", _("No"), "n"))
            if answer == "add" and not (yield from add_with_questions(self.store, record)):
                return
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
            self.notices.append(rules)
        return recorder

    def _go_on(self) -> None:
        while self._runner and not self.question and (beat := self._runner.next_beat()):
            if isinstance(beat, Say):
                self.notices.append(beat.text)
            elif isinstance(beat, Write):
                self.typed = beat.typed
                self.notices += [beat.complaint] if beat.complaint else []

    def _ask_if_new(self, path: Path | None) -> Script[None]:
        cursor = self.recorder.cursor
        if latest := None if path else self.store.latest():
            name, hands = latest.summary.day or latest.path.name, latest.summary.hands
        elif path and (hands := cursor.hands_before(cursor.place)):
            days = [entry.day for entry in cursor.entries if isinstance(entry, NewDate)]
            name = str(days[-1]) if days else path.name
        else:
            return
        text = _("The last evening: {name}, {hands}. Is this a new one?")
        answer = yield from ask(
            text.format(name=words.plain(name, 24), hands=words.hands(hands)),
            Option("new", _("A new evening"), "y"),
            Option("same", _("Go on with that one"), "n"),
        )
        if not answer:
            self._go()
        elif latest and answer == "same":
            try:
                self.recorder = self._recorder_for(latest.path)
            except (RecordError, OSError) as error:
                yield Say(describe(error, latest.path.name))
                yield from self._ask_if_new(path)
        elif path and answer == "new":
            if self._is_saved:
                self.recorder = self._recorder_for_tonight()
            else:
                self.recorder.log_file.add(new_evening(), NewDate(date.today()), Shuffle())
            yield from self.recorder.new_banker()

    def _go(self) -> None:
        self.close()
        self.has_left = True
