"""`sdvig play`, and the command that a replay gives for the same cards."""

import re

import pytest

from engine.game.rules import Rules
from tests.support.driving import first_choice, perform
from trainer.activities.free_play import FreePlay
from trainer.progress.settings import Settings
from trainer.script.beats import Reply

HOUSE = Rules(
    discard="open",
    tie="push",
    twenty_one_wins_at_once=False,
    declare_by_hand=True,
    purse=60,
    stake=30,
    min_bet=10,
    fine=20,
    max_rounds=2,
    shuffle_every_duel=True,
)


@pytest.mark.parametrize(
    "settings",
    [Settings(seats=2, rules=HOUSE), Settings(seats=2, banker="greedy", rate=0.5, rules=HOUSE)],
)
def test_the_command_for_the_same_cards_plays_the_same_game(sdvig, monkeypatch, settings):
    choices = iter(["replay"])

    def answer(question):
        is_over = question.text == "The game is over."
        return Reply(next(choices, "done")) if is_over else first_choice(question)

    first, opened = FreePlay(settings, 7), []
    texts = [getattr(beat, "text", "") for beat in perform(first.script(), answer)]
    command = re.search(r"Same cards: sdvig (.*)", "\n".join(texts))[1]
    monkeypatch.setattr("trainer.cli.play.perform", opened.append)
    sdvig(*command.split())
    (second,) = opened
    perform(second.script())
    assert second.game.table_config == first.game.table_config
    assert second.game.transcript() == first.game.transcript()
