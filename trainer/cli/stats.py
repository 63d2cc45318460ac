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
    from trainer.activities.progress_export import answers_csv, progress_json
    from trainer.activities.progress_report import stats_document
    from trainer.drills.catalog import DRILLS
    from trainer.tui.terminal import print_document

    if drill not in (None, *DRILLS):
        raise RefusalError(not_allowed(_("The drill"), drill, tuple(DRILLS)))
    if json and csv:
        raise RefusalError(_("Give --json or --csv, not both."))
    store = Store()
    if json:
        print(dumps(progress_json(store)))
    elif csv:
        sys.stdout.write(answers_csv(store))
    else:
        print_document(stats_document(store, drill), widest=100)
    for message in store.database.messages:
        complain(message)
