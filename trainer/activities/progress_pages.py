"""Lets the user leaf through his progress, and export it."""

import json
from collections.abc import Iterable

from trainer.activities import progress_report
from trainer.activities.progress_export import answers_csv, progress_json
from trainer.progress.store import Store
from trainer.script.beats import Activity, Choose, Option, Save, Script, Show, Status
from trainer.script.scenes import Sheet
from trainer.text.document import (
    Block,
)
from trainer.text.i18n import _


class ProgressPages(Activity):
    is_paced = False

    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def title(self) -> str:
        return _("Progress")

    @property
    def help(self) -> str:
        return _(
            "A star is a level passed. “Lately” is your last 30 answers. The next pages show your "
            "calibration and d′, and then accuracy and pace at each level that you have played."
        )

    def script(self) -> Script[None]:
        store = self._store
        general = (
            progress_report.overview,
            progress_report.calibration_page,
            progress_report.judgement_page,
        )
        # Each level's page is read from the store when it is first turned to.
        pages: list[Iterable[Block]] = [found for page in general if (found := list(page(store)))]
        pages += [
            progress_report.level_page(store, *level)
            for level in progress_report.played_levels(store)
        ]
        options = [
            Option("back", _("Back"), "left"),
            Option("next", _("Next page"), "right"),
            Option("csv", _("Export CSV"), "v"),
            Option("json", _("Export JSON"), "j"),
        ]
        place = 0
        while True:
            pages[place] = blocks = list(pages[place])
            yield from (Status(f"{place + 1}/{len(pages)}"), Show(Sheet(blocks)))
            match (yield Choose("", options)).choice:
                case "back":
                    place = (place - 1) % len(pages)
                case "next":
                    place = (place + 1) % len(pages)
                case "csv":
                    yield Save("sdvig-answers.csv", answers_csv(store))
                case "json":
                    yield Save("sdvig-progress.json", json.dumps(progress_json(store)) + "\n")
