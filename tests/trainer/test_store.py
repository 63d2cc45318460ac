"""The store, whatever happens to it."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from engine.game.rules import Rules
from tests.support.driving import press
from trainer.progress import database
from trainer.progress.entries import Answer, Run
from trainer.progress.settings import Settings
from trainer.progress.store import Case, Store
from trainer.tui.app import Sdvig

NOW = 1_800_000_000.0
DAY = 86400
RIGHT = Answer(NOW, "bust", 1, "practice", "15", True, 2.5)
WRONG = RIGHT._replace(correct=False)


def test_answers_runs_and_settings_come_back_as_they_were(store):
    call = Answer(NOW, "honest", 2, "test", "", True, 1.0, 0.0, 0.3, False)
    run = Run(NOW, "bust", 1, "test", 8, 8, 2.0, True, 0.5)
    settings = Settings(language="ru", pace=2.0, rules=Rules(tie="push", stake=200))
    for entry in (RIGHT, call, run):
        store.add(entry)
    store.change_settings(Settings(), settings)
    again = Store()
    assert (again.answers(), again.runs(), again.settings()) == ([RIGHT, call], [run], settings)


def test_reading_creates_no_file(store):
    assert (store.answers(), store.settings()) == ([], Settings())
    assert not store.database.path.parent.exists()


def test_a_setting_that_makes_no_sense_gives_way_to_the_default():
    stored = {"pace": 7.7, "theme": 3, "stake": 10**6, "coach": True, "later": 1}
    assert Settings.restored(stored) == Settings(coach=True)


def test_two_copies_do_not_undo_each_others_settings(store):
    Store().change_settings(Settings(), Settings(theme="light"))
    store.change_settings(Settings(), Settings(coach=True))
    assert store.settings() == Settings(theme="light", coach=True)


_WRITER = """
import sys
from trainer.progress.entries import Answer
from trainer.progress.store import Store
store = Store()
for number in range(int(sys.argv[1])):
    store.add(Answer(0, "bust", 1, "test", "", True, number))
    print(number, flush=True)
