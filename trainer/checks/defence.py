"""Exercises on what to ask for, in which words, and when."""

import numpy as np

from engine.detect.analysis import ALPHA
from engine.detect.pocket import landing_alarm_score
from engine.people.cheats import DEFEATED_BY
from engine.people.defences import Defence
from trainer.checks.exercise import Exercise, mixed, one_of
from trainer.script.scenes import Sheet
from trainer.text import bankers, words
from trainer.text.document import Grid, Paragraph
from trainer.text.i18n import N_, _

_GLIDERS = ("greedy", "careful", "shrewd")
_MOMENTS = (
    N_("The cards are about to be dealt for the first time tonight."),
    N_("The bank passes to a man whom you do not know."),
    N_("You have lost seven hands in a row to one banker."),
    N_("You think that you saw the bottom card slide back."),
    N_("The bank has come to you, and you would like everyone to deal safely."),
)
_TACTFUL = (
    N_("“Shall we all deal from the top?”"),
    N_("“House rule: the deck stays on the table?”"),
    N_("“I learnt it from the top. Does anyone mind?”"),
)
_TACTLESS = (
    N_("“You deal from the top. The rest needn't.”"),
    N_("“Nobody is that lucky.”"),
    N_("“Show me the bottom card.”"),
    N_("“I'm watching your hands.”"),
)


def _house_rule(rng: np.random.Generator, name: str, stopping: Defence) -> Exercise:
    useless = mixed(rng, [other for other in Defence if other not in DEFEATED_BY[name]])[:2]
    title, story = map(_, bankers.BANKERS[name])
    return Exercise(
        Sheet([Paragraph(story)]),
        _("Which house rule would have stopped him?"),
        _(bankers.DEFENCES[stopping]),
        _("The banker: {banker}.").format(banker=title),
        [_(bankers.DEFENCES[one]) for one in mixed(rng, [stopping, *useless])],
    )


def against_a_glide(rng: np.random.Generator) -> Exercise:
    reason = _("He can neither see the top card, nor hold it back.")
    return _house_rule(rng, one_of(rng, _GLIDERS), Defence.TABLED)._replace(explanation=reason)


def against_any_cheat(rng: np.random.Generator) -> Exercise:
    name = one_of(rng, [name for name in DEFEATED_BY if name != "marked"])
    return _house_rule(rng, name, one_of(rng, DEFEATED_BY[name]))


def the_words(rng: np.random.Generator) -> Exercise:
    tactful = _(one_of(rng, _TACTFUL))
    return Exercise(
        Sheet([Paragraph(_(one_of(rng, _MOMENTS)))]),
        _("What do you say?"),
        tactful,
        _("Ask for a rule that binds everyone, and point at nobody."),
        mixed(rng, [tactful, *map(_, mixed(rng, _TACTLESS)[:2])]),
    )


def at_the_alarm(rng: np.random.Generator) -> Exercise:
    """Losses stand beside the tally, since they are what tempts a player to act."""
    alarm = landing_alarm_score(ALPHA)
    tally = int(rng.integers(alarm, alarm + 6) if rng.random() < 0.5 else rng.integers(-15, alarm))
    choices = [_("Play on, and keep counting"), _("Insist on a deal from the top"), _("Accuse him")]
    rows = [
        [_("The landing tally"), words.number(tally)],
        [_("You have lost"), words.number(10 * int(rng.integers(2, 60)))],
    ]
    return Exercise(
        Sheet([Grid(rows)]),
        _("These are your notes on one banker. What do you do?"),
        choices[1] if tally >= alarm else choices[0],
        _("The alarm is at {alarm}, whatever you have lost.").format(alarm=alarm),
        choices,
    )
