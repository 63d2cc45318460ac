"""Adding and removing saved evenings, and the table that they give."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from engine.detect import analysis
from engine.game.rules import BASE_GAME, Variants
from engine.records.log.writer import write_record
from engine.records.options import Options
from engine.records.reading import read_bytes
from engine.records.record import Duel, NewBanker, NewDate, Record
from engine.records.views import bankers_hands_alone
from tests.support.evenings import evening
from tests.support.messages import ROOT
from tests.support.recorder import played
from tests.support.text import flat, write
from trainer.evenings.adding import IfSaved, OtherVersionError, add_record
from trainer.evenings.offer import UnsoundError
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
    return {path.name: played(path) for path in store.folder.glob("*.txt")}


def test_the_saved_evenings_are_hand_logs_and_give_what_analyze_gives(saved, sdvig):
    assert list(files(saved).values()).count(write_record(EVENINGS[0])) == 1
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


def test_the_same_evening_counts_once_with_or_without_its_date(saved):
    before = files(saved)
    whole = EVENINGS[1]
    for again in (whole, without(whole, NewDate)):
        assert add_record(saved, again).already_saved == 1
    assert files(saved) == before


def test_an_export_is_added_back_as_the_same_evenings(saved, sdvig, monkeypatch, tmp_path):
    write("all.txt", saved.export(saved.listing().evenings))
    before = files(saved)
    assert "counted once: 3" in sdvig("bankers", "--add", "all.txt")[2]
    monkeypatch.setenv("SDVIG_HOME", str(tmp_path / "other"))
    assert "Evenings added: 3" in sdvig("bankers", "--add", "all.txt", "all.txt")[2]
    assert files(EveningStore()) == before


def test_another_view_of_a_saved_evening_or_other_bankers_for_it_are_asked_about(saved):
    entries = EVENINGS[0].entries
    views = (
        Record(tuple(bankers_hands_alone(entries))),
        Record(tuple(e for e in entries if e != NewBanker("East"))),
        Record((*without(EVENINGS[0], NewBanker | NewDate).entries, *evening(7).entries[2:20])),
    )
    before = files(saved)
    for view in views:
        with pytest.raises(OtherVersionError):
            add_record(saved, view)
    assert files(saved) == before


def test_an_evening_that_is_split_in_two_keeps_both_halves():
    add_record(store := EveningStore(), EVENINGS[0])
    entries = EVENINGS[0].entries
    half = entries.index(NewBanker("West"))
    second_day = (*evening(7).entries[:1], *entries[half:], *evening(7).entries[1:20])
    add_record(store, Record(entries[:half] + second_day), answers=[IfSaved.REPLACE])
    assert ("East", 1, 30) in [row[:3] for row in table()]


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


def test_the_sample_is_the_table_in_the_readme_and_writes_nothing(sdvig):
    folder = EveningStore.sample().folder
    before = sorted(folder.iterdir())
    rows = sdvig("bankers", "--sample")[1].splitlines()[:5]
    assert "\n".join(map(str.rstrip, rows)) in (ROOT / "README.md").read_text("utf-8")
    assert (sorted(folder.iterdir()), Path("home").exists()) == (before, False)
