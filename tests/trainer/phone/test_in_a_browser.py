"""The phone's page and the paper card, in a real Chromium."""

import json
import re
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from engine import read_record
from engine.detect.running_signal import RunningSignal
from engine.game.cards import Card
from engine.game.rules import BASE_GAME
from engine.play.simulation import deal
from engine.play.table_runner import TableConfig
from engine.records.bankers import hands_of
from engine.records.record import Duel, NewBanker, NewDate, Record, Shuffle
from tests.support import tables
from tests.support.phone import CHROMIUM, LARGE, SMALL, Phone, hosted
from tests.support.variants import EACH, under
from trainer.evenings.store import EveningStore

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
ALL_THREE = "--ace", "one-or-eleven", "--five-cards", "--open-card"
MARKUP = '<img src=x onerror="document.title=1"><b>Bo</b>'


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])


@pytest.fixture
def open_page(browser, sdvig):
    """Builds the page and opens it as a file, unless an address is given."""
    phones, contexts = [], []

    def open_it(*flags, size=LARGE, address=None, before=lambda context: None):
        assert sdvig("phone", "-o", "site", *flags)[0] == 0
        viewport = dict(zip(("width", "height"), size, strict=True))
        contexts.append(browser.new_context(viewport=viewport, is_mobile=True, has_touch=True))
        before(contexts[-1])
        phones.append(Phone(contexts[-1], address or Path("site/index.html").resolve().as_uri()))
        return phones[-1]

    yield open_it
    for context in contexts:
        context.close()
    assert [phone.errors for phone in phones if phone.errors] == []


def seen_from_a_seat(name, banker, variants, hands, seed):
    """One bank: the user's own hands, and the banker's cards in the others."""
    table_config = tables.cheating(banker, table=under(variants, TableConfig(seats=3)))
    table_config = replace(
        table_config, player_config=replace(table_config.player_config, plain=True)
    )
    entries = [NewBanker(name)]
    for entry in deal(table_config, hands, seed):
        if isinstance(entry, Duel) and (entry.seat == 1 or entry.banker):
            player, cards = (
                tuple(Card(c.rank) for c in side) for side in (entry.player, entry.banker)
            )
            own = Duel(player, cards, bet=50, mine=True) if entry.seat == 1 else Duel((), cards)
            entries.append(replace(own, variants=variants))
        elif isinstance(entry, Shuffle) and entries[-1] != entry:
            entries.append(entry)
    return entries[:-1] if entries[-1] == Shuffle() else entries


def signal_of(name, entries):
    running = RunningSignal()
    for duel in hands_of(name, Record(tuple(entries))).duels():
        running.see(duel)
    return running


@pytest.mark.parametrize(
    ("size", "flags", "variants"),
    [(LARGE, (), BASE_GAME), (SMALL, (*ALL_THREE, "--lang", "ru"), EACH["all three"])],
    ids=["390x844", "320x568"],
)
def test_an_evening_tapped_in_is_the_simulated_record_with_pythons_signal(
    open_page, sdvig, size, flags, variants
):
    banks = {
        "North": seen_from_a_seat("North", "honest", variants, 8, 1),
        "Первый": seen_from_a_seat("Первый", "greedy", variants, 22, 2),
    }
    phone = open_page(*flags, size=size)
    phone.name_the_banker("North")
    phone.set_bet(50)
    for name, bank in banks.items():
        phone.take_down(bank)
        running = signal_of(name, bank)
        assert phone.sums() == running.sums
        assert phone.page.locator(f'#signal [data-signal="{running.signal}"]').is_visible()
    entries = [entry for bank in banks.values() for entry in bank]
    log = phone.download()
    assert read_record(log).entries == (NewDate(date.today()), *entries)
    assert sdvig("bankers", "--add", log, "--lang", "en")[::2] == (
        0,
        f"sdvig: {log}: Evenings added: 1.\n",
    )
    store = EveningStore()
    assert store.read(store.latest().path).entries[1:] == read_record(log).entries


