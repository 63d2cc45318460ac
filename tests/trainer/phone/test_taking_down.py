"""The phone's page under a thumb, in a real Chromium."""

import json
import re
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from engine import read_record
from engine.detect.pocket import PocketTally
from engine.game.cards import Card
from engine.game.rules import BASE_GAME
from engine.play.simulation import deal
from engine.play.table_runner import TableConfig
from engine.records.record import Duel, NewBanker, NewDate, Players, Shuffle
from tests.support import signal, tables
from tests.support.phone import LARGE, SMALL, Phone
from tests.support.variants import EACH, under
from trainer.evenings.store import EveningStore

ALL_THREE = "--ace", "one-or-eleven", "--five-cards", "--open-card"
MARKUP = '<img src=x onerror="document.title=1"><b>Bo</b>'
SAFE, BUST = "9 6 K done ", "9 6 10 done "


def from_the_first_seat(variants, hands, seed):
    table_config = tables.cheating("greedy", table=under(variants, TableConfig(seats=3)))
    plain = replace(table_config.player_config, plain=True)
    entries = []
    for entry in deal(replace(table_config, player_config=plain), hands, seed):
        if isinstance(entry, Duel):
            (duel,) = signal.as_tapped([entry])
            player, banker = (
                tuple(c and Card(c.rank) for c in s) for s in (duel.player, duel.banker)
            )
            entries.append(
                replace(duel, player=player, banker=banker, bet=50 if duel.mine else None)
            )
        elif isinstance(entry, Shuffle) and entries[-1:] != [entry]:
            entries.append(entry)
    return entries


@pytest.mark.parametrize(
    ("size", "locale", "flags", "variants"),
    [(LARGE, "en-GB", (), BASE_GAME), (SMALL, "ru-RU", ALL_THREE, EACH["all three"])],
    ids=["390x844", "320x568"],
)
def test_an_evening_tapped_in_is_the_simulated_record(
    open_page, sdvig, size, locale, flags, variants
):
    phone, entries = (
        open_page(*flags, size=size, locale=locale),
        from_the_first_seat(variants, 16, 2),
    )
    assert phone.text("#done") == {"en-GB": "Done", "ru-RU": "Готово"}[locale]
    phone.name_the_banker("Первый", 2, 1)
    phone.set_bet(50)
    phone.take_down(entries)
    tally = PocketTally.of(entry for entry in entries if isinstance(entry, Duel)).landing
    assert f" {tally} · " in phone.text("#signal")
    log = phone.download()
    head = NewDate(date.today()), NewBanker("Первый"), Players(2)
    assert read_record(log).entries[1:] == (*head, *entries)
    assert "Evenings added: 1." in sdvig("bankers", "--add", log)[2]
    store = EveningStore()
    assert store.read(store.latest().path).entries[4:] == tuple(entries)


def test_it_shows_whose_turn_it_is_and_notices_a_forgotten_hand(open_page):
    phone = open_page()
    phone.name_the_banker("North", 3, 3)
    assert phone.text("#turn p") == "Player 1 Tap the banker's card"
    phone.type("10 8 done mine")
    assert "player 2, and you are 3" in phone.asked()
    phone.tap("Yes, mark as missed")
    assert phone.text("#turn p") == "Your hand Tap the player's card"
    phone.type("10 9 mine")
    assert phone.text("#turn p") == "Your hand Tap the banker's card"
    phone.type("9 9 done no-draw")
    phone.name_the_banker("South")
    phone.tap("Yes, mark as missed")
    phone.type("missed")
    assert (phone.text("#whose"), phone.text("#seats .due")) == ("Your hand", "me")
    assert phone.lines()[2:] == [
        "1. 10 8 (18)", "2. missed", "3. 10 9 | 9 9 (18) me", "4. no draw", "5. missed",
        "6. missed", "banker South", "7. missed",
    ]  # fmt: skip


@pytest.mark.parametrize("done", ["done", ""], ids=["with Done", "without"])
def test_each_own_hand_keeps_the_bet_that_it_began_with(phone, done):
    for bet in (50, 200, 10):
        phone.set_bet(bet)
        phone.type(f"mine 10 9 mine 10 8 {done}")
    phone.type("done mine 7")
    phone.set_bet("2,5")
    phone.type("7 10 done")
    assert [str(duel.bet) for duel in read_record(phone.download()).duels()] == [
        "50", "200", "10", "2.5",
    ]  # fmt: skip


