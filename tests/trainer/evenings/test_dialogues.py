"""The dialogues of My table and of reading a file, with no screen."""

from pathlib import Path

import pytest

from engine.records.bankers import by_banker
from engine.records.log.reader import parse_log
from engine.records.options import Options
from tests.support.evenings import evening, table
from trainer.evenings import dialogues
from trainer.evenings.adding import add_record
from trainer.evenings.store import EveningStore
from trainer.importing.file_reading import FileReading
from trainer.script.beats import Choose, Reply
from trainer.script.runner import ScriptRunner
from trainer.script.saving import save_as


def hold(script, *answers):
    """An answer is a place among those offered, a text, or None to give up."""
    runner, left, said = ScriptRunner(script), list(answers), []
    while beat := runner.next_beat():
        said.append(getattr(beat, "complaint", "") or beat.text)
        if runner.question:
            match left.pop(0):
                case int(place) if isinstance(beat, Choose):
                    runner.answer(Reply(beat.options[place].id))
                case int(place):
                    runner.answer(Reply(numbers=(place,)))
                case text:
                    runner.answer(None if text is None else Reply(text=text))
    assert left == []
    return runner.result, said


@pytest.fixture
def saved():
    for number in range(2):
        add_record(EveningStore(), evening(number, {"Sasha": ("honest", 1)}, hands=10))
    return EveningStore()


@pytest.mark.parametrize(
    ("answers", "bankers"),
    [
        ([0, 0, 0, "Gleb"], {"Sasha": (1, 10), "Gleb": (1, 10)}),
        ([1, 0, 1, 2, 1], {"Sasha": (2, 17), "North": (1, 3)}),
        ([1, 0, 0, 0, 2], {"Sasha": (2, 19), None: (1, 1)}),
    ],
)
def test_a_banker_is_split(saved, answers, bankers):
    for given in range(len(answers)):
        hold(dialogues.split_banker(saved, "Sasha", ["North"]), *answers[:given], None)
        assert table() == {"Sasha": (2, 20)}
    hold(dialogues.split_banker(saved, "Sasha", ["North"]), *answers)
    assert table() == bankers


@pytest.mark.parametrize(
    ("answers", "name"),
    [(["|", "Gleb"], "Gleb"), (["north", 0], "North"), (["north", 1], "Sasha"), ([" "], "Sasha")],
)
def test_a_renaming_asks_before_it_merges(saved, answers, name):
    hold(dialogues.rename_banker(saved, "Sasha", ["North"]), *answers)
    assert table() == {name: (2, 20)}


@pytest.mark.parametrize(("answer", "left"), [(0, 1), (1, 2), (None, 2)])
def test_an_evening_is_removed_only_on_a_yes(saved, answer, left):
    hold(dialogues.remove_evening(saved, saved.listing().evenings[0]), answer)
    assert len(saved.listing().evenings) == left


def test_two_parts_of_one_date_are_joined(saved):
    first = saved.listing().evenings[0]
    assert hold(dialogues.join_evening(saved, first))[1] == ["No other evening has this date."]
    add_record(saved, parse_log(f"date {first.summary.day}\nbanker Sasha\n7 K 9 | 10 8"))
    hold(dialogues.join_evening(saved, first), 0)
    assert table() == {"Sasha": (2, 21)}


@pytest.mark.parametrize(("name", "bankers"), [("Gleb", {"Gleb": (1, 1)}), (None, {})])
def test_hands_with_no_banker_are_added_only_under_a_name(name, bankers):
    is_added, _said = hold(dialogues.add(EveningStore(), parse_log("7 K 9 | 10 8")), name)
    assert (is_added, table()) == (bool(name), bankers)


def test_saving_never_writes_over_a_file():
    Path("taken").write_text("mine")
    _result, said = hold(save_as("taken", "new"), "taken", "free")
    assert "exists already" in said[1]
    assert (Path("taken").read_text(), Path("free").read_text()) == ("mine", "new")


@pytest.mark.parametrize(
    ("answers", "bankers"),
    [
        ([0, 0], {"North": 3}),
        ([3], {"North": 3}),
        ([1], {"North": 1, None: 2}),
        ([2, "Mike", 1], {"North": 2, "Mike": 1}),
        ([None], {"North": 1, None: 2}),
    ],
    ids=["still he", "all is talk", "not known", "someone else, then he again", "no answer"],
)
def test_reading_asks_whose_the_hands_are_after_a_line_in_doubt(answers, bankers):
    notes = b"banker North\n7 K 9 | 10 8\nnow Mike\nA 8 | 9 9\ntea\nA 7 | 9 8\n"
    record, _said = hold(FileReading(notes, Options()).read(), *answers)
    assert {b.name: len(list(b.record.duels())) for b in by_banker(record)} == bankers
