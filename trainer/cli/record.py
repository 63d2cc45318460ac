"""`sdvig record`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from engine.records.errors import RecordError
from trainer.cli.outcome import RefusalError
from trainer.cli.screen import open_screen
from trainer.evenings.log_file import HandLogFile, todays_path
from trainer.text.errors import describe
from trainer.text.i18n import _


def record(
    file: Annotated[
        Path | None, Parameter(help=_("A hand log to begin or go on with (ochko-DATE.txt)."))
    ] = None,
    /,
) -> int:
    from trainer.tui.screens.recorder import RecorderScreen

    path = file or todays_path()
    try:
        log_file = HandLogFile(path)
    except (RecordError, OSError) as error:
        raise RefusalError(describe(error, path)) from None
    return open_screen(lambda _store: RecorderScreen(log_file))
