"""The recorder, key by key, without a screen."""

import re
from datetime import date

import pytest

from engine import read_record
from engine.records.bankers import by_banker
from engine.records.errors import RecordError
from engine.records.log.writer import write_record
from engine.records.record import NewBanker
from tests.support.evenings import evening, keys_for_evening
from tests.support.recorder import LOG, asked, played, type_in
from trainer.evenings import controls, recorder_scene
from trainer.evenings.adding import add_record
from trainer.evenings.controls import KeyPress
from trainer.evenings.recording import Recording
from trainer.evenings.running import RunningVerdict
from trainer.evenings.store import EveningStore
from trainer.importing.pasting import read_pasted

THREE_HANDS = "shuffle\n7 K 9 | 10 8\n10 6 9 |\nA 8 | 9 Q 6\n"


def recorded(keys, text=None):
    if text:
        LOG.write_text(text)
        keys = "n" + keys
    return type_in(Recording(EveningStore(), LOG), keys)


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("mg50⏎7k9 08⏎", "7 K 9 | 10 8  bet=50 me"),
        ("109 108⏎", "10 9 | 10 8"),
        ("1t⏎", "A 10 |"),
        ("11⏎", "A A |"),
        ("aa⏎aa⏎109 108⏎", "A A |\nA A |\n10 9 | 10 8"),
        ("c10109 108⏎", "cut 10\n10 9 | 10 8"),
        ("109 98g10⏎⏎", "10 9 | 9 8  bet=10"),
        ("7k9 08g2,5⏎⏎", "7 K 9 | 10 8  bet=2.5"),
        (" 99 68k⏎", "{6 8 K} | 9 9"),
        ("xxx 99 68k⏎", "{6 8 K} | 9 9"),
        ("xxx 99 ⏎", "? ? ? | 9 9"),
        ("m 99 68k⏎", "6 8 K | 9 9  me"),
        ("7k  08⏎", "7 K | 10 8"),
        (" 97 6uu8⏎", "| 9 7 8"),
        ("  0a⏎", "{10 A} |"),
        ("mg1 000⏎a0⏎", "A 10 |  bet=1000 me"),
        ("f", "? ? ? |"),
        ("xxxxf", "? ? ? ? |"),
        ("m06f", "10 6 ? |  me"),
        ("oq78⏎", "| Q 7 8"),
        ("z6a 7⏎", "6 A | 7  dark"),
        ("7k9 08⏎u<backspace>9⏎", "7 K 9 | 10 9"),
    ],
)
def test_one_hand(keys, line):
    recorded(keys)
    assert played() == f"shuffle\n{line}\n"


def test_the_marks_between_hands_and_the_odds():
    recording = recorded("ec6v979u8")
    assert (
        recorder_scene.odds_lines(recording.recorder)[1]
        == "Cards that bust 15: 17 of the 32 unseen."
    )
    type_in(recording, " 99ss")
    assert played() == "shuffle\nround\ncut 6\nup 9\n7 8 | 9 9\nshuffle\n"


def test_your_bet_carries_over_to_your_next_hand_alone():
    recorded("mg20⏎a0⏎fma0⏎")
    assert played() == "shuffle\nA 10 |  bet=20 me\n? ? ? |\nA 10 |  bet=20 me\n"


def test_the_mode_for_the_bankers_hands_lasts_through_a_reopening():
    recorded("99⏎", "shuffle\n| Q 7 8\n")
    assert played().endswith("| Q 7 8\n| 9 9\n")


def test_a_new_banker_begins_with_a_shuffle_and_a_known_one_is_a_digit():
    recorded("bNorth⏎fbEast 2⏎fb1fb1")
    assert played().replace("\nshuffle\n? ? ? |\n", ", ") == (
        "banker North, banker East 2, banker North, "
    )


@pytest.mark.parametrize(
    ("key", "text"),
    [("y", "banker North\nshuffle\n? ? ? |\n"), ("n", "shuffle\n? ? ? |\nbanker North\nshuffle\n")],
)
def test_a_banker_who_is_named_late_may_have_dealt_from_the_start(key, text):
    recorded(f"fbNorth⏎{key}")
    assert played() == text


@pytest.mark.parametrize("question", ["b", "g"])
def test_a_key_that_types_nothing_means_nothing_in_a_name_or_a_bet(question):
    assert not controls.press(recorded(question), KeyPress("up", ""))


def test_a_name_of_which_nothing_can_be_written_is_refused_and_can_be_changed():
    recording = recorded("b|⏎")
    assert recording.notices == ["“|” cannot be written as a name in this file."]
    assert ("|" in asked(recording), LOG.exists()) == (True, False)


@pytest.mark.parametrize("name", ["10 8", "wins again", "ахмет", "Jack King"], ids=ascii)
def test_any_other_name_is_read_back(name):
    recorded(f"b{name}⏎7k9 08⏎")
    assert read_record(LOG).entries[1] == NewBanker(name)


