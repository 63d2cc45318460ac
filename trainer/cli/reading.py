"""Reads the records that a command is given, and the flags that say how."""

import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from engine.game.rules import require
from engine.records.combining import combine
from engine.records.errors import Assumption, FlagValue, RecordError
from engine.records.fields import Meaning
from engine.records.options import DateOrder, Options, SuitPlace, TMeans
from engine.records.record import Record
from engine.records.text import load, load_stream
from trainer.cli.outcome import RefusalError, complain
from trainer.files import SAMPLE
from trainer.text.errors import describe
from trainer.text.i18n import _
from trainer.text.words import plain


@Parameter(name="*", group=_("How a file is read"))
@dataclass(frozen=True, kw_only=True)
class ReadingFlags:
    fields: Annotated[
        str | None,
        Parameter(help=_("What each column or part of a line is, such as skip,banker,player,bet.")),
    ] = None
    remarks: Annotated[
        bool, Parameter(help=_("Lines that were not understood are talk, and change no banker."))
    ] = False
    deck: Annotated[int | None, Parameter(help=_("Cards in a deck: 24, 32, 36 or 52."))] = None
    decks: Annotated[int | None, Parameter(help=_("Decks in the shoe."))] = None
    shuffle_every: Annotated[
        str | None,
        Parameter(help=_("Unmarked shuffles: hand, line, card, heading, blank, mark or a number.")),
    ] = None
    t_means: Annotated[TMeans | None, Parameter(help=_("What a Latin T is: ten or ace."))] = None
    suits: Annotated[
        SuitPlace | None, Parameter(help=_("Where the suits stand: after, before or none."))
    ] = None
    dates: Annotated[
        DateOrder | None, Parameter(help=_("How 3/6/2026 reads: day-first or month-first."))
    ] = None
    encoding: Annotated[str | None, Parameter(help=_("The encoding of the text."))] = None
    sheet: Annotated[str | None, Parameter(help=_("The sheet of a workbook."))] = None

    def options(self, **others: Any) -> Options:
        told = asdict(self)
        if re.fullmatch("[0-9]{1,19}", self.shuffle_every or ""):
            told["shuffle_every"] = int(told["shuffle_every"])
        if self.fields is not None:
            names = re.split(r"[\s,;]+", self.fields.lower().strip(" ,;"))
            for name in names:
                require("fields", name, tuple(Meaning))
            told["fields"] = tuple(map(Meaning, names))
        return Options(**told, **others)


AS_WRITTEN = ReadingFlags()


def refuse_unknown_options(files: Sequence[str]) -> None:
    """Since - is a file's name, the parser passes on a misspelt option as one too."""
    for name in files:
        if name.startswith("-") and name != "-" and not Path(name).exists():
            raise RefusalError(_("There is no option {name}.").format(name=plain(name)))


class Files:
    """The files of one command. One that cannot be read is complained of, and listed in `failed`.

    With `alpha`, a file is not read unless any alarm at that level is free of assumptions.
    """

    def __init__(self, names: Sequence[str], options: Options, alpha: float | None = None) -> None:
        self._names, self._options, self._alpha = names, options, alpha
        self.failed: list[str] = []

    def each(self) -> Iterator[tuple[str, Record]]:
        return ((name, record) for name, _data, record in self._read(self._alpha))

    def combined(self) -> tuple[str, Record] | None:
        from engine.detect.assumptions import check_assumptions
        from engine.records.reading import read_bytes

        files = list(self._read(alpha=None))
        if not files:
            return None

        def read_again(assumption: Assumption, rival: FlagValue) -> Record:
            options = self._options.answered(rival)
            return combine(
                [
                    (name, read_bytes(data, options) if assumption in record.assumed else record)
                    for name, data, record in files
                ]
            )

        source = " + ".join(name for name, _data, _record in files)
        try:
            whole = combine([(name, record) for name, _data, record in files])
            if self._alpha:
                check_assumptions(whole, read_again, self._alpha)
        except RecordError as error:
            raise RefusalError(describe(error)) from None
        return source, whole

    def _read(self, alpha: float | None) -> Iterator[tuple[str, bytes, Record]]:
        from engine.detect.assumptions import read_for_a_verdict
        from engine.records.reading import read_bytes

        for name in self._names:
            try:
                data = load_stream(sys.stdin.buffer) if name == "-" else load(name)
                if alpha:
                    record = read_for_a_verdict(data, self._options, alpha)
                else:
                    record = read_bytes(data, self._options)
            except (RecordError, OSError) as error:
                complain(describe(error, name))
                self.failed.append(name)
            else:
                yield SAMPLE.name if name == str(SAMPLE) else name, data, record
