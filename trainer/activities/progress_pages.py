"""Shows the user his progress, with its statistics behind a key, and exports it."""

import json
from collections.abc import Iterable

from trainer.activities import progress_report
from trainer.activities.progress_export import answers_csv, progress_json
from trainer.activities.progress_summary import summary
from trainer.progress.store import Store
from trainer.script.beats import Activity, Choose, Option, Save, Script, Show, Status, go_on
from trainer.script.scenes import Sheet
from trainer.text.document import Block, Gap, Heading, Paragraph
from trainer.text.i18n import _
from trainer.text.words import plain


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
            "Your ratings come from the puzzles, and the ticks from the checks of the lessons. s "
            "opens the statistics: your last 30 answers in each drill, your calibration and d′, "
            "and accuracy and pace at each level that you have played."
        )

    def script(self) -> Script[None]:
        store = self._store
        options = [
            Option("statistics", _("Statistics"), "s"),
            Option("csv", _("Export CSV"), "v"),
            Option("json", _("Export JSON"), "j"),
            Option("reset", _("Start afresh"), "x"),
        ]
        while True:
            yield from (Status(""), Show(Sheet(summary(store))))
            match (yield Choose("", options)).choice:
                case "statistics":
                    yield from self._statistics()
                case "csv":
                    yield Save("sdvig-answers.csv", answers_csv(store))
                case "json":
                    yield Save("sdvig-progress.json", json.dumps(progress_json(store)) + "\n")
                case "reset":
                    yield from self._reset()

    def _statistics(self) -> Script[None]:
        options = [
            Option("previous", _("Previous page"), "left"),
            Option("next", _("Next page"), "right"),
            Option("done", _("Done"), "enter"),
        ]
        place, pages = 0, self._pages()
        while True:
            pages[place] = blocks = list(pages[place])
            yield from (Status(f"{place + 1}/{len(pages)}"), Show(Sheet(blocks)))
            choice = (yield Choose("", options)).choice
            if choice == "done":
                return
            place = (place + (1 if choice == "next" else -1)) % len(pages)

    def _pages(self) -> list[Iterable[Block]]:
        store = self._store
        general = (
            progress_report.drills_page,
            progress_report.calibration_page,
            progress_report.judgement_page,
        )
        # Each level's page is read from the store when it is first turned to.
        pages: list[Iterable[Block]] = [found for page in general if (found := list(page(store)))]
        levels = progress_report.played_levels(store)
        return pages + [progress_report.level_page(store, *level) for level in levels]

    def _reset(self) -> Script[None]:
        about = _(
            "This clears your stars, ratings, answers and exams. Your settings and your saved "
            "evenings stay, and a copy of the old progress file is kept."
        )
        yield Show(Sheet([Heading(_("Start afresh")), Gap(), Paragraph(about)]))
        options = [Option("no", _("No, keep it"), "n"), Option("yes", _("Yes, clear it"), "y")]
        if (yield Choose(_("Clear your progress?"), options)).choice == "no":
            return
        if copy := self._store.reset():
            outcome = _("Your progress is cleared. The old file is kept as {path}")
            outcome = outcome.format(path=plain(copy, 1000))
        else:
            outcome = _("The old file could not be copied, so nothing was cleared.")
        yield Show(Sheet([Paragraph(outcome)]))
        yield from go_on()
