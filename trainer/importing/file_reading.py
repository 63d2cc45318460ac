"""Reads a file for a screen, and asks the user wherever it is in doubt."""

from dataclasses import replace

from engine.detect.assumptions import read_for_a_verdict
from engine.records.errors import RecordError
from engine.records.fields import Field, Meaning
from engine.records.names import distinct_names, name_key
from engine.records.options import TALK, Options
from engine.records.record import NewBanker, Record
from trainer.evenings.dialogues import ask_who_banked
from trainer.script.beats import NameFields, Script, pick
from trainer.text import answers
from trainer.text.errors import asks_for_fields, describe
from trainer.text.i18n import _
from trainer.text.reading import unread_line
from trainer.text.words import plain

_NAMES_OFFERED = 4


class FileReading:
    """The bytes of a file, and what the user has said about them."""

    def __init__(self, data: bytes, options: Options) -> None:
        self._data, self._options = data, options
        self._fields: tuple[Field, ...] = ()
        self._is_read = False

    def read(self) -> Script[Record]:
        """Raises RecordError for what the user does not settle."""
        while True:
            self._is_read, before = False, self._options
            try:
                record = read_for_a_verdict(self._data, before)
            except RecordError as error:
                self._fields = error.fields
                yield from self._ask_about(error)
                if self._options == before:
                    raise
            else:
                self._fields, self._is_read = record.fields, True
                if not (record.unread and (yield from self._ask_whose(record))):
                    return record

    def check(self) -> Script[bool]:
        """Show the file beside its reading. True if it must now be read otherwise."""
        before, text = self._options, _("This is how the file is read.")
        if self._fields:
            text = _("Is this how the hands were played? If not, say what each field holds.")
        yield from self._ask_for_fields(text)
        return self._options != before

    def _ask_about(self, error: RecordError) -> Script[None]:
        text = describe(error, with_flags=False)
        if asks_for_fields(error):
            advice = _("Say what each field holds, and watch the right side.")
            yield from self._ask_for_fields(f"{text} {advice}")
        elif error.answers:
            reply = yield from pick(text, list(map(answers.label, error.answers)))
            if reply.numbers:
                self._options = self._options.answered(error.answers[reply.numbers[0]])

    def _ask_for_fields(self, text: str) -> Script[None]:
        reply = yield NameFields(text, self._data, self._options, self._fields, self._is_read)
        if reply.text:
            fields = tuple(map(Meaning, reply.text.split(",")))
            self._options = replace(self._options, fields=fields)

    def _ask_whose(self, record: Record) -> Script[bool]:
        """Who banks after the first line that was not understood. False if the user gives up."""
        unread, options = record.unread[0], self._options
        names = distinct_names(e.name for e in record.entries if isinstance(e, NewBanker))
        others = [name for name in names if name_key(name) != name_key(unread.banker)]
        bankers = [TALK, *others[:_NAMES_OFFERED], None]
        labels = [
            _("Still {name}").format(name=plain(unread.banker or "", 20)),
            *(plain(name, 20) for name in others[:_NAMES_OFFERED]),
            _("I do not know"),
            _("Someone else"),
            _("All such lines are talk"),
        ]
        question = f"{unread_line(unread)}\n{_('Who dealt the hands after it?')}"
        reply = yield from pick(question, labels)
        if not reply.numbers:
            return False
        place = reply.numbers[0]
        if place > len(bankers):
            self._options = replace(options, remarks=True)
        elif place < len(bankers):
            self._options = replace(options, bankers=(*options.bankers, bankers[place]))
        elif name := (yield from ask_who_banked()):
            self._options = replace(options, bankers=(*options.bankers, name))
        return True