def test_undo_takes_back_a_bet_and_each_other_tap_after_a_reload_too(phone):
    phone.set_bet(50)
    phone.type("10 6 9 done shuffle")
    phone.set_bet(200)
    phone.reload()
    phone.type("undo")
    assert (phone.text("#bet"), phone.lines()[-1]) == ("Bet 50", "shuffle")
    phone.type("undo undo undo J done")
    assert phone.lines() == ["banker North", "1. 10 6 J (18)"]


def test_an_open_hand_stays_the_old_bankers(phone):
    phone.type("mine 10 9")
    phone.name_the_banker("South")
    phone.tap("I missed his cards")
    phone.type("10 8 done")
    assert phone.lines() == [
        "banker North",
        "1. 10 9 | ? ? me",
        "banker South",
        "2. 10 8 (18)",
    ]


def test_a_corrected_spelling_keeps_one_banker_with_his_signal(phone):
    phone.type(SAFE * 8)
    phone.tap("Evenings", "A new evening")
    phone.name_the_banker("Nroth")
    phone.type(SAFE)
    assert "nothing yet" in phone.text("#signal")
    phone.pick(0, "Correct the spelling")
    phone.enter("north")
    phone.tap("Yes")
    phone.pick(0, "Correct the spelling")
    phone.enter("Nord")
    phone.press("#banker")
    assert re.fullmatch(r"Nord watch him tally -?.* · hands 9 Either.*", phone.text("#answers"))
    phone.tap("Back", "Undo", "Undo")
    phone.press("#banker")
    assert phone.page.locator("#answers .name").all_inner_texts() == ["Nroth", "North"]


def test_a_shuffle_at_a_fifth_card_goes_before_the_hand_and_otherwise_it_asks(phone, sdvig):
    phone.type("shuffle 10 10 done 10 7 done 10 8 done 6 10")
    assert "10 for the fifth time" in phone.text("#fifth")
    phone.type("shuffle J done 9 9 shuffle")
    phone.tap("After it")
    assert phone.lines()[-4:] == ["shuffle", "4. 6 10 J (18)", "5. 9 9 (18)", "shuffle"]
    phone.type("A A done A 9 done A 8 done A 7 done")
    log = phone.download()
    assert log.read_text("utf-8").count("# not noted") == 1
    assert json.loads(sdvig("analyze", log, "--json")[1])["impossible"] == []


def test_a_forgotten_done_is_asked_about_and_can_be_mended(phone):
    phone.type("10 8 7")
    phone.tap("It begins the next hand")
    phone.type("10 J")
    phone.tap("The banker drew it")
    phone.type("done 10 6 9 8")
    assert "The banker drew it" not in phone.text("#answers")
    phone.tap("It begins the next hand")
    phone.type("J done")
    phone.pick(3, "Split it in two", "10 6  ·  9")
    phone.pick(4, "Join it with the next")
    assert phone.lines()[1:] == ["1. 10 8 (18)", "2. 7 10 J (19)", "3. 10 6 (16)", "4. 9 8 J (19)"]


def test_a_double_tap_on_a_dialogs_button_is_one_press(phone):
    phone.type("10 8 done")
    phone.pick(1)
    place = phone.middle_of("#answers button:last-child")
    phone.page.wait_for_timeout(450)
    for _tap in range(2):
        phone.page.touchscreen.tap(*place)
    phone.wait()
    beneath = phone.page.evaluate("([x, y]) => document.elementFromPoint(x, y).tagName", place)
    assert (beneath, phone.lines(), phone.text("#banker-side")) == (
        "BUTTON",
        ["banker North"],
        "banker",
    )


def test_two_tabs_lose_nothing(phone):
    phone.type("10 8 done")
    phone.name_the_banker("South")
    phone.pick(2, "It was someone else")
    other = Phone(phone.page.context, phone.page.url)
    other.pick(1, "Put a hand before it")
    other.type("A 9 done")
    phone.enter("West")
    assert "Another tab" in phone.asked()
    phone.tap("Back")
    phone.type("9")
    other.type("9 done")
    phone.page.get_by_text("9 9 (18)").wait_for()
    assert phone.lines() == [
        "banker North", "1. A 9 (20)", "2. 10 8 (18)", "banker South", "3. 9 9 (18)",
    ]  # fmt: skip


def test_an_own_bust_can_be_corrected_and_sending_meanwhile_asks(phone):
    phone.type("mine 10 6 9 done")
    phone.pick(1, "Correct")
    phone.type("7")
    assert "Erase one first" in phone.asked()
    phone.tap("Back")
    phone.type("undo K mine 10 9")
    phone.send()
    assert "correction is not saved" in phone.asked()
    phone.tap("Save it as it is, and send")
    assert phone.take_the_file().read_text("utf-8").endswith("10 6 K | 10 9  me\n")


