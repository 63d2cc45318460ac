"""Starts the screens from a command."""

import gc
import sys
from typing import TYPE_CHECKING

from trainer.cli.outcome import RefusalError, complain
from trainer.progress.store import Store
from trainer.text.i18n import _

if TYPE_CHECKING:
    from trainer.script.beats import Activity
    from trainer.tui.base_app import Route


def open_screen(opening: "Route | None" = None) -> int:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise RefusalError(
            _(
                "This needs a terminal. Without one, use analyze, simulate, odds, scenarios or "
                "stats."
            )
        )
    from trainer.tui.app import Sdvig

    # Work in the background must not hold up a key: threads take shorter turns, and the long
    # pauses of a full collection become rare.
    sys.setswitchinterval(0.0002)
    gc.set_threshold(2000, 10, 2000)
    store = Store()
    app = Sdvig(store, opening)
    app.run()
    store.database.flush()
    complain("\n".join(store.database.messages))
    # Textual sets no code when its input thread has failed.
    return 1 if app.return_code is None else app.return_code


def perform(activity: "Activity") -> int:
    from trainer.tui import routes

    return open_screen(lambda _store: routes.stage(activity))