def test_a_signal_is_carried_to_the_next_evening_and_an_evening_without_shuffles_is_added(
    open_page, sdvig
):
    phone = open_page(before=lambda context: context.clock.set_fixed_time(datetime(2026, 3, 6, 21)))
    phone.name_the_banker("Пётр")
    phone.type("9 6 K " * 8)
    assert "watch him" in phone.text("#signal")
    first = phone.download()
    phone.page.clock.set_fixed_time(datetime(2026, 3, 13, 21))
    phone.page.reload()
    assert (phone.lines(), "watch him" in phone.text("#names")) == ([], True)
    phone.name_the_banker("ПЕТР")
    phone.type("7 8 Q " * 6 + "10 ? 6 done 10 6 9")
    assert "lower your bet" in phone.text("#signal")
    phone.keys("done")
    second = phone.download()
    assert (
        phone.sums()
        == signal_of("Пётр", read_record(first).entries + read_record(second).entries).sums
    )
    status, out, _err = sdvig("bankers", "--add", first, second, "--json")
    (banker,) = json.loads(out)["bankers"]
    assert (status, banker["evenings"], banker["hands"]) == (0, 2, 16)


def test_a_reload_or_a_killed_tab_loses_no_tap(open_page):
    phone = open_page()
    phone.name_the_banker("North")
    phone.type("10 8 mine 7 K mine 9")
    phone.page.reload()
    phone.keys("Q")
    context, address = phone.page.context, phone.page.url
    phone.page.close(run_before_unload=False)
    phone = Phone(context, address)
    phone.type("6 done")
    assert phone.lines() == ["banker North", "1. 10 8", "2. 7 K | 9 Q 6 me"]

    other_tab = Phone(context, address)
    other_tab.type("A 9 done")
    phone.page.bring_to_front()
    phone.page.get_by_text("3. A 9").wait_for()
    phone.type("8 9 done")
    assert len(list(read_record(phone.download()).duels())) == 4


def test_undo_takes_back_each_tap_and_any_line_can_be_corrected(open_page):
    phone = open_page(size=SMALL)
    phone.name_the_banker("North")
    phone.type("10 6 9 7 A shuffle mine 8")
    phone.page.reload()
    phone.type("undo undo undo undo 10 done")
    assert phone.lines() == ["banker North", "1. 10 6 9", "2. 7 10"]
    phone.type("mine 9 8 done 6")
    phone.page.locator('[data-place="1"]').tap()
    phone.tap("Remove")
    phone.keys("undo")
    for line, action, keys in (
        (1, "Correct", "undo J done"),
        (2, "Put a hand before it", "A 8 done"),
        (3, "Remove", ""),
        (2, "Put a shuffle before it", ""),
        (1, "Correct", "undo undo shuffle"),
    ):
        phone.page.locator(f'[data-place="{line}"]').tap()
        phone.tap(action)
        # While a hand is corrected, Cancel stands in the place of Shuffle.
        phone.type(keys)
    phone.page.locator('[data-place="0"]').tap()
    phone.tap("Correct")
    phone.name_the_banker("South")
    phone.type("A done")
    assert phone.lines() == [
        "banker South", "1. 10 6 J", "shuffle", "2. A 8", "3. 9 8 | ? me", "4. 6 A",
    ]  # fmt: skip


def test_hasty_taps_give_each_card_to_the_right_hand(open_page, sdvig):
    phone = open_page("--open-card")
    phone.name_the_banker("North")
    phone.type("9 7 10 mine 9 10 8 mine 10 10 7")
    phone.tap("He draws on")
    phone.type("J 6 mine 6 7 10 6 A 8 K done 10")
    assert phone.lines()[-1] == "6. 8 K cut short?"
    assert "added: 1" in sdvig("bankers", "--add", phone.download())[2]
    phone.name_the_banker("South")
    phone.type("8 shuffle Q 6 8")
    log = phone.download()
    assert [line for line in log.read_text("utf-8").splitlines()[2:] if line[0] not in "s#"] == [
        "banker=North", "| 9 7 10", "10 8 | 9 10  me", "| 10 7 J", "up 6", "6 7 10 |  me", "| 6 A",
        "| 8 K", "banker=South", "| 10 8", "| Q 6 8",
    ]  # fmt: skip
    assert "joined: 1" in sdvig("bankers", "--add", log, "--if-saved", "join")[2]


def test_a_missed_shuffle_is_pointed_out_and_does_not_spoil_the_evening(open_page, sdvig):
    phone = open_page()
    phone.name_the_banker("North")
    phone.type("shuffle 10 10 done 10 7 done 10 8 done 10")
    assert "10 for the fifth time" in phone.text("#hand")
    phone.type("9 done 10 A done 10 6 10 done 10 10 done 6")
    log = phone.download()
    assert log.read_text("utf-8").count("# Shuffles were not noted") == 1
    assert json.loads(sdvig("analyze", log, "--json")[1])["impossible"] == []
    assert len(list(read_record(log).duels())) == 7


