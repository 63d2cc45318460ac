"""`sdvig scenarios`."""

from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from scenarios import course
from scenarios.faults import ScenarioError
from trainer.cli import flags
from trainer.cli.outcome import BAD_INPUT, RefusalError, complain
from trainer.cli.paths import matching_files
from trainer.text.errors import describe
from trainer.text.i18n import _
from trainer.text.scenario_faults import describe_faults
from trainer.text.words import plain

if TYPE_CHECKING:
    from scenarios.script import Scenario


def scenarios(
    *files: Annotated[str, Parameter(help=_("Scenario files to check."))], json: flags.Json = False
) -> int:
    found, status = [], 0
    for name in matching_files(files):
        try:
            scenario = checked(name, in_full=True)
        except RefusalError as refusal:
            complain(str(refusal))
            status = BAD_INPUT
        else:
            found.append(course.Listing(name, scenario.title, scenario.summary))
    if not files:
        found = [
            course.Listing(name, _(title), _(summary)) for name, title, summary in course.listings()
        ]
    if json:
        print(dumps([listing._asdict() for listing in found]))
        return status
    width = max((len(plain(listing.name)) for listing in found), default=0)
    mark = f"  ✓ {_('no faults')}" if files else ""
    for name, title, _summary in found:
        print(f"{plain(name):<{width}}  {plain(title)}{mark}")
    return status


def checked(name: str, *, in_full: bool = False) -> "Scenario":
    """The scenario in that file. Raises RefusalError, naming every fault."""
    from scenarios.loading import load

    try:
        return load(Path(name), check=in_full)
    except ScenarioError as error:
        raise RefusalError(describe_faults(error, name)) from None
    except OSError as error:
        raise RefusalError(describe(error, name)) from None
