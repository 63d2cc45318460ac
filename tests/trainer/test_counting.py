"""The counting drills, without a screen."""

import re

import numpy as np
import pytest

from engine.game.cards import Card, Rank
from engine.odds.position import Position
from engine.records.importing.notation.notation import read_cards
from tests.support.driving import by_key, first_choice, kept, perform, said
from trainer.drills import catalog
from trainer.drills.counting import trackers
from trainer.drills.counting.costs import cost_line
from trainer.drills.counting.decisions import values_of
from trainer.drills.counting.pace import Staircase
from trainer.drills.counting.slips import Check, SlipKind, find_slip
from trainer.drills.drill import Setup
from trainer.progress.entries import Answer, Run
from trainer.progress.levels import record_of
from trainer.script.beats import Choose, Digits, Reply, Say, Show
from trainer.script.scenes import CardsScene, TableScene
from trainer.text.words import rank_name

LEVELS = [(d.name, n + 1) for d in catalog.under("count") for n in range(len(d.levels))]
TAGS = {"J": 1, "Q": 1, "K": 1, "6": 1, "7": 0}


def drill(name, level=1, mode="practice", **setup):
    return catalog.DRILLS[name](Setup(level=level, mode=mode, seed=1, **setup))


def face_up(scene):
    if isinstance(scene, TableScene):
        cards = [*scene.banker.cards, *scene.player.cards, scene.marker, scene.top_discard]
        cards += [card for seat in scene.seats for card in seat.cards]
    else:
        cards = scene.cards if isinstance(scene, CardsScene) else ()
    return [card for card in cards if card]


class PerfectCounter:
    """Answers from the stage alone, and checks that the stage is bare at each question."""

    def __init__(self):
        self.seen, self.scene, self.shuffled = set(), None, False

    def perform(self, script):
        return perform(script, self.answer, watch=self.watch)

    def watch(self, beat):
        if isinstance(beat, Say) and beat.text == "The deck is shuffled.":
            self.shuffled = True
        elif isinstance(beat, Show) and beat.scene:
            self.scene = beat.scene
            if self.shuffled or getattr(beat.scene, "caption", "") == "A fresh deck.":
                self.seen, self.shuffled = set(), False
            if not getattr(beat.scene, "under", ()):
                self.seen.update(face_up(beat.scene))

    def left(self, names):
        return 4 * len(names) - sum(rank_name(card.rank) in names for card in self.seen)

    def answer(self, question):
        text = question.text
        if not text:
            return first_choice(question)
        assert not face_up(self.scene), "cards are in view at the question"
        if isinstance(question, Digits):
            return Reply(numbers=tuple(self.left([name]) for name in question.labels), seconds=1)
        count = sum(TAGS.get(rank_name(card.rank), -1) for card in self.seen)
        if "running" in text:
            number = count
        elif "aces" in text:
            number = self.left(["A"])
        elif "bust" in text:
            total = int(re.search(r"hold (\d+)", text)[1])
            number = self.left(
                [rank_name(r) for r in Rank if r >= Rank.SIX and total + r.points > 21]
            )
        else:
            number = self.left(text.rstrip("?").split(": ")[1].split())
        return (
            Reply(str(number), seconds=1)
            if isinstance(question, Choose)
            else Reply(numbers=(number,), seconds=1)
        )


@pytest.mark.parametrize(
    ("name", "level"), [c for c in LEVELS if c[0] in ("running", "left", "bust", "table")]
)
@pytest.mark.parametrize("mode", ["practice", "test"])
def test_whoever_counts_just_what_the_stage_shows_is_always_right(name, level, mode):
    one = drill(name, level, mode)
    rounds = 30 if (name, mode) == ("table", "practice") else one.rounds
    done = PerfectCounter().perform(one.run(rounds))
    assert [answer.correct for answer in kept(done, Answer)] == [True] * rounds
    assert kept(done, Run)[0].passed == (mode == "test")


@pytest.mark.parametrize(("name", "level"), LEVELS)
def test_practice_explains_a_miss_and_a_test_does_not(name, level):
    practice, test = (perform(drill(name, level, mode).script()) for mode in ("practice", "test"))
    assert "✗" in said(practice)
    assert not re.search("[✓✗]", said(test))
    (run,) = kept(test, Run)
    assert (run.passed, record_of([run])) == (False, None)


def test_a_slow_test_does_not_pass_but_a_clean_one_sets_a_record():
    one = drill("running", mode="test")
    PerfectCounter().perform(one.run(one.rounds))
    one.answers = [answer._replace(seconds=60) for answer in one.answers]
    assert one.grade()[:2] == (False, "60.0 s an answer, and you need 4 s or less")
    runs = [
        Run(0, "running", 1, mode, 8, right, s)
        for mode, right, s in (("test", 8, 3), ("test", 7, 1), ("practice", 8, 2))
    ]
    assert record_of(runs) == 3


