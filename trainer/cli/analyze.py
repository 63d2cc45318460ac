"""`sdvig analyze`."""

import atexit
import gc
import sys
from collections.abc import Sequence
from functools import partial
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from engine.game.rules import Variants
from engine.records.record import Record
from trainer.cli import flags
from trainer.cli.outcome import BAD_INPUT, RefusalError, check_page_path, complain, save
from trainer.cli.paths import matching_files
from trainer.cli.progress import progress_bar
from trainer.cli.reading import AS_WRITTEN, Files, ReadingFlags, refuse_unknown_options
from trainer.files import SAMPLE
from trainer.report.notes import note_text
from trainer.text import reading
from trainer.text.errors import placed
from trainer.text.i18n import _
from trainer.text.words import number, plain, printable

if TYPE_CHECKING:
    from trainer.report.explanation import Explanation

_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000


def analyze(
    *files: Annotated[
        str,
        Parameter(
            help=_("Hand logs or deck logs; - is standard input."), allow_leading_hyphen=True
        ),
    ],
    sample: Annotated[bool, Parameter(help=_("Analyse the sample record."))] = False,
    explain: Annotated[bool, Parameter(help=_("Add the evidence curve and the counts."))] = False,
    json: flags.Json = False,
    html: Annotated[Path | None, Parameter(help=_("Write the explanation as one page."))] = None,
    combine: Annotated[
        bool, Parameter(help=_("Judge the files as one record, and each banker across them."))
    ] = False,
    show_read: Annotated[
        bool, Parameter(help=_("Print the record as it was understood, and no verdict."))
    ] = False,
    tally: Annotated[
        str | None,
        Parameter(help=_("Judge a tally: landing=14, or bust=70,landing=12, or RISK:BUSTS.")),
    ] = None,
    alpha: Annotated[float, Parameter(help=_("The chance of a false alarm (0.01)."))] = 0.01,
    how: ReadingFlags = AS_WRITTEN,
    house: flags.VariantFlags = flags.NO_VARIANTS,
) -> int:
    from engine.detect.analysis import check_alpha, judge
    from engine.detect.bankers import judge_bankers
    from trainer.report.as_json import verdict_json

    check_alpha(alpha)
    # A long record is a great many small objects that stay, and collecting them is wasted time,
    # now and at the exit.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    usual = flags.usual_rules()
    if tally is not None:
        if files or sample or html:
            raise RefusalError(_("--tally is judged by itself, without files or --html."))
        print(_tally_report(tally, alpha, house.over(usual).variants, json=json))
        return 0
    refuse_unknown_options(files)
    options = how.options(variants=house.told(), usual_variants=usual.variants)
    sources = matching_files([str(SAMPLE), *files] if sample else files)
    if not sources:
        raise RefusalError(_("Name a file to analyse, or try --sample."))
    if html and html.exists() and any(Path(n).exists() and html.samefile(n) for n in sources):
        raise RefusalError(_("--html would write over the record {name}.").format(name=plain(html)))
    if html:
        check_page_path(html)

    given = Files(sources, options, None if show_read else alpha)
    if show_read:
        if json or html or explain:
            raise RefusalError(
                _(
                    "--show-read gives no verdict, so --json, --html and --explain do not go "
                    "with it."
                )
            )
        for source, record in given.each():
            _show_read(source, record, with_name=len(sources) > 1)
        return BAD_INPUT if given.failed else 0
    records = filter(None, [given.combined()]) if combine else given.each()
    reports = []
    for source, record in records:
        with progress_bar(plain(source, 40)) as progress:
            verdict = judge(record, alpha, progress)
            bankers = judge_bankers(verdict, progress, explain=bool(html) or not json)
        if html or not json:
            from trainer.report.explanation import explain_by_banker

            reports.append(explain_by_banker(verdict, bankers, source))
        if json:
            print(dumps(verdict_json(verdict, bankers, source)), flush=True)
            complain("\n".join(reading.set_apart(record)))
        else:
            _print(
                reports[-1],
                in_full=explain,
                is_alone=combine or len(sources) == 1,
                first=len(reports) == 1,
            )
    if html and reports:
        _write_page(html, reports)
    elif not explain and any(report.is_judged for report in reports):
        print("\n" + _("--explain or --html FILE adds the evidence curve and the counts."))
    return BAD_INPUT if given.failed else 0


def _tally_report(text: str, alpha: float, variants: Variants, *, json: bool) -> str:
    from engine.detect.pocket import PocketTally, bust_tally_holds
    from trainer.report.as_json import tally_json
    from trainer.report.pocket import counted_tally_lines, no_bust_tally, score_lines
    from trainer.text.tallies import is_bare_number, read_tally

    tally = read_tally(text)
    if tally is None:
        raise RefusalError(
            _(
                "--tally takes a tally with its name, such as landing=14, or both, such as "
                "bust=70,landing=12. It also takes the sum of the last digits and then the busts, "
                "such as 160:7, where each bust follows a digit of 2 or more."
            )
        )
    bare_number = _(
        "A number alone is taken for the bust tally. For the landing tally, give --tally "
        "landing={number}."
    ).format(number=text.strip())
    if not bust_tally_holds(variants):
        if is_bare_number(text):
            raise RefusalError(f"{bare_number} {no_bust_tally()}")
        if isinstance(tally, PocketTally) or tally.landing is None:
            raise RefusalError(no_bust_tally())
        tally = tally._replace(bust=None)
    if isinstance(tally, PocketTally):
        scores, lines = tally.scores._replace(landing=None), counted_tally_lines(tally, alpha)
    else:
        scores, lines = tally, score_lines(tally, alpha, variants=variants)
    if is_bare_number(text):
        lines.append(bare_number)
    return dumps(tally_json(scores, alpha)) if json else "\n".join(lines)


def _show_read(source: str, record: Record, *, with_name: bool) -> None:
    """Standard output gets the record alone, so that it can be saved and read again."""
    if with_name:
        print(f"# {plain(source, 1000)}")
    sys.stdout.writelines(printable(line) for line in reading.as_read(record.entries))
    sys.stdout.flush()
    remarks = [*reading.set_apart(record), *map(note_text, record.notes)]
    for skipped in record.skipped:
        text = _("Skipped: {text}").format(text=plain(skipped.text))
        remarks.append(placed(text, "", skipped.line))
    if rest := record.skipped_count - len(record.skipped):
        remarks.append(_("Skipped, and not listed: {count} more.").format(count=number(rest)))
    complain("\n".join(remarks))


def _print(report: "Explanation", *, in_full: bool, is_alone: bool, first: bool) -> None:
    """One of several begins with its file's name. Otherwise the verdict comes first."""
    from rich.console import Console
    from rich.text import Text

    from trainer.report import verdict_pages
    from trainer.tui.terminal import print_document

    # A long path must stay on one line, to be copied.
    print_source = partial(Console().print, Text(report.source, "dim"), soft_wrap=True)
    if not first:
        print()
    if not is_alone:
        print_source()
    print_document(verdict_pages.in_full(report) if in_full else verdict_pages.in_brief(report))
    if is_alone:
        print_source()


def _write_page(path: Path, reports: Sequence["Explanation"]) -> None:
    from trainer.report.verdict_pages import as_html

    save(path, [as_html(reports)])
