"""Starts the screens from a command."""

import sys
from typing import TYPE_CHECKING

from trainer.cli.outcome import RefusalError
from trainer.i18n import _
from trainer.progress.store import Store

if TYPE_CHECKING:
    from trainer.drills.beats import Activity
    from trainer.screens.doors import Door


def open_screen(opening: "Door | None" = None) -> int:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise RefusalError(
            _(
                "This needs a terminal. Without one, use analyze, simulate, odds, scenarios or "
                "stats."
            )
        )
    from trainer.app import Sdvig

    app = Sdvig(Store(), opening)
    app.run()
    return app.return_code or 0


def perform(activity: "Activity") -> int:
    from trainer.screens import doors

    return open_screen(lambda _store: doors.stage(activity))
