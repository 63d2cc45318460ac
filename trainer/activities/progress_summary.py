"""The user's progress on one page: his ratings, what he can do, and what comes next."""

from collections.abc import Iterator, Sequence

from trainer.activities.course import PATH, lessons, lessons_left, marks
from trainer.activities.season import SEASON
from trainer.drills.catalog import DRILLS
from trainer.progress import plan
from trainer.progress.store import Store
from trainer.puzzles.kinds import SKILL_NAMES
from trainer.puzzles.ratings import ratings
from trainer.text import words
from trainer.text.document import Block, Gap, Grid, Heading, Paragraph, Tone
from trainer.text.i18n import N_, _

ABILITIES = {
    "real-table": N_("Ask for a safe deal, and accuse nobody"),
    "tallies": N_("Keep the tally"),
    "lucky": N_("Tell bad luck from cheating"),
    "counting": N_("Count the discard"),
    "record": N_("Take a game down"),
    "careful": N_("Catch a careful cheat"),
    "verdict": N_("Read a verdict"),
    SEASON.name: N_("Keep the tally at a full table, and act in time"),
}
"""By the lesson whose check shows it."""
_BARS, _PLOTTED = "▁▂▃▄▅▆▇█", 24


def next_step(store: Store) -> str:
    """The one piece of advice, for the progress page and for the end of the exam."""
    left = lessons_left(store)
    lesson = _("Next: the lesson “{lesson}”.")
    if left and left[0] in PATH.lessons and not store.settings().welcomed:
        return lesson.format(lesson=_(lessons()[left[0]].title))
    if weak := plan.weakest(store, list(DRILLS)):
        drill = _("Next: “{drill}”, your weakest drill of late.")
        return drill.format(drill=_(DRILLS[weak].heading))
    if left:
        return lesson.format(lesson=_(lessons()[left[0]].title))
    return _("Next: a few puzzles a day.")


def _trend(values: Sequence[float]) -> str:
    values = values[-_PLOTTED:]
    low, span = min(values), max(values) - min(values) or 1
    return "".join(_BARS[round((value - low) / span * (len(_BARS) - 1))] for value in values)


def _rating_rows(store: Store) -> Iterator[list[str]]:
    for skill, history in ratings(store).items():
        name, rating = _(SKILL_NAMES[skill]), history.rating
        if history.values:
            error = _("give or take {error}").format(error=round(rating.deviation))
            yield [name, f"{rating.value:.0f}", error, _trend(history.values)]
        else:
            yield [name, "–", _("solve some puzzles to get one"), ""]


def summary(store: Store) -> list[Block]:
    done, passed = marks(store), store.passed()
    abilities = [("✓" if name in done else "·", _(text)) for name, text in ABILITIES.items()]
    tones = [Tone.GOOD if name in done else Tone.ASIDE for name in ABILITIES]
    levels = [(name, n) for name, drill in DRILLS.items() for n in range(1, len(drill.levels) + 1)]
    stars = _("Stars: {lessons} of {all_lessons} for lessons, {levels} of {all_levels} for drills.")
    stars = stars.format(
        lessons=sum(done.get(name) == "★" for name in lessons()),
        all_lessons=len(lessons()),
        levels=words.number(len(passed.intersection(levels))),
        all_levels=len(levels),
    )
    streak = _("Days in a row: {days}").format(days=store.streak())
    return [
        Heading(_("Your ratings")),
        Grid(list(_rating_rows(store))),
        Paragraph(_("The scale is our own, and is not calibrated on people."), Tone.ASIDE),
        Gap(),
        Heading(_("What you can do")),
        Grid(abilities, tones=tones),
        Paragraph(f"{stars} {streak}.", Tone.ASIDE),
        Gap(),
        Paragraph(next_step(store), Tone.STRONG),
    ]
