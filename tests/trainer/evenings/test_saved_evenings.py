"""Adding, renaming and removing saved evenings, and the table that they give."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from engine import read_record
from engine.detect import analysis
from engine.game.rules import BASE_GAME, Variants
from engine.records.options import Options
from engine.records.reading import read_bytes
from engine.records.record import Duel, NewBanker, NewDate, Record
from engine.records.views import bankers_hands_alone
from tests.support.evenings import as_saved, evening
from tests.support.messages import ROOT
from tests.support.text import flat, write
from trainer.evenings.adding import UnsoundError, add_record
from trainer.evenings.names import Renaming
from trainer.evenings.standings import standings
from trainer.evenings.store import EveningStore

EVENINGS = [evening(number) for number in range(3)]


@pytest.fixture
def saved():
    store = EveningStore()
    for record in EVENINGS:
        add_record(store, record)
    return store


def table():
    return [
        (row.name, row.evenings, row.hands, row.conclusion)
        for row in standings(EveningStore()).rows
    ]


def files(store):
    return {path.name: path.read_text("utf-8") for path in store.folder.glob("*.txt")}


def test_the_saved_evenings_are_hand_logs_and_give_what_analyze_gives(saved, sdvig):
    assert list(files(saved).values()).count(as_saved(EVENINGS[0])) == 1
    status, out, _ = sdvig("bankers", "--json")
    found = json.loads(out)
    analysed = json.loads(sdvig("analyze", saved.folder / "*.txt", "--combine", "--json")[1])
    assert (status, found["format"], found["evenings"]) == (0, 1, 3)
    assert sorted(found["bankers"], key=str) == sorted(analysed["bankers"], key=str)
    assert [b["name"] for b in found["bankers"] if b["verdict"] == "biased"] == ["East"]
    text = flat(sdvig("bankers")[1])
    assert "With 3 people judged, one of them may get it 1 time in 33." in text
    assert "leaving any out by its result voids the verdict" in text


def without(record, kind):
    return Record(tuple(entry for entry in record.entries if not isinstance(entry, kind)))


def test_the_same_evening_counts_once_however_it_comes(saved):
    before = files(saved)
    whole = EVENINGS[1]
    for again in (whole, without(whole, NewDate | NewBanker), Record(whole.entries[:40])):
        assert add_record(saved, again).already_saved == 1
    assert files(saved) == before


def test_an_export_is_added_back_as_the_same_evenings(saved, sdvig, monkeypatch, tmp_path):
    write("all.txt", saved.export(saved.listing().evenings))
    before = files(saved)
    assert "counted once: 3" in sdvig("bankers", "--add", "all.txt")[2]
    monkeypatch.setenv("SDVIG_HOME", str(tmp_path / "other"))
    assert "Evenings added: 3" in sdvig("bankers", "--add", "all.txt", "all.txt")[2]
    assert files(EveningStore()) == before


def test_a_longer_version_takes_the_place_of_the_saved_one_and_a_changed_one_asks():
    store, whole = EveningStore(), EVENINGS[0]
    add_record(store, Record(whole.entries[:30]))
    assert add_record(store, whole).replaced == 1
    mended = Record(whole.entries[:50] + whole.entries[52:])
    assert add_record(store, mended).other_versions == [store.latest()]
    assert list(files(store).values()) == [as_saved(whole)]
    add_record(store, mended, replaces=True)
    assert list(files(store).values()) == [as_saved(mended)]
    assert as_saved(whole) in [path.read_text() for path in store.folder.glob("*.bak*")]


def test_another_view_of_a_saved_evening_or_other_bankers_for_it_are_asked_about(saved):
    entries = EVENINGS[0].entries
    views = (
        Record(tuple(bankers_hands_alone(entries))),
        Record(tuple(e for e in entries if e != NewBanker("East"))),
        Record((*without(EVENINGS[0], NewBanker | NewDate).entries, *evening(7).entries[2:20])),
    )
    before = files(saved)
    assert [len(add_record(saved, view).other_versions) for view in views] == [1, 1, 1]
    assert files(saved) == before


def test_an_evening_that_is_split_in_two_keeps_both_halves():
    add_record(store := EveningStore(), EVENINGS[0])
    entries = EVENINGS[0].entries
    half = entries.index(NewBanker("West"))
    second_day = (*evening(7).entries[:1], *entries[half:], *evening(7).entries[1:20])
    add_record(store, Record(entries[:half] + second_day), replaces=True)
    assert ("East", 1, 30) in [row[:3] for row in table()]


def test_a_short_evening_counts_once_too_and_so_does_an_export_of_one_days_evenings():
    store, start = EveningStore(), Record(EVENINGS[0].entries[:7])
    add_record(store, start)
    assert add_record(store, without(start, NewDate)).already_saved == 1
    assert add_record(store, Record((*start.entries[:-1], EVENINGS[1].entries[3]))).other_versions
    add_record(store, Record((start.entries[0], *EVENINGS[1].entries[1:])))
    export = read_bytes(store.export(store.listing().evenings).encode(), Options())
    assert (add_record(store, export).already_saved, len(files(store))) == (1, 2)


def test_a_removed_evening_that_is_added_again_does_not_come_back_too(saved):
    saved.remove(saved.latest().path)
    add_record(saved, EVENINGS[2])
    assert (saved.restore(), len(files(saved))) == (None, 3)


def test_different_evenings_of_bankers_hands_alone_are_never_taken_for_one():
    store = EveningStore()
    for number in range(12):
        entries = evening(number, hands=12).entries
        alone = [replace(e, player=()) if isinstance(e, Duel) else e for e in entries]
        record = Record(tuple(e for e in alone if not isinstance(e, Duel) or e.banker))
        assert add_record(store, record).new == 1


def test_an_unsound_record_is_not_added(saved):
    spoilt = [
        replace(e, banker=()) if isinstance(e, Duel) and e.player else e for e in evening(5).entries
    ]
    with pytest.raises(UnsoundError, match="cards were left out"):
        add_record(saved, Record(tuple(spoilt)))
    assert len(files(saved)) == 3


def test_two_spellings_are_merged_and_the_merge_is_undone(saved):
    before, whole = files(saved), table()
    Renaming(saved.listing().evenings[:1], "East", "Восток")
    assert ("Восток", 1, 30) in [row[:3] for row in table()]
    merge = Renaming(saved.listing().evenings, "восток", "East")
    assert (table(), files(saved)) == (whole, before)
    merge.undo()
    assert len(table()) == 4


def test_hands_with_no_name_have_a_row_and_can_be_named():
    add_record(store := EveningStore(), without(EVENINGS[0], NewBanker))
    assert table()[0][:3] == (None, 1, 90)
    Renaming(store.listing().evenings, None, "North")
    assert table()[0][:3] == ("North", 1, 90)


def test_removed_evenings_come_back_last_first_after_a_restart(saved, sdvig):
    before, (first, _second, third) = files(saved), saved.listing().evenings
    saved.remove(third.path)
    saved.remove(first.path)
    assert {row[1:3] for row in table()} == {(1, 30)}
    assert "Evenings removed: 2." in sdvig("bankers")[1]
    assert add_record(saved, evening(3)).new == 1
    assert [EveningStore().restore() for _ in range(3)] == [first.path, third.path, None]
    assert before.items() < files(saved).items()


def test_only_a_banker_whose_evenings_changed_is_judged_again(saved, monkeypatch):
    first, judged, judge = table(), [], analysis.judge
    monkeypatch.setattr(analysis, "judge", lambda r, *a, **k: judged.append(r) or judge(r, *a, **k))
    assert (table(), judged) == (first, [])
    add_record(saved, evening(4, {"West": ("honest", 1)}))
    assert (("West", 4, 120, "nothing-found") in table(), len(judged)) == (True, 1)


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: data.replace(b"90", b"70")]
)
def test_a_damaged_cache_changes_nothing(saved, damage):
    before = table()
    for path in saved.folder.glob(".*.cache"):
        path.write_bytes(damage(path.read_bytes()))
    assert table() == before


def test_an_export_gives_no_unnamed_evening_to_the_banker_before(sdvig, tmp_path):
    write("named", "date 2026-03-06\nbanker Миша\n10 9 | 10 8\n")
    write("unnamed", "date 2026-03-13\nA 7 | 9 9\n")
    sdvig("bankers", "--add", "named", "unnamed")
    store, empty = EveningStore(), EveningStore(tmp_path / "elsewhere")
    add_record(empty, read_record(write("export", store.export(store.listing().evenings))))
    assert {row.name: row.hands for row in standings(empty).rows} == {"Миша": 1, None: 1}


def test_an_evening_keeps_its_base_rules_whatever_the_settings_say(sdvig):
    sdvig("bankers", "--add", write("log", "rules base\nshuffle\n7 K 9 | 10 8\n"))
    usual = Options(usual_variants=Variants(ace="one-or-eleven"))
    assert read_bytes(EveningStore().latest().path.read_bytes(), usual).variants() == [BASE_GAME]


def test_a_file_edited_by_hand_is_read_anew_and_a_broken_one_is_named(saved, sdvig):
    table()
    first, second, _third = (found.path for found in saved.listing().evenings)
    first.write_text(first.read_text().replace("North", "[b]Север"), "utf-8")
    second.write_text(second.read_text() + "7 l0 | 9\n")
    status, out, err = sdvig("bankers")
    assert (status, "[b]Север" in out, second.name in flat(out)) == (2, True, True)
    assert "“l0” is not a card" in err


def test_a_full_disk_loses_no_evening(saved, full_disk):
    before, evenings = files(saved), saved.listing().evenings
    with full_disk():
        with pytest.raises(OSError, match="28"):
            add_record(saved, evening(4))
        with pytest.raises(OSError, match="28"):
            Renaming(evenings, "East", "South")
        assert len(table()) == 3
    assert files(saved) == before


_RENAMER = """
from trainer.evenings.names import Renaming
from trainer.evenings.store import EveningStore
while True:
    for old, new in (("East", "South"), ("South", "East")):
        Renaming(EveningStore().listing().evenings, old, new)
        print(flush=True)
"""


def test_a_kill_while_files_are_rewritten_loses_no_evening(saved):
    before = files(saved)
    with subprocess.Popen(
        [sys.executable, "-c", _RENAMER], stdout=subprocess.PIPE, cwd=ROOT
    ) as other:
        for _ in range(4):
            other.stdout.readline()
            assert {
                name: text.replace("South", "East") for name, text in files(saved).items()
            } == before
        other.kill()
    assert {name: text.replace("South", "East") for name, text in files(saved).items()} == before


def test_the_sample_is_the_table_in_the_readme_and_writes_nothing(sdvig):
    folder = EveningStore.sample().folder
    before = sorted(folder.iterdir())
    rows = sdvig("bankers", "--sample")[1].splitlines()[:5]
    assert "\n".join(map(str.rstrip, rows)) in (ROOT / "README.md").read_text("utf-8")
    assert (sorted(folder.iterdir()), Path("home").exists()) == (before, False)
