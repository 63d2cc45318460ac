"""The puzzles of the phone's page."""

import gzip
import json
import random
import re
from pathlib import Path

import pytest

from engine.game.cards import BY_POINTS, Rank
from engine.records.log.grammar import read_line
from tests.support.seasons import landing_of
from tests.support.text import write
from trainer.puzzles.choosing import EVERY
from trainer.puzzles.ratings import RatingHistory


def cards_in(frame):
    return read_line(f"| {frame[2]}").fields["banker"] if frame[2] else ()


def check_the_answer(kind, puzzle, english):
    """By the cards that are shown, and nothing else."""
    (right, *_also) = (puzzle["choices"][place] for place in puzzle["right"])
    shown = [cards_in(frame) for frame in puzzle["frames"]]
    ranks = [card.rank for cards in shown for card in cards]
    if kind == "aces":
        assert right == 4 - ranks.count(Rank.ACE)
    elif kind == "bust":
        total = sum(rank.points for rank in ranks[-2:])
        assert right == sum(4 - ranks.count(r) for r in BY_POINTS if total + r.points > 21)
    elif kind == "tally":
        assert right == sum(landing_of(cards) for cards in shown if len(cards) > 1)
    elif kind == "draw":
        came, bottom = puzzle["frames"][-1][2].split()[-1], puzzle["again"][0][3]["bottom"]
        assert english(right[0]) == ("Straight" if came == bottom else "A glide")
    else:
        assert kind in ("hit-or-stand", "tables", "ask"), "check a new kind's answer here"
    assert bool(ranks) == (kind != "ask")
    assert not re.search("held|bottom", str(puzzle["frames"]))
    assert all(map(english, puzzle["reasons"]))


def test_the_page_has_2000_puzzles_with_right_answers_in_under_500_kb(sdvig):
    assert sdvig("phone", "-o", "site")[0] == 0
    assert sum(len(gzip.compress(path.read_bytes())) for path in Path("site").iterdir()) < 500_000
    page = Path("site/index.html").read_text("utf-8")
    pack = json.loads(re.search(r'id="pack">(.*)</script>', page)[1])
    assert {level["kind"] for level in pack["levels"]} == {one.kind.name for one in EVERY}
    puzzles = [(level["kind"], one) for level in pack["levels"] for one in level["puzzles"]]
    assert len({json.dumps(one) for _kind, one in puzzles}) >= 2000
    for kind, puzzle in puzzles:
        check_the_answer(kind, puzzle, lambda place: pack["texts"][place][0])
    for kind in ("draw", "tables"):
        firsts = [puzzle["right"] == [0] for own, puzzle in puzzles if own == kind]
        assert 0.3 < sum(firsts) / len(firsts) < 0.7


def test_the_page_replaces_only_its_own(sdvig, build):
    for flags in ((), ("--ace", "one-or-eleven", "--open-card")):
        build(*flags, folder="a/site")
    write("index.html", "my own page")
    status, _out, err = sdvig("phone", "-o", ".")
    assert (status, "did not write it" in err) == (2, True)
    assert (Path("index.html").read_text(), Path("worker.js").exists()) == ("my own page", False)
    assert "needs a folder" in sdvig("phone", "-o", "index.html")[2]


def test_the_rating_is_pythons(open_page):
    rng, history, now, answers = random.Random(0), RatingHistory(), 0, []
    for _answer in range(200):
        now += rng.choice([10, 10, 10, 300_000])
        answers.append([rng.randrange(600, 2400), rng.random() < 0.7, 1000 * now])
        history.add(now, answers[-1][0], is_solved=answers[-1][1])
    body = """let rating = (await import("phone/pack.js")).pack().start;
        return argument.map((answer) => (rating = m.rated(rating, ...answer)).value);"""
    assert open_page().run("rating", body, answers) == pytest.approx(history.values, abs=0.01)


def test_puzzles_are_explained_move_a_stored_rating_and_come_back(open_page):
    hurry = "window.wait = setTimeout; setTimeout = (call, time) => wait(call, time / 200)"
    phone = open_page(before=lambda context: context.add_init_script(hurry))
    phone.page.evaluate("""() => {
        let seed = 1;
        Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    }""")
    phone.tap("Puzzles", "Puzzles")
    marks, returns = "", []
    while "✗" not in marks[:-5]:
        phone.page.locator("#choices button").first.wait_for()
        phone.press("#choices button:first-child")
        marks += phone.text("#said .strong")[0]
        assert re.search(r"\(\+\d+\)" if marks[-1] == "✓" else r"\(−\d+\)", phone.text("#ratings"))
        assert phone.page.locator("#said p").count() > 1
        returns.append(
            phone.page.evaluate("""() => {
            choices.lastChild.click();
            return said.textContent.includes("You missed one");
        }""")
        )
    assert returns.index(True) == marks.index("✗") + 4
    ratings = phone.text("#ratings")
    phone.reload()
    phone.tap("Puzzles")
    assert phone.text("#ratings") == ratings != "Counting 1200 Detection 1200"


def test_in_slow_motion_the_bottom_card_slides_back_and_the_next_one_leaves(open_page):
    phone = open_page()
    lefts = phone.run(
        "stage",
        """practice.showModal();
        return ["rest", "slide", "draw"].map((pose) => {
            m.drawFrame("Watch", "", { pose, bottom: "10♥", held: true });
            return [bottom, second].map((card) => card.getBoundingClientRect().left);
        });""",
    )
    (bottom, second), slid, drawn = lefts
    assert slid[0] < bottom == slid[1] == second < drawn[1]
    assert drawn[0] == slid[0]