def test_the_countdown_times_the_turning_alone_and_is_answered_by_the_count():
    one, turned = drill("countdown", 4), []

    def watch(beat):
        if isinstance(beat, Show) and not one.answers:
            turned.extend(face_up(beat.scene))

    def reply_to(question):
        if "Which kind" in question.text:
            count = sum(TAGS.get(rank_name(card.rank), -1) for card in turned)
            return by_key(question, str(2 + count), seconds=99)
        return first_choice(question)._replace(seconds=0.5)

    done = perform(one.run(1), reply_to, watch=watch)
    (answer,) = kept(done, Answer)
    assert (len(set(turned)), answer.correct, answer.seconds) == (35, True, 9)
    assert one.level.seconds == 17


def test_the_pace_settles_near_84_in_100_right():
    """A learner who does better the longer the flash. The tolerance is 3 standard errors."""
    rng, stairs, results = np.random.default_rng(0), Staircase(), []
    for _ in range(6000):
        results.append(rng.random() < 1 - np.exp(-((stairs.seconds / 0.5) ** 1.5)))
        stairs.note(results[-1])
    assert np.mean(results[500:]) == pytest.approx(0.841, abs=0.015)


def test_the_pace_carries_over_from_the_last_run_of_that_level():
    history = [Run(0, "running", 2, pace=0.3), Run(0, "running", 1, pace=0.7)]
    assert drill("running", history=history).pace() == 0.7


CARDS = read_cards("K 9 7 6 | A 10 J 7 | Q 8 8 K")


@pytest.mark.parametrize(
    ("said_", "kind", "places"),
    [
        ((1, -1, -1), SlipKind.MISSED, (6,)),
        ((1, 0, 1), SlipKind.MISSED, (9, 10)),
        ((1, -2, -2), SlipKind.REVERSED, (6,)),
        ((0, 0, 2), SlipKind.REVERSED, (9, 10)),
        ((5, 4, 4), SlipKind.SEVERAL, (0, 1, 3)),
    ],
)
def test_checkpoints_narrow_down_the_slip(said_, kind, places):
    checks = [Check(*check) for check in zip((4, 8, 12), said_, strict=True)]
    slip = find_slip(trackers.running(), CARDS, checks)
    assert (slip.kind, slip.places) == (kind, places)


def test_a_card_that_was_dwelt_on_is_suspected_first():
    doubt = [1.0] * 11 + [3.0]
    assert find_slip(trackers.running(), CARDS, [Check(12, -1)], doubt).places == (11,)


def test_a_miscount_is_priced_by_the_move_that_it_would_change():
    tens = [Card(Rank.TEN)] * 4 + [Card(Rank.ACE)] * 4 + [Card(Rank.NINE)] * 4
    assert re.match(
        r"Were you dealt .* “stand”, and lose \d+", cost_line(tens, trackers.thirds(), [0, 0, 8])
    )
    assert "misjudges your chances by 1.4" in cost_line(CARDS, [trackers.running()], [2])


def test_forgetting_ones_own_two_cards_is_named_as_the_slip():
    one = catalog.DRILLS["bust"](Setup(seed=3))
    done = perform(one.run(1), lambda q: Reply(numbers=(28,)) if q.text else first_choice(q))
    assert "You left out your own cards" in said(done)
    assert said(done).endswith("Of the 34 unseen cards, 26 bust you, and not 28.")
    assert [mark[0] for mark in [b.scene for b in done if isinstance(b, Show)][-1].under] == [
        "▲"
    ] * 2


def test_near_equal_decisions_are_both_right_and_others_are_graded_by_their_loss():
    close = values_of(Position().holding(Rank.EIGHT, Rank.SIX))
    assert abs(close["hit"] - close["stand"]) < 0.01
    one = drill("decisions")
    for move in ("hit", "stand"):
        one.deal_cards = lambda _rng: (
            [],
            list(read_cards("8 6")),
            Position().holding(Rank.EIGHT, Rank.SIX),
        )
        done = perform(
            one.ask(None), lambda q, move=move: Reply(move) if q.text else first_choice(q)
        )
        assert kept(done, Answer)[0].correct
    one.deal_cards = lambda _rng: (
        [],
        list(read_cards("10 6")),
        Position().holding(Rank.TEN, Rank.SIX),
    )
    done = perform(one.ask(None), lambda q: Reply("hit") if q.text else first_choice(q))
    assert re.search(r"✗ Not so. That loses 1\d\.\d per 100", said(done))


def test_a_missed_case_comes_back_on_fresh_cards():
    done = perform(drill("bust", mode="review").run(3, ["15", "12", "15"]))
    hands = [b.scene.cards for b in done if isinstance(b, Show) and b.exact and face_up(b.scene)]
    assert [sum(card.rank.points for card in hand) for hand in hands] == [15, 12, 15]
    assert hands[0] != hands[2]
