"""`sdvig play`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from engine.game.rules import require
from scenarios import course
from trainer.cli import flags
from trainer.cli.outcome import RefusalError
from trainer.cli.scenarios import checked
from trainer.cli.screen import perform
from trainer.progress.settings import CHOICES, SECRET
from trainer.progress.store import Store
from trainer.text.i18n import _
from trainer.text.words import plain


def play(
    scenario: Annotated[str | None, Parameter(help=_("A built-in scenario, or your file."))] = None,
    /,
    *,
    banker: Annotated[str | None, Parameter(help=f"{SECRET}, {flags.BANKER_NAMES}")] = None,
    rate: flags.Rate = None,
    seats: flags.Seats = None,
    shuffle_every: flags.ShuffleEvery = None,
    coach: Annotated[
        bool | None, Parameter(negative="--no-coach", help=_("Start with the coach on."))
    ] = None,
    experts: Annotated[
        bool | None, Parameter(negative="--no-experts", help=_("The computers play by the solver."))
    ] = None,
    glide: Annotated[
        bool | None,
        Parameter(negative="--no-glide", help=_("As the banker, you may hold cards back.")),
    ] = None,
    seed: flags.Seed = None,
    house: flags.HouseRules = flags.NO_RULES,
) -> int:
    from trainer.activities.free_play import FreePlay
    from trainer.activities.season import SEASON, SeasonActivity

    store = Store(mend=False)
    settings = store.settings()
    table = flags.given(
        banker=banker, rate=rate, seats=seats, coach=coach, solver_players=experts, own_glides=glide
    )
    if scenario is not None:
        is_seed_given = seed is not None and scenario != SEASON.name
        if table or shuffle_every or is_seed_given or house != flags.NO_RULES:
            raise RefusalError(
                _("A scenario sets its own table and seed: give it no other options.")
            )
        if scenario == SEASON.name:
            return perform(SeasonActivity(store, seed))
        return _play_scenario(scenario, store)
    require("banker", banker or SECRET, CHOICES["banker"])
    rules = house.over(settings.rules)
    rules = replace(rules, shuffle_every_duel=True) if shuffle_every else rules
    if rate is not None and (banker or settings.banker) == SECRET:
        raise RefusalError(_("--rate is for a named cheat: give --banker too."))
    return perform(FreePlay(replace(settings, rules=rules, **table), seed, saved=settings))


def _play_scenario(name: str, store: Store) -> int:
    from trainer.activities.course import lessons, open_lesson
    from trainer.activities.lesson import Lesson

    if name in lessons() or name in course.OTHER_NAMES:
        return perform(open_lesson(name, store))
    if not Path(name).suffix and not Path(name).exists():
        unknown = _("There is no scenario or file {name}. The scenarios are: {names}.")
        raise RefusalError(unknown.format(name=plain(name), names=", ".join(lessons())))
    return perform(Lesson(checked(name), store.settings(), source=name))
