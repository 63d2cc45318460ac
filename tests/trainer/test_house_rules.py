"""The rules of the user's own table: set once, and followed everywhere."""

import json
from pathlib import Path

import pytest

from engine import read_record
from engine.game.rules import BASE_GAME, Rules
from tests.support.driving import perform, press, said
from tests.support.recorder import LOG, asked, played, type_in
from tests.support.text import flat, write
from tests.support.variants import EACH, SOFT_ACE
from trainer.activities.free_play import FreePlay
from trainer.drills.catalog import DRILLS
from trainer.drills.drill import Setup
from trainer.evenings import recorder_scene
from trainer.evenings.adding import add_record
from trainer.evenings.recording import Recording
from trainer.evenings.store import EveningStore
from trainer.progress.profile import Profile
from trainer.progress.settings import Settings
from trainer.script.beats import Panel
from trainer.tui.app import Sdvig

ALL_THREE = Settings(rules=Rules(max_rounds=2).with_variants(EACH["all three"]), coach=True)


@pytest.fixture
def soft_ace(store):
    Profile(store).keep(Settings(rules=Rules(ace="one-or-eleven")))


async def test_they_are_set_in_the_settings(store):
    async with Sdvig(store).run_test() as pilot:
        await press(pilot, "s", "end", "right", "up", "right", "up", "right")
    assert store.settings().rules.variants == EACH["all three"]


def test_the_odds_follow_the_settings_and_a_flag_outranks_them(sdvig, soft_ace):
    assert "A 6 7 K → 18" in sdvig("odds", "A 6 7 K")[1]
    assert "A 6 → 7 or 17" in sdvig("odds", "A 6")[1]
    assert "a bust already" in sdvig("odds", "A 6 7 K", "--ace", "eleven")[2]
    assert json.loads(sdvig("odds", "J J Q 6 6", "--five-cards", "--json")[1])["hit"] is None
    assert "at most five cards" in sdvig("odds", "J J Q Q 6 J", "--five-cards")[2]
    chart = flat(sdvig("odds")[1])
    assert "17 hit hit hit 18–20 stand" in chart
    assert "With an ace that counts 11, draw on ≤18." in chart


def test_the_chart_for_an_open_card_has_a_row_for_each(sdvig):
    charts = json.loads(sdvig("odds", "--open-card", "--json")[1])["by_open_card"]
    assert charts["8"] == json.loads(sdvig("odds", "--up", "8", "--json")[1])
    two_cards = [cell for cell in charts["8"]["chart"] if cell["cards"] == 2]
    assert [c["total"] for c in two_cards if c["best"] == "hit" and c["total"] > 13] == [14, 17]
    assert " 8 ≤14, 17 " in flat(sdvig("odds", "--open-card")[1])


def test_a_record_that_states_no_rules_gets_the_usual_ones_and_says_so(sdvig, soft_ace):
    notes = write("notes.txt", "A 6 7 K | 10 8")
    report = flat(sdvig("analyze", notes)[1])
    assert "House rules: an ace counts 1 or 11." in report
    assert "taken from the settings" in report
    assert json.loads(sdvig("review", notes, "--json")[1])["hands"] == 1
    assert json.loads(sdvig("review", notes, "--json", "--ace", "eleven")[1])["hands"] == 0
    assert "taken from the settings" in sdvig("bankers", "--add", notes)[2]
    assert read_record(EveningStore().latest().path).variants() == [SOFT_ACE]
    assert "settings" not in sdvig("analyze", "--sample")[1]
    assert "rules" not in sdvig("simulate", "--hands", 3)[1]
    assert "\nrules five-cards\n" in sdvig("simulate", "--hands", 3, "--five-cards")[1]


def test_the_bust_tally_is_not_offered_or_judged_where_it_does_not_hold(sdvig, soft_ace):
    status, _out, err = sdvig("analyze", "--tally", 70)
    assert (status, "does not hold" in err) == (2, True)
    both = sdvig("analyze", "--tally", "bust=70,landing=3")[1]
    assert (both.startswith("Nothing found"), "does not hold" in both) == (True, True)
    assert "Not a fair deal" in sdvig("analyze", "--tally", "landing=22")[1]
    assert "Not a fair deal" in sdvig("analyze", "--tally", 70, "--ace", "eleven")[1]
    sdvig("card")
    card = Path("sdvig-card.html").read_text("utf-8")
    assert ("does not hold" in card, "is at 64" in card, "six dark" in card) == (
        True,
        False,
        False,
    )
    assert "does not hold" in DRILLS["tally"](Setup(level=4, settings=ALL_THREE)).briefing()


def test_the_recorder_counts_an_ace_as_1_and_states_that_in_the_file():
    recording = type_in(Recording(EveningStore(), LOG, SOFT_ACE), "a67k")
    assert recorder_scene.scene(recording.recorder).player.worth == "18"
    assert "bust 18: 21 of the 32" in recorder_scene.odds_lines(recording.recorder)[1]
    assert "the banker has no cards" in asked(type_in(recording, "⏎"))
    type_in(recording, " 08⏎")
    assert played() == "shuffle\nrules ace=one-or-eleven\nA 6 7 K | 10 8\n"
    (copy := LOG.with_stem("copy")).write_bytes(LOG.read_bytes())
    assert Recording(EveningStore(), copy).recorder.cursor.variants == SOFT_ACE
    type_in(recording, "u")
    assert LOG.read_text() == ""


def test_an_earlier_hand_is_corrected_under_its_own_rules():
    LOG.write_text("shuffle\n7 K 9 | 10 8\n")
    recording = Recording(EveningStore(), LOG, told={"five_cards": True})
    assert "more than five cards" in asked(type_in(recording, "njjqq6j"))
    type_in(recording, "u 99⏎<up><up>⏎u9⏎")
    record = read_record(LOG)
    assert record.entries == recording.recorder.log_file.entries
    assert [duel.variants.five_cards for duel in record.duels()] == [False, True]
    assert "7 K 9 | 10 9" in LOG.read_text()


def test_an_export_keeps_each_evenings_rules():
    store = EveningStore()
    for text in ("rules ace=1/11\ndate 2026-03-06\n9 6 A | 10 8", "date 2026-03-13\n8 9 | 7 A"):
        add_record(store, read_record(write("log.txt", text)))
    export = write("all.txt", store.export(store.listing().evenings))
    assert read_record(export).variants() == [SOFT_ACE, BASE_GAME]


def test_a_game_is_played_coached_and_recorded_under_them():
    game = FreePlay(ALL_THREE, 1)
    done = perform(game.script())
    assert said(done).startswith("House rules: an ace counts 1 or 11, five cards at most")
    assert any("Best" in beat.text for beat in done if isinstance(beat, Panel))
    assert game.game.record().variants() == [EACH["all three"]]


@pytest.mark.parametrize("mode", ["practice", "exam"])
def test_the_decision_drill_follows_them_except_in_the_exam(mode):
    done = perform(DRILLS["decisions"](Setup(mode=mode, seed=1, settings=ALL_THREE)).run(20))
    is_followed = mode == "practice"
    assert ("The banker shows" in str(done)) == is_followed
    assert ("You hold 7 or 17" in str(done) or "You hold 8 or 18" in str(done)) == is_followed
