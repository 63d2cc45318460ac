"""`sdvig review`."""

from dataclasses import replace
from json import dumps
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from engine.game.rules import Rules
from engine.records.errors import RecordError
from trainer.cli import flags
from trainer.cli.outcome import BAD_INPUT, RefusalError, check_page_path, save
from trainer.cli.paths import matching_files
from trainer.cli.progress import progress_bar
from trainer.cli.reading import AS_WRITTEN, Files, ReadingFlags, refuse_unknown_options
from trainer.cli.screen import perform
from trainer.text.errors import describe
from trainer.text.i18n import _
from trainer.text.words import plain


def review(
    *files: Annotated[
        str, Parameter(help=_("Hand logs; - is standard input."), allow_leading_hyphen=True)
    ],
    json: flags.Json = False,
    html: Annotated[Path | None, Parameter(help=_("Write the review as one page."))] = None,
    drill: Annotated[
        bool, Parameter(help=_("Open it on the screen, where d drills your mistakes."))
    ] = False,
    how: ReadingFlags = AS_WRITTEN,
    house: flags.HouseRules = flags.NO_RULES,
) -> int:
    from engine.records.review import review_record
    from trainer.report.review import as_html, review_json, review_page

    refuse_unknown_options(files)
    if not files:
        raise RefusalError(_("Name a hand log to review."))
    if drill and (json or html):
        raise RefusalError(_("--drill opens a screen, so --json and --html do not go with it."))
    if html:
        check_page_path(html)
    rules = house.over(Rules())
    options = how.options(variants=house.told(), usual_variants=flags.usual_rules().variants)
    # The review judges no banker, so it does not matter whose the hands are.
    names = matching_files(files)
    given = Files(names, replace(options, remarks=True))
    read = given.combined() if len(names) > 1 else next(given.each(), None)
    if read is None:
        return BAD_INPUT
    source, record = read
    if drill:
        from trainer.activities.review import MoneyReview

        return perform(MoneyReview(source, lambda: record, rules))
    try:
        with progress_bar(plain(source, 40)) as progress:
            found = review_record(record, rules, progress)
    except RecordError as error:
        raise RefusalError(describe(error, source)) from None
    if html:
        save(html, [as_html(found, source)])
    if json:
        print(dumps(review_json(found)))
    else:
        from trainer.report.odds import NEAR
        from trainer.tui.terminal import print_document

        print_document(review_page(found))
        if found.mistakes(NEAR):
            print("\n" + _("--drill lets you practise those decisions."))
    return BAD_INPUT if given.failed else 0
