"""Whatever is done to the saved evenings, no hand is lost, doubled or given to another unasked."""

import os
import random
import shutil
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import count

import pytest

from engine.game.rules import Variants
from engine.records.log.reader import read_log
from engine.records.record import Duel, NewBanker, NewEvening, Players, Record
from tests.support.evenings import bankers_hands, evening, files, table
from tests.support.recorder import type_in
from trainer.evenings.adding import IfSaved, OtherVersionError, add_record, join_saved
from trainer.evenings.names import move_hands, rename
from trainer.evenings.recording import Recording
from trainer.evenings.store import EveningStore
from trainer.importing.edited_evenings import prepare_evenings

NAMES = ["North", "East", "Саша", "Gleb", "10 8", None]


@cache
def dealt(number):
    return evening(number, {"first": ("honest", 1), "second": ("honest", 1)}, hands=6).entries


class User:
    """Does one thing at a time to a store, and writes down in `expected` what that should give."""

    def __init__(self, seed, elsewhere):
        self.rng, self.store, self.elsewhere = random.Random(seed), EveningStore(), elsewhere
        self.expected, self.renames, self.undoable = [], {}, None
        self.old_files, self.phone, self.came = [], {}, {}

    def named(self, record):
        return [(self.renames.get(name, name), hand) for name, hand in bankers_hands(record)]

    def pick(self):
        place = self.rng.randrange(len(self.expected))
        return place, self.store.listing().evenings[place].path

    def add(self):
        rng, place = self.rng, len(self.expected)
        variants, day = Variants(open_card=rng.random() < 0.3), dealt(rng.randrange(3))[0]
        entries = [day, *rng.choice([[], [Players(3)]])]
        for entry in dealt(place)[1:]:
            if isinstance(entry, NewBanker):
                entry = NewBanker(rng.choice(NAMES))
            entries.append(replace(entry, variants=variants) if type(entry) is Duel else entry)
        record = Record(tuple(entries))
        if rng.random() < 0.6:
            record = self.phone[place] = Record((NewEvening(f"{place:08}", 1), *entries))
        assert add_record(self.store, record, answers=[IfSaved.BOTH]).new == 1
        self.expected.append(self.named(record))
        self.came[place], self.undoable = self.expected[place], None
        self.old_files.append(record)

    def correct_on_the_phone(self):
        place, _path = self.pick()
        if place not in self.phone:
            return
        old, *entries = self.phone[place].entries
        last = max(n for n, entry in enumerate(entries) if isinstance(entry, Duel))
        new = NewEvening(old.id, old.revision + self.rng.choice([1, 10]))
        record = self.phone[place] = Record((new, *entries[:last]))
        try:
            added = add_record(self.store, record)
            is_unchanged = self.came[place] == self.expected[place]
            assert is_unchanged or not added.replaced
        except OtherVersionError:
            answer = self.rng.choice([IfSaved.KEEP, IfSaved.REPLACE])
            added = add_record(self.store, record, answers=[answer])
        if added.replaced:
            self.expected[place] = self.came[place] = self.named(record)
        if not added.kept:
            self.old_files.append(record)
        self.undoable = None

    def mend(self):
        place, path = self.pick()
        recording = type_in(Recording(self.store, path), "n-")
        recording.close()
        self.expected[place] = [
            *self.expected[place],
            (recording.recorder.cursor.banker(), "missed"),
        ]
        self.undoable = None

    def rename(self):
        old = self.rng.choice(self.rng.choice(self.expected))[0]
        new = self.rng.choice([name for name in NAMES if name not in (old, None)])
        self.undoable = list(self.expected), dict(self.renames)
        rename(self.store, old, new)
        self.expected = [[(new if n == old else n, h) for n, h in e] for e in self.expected]
        self.renames = {a: new if b == old else b for a, b in self.renames.items() if a != new}
        self.renames |= {old: new} if old else {}

    def move(self):
        place, path = self.pick()
        hands = self.expected[place]
        start = self.rng.randrange(len(hands))
        old, new, chosen = hands[start][0], self.rng.choice(NAMES), range(start, start + 4)
        self.undoable = list(self.expected), dict(self.renames)
        move_hands(self.store, old, new, {path: chosen})
        self.expected[place] = [
            (new if name == old and n in chosen else name, hand)
            for n, (name, hand) in enumerate(hands)
        ]
        self.renames.pop(new, None)

    def undo(self):
        if self.undoable:
            self.store.history.undo(self.store.history.last_change())
            (self.expected, self.renames), self.undoable = self.undoable, None

    def export(self):
        self.old_files.append(read_log(self.store.export(self.store.listing().evenings)))

    def add_an_old_file_again(self):
        with suppress(OtherVersionError):
            add_record(self.store, self.rng.choice(self.old_files))

    def restore_elsewhere(self):
        text = self.store.export(self.store.listing().evenings)
        add_record(empty := EveningStore(self.elsewhere), read_log(text))
        assert bankers_hands(empty) == self.expected
        assert table(empty, whole=True) == table(self.store, whole=True)
        assert [(r.evening, r.first_day, r.variants()) for r in map(empty.read, paths(empty))] == [
            (r.evening, r.first_day, r.variants()) for r in map(self.store.read, paths(self.store))
        ]


