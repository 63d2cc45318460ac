"""How long a drill makes the user watch."""

from tests.support.driving import perform
from trainer.drills.catalog import DRILLS
from trainer.drills.drill import Setup
from trainer.script import beats


def waits(name, seed):
    """The most seconds before a question, in practice at the first level."""
    drill, longest, watched = DRILLS[name](Setup(seed=seed)), 0, 0
    for beat in perform(drill.run(drill.rounds)):
        if isinstance(beat, beats.Show):
            watched += beat.seconds
        elif isinstance(beat, beats.Question):
            longest, watched = max(longest, watched), 0
    return longest
