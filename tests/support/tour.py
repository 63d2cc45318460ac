"""A way to every screen, for the snapshots and for the check of their language."""

from pathlib import Path

from engine.records.log.writer import write_record
from tests.support.driving import first_choice, keys_for, press, settle, text_on, until
from tests.support.evenings import ONE_CHEAT, evening
from trainer.activities.free_play import FreePlay
from trainer.activities.lesson import Lesson
from trainer.activities.puzzles import Puzzles
from trainer.activities.season import SeasonActivity
from trainer.drills.catalog import open_drill
from trainer.evenings.adding import add_record
from trainer.evenings.recording import Recording
from trainer.evenings.store import EveningStore
from trainer.progress.settings import Settings
from trainer.tui import routes
from trainer.tui.app import Sdvig
from trainer.tui.screens.adding import AddingScreen
from trainer.tui.screens.recorder import RecorderScreen
from trainer.tui.screens.verdict import VerdictScreen


def _play(**settings):
    return lambda _store: routes.stage(FreePlay(Settings(**settings), 3))


def _doubtful_file(_store):
    rows = ["№;Гриша;Вася;Ставка", "1;10 8;7 К 9;10", "2;9 Д В 6;Т 8;10", "3;К 6 Т;В 7 8;20"]
    return VerdictScreen("evening.txt", lambda: "\n".join(rows).encode())


def _recorder(_store):
    return RecorderScreen(Recording(EveningStore(), Path("evening.txt")))


def _saved_evenings(store):
    bankers = dict(zip(("Север", "Восток", "Запад"), ONE_CHEAT.values(), strict=True))
    for number in range(3):
        add_record(EveningStore(), evening(number, bankers))
    return routes.bankers(store)


def _adding(_store):
    return AddingScreen(EveningStore(), print, "evening.txt", lambda: b"7 K 9 | 10 8  15:20")


def _other_version(_store):
    add_record(EveningStore(), evening(0))
    text = write_record(evening(0)).replace("bet=5 ", "bet=50 ").partition("banker West")[0]
    return AddingScreen(EveningStore(), print, "evening.txt", text.encode)


def _drill(name, level):
    return lambda store: routes.stage(open_drill(name, store, level, seed=4))


STOPS = {
    "home": (None, ""),
    "help": (None, "question_mark"),
    "saturday": (None, "t"),
    "today": (routes.today, ""),
    "table-form": (None, "p"),
    "settings": (None, "s"),
    "learn": (None, "l"),
    "lessons": (None, "l 1"),
    "drills": (None, "l d"),
    "levels": (None, "l c 2"),
    "progress": (None, "g"),
    "statistics": (None, "g s"),
    "exam": (None, "l e"),
    "puzzle": (lambda store: routes.stage(Puzzles(store, 1)), "*"),
    "analyse": (None, "m f"),
    "paste": (None, "m f p"),
    "result": (None, "m f s"),
    "preview": (_doubtful_file, ""),
    "play": (_play(coach=True), "* h"),
    "reveal": (_play(banker="greedy"), "* s escape y"),
    "replay": (_play(banker="greedy"), "* s escape y r n"),
    "lesson": (lambda _store: routes.stage(Lesson.built_in("glide", Settings())), "* " * 7),
    "count": (_drill("table", 5), "*"),
    "count-explained": (_drill("running", 2), "* * 3 enter"),
    "drill": (_drill("honest", 2), "*"),
    "drill-explained": (_drill("honest", 2), "* 7"),
    "study-room": (None, "l d 0 right right"),
    "own-glide": (_drill("glide", 2), "* g"),
    "season": (lambda store: routes.stage(SeasonActivity(store, 2)), "* *"),
    "record": (_recorder, "b Ю г enter p 4 1 m 7 k 9 space 0 8 enter f space a 4"),
    "record-mending": (_recorder, "m 7 k 9 space 0 8 enter f space 9 9 space 6 8 enter up up up"),
    "bankers-empty": (None, "m"),
    "bankers": (_saved_evenings, ""),
    "evenings": (_saved_evenings, "e"),
    "splitting": (_saved_evenings, "x 1 space"),
    "other-version": (_other_version, "enter"),
    "adding": (_adding, ""),
    "review": (_saved_evenings, "e m"),
    "review-drill": (_saved_evenings, "e m d s"),
}
"""What opens first, and the keys that follow. A star gives the first answer on offer."""


def app_for(stop, store):
    return Sdvig(store, STOPS[stop][0], slowness=0)


async def walk_to(stop, pilot):
    await settle(pilot)
    for key in STOPS[stop][1].split():
        question = pilot.app.screen.prompt.question if key == "*" else None
        await press(pilot, *keys_for(question, first_choice(question)) if question else [key])
    if stop == "preview":
        await until(pilot, lambda: "→ " in text_on(pilot.app))
    if stop == "other-version":
        await until(pilot, lambda: "· " in text_on(pilot.app).partition("╭")[2])
    if hands := {"record": 2, "record-mending": 3}.get(stop):
        await until(pilot, lambda: f": {hands};" in text_on(pilot.app))
    await pilot.wait_for_scheduled_animations()