def test_a_name_with_markup_stays_text(open_page):
    phone = open_page(size=SMALL)
    phone.name_the_banker(MARKUP)
    phone.type("10 8 done")
    phone.page.reload()
    assert phone.text("#name") == MARKUP
    assert read_record(phone.download()).entries[1] == NewBanker(MARKUP)
    assert phone.page.locator("img, b").count() == 0
    assert phone.page.evaluate("document.documentElement.scrollWidth") == SMALL[0]


@pytest.mark.parametrize(
    "refusal",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('') } })",
    ],
)
def test_if_storage_is_refused_it_says_so_at_the_start_and_still_works(open_page, refusal):
    phone = open_page(before=lambda context: context.add_init_script(refusal))
    assert "refuses to store" in phone.text("#bankers")
    phone.name_the_banker("North")
    phone.type("10 8 done")
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert "refuses to store" in phone.text("main")
    assert "| 10 8" in phone.download().read_text("utf-8")


def test_an_evening_of_format_1_opens_and_a_damaged_one_is_left_alone(open_page):
    stored = (Path(__file__).parent / "evening-1.json").read_text("utf-8")
    phone = open_page(before=lambda context: context.clock.set_fixed_time(datetime(2026, 4, 1)))
    keep = "([key, value]) => localStorage.setItem(key, value)"
    phone.page.evaluate(keep, [f"sdvig.evening.{json.loads(stored)['began']}", stored])
    phone.page.evaluate(keep, ["sdvig.evening.1", '{"format": 1, "entr'])
    phone.page.reload()
    assert "cannot be read" in phone.text("#bankers")
    phone.tap("Back")
    assert (
        phone.download().read_text("utf-8").endswith("| 10 8\nshuffle\n7 K 9 | 9 9  bet=2.5 me\n")
    )
    assert phone.page.evaluate("localStorage['sdvig.evening.1']") == '{"format": 1, "entr'


def test_from_a_host_it_installs_asks_for_nothing_else_and_opens_offline(open_page, tmp_path):
    asked = []

    def note_requests(context):
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        context.on("request", lambda request: asked.append(request.url))
        context.add_init_script("navigator.share = async (shared) => { window.shared = shared }")

    with hosted(tmp_path) as host:
        phone = open_page(address=f"{host}site/", before=note_requests)
        phone.page.evaluate("navigator.serviceWorker.ready")
        devtools = phone.page.context.new_cdp_session(phone.page)
        faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
        assert devtools.send("Page.getAppManifest")["errors"] == []
        phone.name_the_banker("North")
        phone.type("10 8 done")
    for address in (f"{host}site/index.html", f"{host}site/"):
        phone.page.goto(address)
        assert phone.lines() == ["banker North", "1. 10 8"]
    own = {f"{host}site/{path.name}" for path in Path("site").iterdir()} | {f"{host}site/"}
    assert set(asked) <= own

    log = phone.download().read_text("utf-8")
    for label in ("Evenings", "Copy"):
        phone.tap(label)
    phone.page.get_by_text("Copied.").wait_for()
    assert phone.page.evaluate("navigator.clipboard.readText()") == log
    phone.tap("Share")
    assert phone.page.evaluate("shared.text ?? shared.files[0].text()") == log


_OUT_OF_VIEW = """(selector) => [...document.querySelectorAll(selector)]
    .filter((one) => one.checkVisibility())
    .filter((one) => one.getBoundingClientRect().right > innerWidth + 0.5
        || one.scrollWidth > one.clientWidth + 1)
    .map((one) => one.textContent)"""


@pytest.mark.parametrize("size", [LARGE, SMALL], ids=str)
def test_the_keys_are_large_and_all_fits_in_both_languages(open_page, size):
    phone = open_page(*ALL_THREE, size=size)
    phone.name_the_banker("North")
    phone.type("10 8 done 7 K")
    for language, tells in (("English", "The tilt"), ("Русский", "Наклон")):
        phone.keys("banker")
        phone.tap(language)
        phone.page.reload()
        for key in phone.page.locator("#keys button, #ends button").all():
            box = key.bounding_box()
            assert min(box["width"], box["height"]) >= 56
            assert box["y"] + box["height"] <= size[1]
        for name in ("chart", "tells", "defences", "evenings"):
            phone.page.locator(f'nav [data-opens="{name}"]').tap()
            assert phone.page.evaluate(_OUT_OF_VIEW, "button, section, td, th") == []
            assert (tells in phone.text(f"#{name}")) == (name == "tells")
            phone.page.locator(f"#{name} .back").tap()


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
