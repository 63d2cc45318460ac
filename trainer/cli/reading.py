"""Reads the records that a command is given."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from engine.records.combining import combine
from engine.records.errors import RecordError
from engine.records.options import Options
from engine.records.read.reader import load, load_stream, read_bytes
from engine.records.record import Record
from trainer.cli.outcome import RefusalError, complain
from trainer.files import SAMPLE
from trainer.text.errors import describe
from trainer.text.i18n import _
from trainer.text.words import plain


def refuse_unknown_options(files: Sequence[str]) -> None:
    """Since - is a file's name, the parser passes on a misspelt option as one too."""
    for name in files:
        if name.startswith("-") and name != "-" and not Path(name).exists():
            raise RefusalError(_("There is no option {name}.").format(name=plain(name)))


def read_each(
    names: Sequence[str], options: Options, failed: list[str]
) -> Iterator[tuple[str, Record]]:
    """A file that cannot be read is complained of, and added to `failed`."""
    for name in names:
        try:
            data = load_stream(sys.stdin.buffer) if name == "-" else load(name)
            record = read_bytes(data, options)
        except (RecordError, OSError) as error:
            complain(describe(error, name))
            failed.append(name)
        else:
            yield SAMPLE.name if name == str(SAMPLE) else name, record


def combined(records: Sequence[tuple[str, Record]]) -> tuple[str, Record]:
    try:
        return " + ".join(name for name, _record in records), combine(records)
    except RecordError as error:
        raise RefusalError(describe(error)) from None
