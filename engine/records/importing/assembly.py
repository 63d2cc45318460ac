"""Makes a record of the rows, under one mapping. Whatever is not read is reported."""

from collections import defaultdict
from collections.abc import Collection

from engine.records.errors import MAX_CARDS, MAX_PROSE, MAX_PROSE_SIZE, Problem, RecordError
from engine.records.fields import Meaning
from engine.records.importing import vocabulary as v
from engine.records.importing.mapping import ChosenMapping
from engine.records.importing.notation.phrase import phrase
from engine.records.importing.notation.tokens import Kind
from engine.records.importing.shuffles import Break
from engine.records.importing.sources.grid import Row
from engine.records.importing.statements import Says, Statement, statement_in
from engine.records.notes import MAX_SKIPPED, Note, Remark, Skipped
from engine.records.options import Options
from engine.records.record import Entry, Record, Shuffle
from engine.records.text import fold


class Assembly:
    """What hand logs and deck logs share: the rows without cards, and a column of shuffles."""

    def __init__(self, choice: ChosenMapping, options: Options) -> None:
        self.choice, self.grid, self.options = choice, choice.grid, options
        self.entries: list[Entry] = []
        self.has_marks = False
        """The file marks its shuffles. One that a sentence tells of does not show that."""
        self.noticed: dict[Remark, list[int | None]] = defaultdict(list)
        """The lines that each remark is about."""
        self.places = {m: [p for p, own in enumerate(choice.mapping) if own is m] for m in Meaning}
        self._skipped: list[Skipped] = []
        self._skipped_count = self._cards = self._prose_lines = self._prose_size = 0
        rows = self.grid.rows if self.places[Meaning.SHUFFLE] else ()
        values = [fold(self.cell(row, Meaning.SHUFFLE)) for row in rows if len(row.fields) > 1]
        counts_up = set(values) <= {"0", "1"} and values == sorted(values)
        self._flags_shuffles = v.is_yes_or_no(values) and not counts_up
        self._numbers_shuffles = 2 * sum(map(str.isdecimal, values)) > sum(map(bool, values))
        self._last_shuffle: str | None = None

    def go_through(self, also_read: Collection[int] = ()) -> None:
        """Raises RecordError for the first row that cannot be read."""
        fields = self.choice.fields
        self._passed = [
            field.title
            for place, field in enumerate(fields)
            if field.meaning is Meaning.SKIP and field.title and field.example
            if place not in also_read
        ]
        for text in self.grid.skipped:
            self.skip(None, text)
        for title in self._passed:
            self.skip(self.grid.header_line, title)
        for row in self.grid.rows:
            try:
                if not self.add_cards(row):
                    self._add_aside(row)
            except RecordError as error:
                error.line, error.fields = error.line or row.line, fields + error.fields
                raise
        if not self._cards:
            raise RecordError(Problem.NO_CARDS, next((text.line for text in self._skipped), None))

    def as_record(self, notes: list[Note]) -> Record:
        """Its entries still hold gaps, and no shuffle that the file does not tell of."""
        notes += [Note(Remark.COLUMNS_PASSED, names=tuple(self._passed))] if self._passed else []
        notes += (Note(r, tuple(filter(None, at)), len(at)) for r, at in self.noticed.items())
        return Record(
            tuple(self.entries),
            notes=(*self.grid.notes, *self.choice.notes, *notes),
            skipped=tuple(sorted(self._skipped, key=lambda text: text.line or 0)),
            skipped_count=self._skipped_count,
            fields=self.choice.fields,
            assumed=self.choice.assumed,
        )

    def add_cards(self, row: Row) -> bool:
        """False if the row holds none."""
        raise NotImplementedError

    def add_aside(self, row: Row, statement: Statement | None) -> None:
        """Take a row without cards, with what it plainly states, if anything."""
        raise NotImplementedError

    def cell(self, row: Row, meaning: Meaning) -> str:
        return " ".join(filter(None, map(row.field, self.places[meaning])))

    def count_in(self, entry: Entry) -> None:
        self.entries.append(entry)
        self._cards += len(entry.dealt)
        self._prose_lines = self._prose_size = 0
        if self._cards > MAX_CARDS:
            raise RecordError(Problem.TOO_MANY_CARDS)

    def skip(self, line: int | None, text: str) -> None:
        self._skipped_count += 1
        if len(self._skipped) < MAX_SKIPPED:
            self._skipped.append(Skipped(line, " ".join(text[:200].split())))

    def mark_shuffle(self, row: Row) -> None:
        self.entries.append(Shuffle(line=row.line))
        self.has_marks = True

    def follow_shuffle_column(self, row: Row) -> None:
        """It holds a yes in the first row after each shuffle, or that shuffle's number."""
        value = fold(self.cell(row, Meaning.SHUFFLE))
        is_number = value in v.NOTHING or value.isdecimal()
        if self._numbers_shuffles and not (is_number or self._flags_shuffles):
            raise RecordError(Problem.BAD_MARK, text=f"shuffle={value}")
        # Rows above the first one that is numbered 1 belong with it.
        is_first = self._last_shuffle == "" and value == "1"
        is_new = value not in v.NOTHING and value != self._last_shuffle and not is_first
        if value in v.YES if self._flags_shuffles else is_new:
            self.mark_shuffle(row)
        self._last_shuffle = value or self._last_shuffle or ""

    def _add_aside(self, row: Row) -> None:
        text = row.text.replace("\t", " ")
        statement = statement_in(text)
        if self._flags_shuffles and fold(self.cell(row, Meaning.SHUFFLE)) in v.YES:
            statement = Statement(Says.SHUFFLE)
        says = statement.says if statement else None
        # In a chat, talk may go on for any length.
        if says in (None, Says.SUMMARY, Says.ORDER) and self.grid.senders is None:
            self._prose_lines += 1
            self._prose_size += len(text)
            if self._prose_lines > MAX_PROSE or self._prose_size > MAX_PROSE_SIZE:
                raise RecordError(Problem.TOO_MUCH_PROSE)
        # A hand in the wrong columns must not pass for a remark.
        for cell in map(phrase, row.fields if self.grid.has_cells and not statement else ()):
            if cell.size > 2 and not cell.has(Kind.WORD):
                raise RecordError(Problem.HAND_OUT_OF_PLACE, text=cell.text)
        if says is Says.NOTHING:
            self.entries.append(Break("blank"))
        elif says not in (Says.COMMENT, Says.ORDER):
            self.add_aside(Row(row.line, (), text, row.sent), statement)
        if says is Says.SHUFFLE:
            self.mark_shuffle(row)
