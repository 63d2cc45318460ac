"""The progress pages."""

import json
from collections.abc import Iterable

from rich.console import RenderableType

from trainer.activities import progress_report
from trainer.progress.store import Store
from trainer.script.beats import Activity, Choose, Option, Save, Script, Show, Status
from trainer.script.scenes import Sheet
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
        pages: list[Iterable[RenderableType]] = [
            found for page in general if (found := list(page(store)))
        ]
        pages += [
            progress_report.level_page(store, *level)
            for level in progress_report.played_levels(store)
        ]
        options = [Option("left", _("Back")), Option("right", _("Next page"))]
        options += [Option("v", _("Export CSV")), Option("j", _("Export JSON"))]
        place = 0
        while True:
            pages[place] = parts = list(pages[place])
            yield from (Status(f"{place + 1}/{len(pages)}"), Show(Sheet(parts)))
            key = (yield Choose("", options)).key
            if key == "v":
                yield Save("sdvig-answers.csv", progress_report.answers_csv(store))
            elif key == "j":
                yield Save(
                    "sdvig-progress.json", json.dumps(progress_report.progress_json(store)) + "\n"
                )
            place = (place + (key == "right") - (key == "left")) % len(pages)
