"""A hand log on disk that is added to and corrected."""

import random

import pytest

from engine import read_record
from engine.game.cards import Card, Rank
from engine.records.errors import Problem, RecordError
from engine.records.log.writer import write_record
from engine.records.record import Duel, NewBanker, Shuffle
from tests.support.evenings import evening
from trainer.evenings.log_file import HandLogFile

HAND = Duel((Card(Rank.ACE), Card(Rank.JACK)), (Card(Rank.TEN), Card(Rank.NINE)))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.txt"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize(
    "text", ["# Пятница\r\nтасовка\r\n7 К 9 | 10 8  # повезло", "# Пятница\n", "Т Д | 6 7 8\n"]
)
def test_what_the_user_wrote_is_gone_on_from_and_never_rewritten(path, text, encoding):
    path.write_bytes(before := text.encode(encoding))
    log_file = HandLogFile(path)
    assert log_file.undo() is None
    log_file.add(HAND)
    assert path.read_bytes().startswith(before)
    assert read_record(path).entries == log_file.entries == HandLogFile(path).entries
    assert log_file.undo().entry == HAND
    assert path.read_bytes() == before


@pytest.mark.parametrize("name", ["Petr", "Sasha", "Mike"])
def test_a_file_in_ascii_goes_on_in_utf_8(path, name):
    path.write_text(f"# {name}\n7 K 9 | 10 8\n")
    HandLogFile(path).add(NewBanker("Гриша"))
    assert path.read_text("utf-8").endswith("banker Гриша\n")


def test_an_edit_by_other_means_while_recording_is_kept(path):
    log_file = HandLogFile(path)
    log_file.add(HAND)
    path.write_text(edited := path.read_text() + "# he squints\n6 6 | 7 7\n")
    assert log_file.undo() is None
    log_file.add(HAND)
    assert path.read_text() == edited.replace(" 1\n", " 2\n", 1) + "A J | 10 9\n"
    assert len(log_file.entries) == 5


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("player,banker,bet\n7 K,10 8,5\n", Problem.NOT_A_LOG),
        ("shuffle\n7 K 9 | 10 8; 10 6 9 |\n", Problem.NOT_A_LOG),
        ("7 B T | 10 8\n", Problem.NOT_A_LOG),
        ("shuffle\n7♠ 8♠ 9♠\n", Problem.NOT_ONE_OCHKO_DECK),
        ("7 K 9 | 10 8\n" * 12, Problem.NO_SHUFFLES),
    ],
    ids=["csv", "two hands in a line", "T as an ace", "a deck log", "unmarked shuffles"],
)
def test_a_file_that_is_no_hand_log_is_refused_and_left_as_it_is(path, text, problem):
    path.write_text(text, "utf-8")
    with pytest.raises(RecordError) as caught:
        HandLogFile(path)
    assert (caught.value.problem, path.read_text("utf-8")) == (problem, text)


NOTES = "# Пятница\r\nshuffle\r\n7 K 9 | 10 8  # повезло\r\n\r\n10 6 9 |\r\nA 8 | 9 9"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_an_earlier_line_is_changed_and_every_other_byte_stays(path, encoding):
    path.write_bytes(before := NOTES.encode(encoding))
    log_file = HandLogFile(path)
    log_file.replace(1, HAND)
    log_file.remove(2)
    log_file.insert(2, NewBanker("Север"))
    assert path.read_bytes() == (
        "# Пятница\r\nshuffle\r\nA J | 10 9  # повезло\r\n\r\nbanker Север\r\nshuffle\r\nA 8 | 9 9"
    ).encode(encoding)
    assert read_record(path).entries == log_file.entries
    while log_file.undo():
        pass
    assert path.read_bytes() == before


def test_the_comment_on_a_removed_hand_stays(path):
    path.write_text("shuffle\n7 K 9 | 10 8  # he squints\n10 6 9 |\n")
    HandLogFile(path).remove(1)
    assert path.read_text() == "shuffle\n# he squints\n10 6 9 |\n"


@pytest.mark.parametrize("seed", range(5))
def test_after_any_changes_the_file_reads_as_the_entries_in_memory(path, seed):
    rng = random.Random(seed)
    path.write_text(before := write_record(evening(seed, hands=4)))
    log_file, duels = HandLogFile(path), list(evening(9).duels())
    for _ in range(25):
        place = rng.randrange(len(log_file.entries))
        entry = rng.choice([rng.choice(duels), Shuffle(), NewBanker(rng.choice("XY") + "avier")])
        rng.choice([log_file.insert, log_file.replace])(place, entry)
        log_file.remove(rng.randrange(len(log_file.entries)))
        assert read_record(path).entries == log_file.entries
    while log_file.undo():
        pass
    assert path.read_text() == before


def test_a_line_is_not_changed_by_its_old_place_after_an_edit_by_other_means(path):
    path.write_text("shuffle\n7 K 9 | 10 8\n")
    log_file = HandLogFile(path)
    path.write_text(edited := "shuffle\nA 8 | 9 9\n7 K 9 | 10 8\n")
    with pytest.raises(RecordError) as caught:
        log_file.remove(1)
    assert (caught.value.problem, path.read_text()) == (Problem.CHANGED_MEANWHILE, edited)


@pytest.mark.parametrize("change", [lambda f: f.add(HAND), lambda f: f.replace(1, HAND)])
def test_a_full_disk_leaves_the_file_as_it_was(path, full_disk, change):
    path.write_text(text := "shuffle\n7 K 9 | 10 8\n10 6 9 |\n")
    log_file = HandLogFile(path)
    with full_disk(), pytest.raises(OSError, match="28"):
        change(log_file)
    assert (path.read_text(), log_file.entries) == (text, read_record(path).entries)
    assert [file.name for file in path.parent.iterdir()] == [path.name]