def test_any_line_can_be_mended_and_the_list_stays_where_it_was(open_page):
    phone = open_page(size=SMALL)
    phone.name_the_banker("North")
    phone.type("A A done mine J Q K J Q done 6 K done" + " missed" * 12)
    assert phone.lines()[1:4] == [
        "1. A A (two aces)", "2. J Q K J Q | (five pictures) me", "3. 6 K (10) cut short?",
    ]  # fmt: skip
    phone.page.locator('[data-place="5"]').scroll_into_view_if_needed()
    phone.pick(3, "Correct")
    phone.type("9")
    scrolled = phone.page.evaluate("log.scrollTop")
    phone.type("done")
    assert (
        phone.page.evaluate("log.scrollTop")
        == scrolled
        < phone.page.evaluate("log.scrollHeight") / 2
    )
    phone.pick(1, "Remove")
    phone.pick(1, "Put a shuffle before it")
    phone.pick(3, "Put a new banker before it")
    phone.enter("South")
    phone.pick(-1)
    phone.page.locator("#typed").fill("2026-03-06")
    phone.tap("Save")
    assert phone.lines()[1:5] == [
        "shuffle", "1. J Q K J Q | (five pictures) me", "banker South", "2. 6 K 9 (19)",
    ]  # fmt: skip
    assert read_record(phone.download()).first_day == date(2026, 3, 6)


def test_a_kept_open_card_is_written_once(open_page):
    phone = open_page("--open-card")
    phone.name_the_banker("North")
    phone.type("9 mine 6 7 10 done 9 no-draw 9 8 done")
    lines = phone.download().read_text("utf-8").splitlines()[4:]
    assert [line for line in lines if "#" not in line] == [
        "up 9", "6 7 10 |  me", "up 9", "? ? ? |", "| 9 8",
    ]  # fmt: skip


def test_without_the_turns_the_signal_gives_both_readings_and_the_alarm_stays(phone):
    phone.type(SAFE * 14)
    assert re.search("lower your bet.*Either he cheats", phone.text("#banker"))
    phone.type(BUST * 9)
    assert "lower your bet" in phone.text("#signal")


def test_a_name_with_markup_stays_text(open_page):
    phone = open_page(size=SMALL)
    phone.name_the_banker(MARKUP)
    phone.type("10 8 done")
    phone.reload()
    assert phone.text("#name") == MARKUP
    assert read_record(phone.download()).entries[2] == NewBanker(MARKUP)
    phone.press("#banker")
    assert phone.page.locator("img, .name b").count() == 0
    assert phone.page.evaluate("document.documentElement.scrollWidth") == SMALL[0]


_OUT_OF_VIEW = """(selector) => [...document.querySelectorAll(selector)]
    .filter((one) => one.checkVisibility())
    .filter((one) => one.getBoundingClientRect().right > innerWidth + 0.5
        || one.scrollWidth > one.clientWidth + 1)
    .map((one) => one.textContent)"""


def test_the_keys_and_the_last_hands_are_in_view_at_any_size_in_both_languages(open_page):
    phone = open_page(*ALL_THREE)
    phone.name_the_banker("North", 5, 3)
    phone.set_bet(1000)
    phone.type("10 8 done 10 9 done 7 K Q J")
    for language in ("English", "Русский"):
        phone.press("#to-help")
        phone.tap(language)
        phone.reload()
        for width, height in (LARGE, SMALL, (320, 460), (844, 390), (568, 320)):
            phone.page.set_viewport_size({"width": width, "height": height})
            for key in phone.page.locator("#keys button").all():
                box = key.bounding_box()
                assert min(box["width"], box["height"]) >= 44
                assert box["y"] + box["height"] <= height
            assert phone.page.locator("#log").bounding_box()["height"] >= 2 * 26
            assert phone.page.evaluate(_OUT_OF_VIEW, "button, #turn p") == []
            for name in ("card", "help", "evenings", "practice"):
                phone.press(f"#to-{name}")
                assert phone.page.evaluate(_OUT_OF_VIEW, "button, section, td, th") == []
                phone.press(f"#{name} .back")


@pytest.mark.parametrize(
    "flags", [(), ("--lang", "ru"), (*ALL_THREE, "--lang", "ru")], ids=" ".join
)
def test_the_card_fits_a_phone_and_prints_on_two_sheets(browser, sdvig, flags):
    assert sdvig("card", *flags)[0] == 0
    with browser.new_page(viewport={"width": LARGE[0], "height": LARGE[1]}) as page:
        page.goto(Path("sdvig-card.html").resolve().as_uri())
        assert page.evaluate(_OUT_OF_VIEW, "html, article, td, th") == []
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