sys.exit(len(store.database.messages))
"""


def writer(count):
    return subprocess.Popen([sys.executable, "-c", _WRITER, str(count)], stdout=subprocess.PIPE)


def test_two_copies_at_once_lose_nothing(store):
    copies = [writer(100), writer(100)]
    assert [(copy.communicate(), copy.returncode)[1] for copy in copies] == [0, 0]
    assert len(store.answers()) == 200


def test_a_kill_loses_nothing_that_was_saved(store):
    with writer(10**6) as copy:
        for _ in range(30):
            copy.stdout.readline()
        copy.kill()
        saved = 30 + len(copy.stdout.readlines())
    assert [answer.seconds for answer in store.answers()][:saved] == list(range(saved))
    assert not store.database.messages


@pytest.mark.parametrize(
    "trouble", ["max_page_count = 1", "query_only = 1"], ids=["full", "read-only"]
)
def test_a_disk_that_takes_nothing_loses_nothing_and_is_caught_up_with_later(
    store, monkeypatch, trouble
):
    store.add(RIGHT)
    connect = sqlite3.connect

    def troubled(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute(f"PRAGMA {trouble}")
        return connection

    big = RIGHT._replace(topic="x" * 9000)
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", troubled)
        store.add(big)
        store.add(big)
        assert store.answers() == [RIGHT]
    assert len(store.database.messages) == 1
    store.add(RIGHT)
    assert store.answers() == [RIGHT, big, big, RIGHT]


def test_a_home_that_cannot_be_made_crashes_nothing(tmp_path):
    (tmp_path / "file").touch()
    store = Store(tmp_path / "file" / "progress.sqlite3")
    store.add(RIGHT)
    assert (store.answers(), len(store.database.messages)) == ([], 1)


@pytest.mark.parametrize("damage", [lambda data: b"not a database" * 99, lambda data: data[:5000]])
def test_a_damaged_file_is_set_aside_and_never_overwritten(store, damage):
    store.add(RIGHT)
    path = store.database.path
    path.write_bytes(damaged := damage(path.read_bytes()))
    Store(mend=False).settings()
    assert path.read_bytes() == damaged
    store.add(WRONG)
    (aside,) = path.parent.glob("damaged-*")
    assert (aside.read_bytes(), store.answers()) == (damaged, [WRONG])
    assert aside.name in store.database.messages[0]


def test_a_file_from_a_newer_version_is_left_alone(store):
    store.add(RIGHT)
    with closing(sqlite3.connect(store.database.path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = store.database.path.read_bytes()
    store.add(RIGHT)
    assert (store.answers(), store.database.path.read_bytes()) == ([], before)
    assert "newer" in store.database.messages[0]


@pytest.fixture
def version_1(store):
    store.database.path.parent.mkdir()
    with closing(sqlite3.connect(store.database.path)) as connection:
        connection.executescript((Path(__file__).parent / "progress-1.sql").read_text("utf-8"))
    return store


def test_a_file_of_version_1_opens_whole(version_1):
    assert version_1.answers() == [WRONG]
    assert version_1.passed() == {("bust", 1)}
    assert version_1.settings() == Settings(theme="light", rules=Rules(tie="push"))
    assert version_1.due(NOW + DAY) == [Case("bust", 1, "15")]
    version_1.add(RIGHT._replace(at=NOW + DAY))
    assert version_1.due(NOW + DAY) == []


def test_a_migration_keeps_every_row_and_one_that_fails_changes_nothing(version_1, monkeypatch):
    step = ("ALTER TABLE answers ADD COLUMN hint TEXT",)
    known = database.MIGRATIONS
    monkeypatch.setattr(
        database, "MIGRATIONS", (*known, (*step, "INSERT INTO runs (at) VALUES (1)"))
    )
    assert version_1.answers() == []
    monkeypatch.setattr(database, "MIGRATIONS", (*known, step))
    assert version_1.answers() == [WRONG]
    assert version_1.database.read("PRAGMA user_version") == [(len(known) + 1,)]


def test_a_faulty_statement_leaves_a_healthy_file_where_it_is_and_later_writes_go_on(store):
    store.add(RIGHT)
    assert store.database.read("SELECT nothing FROM answers") == []
    store.database.write(lambda connection: connection.execute("DELETE FROM nowhere"))
    store.database.write(lambda connection: connection.execute("INSERT INTO runs (at) VALUES (1)"))
    store.add(WRONG)
    assert store.answers() == [RIGHT, WRONG]
    assert list(store.database.path.parent.glob("damaged-*")) == []


def test_a_file_that_has_lost_a_table_is_damaged(store):
    store.add(RIGHT)
    with closing(sqlite3.connect(store.database.path)) as connection:
        connection.execute("DROP TABLE answers")
    store.add(WRONG)
    assert (store.answers(), len(list(store.database.path.parent.glob("damaged-*")))) == (
        [WRONG],
        1,
    )


async def test_under_a_lock_the_screen_does_not_wait_and_nothing_is_lost(store, monkeypatch):
    """What is checked is the waits that SQLite is allowed, and not the time that passes."""
    store.add(RIGHT)
    connect, waits = sqlite3.connect, []

    def noting(*arguments, timeout=0, **options):
        waits.append(timeout)
        return connect(*arguments, timeout=0, **options)

    async with Sdvig(store).run_test() as pilot:
        assert store.answers() == [RIGHT]
        with closing(connect(store.database.path)) as other, monkeypatch.context() as patch:
            other.execute("BEGIN EXCLUSIVE")
            patch.setattr(sqlite3, "connect", noting)
            await press(pilot, "c", "escape", "s", "down", "right")
            assert store.answers() == [RIGHT]
    assert max(waits) <= 0.1
    assert 0 in waits
    store.database.flush()
    assert Store().settings().theme == "light"