def paths(store):
    return [saved.path for saved in store.listing().evenings]


@pytest.mark.parametrize("seed", range(4))
def test_random_use_changes_only_what_was_asked_for(seed, tmp_path):
    user = User(seed, tmp_path / "elsewhere")
    user.add()
    steps = [user.correct_on_the_phone, user.mend, user.rename, user.move, user.undo, user.export]
    for _ in range(40):
        user.rng.choice([user.add, *steps, *[user.add_an_old_file_again] * 2])()
        assert bankers_hands(user.store) == user.expected
    user.restore_elsewhere()


class Killed(BaseException):
    pass


def fail_at(patch, step, error):
    """From this step on, nothing reaches the disk; after a kill, nothing is done at all."""
    steps = count()

    def failing(call):
        def fail(*arguments, **options):
            if next(steps) >= step:
                raise error
            return call(*arguments, **options)

        return fail

    for name in ("fsync", "replace", "unlink", "rename") if error is Killed else ("fsync",):
        patch.setattr(os, name, failing(getattr(os, name)))


WHOLE = evening(0, hands=10)
CHANGES = {
    "add": lambda store: add_record(store, Record(evening(1).entries + evening(2).entries)),
    "replace": lambda store: add_record(store, WHOLE, answers=[IfSaved.REPLACE]),
    "join": lambda store: join_saved(store, *paths(store)),
    "rename": lambda store: rename(store, "North", "South"),
    "undo": lambda store: store.history.undo(store.history.last_change()),
}


@pytest.mark.parametrize("error", [Killed, OSError(28, "")], ids=["kill", "full disk"])
@pytest.mark.parametrize("change", CHANGES)
def test_a_kill_or_a_full_disk_at_any_step_loses_nothing(change, error, monkeypatch, tmp_path):
    store = EveningStore()
    add_record(store, Record(WHOLE.entries[:8]))
    add_record(store, Record((*WHOLE.entries[:2], *WHOLE.entries[8:])))
    rename(store, "West", "Запад")
    before, hands = files(), {hand for hands in bankers_hands(store) for _name, hand in hands}
    shutil.copytree(store.folder, tmp_path / "before")
    for step in count():
        try:
            with monkeypatch.context() as patch:
                fail_at(patch, step, error)
                CHANGES[change](store)
            break
        except OSError:
            assert files() == before
        except Killed:
            assert hands <= {hand for hands in bankers_hands(store) for _name, hand in hands}
            if change in ("replace", "join", "rename") and files() != before:
                store.history.undo(store.history.last_change())
                assert table() == table(EveningStore(tmp_path / "before"))
        assert not store.listing().unreadable
        shutil.rmtree(store.folder)
        shutil.copytree(tmp_path / "before", store.folder)
    assert step > 1


@pytest.mark.parametrize("error", [Killed, OSError(28, "")], ids=["kill", "full disk"])
@pytest.mark.parametrize("step", range(6))
def test_giving_ids_can_be_broken_off_and_goes_on(step, error, monkeypatch):
    (store := EveningStore()).folder.mkdir(parents=True)
    for number in range(2):
        text = f"date 2026-03-0{number + 1}\nbanker N\nshuffle\n7 K 9 | 10 {number + 7}\n"
        (store.folder / f"000{number}-2026-03-06.txt").write_text(text)
    with monkeypatch.context() as patch, suppress(Killed):
        fail_at(patch, step, error)
        prepare_evenings(store)
    assert table() == {"N": (2, 2)}
    prepare_evenings(store)
    assert len({saved.summary.id for saved in store.listing().evenings} - {""}) == 2