@pytest.mark.parametrize(("key", "names"), [("y", ["North", None]), ("n", ["North"])])
def test_a_pasted_line_that_may_pass_the_bank_is_asked_about(key, names):
    recording = recorded("bNorth⏎")
    controls.paste(recording, "7 K 9 | 10 8\nnow Mike\nA 8 | 9 9", read_pasted)
    assert "“now Mike” may mean that the bank passed from North" in asked(recording)
    type_in(recording, key)
    assert [banker.name for banker in by_banker(read_record(LOG))] == names


@pytest.mark.parametrize(
    ("keys", "question", "answer", "lines"),
    [
        ("xxx 9707", "banker draws on 21", "u⏎", "? ? ? | 9 7 10"),
        ("xxx 9707", "banker draws on 21", "y7⏎", "? ? ? | 9 7 10 7 7"),
        ("7k9 08a", "draws on 18 or more", "⏎8 97⏎", "7 K 9 | 10 8\nA 8 | 9 7"),
        ("7k9 08j", "draws on 18 or more", "y⏎", "7 K 9 | 10 8 J"),
        ("7k9 0810", "10 8 10 — the banker draws on 18", "u⏎", "7 K 9 | 10 8"),
        ("0697", "player draws on 21", "⏎8 99⏎", "10 6 9 |\n7 8 | 9 9"),
        ("069 jq7", "against a bust", "h⏎", "10 6 9 | J Q 7  hidden"),
        (" jq7 069", "against a bust", "u⏎", "{10 6} | J Q 7"),
        ("78⏎", "has no cards", " 99⏎", "7 8 | 9 9"),
        ("78⏎", "has no cards", "x", "7 8 | ?"),
        ("78s", "has no cards", "c", "7 8 |  marker\nshuffle"),
        ("aa⏎aa⏎7a", "A again?", "u8 99⏎", "A A |\nA A |\n7 8 | 9 9"),
        ("aa⏎aa⏎0a", "A again?", "y⏎", "A A |\nA A |\n10 A |"),
        ("aa⏎aa⏎0a", "A again?", "s⏎", "A A |\nA A |\nshuffle\n10 A |"),
        ("aa⏎aa⏎ca", "A again?", "s", "A A |\nA A |\nshuffle\ncut A"),
    ],
)
def test_what_cannot_be_is_queried_at_once(keys, question, answer, lines):
    recording = recorded(keys + "9")
    assert question in asked(recording)
    type_in(recording, answer)
    assert played() == f"shuffle\n{lines}\n"


@pytest.mark.parametrize(
    ("keys", "lines"),
    [
        ("<up><up><up>⏎u9⏎", "7 K 9 | 10 9\n10 6 9 |\nA 8 | 9 Q 6"),
        ("<up><up><up>⏎ u6m⏎", "7 K 6 | 10 8  me\n10 6 9 |\nA 8 | 9 Q 6"),
        ("<up><up><backspace>", "7 K 9 | 10 8\nA 8 | 9 Q 6"),
        ("<up><up>if", "7 K 9 | 10 8\n? ? ? |\n10 6 9 |\nA 8 | 9 Q 6"),
        ("<up>is", "7 K 9 | 10 8\n10 6 9 |\nshuffle\nA 8 | 9 Q 6"),
        ("<up>ibWest⏎⏎<backspace>⏎", "7 K 9 | 10 8\n10 6 9 |\nbanker Wes\nshuffle\nA 8 | 9 Q 6"),
        ("<up><up><delete>u", THREE_HANDS[8:-1]),
        ("<up>⏎uu<escape>", THREE_HANDS[8:-1]),
        ("a<home><down><delete><end>0⏎", "10 6 9 |\nA 8 | 9 Q 6\nA 10 |"),
    ],
)
def test_an_earlier_hand_is_mended(keys, lines):
    recorded(keys, THREE_HANDS)
    assert played() == f"shuffle\n{lines}\n"


def test_a_correction_that_makes_a_later_card_impossible_is_queried():
    recording = recorded("<up><up><up>⏎uas", text := "shuffle\n10 8 | 9 9\nA A |\nA A |\n")
    assert ("With the later hands" in asked(recording), played()) == (True, text)


@pytest.mark.parametrize(
    ("text", "question"),
    [("? ? ? | 9 10 K 7 7\n", "draws on 21"), ("9 9 | 9 9\n9 9 | 9 8\n", "9 comes a fifth time")],
)
def test_what_cannot_be_is_queried_when_it_is_pasted_too(text, question):
    recording = recorded("")
    controls.paste(recording, text, read_pasted)
    assert (question in asked(recording), LOG.exists()) == (True, False)
    type_in(recording, "y")
    assert played() == "shuffle\n" + text


