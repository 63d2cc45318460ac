"""Starts the screens from a command."""

import sys
from typing import TYPE_CHECKING

from trainer.cli.outcome import RefusalError
from trainer.progress.store import Store
from trainer.text.i18n import _

if TYPE_CHECKING:
    from trainer.script.beats import Activity
    from trainer.tui.routes import Route


def open_screen(opening: "Route | None" = None) -> int:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise RefusalError(
            _(
                "This needs a terminal. Without one, use analyze, simulate, odds, scenarios or "
                "stats."
            )
        )
    from trainer.tui.app import Sdvig

    app = Sdvig(Store(), opening)
    app.run()
    return app.return_code or 0


def perform(activity: "Activity") -> int:
    from trainer.tui import routes

    return open_screen(lambda _store: routes.stage(activity))
