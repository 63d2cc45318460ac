"""Another version of a saved evening is known by its id, or else asked about."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from engine import read_record
from engine.records.log.writer import write_record
from engine.records.record import Duel, NewDate, NewEvening, Record
from tests.support.evenings import bankers_hands, evening, files, table
from tests.support.recorder import LOG, asked, played, type_in
from tests.support.text import flat, write
from trainer.evenings.adding import IfSaved, OtherVersionError, add_record, join_saved
from trainer.evenings.difference import earlier_versions
from trainer.evenings.names import bring_back_removed, rename
from trainer.evenings.recording import Recording
from trainer.evenings.store import EveningStore

CASES = Path(__file__).with_name("cases")
ID = "7f3a9c2e"


def add(sdvig, *names, answer=None):
    flags = ["--if-saved", answer] if answer else []
    status, _out, err = sdvig("bankers", "--add", *(CASES / f"{n}.txt" for n in names), *flags)
    return status, flat(err)


def revision(number, hands=30, record=None):
    entries = (record or evening(0)).entries
    last = [place for place, entry in enumerate(entries) if isinstance(entry, Duel)][hands - 1]
    return Record((NewEvening(ID, number), *entries[: last + 1]))


@pytest.mark.parametrize(
    ("first", "second", "shown"),
    [
        ("wrong-name", "wrong-name-corrected", "“Саша” is saved, and the new one has “Паша”"),
        ("short", "short-corrected", "Only in the new one, 1 hand: | 9 6 10"),
        ("two-people-all", "two-people-own", "Only in the saved one, 40 hands"),
        ("two-people-own", "two-people-all", "Only in the new one, 40 hands"),
        ("halves-1", "halves-2", "--if-saved join"),
    ],
)
def test_another_version_shows_the_difference_and_changes_nothing(sdvig, first, second, shown):
    assert add(sdvig, first)[0] == 0
    before = files()
    status, err = add(sdvig, second)
    assert (status, shown in err, files()) == (2, True, before)
    assert (add(sdvig, second, answer="keep")[0], files()) == (0, before)


@pytest.mark.parametrize(
    ("first", "second", "answer", "rows"),
    [
        ("wrong-name", "wrong-name-corrected", "replace", {"Паша": (1, 60)}),
        ("wrong-name", "wrong-name-corrected", "both", {"Паша": (1, 60), "Саша": (1, 60)}),
        ("short", "short-corrected", "replace", {"Boris": (1, 7)}),
        ("short", "short-corrected", "join", {"Boris": (1, 7)}),
        ("short", "short-corrected", "both", {"Boris": (2, 13)}),
    ],
)
def test_each_answer_does_what_it_says(sdvig, first, second, answer, rows):
    assert (add(sdvig, first, second, answer=answer)[0], table()) == (0, rows)
    assert (add(sdvig, second)[0], table()) == (0, rows)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("names", [("halves-1", "halves-2"), ("two-people-all", "two-people-own")])
def test_halves_and_two_peoples_notes_make_the_one_evening(sdvig, names, order):
    assert add(sdvig, *names[::order], answer="join")[0] == 0
    assert played(EveningStore().latest().path) == (CASES / "two-people-all.txt").read_text("utf-8")
    paths = [CASES / f"{name}.txt" for name in names[::order]]
    assert json.loads(sdvig("analyze", *paths, "--combine", "--json")[1])["read"]["hands"] == 60


def test_hands_that_are_given_to_two_bankers_are_not_joined(sdvig):
    status, err = add(sdvig, "wrong-name", "wrong-name-corrected", answer="join")
    assert (status, "cannot be joined" in err, table()) == (2, True, {"Саша": (1, 60)})
    assert "--if-saved join" not in err


def test_halves_that_share_no_hand_are_joined_when_told_and_that_is_undone():
    store, entries = EveningStore(), evening(0).entries
    add_record(store, Record(entries[:20]))
    add_record(store, Record((*entries[:2], *entries[20:])))
    before = table()
    join_saved(store, *(saved.path for saved in store.listing().evenings))
    assert bankers_hands(store) == [bankers_hands(evening(0))]
    store.history.undo(store.history.last_change())
    assert (table(), before["North"]) == (before, (2, 30))


def test_an_export_gives_no_unnamed_evening_to_the_banker_before(sdvig, tmp_path):
    add(sdvig, "named", "unnamed")
    store, empty = EveningStore(), EveningStore(tmp_path / "elsewhere")
    text = store.export(store.listing().evenings)
    add_record(empty, read_record(write("export", text)))
    assert table(empty) == {"Миша": (1, 1), None: (1, 1)}
    words = [line.split()[0] for line in text.splitlines() if line]
    assert words[:4] == words[6:10] == ["evening", "rules", "date", "banker"]


def test_names_that_look_alike_are_one_banker(sdvig):
    add(sdvig, "look-alike-name")
    assert table() == {"Сергей": (2, 8)}


def test_a_rename_is_remembered_and_says_so(sdvig):
    add(sdvig, "misspelt-name-1")
    rename(EveningStore(), "Gelb", "Gleb")
    status, err = add(sdvig, "misspelt-name-2", "misspelt-name-1")
    assert (status, "“Gelb” is written as Gleb" in err, table()) == (0, True, {"Gleb": (2, 8)})


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("bet=50", "bet=60", "Hand 4: “10 9 | A 7 bet=50 me” is saved"),
        ("rules base", "rules five-cards", "“base” is saved, and the new one has “five-cards”"),
        ("2026-12-30", "2026-12-29", "The date (6 hands)"),
        ("banker=Boris\n", "", "“Boris” is saved, and the new one has “(no name)”"),
        ("| 7 6 8", "| 7 6 9", "Hand 2"),
        ("shuffle\n| 7 6 8", "| 7 6 8", "the shuffles or other marks"),
        ("banker=", "players 3\nbanker=", "Players (6 hands)"),
    ],
)
def test_six_hands_that_differ_in_anything_at_all_are_asked_about(sdvig, old, new, shown):
    add(sdvig, "short")
    write("other", (CASES / "short.txt").read_text("utf-8").replace(old, new))
    status, _out, err = sdvig("bankers", "--add", "other")
    assert (status, shown in flat(err), len(files())) == (2, True, 1)


def test_a_file_with_one_question_adds_none_of_its_evenings():
    add_record(store := EveningStore(), evening(1))
    with pytest.raises(OtherVersionError):
        add_record(store, Record(evening(0).entries + evening(1).entries[:-1]))
    assert len(files()) == 1


def test_a_higher_revision_takes_its_place_and_the_old_one_can_be_brought_back():
    add_record(store := EveningStore(), revision(3))
    add_record(store, evening(1))
    other_cards = revision(4, 35, evening(5))
    assert add_record(store, other_cards).replaced == 1
    first, _second = store.listing().evenings
    assert store.read(first.path) == other_cards
    (version,) = earlier_versions(store, first.path)
    store.history.bring_back(version, first.path, "back")
    assert store.read(first.path) == revision(5)
    assert list(map(store.read, earlier_versions(store, first.path))) == [other_cards]


def test_a_lower_revision_changes_nothing_and_says_so(sdvig):
    add_record(EveningStore(), revision(3))
    before = files()
    write("old", write_record(revision(2, 40)))
    status, _out, err = sdvig("bankers", "--add", "old", "--if-saved", "replace")
    assert (status, "Older than the saved version" in err, files()) == (0, True, before)


def test_a_revision_that_changed_nothing_still_outranks_those_below_it():
    for record in (revision(3), revision(7), revision(5, 40)):
        add_record(store := EveningStore(), record)
    assert store.read(store.latest().path) == revision(7)


def edit_by_hand(store):
    path = store.latest().path
    path.write_text(path.read_text("utf-8").replace("North", "South"), "utf-8")


def mend(store):
    type_in(Recording.correcting(store, store.latest().path), "<delete><up><delete>").close()


@pytest.mark.parametrize("number", [3, 4, 9])
@pytest.mark.parametrize("change", [edit_by_hand, mend, lambda s: rename(s, "North", "South")])
def test_changes_on_both_sides_are_a_question_whichever_revision_is_higher(change, number):
    add_record(store := EveningStore(), revision(3))
    change(store)
    with pytest.raises(OtherVersionError):
        add_record(store, revision(number, 31))
    add_record(store, revision(number, 31), answers=[IfSaved.REPLACE])
    assert add_record(store, revision(number + 1, 32)).replaced == 1


def test_an_export_from_before_a_change_is_older():
    store = EveningStore()
    type_in(Recording(store), "bNorth⏎7k9 08⏎a8 99⏎").close()
    export = read_record(write("export", store.export(store.listing().evenings)))
    type_in(Recording(store), "nf").close()
    assert (add_record(store, export).older, table()) == (1, {"North": (1, 3)})


def test_evenings_that_were_both_kept_are_two_after_an_export(sdvig, tmp_path):
    add_record(store := EveningStore(), revision(3))
    add_record(store, revision(3, 20), answers=[IfSaved.BOTH])
    export = read_record(write("export", store.export(store.listing().evenings)))
    add_record(empty := EveningStore(tmp_path / "elsewhere"), export)
    assert table(empty) == table() == {"North": (2, 50)}
    assert add_record(store, export).already_saved == 2


def test_an_evening_that_cannot_be_judged_does_not_stop_a_backup(tmp_path):
    type_in(Recording(store := EveningStore()), "78⏎y" * 4).close()
    export = read_record(write("export", store.export(store.listing().evenings)))
    assert add_record(EveningStore(tmp_path / "elsewhere"), export).new == 1


def test_a_whole_evening_replaces_both_its_halves():
    store, entries = EveningStore(), evening(0).entries
    add_record(store, Record(entries[:20]))
    add_record(store, Record((*entries[:2], *entries[20:])))
    add_record(store, evening(0), answers=[IfSaved.REPLACE])
    assert bankers_hands(store) == [bankers_hands(evening(0))]


def test_a_removed_evening_that_is_added_again_takes_its_old_place_once():
    store = EveningStore()
    for number in range(2):
        add_record(store, evening(number))
    names = list(files())
    store.remove(store.folder / names[0])
    add_record(store, Record(evening(0).entries[:-1]))
    bring_back_removed(store)
    assert (list(files()), len(earlier_versions(store, store.folder / names[0]))) == (names, 1)


def test_a_copy_in_the_folder_is_not_counted_and_is_named(sdvig):
    add_record(store := EveningStore(), evening(0))
    path = store.latest().path
    write(path.with_stem(f"{path.stem} - Copy"), path.read_text("utf-8"))
    status, out, _err = sdvig("bankers")
    assert (status, f"is a copy of {path.name}" in flat(out)) == (2, True)
    assert table()["North"] == (1, 30)


def test_other_evenings_of_one_date_are_seldom_asked_about():
    """The stated odds allow 4 of these 435 pairs. Six bankers' hands alone are the hardest case."""
    store, asked_about = EveningStore(), 0
    for number in range(30):
        entries = evening(number, {"North": ("honest", 1)}, hands=14).entries
        duels = [replace(e, player=()) for e in entries if isinstance(e, Duel) and e.banker]
        hands = [entry for duel in duels[:6] for entry in (entries[2], duel)]
        try:
            add_record(store, Record((NewDate(evening(0).first_day), *hands)))
        except OtherVersionError:
            asked_about += 1
    assert asked_about <= 4


def test_a_file_of_your_own_does_not_undo_a_correction_of_its_saved_evening_unasked():
    type_in(Recording(store := EveningStore(), LOG), "bNorth⏎7k9 08⏎a8 99⏎<escape>y")
    type_in(Recording.correcting(store, store.latest().path), "<delete>").close()
    recording = type_in(Recording(store, LOG), "nf<escape>y")
    assert "Only in the new one, 2 hands: A 8 | 9 9" in asked(recording)
    assert (type_in(recording, "2").has_left, table()) == (True, {"North": (1, 1)})