@pytest.mark.parametrize("is_quitting", [False, True])
@pytest.mark.parametrize(
    ("key", "lines", "has_left"), [("y", "7 K | 10\n", True), ("x", "", True), ("⏎", "", False)]
)
def test_leaving_with_half_a_hand_asks(is_quitting, key, lines, has_left):
    recording = type_in(Recording(store := EveningStore()), "f7k 0<up>")
    recording.run(recording.leaving(is_quitting=is_quitting))
    assert (asked(recording), recording.has_left) == ("This hand is not saved yet: 7 K | 10", False)
    type_in(recording, key)
    assert played(store.latest().path) == f"date {date.today()}\nshuffle\n? ? ? |\n{lines}"
    assert recording.has_left == has_left


@pytest.mark.parametrize(("key", "hands"), [("y", [1, 2]), ("n", [3])])
def test_reopening_asks_whether_it_is_a_new_evening(key, hands):
    type_in(Recording(store := EveningStore()), "f")
    recording = type_in(Recording(store), "7f")
    assert "1 hand. Is this a new one?" in asked(recording)
    type_in(recording, f"{key}ff")
    assert [saved.summary.hands for saved in store.listing().evenings] == hands


def test_a_new_evening_in_an_old_file_gets_its_date_and_its_banker():
    LOG.write_text(old := "date 2026-03-06\nbanker North\n" + THREE_HANDS)
    type_in(Recording(EveningStore(), LOG), "yWest⏎f")
    assert played() == f"{old}date {date.today()}\nshuffle\nbanker West\nshuffle\n? ? ? |\n"


def test_a_file_of_your_own_is_offered_to_the_saved_evenings_and_kept_up_to_date():
    assert recorded("bNorth⏎7k9 08⏎<escape>y").has_left
    type_in(Recording(EveningStore(), LOG), "na8 99⏎<escape>y")
    assert [
        (saved.summary.names, saved.summary.hands) for saved in EveningStore().listing().evenings
    ] == [(["North"], 2)]


def test_pasted_hands_are_hands_and_one_undo_takes_them_back():
    recording = recorded("7", THREE_HANDS)
    controls.paste(recording, "Тасовка\r\n{6 8 К} | 9 9\r\n? ? ? |", read_pasted)
    controls.paste(recording, "A 10 |\nA A |", read_pasted)
    assert played() == THREE_HANDS + "shuffle\n{6 8 K} | 9 9\n? ? ? |\nA 10 |\nA A |\n"
    with pytest.raises(RecordError):
        controls.paste(recording, "see you on Friday", read_pasted)
    type_in(recording, "uuu")
    assert played() == THREE_HANDS


def test_a_hand_that_cannot_be_saved_stays(full_disk):
    recording = recorded("78 99")
    with full_disk(), pytest.raises(OSError, match="28"):
        type_in(recording, "⏎")
    type_in(recording, "⏎")
    assert played() == "shuffle\n7 8 | 9 9\n"


def test_a_new_file_states_its_id_and_rules_and_every_change_raises_its_revision():
    recording, revisions = recorded(""), []
    for keys in ("f", "f", "<up><delete>", "u", "<home><up><delete>"):
        type_in(recording, keys)
        revisions.append(read_record(LOG).evening)
    assert [evening.revision for evening in revisions] == [1, 2, 3, 4, 5]
    assert len({evening.id for evening in revisions}) == 1
    assert read_record(LOG).states_rules


def test_a_new_evening_after_a_saved_one_is_a_file_of_its_own():
    add_record(store := EveningStore(), evening(0))
    type_in(Recording(store, store.latest().path), "yWest⏎f")
    assert [saved.summary.hands for saved in store.listing().evenings] == [90, 1]


def test_a_whole_evening_typed_in_is_the_simulated_one():
    record = evening(0)
    recording = Recording(EveningStore(), LOG)
    for key in keys_for_evening(record):
        controls.press(recording, KeyPress(key.lower(), key if len(key) == 1 else ""))
    assert played() == write_record(record).partition("\n")[2]


def test_the_running_verdict_is_the_present_bankers_with_his_earlier_evenings():
    store = EveningStore()
    for number in range(3):
        add_record(store, evening(number))
    recording, running = type_in(Recording(store), "ybeast⏎"), RunningVerdict(store)

    def line():
        return running.line(*recording.recorder.cursor.state())[0]

    assert re.match("east · Hands: 90; not fair", line())
    type_in(recording, "fbNorth⏎ff")
    assert re.match("North · Hands: 92; nothing found", line())
    type_in(recording, "bEast⏎f")
    assert "Hands: 92;" in line()


def test_a_saved_copy_of_the_file_is_no_earlier_evening():
    add_record(store := EveningStore(), evening(0))
    LOG.write_text(write_record(evening(0)))
    for path in (LOG, store.latest().path):
        state = Recording(store, path).recorder.cursor.state()
        assert "West · Hands: 30;" in RunningVerdict(store).line(*state)[0]
