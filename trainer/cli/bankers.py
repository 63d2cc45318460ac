"""`sdvig bankers`."""

from itertools import repeat
from json import dumps
from typing import Annotated, Literal

from cyclopts import Parameter

from engine.records.errors import RecordError
from engine.records.notes import Remark
from trainer.cli import flags
from trainer.cli.outcome import BAD_INPUT, RefusalError, complain
from trainer.cli.paths import matching_files
from trainer.cli.progress import progress_bar
from trainer.cli.reading import AS_WRITTEN, Files, ReadingFlags
from trainer.evenings.standings import Standings, standings
from trainer.evenings.store import EveningStore
from trainer.importing.edited_evenings import prepare_evenings
from trainer.text.document import Gap
from trainer.text.errors import describe, placed
from trainer.text.i18n import _
from trainer.text.words import plain

_OF_RULES = (Remark.USUAL_RULES, Remark.USUAL_RULES_DO_NOT_FIT)


def bankers(
    *,
    add: Annotated[
        list[str] | None,
        Parameter(
            help=_("First add these hand logs to your evenings."),
            consume_multiple=True,
            allow_leading_hyphen=False,
        ),
    ] = None,
    if_saved: Annotated[
        Literal["replace", "keep", "both", "join"] | None,
        Parameter(help=_("What to do with another version of a saved evening.")),
    ] = None,
    sample: Annotated[bool, Parameter(help=_("Show the sample evenings instead."))] = False,
    json: flags.Json = False,
    how: ReadingFlags = AS_WRITTEN,
) -> int:
    if sample and add:
        raise RefusalError(_("The sample cannot be changed."))
    store = EveningStore.sample() if sample else EveningStore()
    complain("\n".join(prepare_evenings(store)))
    failed = _add(store, matching_files(add), how, if_saved) if add else []
    try:
        with progress_bar(_("Judging")) as progress:
            found = standings(store, progress)
    except RecordError as error:
        raise RefusalError(describe(error, store.folder)) from None
    if json:
        print(dumps(found.as_json()))
        complain("\n".join(describe(error, path) for path, error in found.listing.unreadable))
    else:
        _print(found, store)
    return BAD_INPUT if failed or found.listing.unreadable else 0


def _add(
    store: EveningStore, names: list[str], how: ReadingFlags, if_saved: str | None
) -> list[str]:
    """Returns the files that could not be added."""
    from engine.detect.analysis import ALPHA
    from trainer.evenings.adding import IfSaved, OtherVersionError, add_record, has_unnamed_hands
    from trainer.evenings.offer import UnsoundError
    from trainer.report.notes import note_text
    from trainer.text.reading import set_apart

    options = how.options(usual_variants=flags.usual_rules().variants, needs_dates=True)
    given = Files(names, options, ALPHA)
    failed = given.failed
    for name, record in given.each():
        try:
            added = add_record(store, record, answers=repeat(IfSaved(if_saved)) if if_saved else ())
        except OtherVersionError as question:
            advice = _("Nothing of this file was added. Say what to do with the saved evening:")
            ways = (f"  --if-saved {choice:<7}  {choice.label}" for choice in question.choices)
            complain("\n".join([placed(str(question), name), advice, *ways]))
            failed.append(name)
        except UnsoundError as error:
            complain(placed(str(error), name))
            failed.append(name)
        except (RecordError, OSError) as error:
            complain(describe(error, name))
            failed.append(name)
        else:
            remarks = [added.text(), *(note_text(n) for n in record.notes if n.remark in _OF_RULES)]
            if (added.new or added.replaced) and has_unnamed_hands(record):
                remarks.append(_("Some hands have no banker's name: give one in My table."))
            complain("\n".join([placed(" ".join(remarks), name), *set_apart(record)]))
    return failed


def _print(found: Standings, store: EveningStore) -> None:
    from trainer.report.bankers import grid
    from trainer.tui.terminal import print_document

    if found.rows:
        print_document([grid(found.rows), Gap(), *found.notes()])
    else:
        print_document(found.notes())
        print(_("No evenings are saved yet. Try sdvig record, --add FILE, or --sample."))
    if not store.is_sample:
        print(_("They are kept in {folder}").format(folder=plain(store.folder, 1000)))
