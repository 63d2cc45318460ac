"""`sdvig record`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from engine.records.errors import RecordError
from trainer.cli.outcome import RefusalError
from trainer.cli.screen import open_screen
from trainer.i18n import _
from trainer.journal import Journal, todays_path
from trainer.report.errors import describe


def record(
    file: Annotated[
        Path | None, Parameter(help=_("A hand log to begin or go on with (ochko-DATE.txt)."))
    ] = None,
    /,
) -> int:
    from trainer.screens.recording import Recording

    path = file or todays_path()
    try:
        journal = Journal(path)
    except (RecordError, OSError) as error:
        raise RefusalError(describe(error, path)) from None
    return open_screen(lambda _store: Recording(journal))
