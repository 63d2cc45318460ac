"""`sdvig record`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from engine.records.errors import RecordError
from trainer.cli import flags
from trainer.cli.outcome import RefusalError
from trainer.cli.screen import open_screen
from trainer.evenings.recording import Recording
from trainer.evenings.store import EveningStore
from trainer.importing.edited_evenings import prepare_evenings
from trainer.text.errors import describe
from trainer.text.i18n import _


def record(
    file: Annotated[
        Path | None,
        Parameter(help=_("A hand log to begin or go on with. Without one, a saved evening.")),
    ] = None,
    /,
    *,
    house: flags.VariantFlags = flags.NO_VARIANTS,
) -> int:
    from trainer.tui.screens.recorder import RecorderScreen

    store = EveningStore()
    try:
        notices = prepare_evenings(store)
        recording = Recording(store, file, flags.usual_rules().variants, dict(house.told()))
    except (RecordError, OSError) as error:
        raise RefusalError(describe(error, file or store.folder)) from None
    recording.notices += notices
    return open_screen(lambda _store: RecorderScreen(recording))
