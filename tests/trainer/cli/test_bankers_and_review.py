"""The table of bankers in `analyze`, and `sdvig review`."""

import json
import re
from pathlib import Path

import pytest

from engine.game.rules import Rules
from engine.records.log.writer import write_record
from engine.records.options import Options
from engine.records.reading import read_bytes
from engine.records.review import PARTS
from tests.support.driving import first_choice, perform, said
from tests.support.evenings import evening
from tests.support.text import flat, write
from trainer.activities.free_play import FreePlay
from trainer.activities.review import MoneyReview
from trainer.progress.settings import Settings
from trainer.script.beats import Choose, Reply, Show
from trainer.script.scenes import Sheet


@pytest.fixture
def logs():
    return [write(f"{n}.txt", write_record(evening(n)).replace("West", "<b>[i]")) for n in range(3)]


def test_the_json_has_a_verdict_for_each_banker(sdvig, logs):
    north, east, _west = json.loads(sdvig("analyze", *logs, "--combine", "--json")[1])["bankers"]
    assert list(east)[:7] == [
        "name",
        "hands",
        "verdict",
        "cause",
        "firm",
        "alarm_at",
        "log10_evidence",
    ]
    assert list(north.values())[:6] == ["North", 90, "no-evidence", None, False, None]
    assert list(east.values())[:4] == ["East", 90, "biased", "dealing"]
    assert east["alarm_at"] <= 90


def test_the_text_and_the_page_lead_with_the_table_and_advise_about_the_cheat_alone(sdvig, logs):
    out = sdvig("analyze", *logs, "--combine", "--html", "page.html")[1]
    assert [line.split()[0] for line in out.splitlines()[:2]] == ["Banker", "East"]
    assert ("With 3 people judged" in flat(out), "<b>[i]" in out) == (True, True)
    assert re.findall(r"^(\w+) — .*(?:fair deal|he cheats)", out, re.M) == ["East"]
    assert flat(out).count("Ask him") == 1
    page = Path("page.html").read_text("utf-8")
    assert page.index("<table") < page.index("<h1")
    assert (page.count("<h1"), "<b>" in page) == (3, False)


def test_an_alarm_on_all_hands_together_names_nobody(sdvig):
    gang = {f"Seat {number}": ("greedy", 0.7) for number in range(12)}
    out = flat(sdvig("analyze", write("log", write_record(evening(0, gang, hands=8))))[1])
    assert "But no one banker's hands show that yet, so name nobody." in out
    assert "Ask him" not in out


def test_hands_after_a_line_that_was_not_understood_are_set_apart_unless_it_is_talk(sdvig):
    write("log", "banker North\n7 K 9 | 10 8\nbanker Первый\nA 8 | 9 9\nnow Mike\nA 7 | 9 8\n")

    def hands(*flags):
        found = json.loads(sdvig("analyze", "log", "--json", *flags)[1])["bankers"]
        return {banker["name"]: banker["hands"] for banker in found}

    assert hands() == {"North": 1, "Первый": 1, None: 1}
    assert hands("--remarks") == {"North": 1, "Первый": 2}
    said = flat(sdvig("analyze", "log")[1])
    assert "line 5: “now Mike” may mean that the bank passed from Первый" in said
    assert "--remarks" in said
    assert "--remarks" in sdvig("bankers", "--add", "log")[2]


def test_the_review_sums_the_files_and_its_parts_add_up(sdvig, logs):
    each = [json.loads(sdvig("review", log, "--json")[1]) for log in logs]
    found = json.loads(sdvig("review", *logs, logs[0], "--json")[1])
    assert list(found)[:7] == ["format", "hands", "result", *PARTS]
    assert found["hands"] == sum(duel.mine for n in range(3) for duel in evening(n).duels())
    assert found["result"] == sum(one["result"] for one in each)
    assert sum(found[part] for part in PARTS) == pytest.approx(found["result"], abs=1e-9)


def test_the_review_in_words_and_as_a_page(sdvig):
    write("<log>.txt", "shuffle\n10 8 6 |  bet=100 me\n10 9 | 9 9  me\n? ? ? |  me\n")
    status, out, _ = sdvig("review", "<log>.txt", "--html", "page.html")
    page = Path("page.html").read_text("utf-8")
    for text in (flat(out), flat(page)):
        assert "You lost 99 over 2 hands" in text
        assert re.search(r"Hand 1, holding 10 8 \(18\): “hit” cost \d\d; better “stand”", text)
        assert re.search("left out of these sums.*: 1.*no bet written.*: 1", text)
    shown = [re.search(r"  ([−+]?\d+) ", line)[1] for line in out.splitlines()[1:5]]
    assert sum(int(number.replace("−", "-")) for number in shown) == -99
    assert (status, page.count('class="line4"'), "<log>" in page) == (0, 3, False)
    assert sdvig("review", "<log>.txt", "--html", "<log>.txt")[0] == 2


def test_one_key_drills_the_costliest_positions():
    moves = iter(["drill", "stand", "done"])

    def answer(question):
        ids = [option.id for option in question.options]
        return Reply(next(moves)) if {"drill", "hit"} & set(ids) else first_choice(question)

    record = read_bytes(b"shuffle\n10 8 6 |  me", Options())
    text = said(perform(MoneyReview("log", lambda: record, Rules()).script(), answer))
    assert "✓ Right. Best: stand. At the table you chose “hit”." in text
    assert "Right this time: 1 of 1." in text


def test_the_review_after_a_game_is_of_the_users_own_hands():
    game, endings = (
        FreePlay(Settings(seats=3, rules=Rules(max_rounds=2)), 1),
        iter(["review", "done"]),
    )

    def answer(question):
        is_over = isinstance(question, Choose) and question.text == "The game is over."
        return Reply(next(endings)) if is_over else first_choice(question)

    scenes = [beat.scene for beat in perform(game.script(), answer) if isinstance(beat, Show)]
    heading = [scene for scene in scenes if isinstance(scene, Sheet)][-1].document[0].text
    own = sum(duel.seat == 1 for duel in game.game.record().duels())
    assert (f"over {own} hands" in heading, own > 1) == (True, True)
