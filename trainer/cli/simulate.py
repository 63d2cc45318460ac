"""`sdvig simulate`."""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from engine.game.rules import require
from engine.records.log.writer import write_lines
from engine.records.record import Duel, Entry
from trainer.cli import flags
from trainer.cli.flags import given
from trainer.cli.outcome import RefusalError, complain, save
from trainer.cli.progress import progress_bar
from trainer.files import keep_a_copy, start_of
from trainer.text.errors import describe
from trainer.text.i18n import _
from trainer.text.words import plain

_OWN_HEADING = "# sdvig simulate --seed "
_NUMBERS = r"[0-9]{1,9}([ ,]+[0-9]{1,9})*"


def simulate(
    *,
    banker: Annotated[str, Parameter(help=flags.BANKER_NAMES)] = "honest",
    hands: Annotated[int, Parameter(help=_("How many hands to write (120)."))] = 120,
    rate: flags.Rate = None,
    player_stands: Annotated[
        int | None,
        Parameter(
            help=_(
                "The total that players stand on (16). With --banker-stands too: two people, flat "
                "bets, a shuffle every hand."
            )
        ),
    ] = None,
    banker_stands: flags.BankerStands = None,
    seats: flags.Seats = None,
    shuffle_every: flags.ShuffleEvery = None,
    shuffle: Annotated[
        str | None, Parameter(help="perfect, riffle:3, riffle:3+cut, overhand:5, …")
    ] = None,
    from_hand: Annotated[
        int | None, Parameter(help=_("The hand at which a cheat begins (for late, halfway)."))
    ] = None,
    victim: Annotated[
        int | None, Parameter(help=_("A cheat picks on this seat alone. --view seat is seat 1."))
    ] = None,
    evenings: Annotated[
        int | None, Parameter(help=_("Write so many evenings, of --hands each."))
    ] = None,
    cheats_on: Annotated[
        str | None, Parameter(help=_("The evenings on which a cheat cheats, such as 2,5,9."))
    ] = None,
    margin: Annotated[
        float | None,
        Parameter(help=_("shrewd holds what would help the player by more than this (0).")),
    ] = None,
    blind: Annotated[bool, Parameter(help=_("shrewd does not know the player's hand."))] = False,
    view: Annotated[
        Literal["all", "seat", "banker"],
        Parameter(help=_("Write every card, what the first seat sees, or the banker's hands.")),
    ] = "all",
    suits: Annotated[bool, Parameter(help=_("Write the suits too."))] = False,
    seed: flags.Seed = None,
    output: Annotated[
        Path | None, Parameter(alias="-o", help=_("Write to this file, not to standard output."))
    ] = None,
    house: flags.HouseRules = flags.NO_RULES,
) -> None:
    from engine.play.simulation import MAX_HANDS, check_table, deal, deal_evenings
    from engine.play.table_runner import TableConfig
    from engine.table.random_streams import fresh_seed

    table = TableConfig() if None in (player_stands, banker_stands) else check_table()
    rules = house.over(table.rules)
    if banker != "shrewd" and (blind or margin is not None):
        raise RefusalError(_("--margin and --blind are for --banker shrewd."))
    if banker == "late" and from_hand is None:
        from_hand = max(hands * (evenings or 1), 0) // 2 + 1
    banker_config = given(
        rate=rate, stands=banker_stands, shuffle=shuffle, from_hand=from_hand, margin=margin
    )
    if cheats_on is not None and not (evenings and re.fullmatch(_NUMBERS, cheats_on)):
        raise RefusalError(_("--cheats-on takes numbers such as 2,5,9, and needs --evenings."))
    require("hands", hands, range(1, MAX_HANDS + 1))
    banker_config |= {
        "victim": None if victim is None else victim - 1,
        "crooked_evenings": tuple(map(int, re.findall("[0-9]+", cheats_on or ""))),
        "evening_hands": hands,
    }
    table = replace(
        table,
        banker=banker,
        rules=replace(rules, shuffle_every_duel=True) if shuffle_every else rules,
        banker_config=replace(table.banker_config, blind=blind, **banker_config),
        player_config=replace(table.player_config, **given(stands=player_stands)),
        **given(seats=seats),
    )
    seed = fresh_seed() if seed is None else seed
    if evenings is None:
        entries = deal(table, hands, seed, view)
    else:
        entries = deal_evenings(table, evenings, seed, view)

    def counted() -> Iterator[Entry]:
        with progress_bar(_("Dealing"), quiet=not output) as report:
            done = 0
            for entry in entries:
                if isinstance(entry, Duel):
                    done += 1
                report(done, hands * (evenings or 1))
                yield entry

    log = chain([f"{_OWN_HEADING}{seed}\n"], write_lines(counted(), suits=suits))
    if output is None or str(output) == "-":
        sys.stdout.writelines(log)
    else:
        _copy_unless_simulated(output)
        save(output, log)


def _copy_unless_simulated(path: Path) -> None:
    """A simulated log can be made again, and the user's own record cannot."""
    try:
        start = start_of(path)
        if not start or start.startswith(_OWN_HEADING.encode()):
            return
        copy = keep_a_copy(path)
    except OSError as error:
        raise RefusalError(describe(error, path)) from None
    kept = _("{name} was not written by simulate, so a copy of it is kept as {copy}.")
    complain(kept.format(name=plain(path), copy=plain(copy)))
