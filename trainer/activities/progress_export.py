"""The user's progress as JSON and as CSV."""

import csv
import io
from datetime import UTC, datetime

from scenarios.course import OTHER_NAMES
from trainer.activities.course import lessons, marks
from trainer.activities.progress_report import played_levels
from trainer.drills.catalog import DRILLS
from trainer.progress import plan
from trainer.progress.entries import LESSON, Answer, Run
from trainer.progress.levels import record_of
from trainer.progress.store import Store
from trainer.puzzles.ratings import ratings

FORMAT = 1


def _stamped(entry: Answer | Run) -> dict[str, object]:
    return entry._asdict() | {
        "at": datetime.fromtimestamp(entry.at, UTC).isoformat(timespec="seconds")
    }


def progress_json(store: Store) -> dict[str, object]:
    passed, stars = store.passed(), marks(store)
    drills = [
        {
            "drill": name,
            "level": level,
            "passed": (name, level) in passed,
            "record": record_of(run for run in store.runs(name) if run.level == level),
        }
        for name, level in played_levels(store)
    ]
    return {
        "format": FORMAT,
        "streak": store.streak(),
        "weakest": plan.weakest(store, list(DRILLS)),
        "lessons": [name for name in lessons() if stars.get(name) == "★"]
        + [name for name in OTHER_NAMES if (LESSON + name, 0) in passed],
        "ratings": {
            skill: {
                "rating": round(history.rating.value),
                "deviation": round(history.rating.deviation),
            }
            if history.values
            else None
            for skill, history in ratings(store).items()
        },
        "levels": drills,
        "runs": [_stamped(run) for run in reversed(store.runs())],
        "answers": [_stamped(answer) for answer in store.answers()],
    }


def answers_csv(store: Store) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, Answer._fields, lineterminator="\n")
    writer.writeheader()
    writer.writerows(map(_stamped, store.answers()))
    return text.getvalue()
