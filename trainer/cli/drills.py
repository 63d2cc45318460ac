"""`sdvig count` and `sdvig drill`."""

from functools import partial
from typing import Annotated

from cyclopts import Parameter

from trainer.cli import flags
from trainer.cli.outcome import RefusalError
from trainer.cli.screen import open_screen, perform
from trainer.progress.store import Store
from trainer.text.errors import not_allowed
from trainer.text.i18n import _

Name = Annotated[
    str | None, Parameter(name="DRILL", help=_("Its name. With none, a menu of them."))
]


def count(
    name: Name = None,
    /,
    *,
    level: flags.Level = None,
    test: flags.Test = False,
    seed: flags.Seed = None,
) -> int:
    return _open("count", name, level, test, seed)


def drill(
    name: Name = None,
    /,
    *,
    level: flags.Level = None,
    test: flags.Test = False,
    seed: flags.Seed = None,
) -> int:
    return _open("drill", name, level, test, seed)


def _open(command: str, name: str | None, level: int | None, test: bool, seed: int | None) -> int:
    from trainer.drills import catalog
    from trainer.tui import routes

    names = tuple(drill.name for drill in catalog.under(command))
    if name is None and (level, test, seed) == (None, False, None):
        return open_screen(partial(routes.drills, command))
    name = name or {"count": "table", "drill": "honest"}[command]
    if name not in names:
        raise RefusalError(not_allowed(_("The drill"), name, names))
    return perform(
        catalog.open_drill(name, Store(mend=False), level, "test" if test else "practice", seed)
    )
