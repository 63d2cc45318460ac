"""A file that a recorder has open gets no second writer."""

import errno
import subprocess
import sys

import pytest

from engine.records.log.writer import write_record
from engine.records.record import Record
from tests.support.evenings import evening
from tests.support.recorder import LOG, played, type_in
from tests.support.text import write
from trainer.evenings.adding import IfSaved, add_record
from trainer.evenings.names import rename
from trainer.evenings.recording import Recording
from trainer.evenings.store import EveningStore

_RECORDER = """
import sys
from pathlib import Path
from trainer.evenings.recording import Recording
from trainer.evenings.store import EveningStore
recording = Recording(EveningStore(), Path(sys.argv[1]))
print(flush=True)
sys.stdin.read()
"""


def test_a_second_recorder_is_refused_until_the_first_is_killed(sdvig):
    command = [sys.executable, "-c", _RECORDER, LOG]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        status, _out, err = sdvig("record", LOG)
        first.kill()
    assert (status, "open in a recorder" in err) == (2, True)
    type_in(Recording(EveningStore(), LOG), "7k9 08⏎")
    assert played() == "shuffle\n7 K 9 | 10 8\n"


def test_two_new_evenings_and_an_addition_get_a_file_each():
    store = EveningStore()
    first, second = Recording(store), Recording(store)
    add_record(store, evening(0))
    type_in(first, "7k9 08⏎")
    type_in(second, "a8 99⏎")
    assert sorted(saved.summary.hands for saved in store.listing().evenings) == [1, 1, 90]


@pytest.mark.parametrize(
    "change",
    [
        lambda store, saved: rename(store, "North", "South"),
        lambda store, saved: store.remove(saved.path),
        lambda store, saved: add_record(
            store, Record(evening(0).entries[:-1]), answers=[IfSaved.REPLACE]
        ),
    ],
    ids=["rename", "remove", "replace"],
)
def test_an_evening_that_is_being_mended_is_changed_only_afterwards(change):
    add_record(store := EveningStore(), evening(0))
    (saved,) = store.listing().evenings
    recording = Recording.correcting(store, saved.path)
    with pytest.raises(OSError) as caught:  # noqa: PT011
        change(store, saved)
    assert (caught.value.errno, store.listing().evenings) == (errno.EBUSY, [saved])
    recording.run(recording.leaving())
    change(store, saved)
    assert store.listing().evenings != [saved]


def test_a_banker_is_renamed_in_more_evenings_than_files_may_be_open():
    resource, store = pytest.importorskip("resource"), EveningStore()
    store.folder.mkdir(parents=True)
    for number in range(1, 141):
        write(store.folder / f"{number:04}-2026-03-06.txt", "banker N\nshuffle\n7 K 9 | 10 8\n")
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (128, limits[1]))
    try:
        rename(store, "N", "S")
        assert store.listing().names() == ["S"]
        store.history.undo(store.history.last_change())
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert store.listing().names() == ["N"]


def test_a_rename_that_meets_an_evening_in_use_changes_none():
    store = EveningStore()
    for number in range(2):
        add_record(store, evening(number))
    before = store.listing().evenings
    recording = Recording.correcting(store, before[1].path)
    with pytest.raises(OSError, match=str(errno.EBUSY)):
        rename(store, "North", "South")
    assert store.listing().evenings == before
    recording.run(recording.leaving())


def test_adding_a_longer_version_says_why_it_must_wait(sdvig):
    add_record(store := EveningStore(), evening(0))
    recording = Recording.correcting(store, store.latest().path)
    write("more", write_record(evening(0)) + "shuffle\n7 K 9 | 10 8\n")
    status, _out, err = sdvig("bankers", "--add", "more", "--if-saved", "join")
    assert (status, "open in a recorder" in err) == (2, True)
    recording.run(recording.leaving())
    assert sdvig("bankers", "--add", "more", "--if-saved", "join")[0] == 0
