"""Renaming, merging and splitting the bankers of the saved evenings, and undoing it."""

import pytest

from engine.records.names import name_key
from engine.records.record import NewBanker, Record, Shuffle
from tests.support.evenings import bankers_hands, evening, table
from tests.support.recorder import played, type_in
from tests.support.text import write
from trainer.evenings.adding import add_record
from trainer.evenings.names import bring_back_removed, move_hands, rename
from trainer.evenings.recording import Recording
from trainer.evenings.store import EveningStore
from trainer.importing.edited_evenings import prepare_evenings


@pytest.fixture
def saved():
    store = EveningStore()
    for number in range(2):
        add_record(store, evening(number))
    return store


def undo():
    history = EveningStore().history
    history.undo(history.last_change())


def one_bank(number, name):
    return evening(number, {name: ("honest", 1)}, hands=10)


@pytest.mark.parametrize(
    "names",
    [
        ("Саша", "Cаша", "caша", "СAША", "Са\u200dша", "Са\u202eша", "Саша\ufe0f", "\u3164Саша"),
        ("Иван", "ИВАH", "Ивaн"),
        ("Mike", "MIKЕ", "Мike", "Ｍike"),
        ("Вера", "Bepa", "вера"),
        ("Пётр", "петр", "Пе\u0308тр", "Пëтр"),
        ("Олег", "Οлег"),
        ("Дядя Вася", " дядя\xa0 вася"),
    ],
    ids=lambda names: ascii(names[0]),
)
def test_names_that_look_alike_are_one(names):
    assert len(set(map(name_key, names))) == 1


def test_names_that_can_be_told_apart_are_not():
    names = ["Ian", "Lan", "Arnie", "Amie", "Вова", "Boba", "Саша", "Sasha", "Андрей", "Андреи"]
    names += ["Anna", "Ann A", "Zoë", "Zoe", "Seat 1", "Seat l", "Іvo", "Lvo"]
    assert len(set(map(name_key, names))) == len(names)


def test_changes_are_undone_last_first_after_a_restart(saved):
    tables, first = [table()], saved.listing().evenings[0].path
    move_hands(saved, "East", "Восток", {first: range(90)})
    tables.append(table())
    assert (tables[1]["East"], tables[1]["Восток"]) == ((1, 30), (1, 30))
    rename(saved, "восток", "West")
    assert table() == {"North": (2, 60), "East": (1, 30), "West": (2, 90)}
    for before in reversed(tables):
        undo()
        assert table() == before
    assert (saved.history.last_change(), saved.read(first).evening.revision) == (None, 5)


def test_an_undo_does_not_take_back_what_was_mended_since(saved):
    rename(saved, "East", "South")
    type_in(Recording.correcting(saved, saved.latest().path), "<delete>").close()
    assert saved.history.last_change() is None


@pytest.mark.parametrize("name", ["West", "South", None])
@pytest.mark.parametrize(("start", "stop"), [(0, 5), (10, 20), (25, 30), (25, 70)])
def test_some_hands_go_to_another_and_no_others(saved, name, start, stop):
    path, hands = saved.latest().path, bankers_hands(saved)[1]
    move_hands(saved, "North", name, {path: range(start, stop)})
    moved = [(name if start <= n < min(stop, 30) else by, h) for n, (by, h) in enumerate(hands)]
    assert bankers_hands(saved)[1] == moved


def test_a_merge_keeps_the_users_comments_and_the_shuffle_between_the_banks():
    (store := EveningStore()).folder.mkdir(parents=True)
    text = "# Friday\nbanker A\nshuffle\nТ Т |  # oh\nbanker B  # tall\nA A |\n"
    write(path := store.folder / "mine.txt", text)
    prepare_evenings(store)
    rename(store, "B", "A")
    assert played(path) == text.replace("B  # tall", "A  # tall\nshuffle")
    assert store.read(path).entries.count(Shuffle()) == 2


def test_hands_with_no_name_have_a_row_and_can_be_named():
    unnamed = Record(tuple(e for e in evening(0).entries if not isinstance(e, NewBanker)))
    add_record(store := EveningStore(), unnamed)
    assert table() == {None: (1, 90)}
    rename(store, None, "North")
    add_record(store, Record(one_bank(1, None).entries))
    assert table() == {"North": (1, 90), None: (1, 10)}


def test_a_remembered_name_follows_later_renames_until_someone_has_it_again():
    add_record(store := EveningStore(), one_bank(0, "Gelb"))
    rename(store, "Gelb", "Gleb")
    rename(store, "Gleb", "Глеб")
    add_record(store, one_bank(1, "gelb"))
    assert table() == {"Глеб": (2, 20)}
    move_hands(store, "Глеб", "Gelb", {store.latest().path: range(10)})
    add_record(store, one_bank(2, "Gelb"))
    assert table() == {"Глеб": (1, 10), "Gelb": (2, 20)}


def test_an_undone_rename_is_forgotten(saved):
    rename(saved, "East", "South")
    undo()
    add_record(saved, one_bank(2, "East"))
    assert table()["East"] == (3, 70)


def test_the_recorder_and_a_removed_evening_follow_a_rename(saved):
    saved.remove(saved.latest().path)
    rename(saved, "East", "South")
    bring_back_removed(saved)
    recording = type_in(Recording(saved), "ybEast⏎f")
    assert "“East” is written as South" in recording.notices[-1]
    assert table()["South"] == (3, 61)
