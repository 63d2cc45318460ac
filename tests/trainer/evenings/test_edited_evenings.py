"""Evenings of the first format, which could be any record, open whole and with their bankers."""

import pytest

from engine.records.bankers import by_banker
from engine.records.log.reader import read_log
from engine.records.log.writer import write_record
from tests.support.evenings import evening, table
from tests.support.reading import hands
from tests.support.recorder import played
from trainer.evenings.store import EveningStore
from trainer.importing.edited_evenings import prepare_evenings

SAVED = """\
date 2026-03-06
banker North
shuffle
7 K 9 | 10 8  bet=50 me
10 6 9 |
banker гриша
shuffle
A 8 | 9 9 10
? ? ? |
"""
BANKERS = {"North": ["7 K 9 | 10 8", "10 6 9 |"], "гриша": ["A 8 | 9 9 10", "? ? ? |"]}


def first_format(text, encoding="utf-8"):
    store = EveningStore()
    store.folder.mkdir(parents=True)
    path = store.folder / "0001-2026-03-06.txt"
    path.write_bytes(text.encode(encoding))
    return store, path


def bankers(store):
    (evening,) = store.listing().evenings
    return {found.name: hands(found.record) for found in by_banker(store.read(evening.path))}


def test_an_evening_as_it_was_saved_only_gets_an_id():
    store, path = first_format(SAVED)
    assert prepare_evenings(store) == []
    assert (played(path), bankers(store)) == (SAVED, BANKERS)
    assert store.latest().summary.id
    assert not list(store.folder.glob("*.bak"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("date", "Friday at the club\ndate"),
        ("10 6 9 |\n", "tea, then Mike came\n10 6 9 |\n"),
        ("10 6 9 |\n", "banker smiled\n10 6 9 |\n"),
        ("10 6 9 |\n", "10 6 9 / so close\n"),
        ("10 6 9 |\n", "missed\n10 6 9 |\n"),
        ("banker North", "Банкует North"),
        ("7 K 9", "7 к 9"),
    ],
    ids=lambda text: ascii(text[:14]),
)
def test_an_edited_one_is_imported_once_and_the_original_is_kept(old, new, encoding):
    store, path = first_format(edited := SAVED.replace(old, new), encoding)
    (notice,) = prepare_evenings(store)
    (original,) = store.folder.glob("*.bak")
    assert (original.name in notice, original.read_bytes()) == (True, edited.encode(encoding))
    assert bankers(store) == BANKERS
    duel = next(read_log(rewritten := path.read_text("utf-8")).duels())
    assert (duel.bet, duel.mine) == (50, True)
    assert (prepare_evenings(store), path.read_text("utf-8")) == ([], rewritten)


def test_what_was_not_read_stays_as_a_comment():
    store, path = first_format(SAVED.replace("10 6 9 |", "he squints\n10 6 9 |  # again"))
    prepare_evenings(store)
    assert "# he squints\n# again\n10 6 9 |\n" in path.read_text("utf-8")


def test_a_line_added_later_may_pass_the_bank():
    store, path = first_format(SAVED)
    prepare_evenings(store)
    path.write_text(SAVED.replace("10 6 9", "now Mike\n10 6 9"), "utf-8")
    (notice,) = prepare_evenings(store)
    assert ("“now Mike”" in notice, bankers(store)[None]) == (True, ["10 6 9 |"])


def test_the_table_of_bankers_imports_them(sdvig):
    first_format("Friday\n" + SAVED)
    status, out, err = sdvig("bankers")
    assert (status, "гриша" in out, "The original is kept" in err) == (0, True, True)


def test_a_full_disk_changes_nothing_and_the_import_is_tried_again(full_disk):
    store, path = first_format(edited := SAVED.replace("10 6 9", "tea with Mike\n10 6 9"))
    with full_disk():
        prepare_evenings(store)
    assert path.read_text("utf-8") == edited
    prepare_evenings(store)
    assert bankers(store) == BANKERS


def test_ids_leave_every_verdict_as_it_was():
    store, _path = first_format(write_record(evening(0)))
    for number in (1, 2):
        (store.folder / f"000{number + 1}-2026-03-06.txt").write_text(write_record(evening(number)))
    before = table(whole=True)
    prepare_evenings(store)
    assert table(whole=True) == before
    assert len({saved.summary.id for saved in store.listing().evenings} - {""}) == 3


def test_hands_that_an_earlier_evening_holds_go_on_not_counting():
    text = write_record(evening(0))
    store, _path = first_format(text)
    (store.folder / "0002-2026-03-06.txt").write_text(text)
    (store.folder / "0003-2026-03-06.txt").write_text(text + "banker N\n7 K 9 | 10 8\n")
    notices = prepare_evenings(store)
    assert table() == {"North": (1, 30), "East": (1, 30), "West": (1, 30), "N": (1, 1)}
    assert [notice.count("90 hands") for notice in notices] == [1, 1]
