"""`sdvig stats`."""

import sys
from json import dumps
from typing import Annotated

from cyclopts import Parameter

from trainer.cli import flags
from trainer.cli.outcome import RefusalError, complain
from trainer.progress.store import Store
from trainer.text.errors import not_allowed
from trainer.text.i18n import _


def stats(
    drill: Annotated[
        str | None, Parameter(help=_("Plot this drill's levels, not the last one played."))
    ] = None,
    /,
    *,
    json: flags.Json = False,
    csv: Annotated[bool, Parameter(help=_("Print every answer as CSV."))] = False,
) -> None:
    from trainer.activities import progress_report
    from trainer.drills.catalog import DRILLS

    if drill not in (None, *DRILLS):
        raise RefusalError(not_allowed(_("The drill"), drill, tuple(DRILLS)))
    if json and csv:
        raise RefusalError(_("Give --json or --csv, not both."))
    store = Store()
    if json:
        print(dumps(progress_report.progress_json(store)))
    elif csv:
        sys.stdout.write(progress_report.answers_csv(store))
    else:
        _print(store, drill)
    for message in store.database.messages:
        complain(message)


def _print(store: Store, drill: str | None) -> None:
    from rich.console import Console

    from trainer.activities import progress_report

    levels = progress_report.played_levels(store)
    latest = [
        (run.drill, run.level) for run in store.runs(limit=50) if (run.drill, run.level) in levels
    ]
    shown = [level for level in levels if level[0] == drill] if drill else latest[:1]
    pages = [
        progress_report.overview(store),
        *(progress_report.level_page(store, *level) for level in shown),
    ]
    pages += [progress_report.calibration_page(store), progress_report.judgement_page(store)]
    console = Console()
    console.width = min(console.width, 100)
    for page in pages:
        if parts := list(page):
            console.print(*parts, "", sep="\n")
