"""`sdvig simulate`."""

import pytest

from engine.people.cheats import BANKERS
from engine.records.log.writer import write_record
from tests.support import tables
from trainer.text import bankers


def test_simulate_writes_what_one_seat_sees_or_the_bankers_hands(sdvig):
    table = "simulate", "--seats", 5, "--hands", 60, "--seed", 1, "--view"
    seat, alone = (
        [x for x in sdvig(*table, v)[1].splitlines() if "|" in x] for v in ("seat", "banker")
    )
    assert (len(seat), len(alone)) == (60, 60)
    assert all(line.startswith("| ") for line in alone)
    assert all(line.endswith(" me") == ("seat=1" in line) for line in seat)
    others = {line[0] for line in seat if "seat=1" not in line and "dark" not in line}
    assert others == {"{", "?"}
    assert not any("?" in line or "{" in line for line in seat if line.endswith(" me"))


def test_the_margin_and_blindness_are_for_the_shrewd_banker(sdvig):
    shrewd = "simulate", "--banker", "shrewd", "--hands", 30, "--seed", 1
    logs = {sdvig(*shrewd, *more)[1] for more in ((), ("--margin", 0.5), ("--blind",))}
    assert len(logs) == 3
    assert sdvig("simulate", "--blind")[0] == sdvig(*shrewd, "--margin", 2)[0] == 2


@pytest.mark.parametrize("banker", BANKERS)
def test_every_banker_can_be_simulated_and_a_seed_repeats_him(sdvig, banker):
    first, second = (
        sdvig("simulate", "--banker", banker, "--hands", 25, "--seed", 3) for _ in "12"
    )
    assert first == second
    assert first[1].count("|") == 25
    assert list(bankers.BANKERS) == list(BANKERS)


def test_both_stands_flags_play_the_table_of_the_check_figures(sdvig):
    flags = "--hands 30 --player-stands 16 --banker-stands 17 --seed 1 --suits"
    log = sdvig("simulate", "--banker", "greedy", "--rate", 0.5, *flags.split())[1]
    assert log.partition("\n")[2] == write_record(
        tables.record(tables.cheating("greedy", 0.5), 30, 1)
    )
