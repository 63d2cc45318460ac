"""Nothing that the phone's page has shown as saved is lost."""

import json
import os
import shutil
import signal
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from engine import read_record
from tests.support.phone import CHROMIUM, Phone, hosted
from trainer.evenings.store import EveningStore

FRIDAY = datetime(2026, 3, 6, 21)


def at(phone, moment):
    phone.page.clock.set_system_time(moment)
    phone.reload()


def saved_export():
    store = EveningStore()
    return store.export(store.listing().evenings).encode()


def test_a_killed_browser_loses_no_tap(chromium, build, tmp_path):
    address = build()

    def start():
        context = chromium.launch_persistent_context(
            tmp_path / "profile", executable_path=CHROMIUM, has_touch=True, args=["--disable-gpu"]
        )
        return Phone(context, address)

    phone = start()
    devtools = phone.page.context.browser.new_browser_cdp_session()
    processes = devtools.send("SystemInfo.getProcessInfo")["processInfo"]
    phone.name_the_banker("North")
    phone.type("10 8 done " * 4 + "7")
    assert phone.page.locator("#saved").is_visible()
    for process in processes:
        if process["type"] == "browser":
            os.killpg(process["id"], signal.SIGKILL)
    phone = start()
    assert (len(phone.lines()), phone.text("#banker-side .cards")) == (5, "7")
    phone.page.context.close()


def test_every_write_is_strict_and_persistent_storage_is_asked_for(open_page):
    spy = """const real = IDBDatabase.prototype.transaction;
        IDBDatabase.prototype.transaction = function (...values) {
            const made = real.apply(this, values);
            window.kinds = new Set([...(window.kinds ?? []), made.durability]);
            return made;
        };
        navigator.storage.persist = () => { window.asked = true };"""
    phone = open_page(before=lambda context: context.add_init_script(spy))
    phone.name_the_banker("North")
    phone.type("10 8 done")
    assert phone.page.evaluate("[...kinds, asked]") == ["strict", True]


def test_while_storage_is_refused_nothing_is_shown_as_saved_and_all_goes_with_a_later_tap(phone):
    phone.page.evaluate("""() => {
        window.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = function () { this.transaction.abort() };
    }""")
    phone.type("10 8 done")
    assert ("refuses to store" in phone.text("main"), phone.text("#saved")) == (True, "")
    phone.page.evaluate("() => { IDBObjectStore.prototype.put = put }")
    phone.type("9")
    phone.reload()
    assert (phone.lines()[1:], phone.text("#saved")) == (["1. 10 8 (18)"], "saved")


def test_with_no_storage_at_all_it_says_so_at_the_start_and_still_works(open_page):
    refusal = """for (const name of ["indexedDB", "localStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("") } })"""
    phone = open_page(before=lambda context: context.add_init_script(refusal))
    assert "refuses to store" in phone.text("main")
    phone.name_the_banker("North")
    phone.type("10 8 done")
    assert "| 10 8" in phone.download().read_text("utf-8")


def test_an_evening_of_format_1_opens_once_and_a_damaged_one_is_left_alone(open_page):
    stored = (Path(__file__).parent / "evening-1.json").read_text("utf-8")
    phone = open_page()
    keep = "([key, value]) => localStorage.setItem(key, value)"
    phone.page.evaluate(keep, ["sdvig.evening.1", '{"format": 1, "entr'])
    # A browser that is killed may bring back a key that was removed.
    for _start in range(2):
        phone.page.evaluate(keep, [f"sdvig.evening.{json.loads(stored)['began']}", stored])
        phone.reload()
    assert "cannot be read" in phone.text("main")
    lines = phone.download("#back-up").read_text("utf-8").splitlines()
    assert [line for line in lines[1:] if "#" not in line] == [
        "rules base", "date 2026-03-06", "banker=North", "| 10 8", "shuffle",
        "7 K 9 | 9 9  bet=2.5 me",
    ]  # fmt: skip
    assert phone.page.evaluate("({...localStorage})") == {"sdvig.evening.1": '{"format": 1, "entr'}


def test_a_clock_that_was_ahead_once_merges_no_evenings(open_page):
    phone = open_page()
    days = [FRIDAY + timedelta(weeks=weeks) for weeks in (50, 0, 1)]
    for day, name in zip(days, ("North", "South", "West"), strict=True):
        at(phone, day)
        assert phone.lines() == []
        phone.name_the_banker(name)
        phone.type("10 8 done")
    at(phone, days[-1] + timedelta(hours=5))
    assert phone.lines() == ["banker West", "1. 10 8 (18)"]
    log = phone.download("#back-up").read_text("utf-8")
    assert [line[5:] for line in log.splitlines() if "date" in line] == [f"{d:%F}" for d in days]


def test_an_old_evening_is_looked_at_and_mended_while_tonight_stays(phone):
    phone.type("10 8 done")
    phone.tap("Evenings", "A new evening")
    assert "only on this phone: 1" in phone.text("#reminder")
    phone.name_the_banker("South")
    phone.type("9 9 done")
    phone.press("#to-evenings")
    phone.press(".evening:last-child button:nth-child(2)")
    assert not phone.page.locator('[data-rank="9"]').is_visible()
    phone.pick(1, "Correct", "Erase a card", "9", "Save")
    assert phone.lines() == ["banker North", "1. 10 9 (19)"]
    phone.reload()
    assert phone.lines() == ["banker South", "1. 9 9 (18)"]


def test_each_evening_says_whether_it_was_sent_and_a_correction_replaces_it_in_sdvig(phone, sdvig):
    def status():
        phone.press("#to-evenings")
        shown = phone.text(".evening p:nth-child(3)")
        phone.press("#evenings .back")
        return shown

    phone.type("10 8 done")
    assert status() == "Not sent"
    assert "added: 1" in sdvig("bankers", "--add", phone.download())[2]
    assert status() == "Sent"
    phone.pick(0, "It was someone else")
    phone.enter("South")
    assert status() == "Changed since it was sent"
    _status, out, err = sdvig("bankers", "--add", phone.download(), "--json")
    assert ("replaced" in err, [one["name"] for one in json.loads(out)["bankers"]]) == (
        True,
        ["South"],
    )


def test_a_backup_restores_every_evening_in_either_language_and_adds_nothing_twice(
    open_page, sdvig
):
    phone = open_page("--open-card", locale="ru")
    phone.name_the_banker("Пётр", 2, 2)
    phone.type("9 8 done 6 10 6 9 done missed shuffle 6 7 7 mine A done")
    phone.tap("Вечера", "Новый вечер")
    phone.name_the_banker("?")
    phone.type("9 no-draw 9 ? done")
    backup = phone.download("#back-up")
    other = open_page()
    assert other.restore(backup.read_bytes()) == "Evenings restored: 2. Here already: 0."
    other.tap("Back")
    as_windows_saves = backup.read_text("utf-8").replace("\n", "\r\n").encode("utf-8-sig")
    assert other.restore(as_windows_saves) == "Evenings restored: 0. Here already: 2."
    other.tap("Back")
    assert read_record(other.download("#back-up")) == read_record(backup)


def test_an_export_of_sdvig_comes_back_as_it_was_and_replaces_nothing_unasked(phone, sdvig):
    flags = "--view", "seat", "--suits", "--evenings", 2, "--seed", 1
    sdvig("simulate", *flags, "--ace", "one-or-eleven", "-o", "game.txt")
    phone.type("10 8 done")
    assert sdvig("bankers", "--add", "game.txt", phone.download())[0] == 0
    assert phone.restore(saved_export()) == "Evenings restored: 2. Here already: 1."
    phone.tap("Back")
    assert "counted once: 3" in sdvig("bankers", "--add", phone.download("#back-up"))[2]

    phone.type("9 9 done")
    own = read_record(phone.download()).evening
    newer = f"evening {own.id} {own.revision + 5}\nbanker South\n| 10 9\n".encode()
    assert "another version" in phone.restore(newer)
    phone.tap("Keep the phone's", "Back")
    assert len(phone.lines()) == 3
    phone.restore(newer)
    phone.tap("Take the file's", "Back")
    assert "banker South" in phone.text("#log")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("shuffle\n10 9 | 10 8\n", "no backup"),
        ("evening 0123abcd 1\n| 10 8\nevening 0123abce 1\n| 10 eight\n", "line 4 cannot be read"),
    ],
)
def test_a_file_that_is_no_backup_changes_nothing(phone, text, cause):
    assert cause in phone.restore(text.encode())
    assert phone.page.locator(".evening").count() == 0


@pytest.mark.parametrize("browser", [CHROMIUM], indirect=True, ids=["chromium"])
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
        phone.name_the_banker("North")
        phone.type("10 8 done")
    for address in (f"{host}site/index.html", f"{host}site/"):
        phone.page.goto(address)
        phone.wait()
        assert phone.lines() == ["banker North", "1. 10 8 (18)"]
    own = {f"{host}site/{path.name}" for path in Path("site").iterdir()} | {f"{host}site/"}
    assert set(asked) <= own

    phone.send()
    phone.tap("Copy")
    phone.page.get_by_text("Copied.").wait_for()
    log = phone.page.evaluate("navigator.clipboard.readText()")
    phone.tap("Share")
    assert phone.page.evaluate("shared.text ?? shared.files[0].text()") == log
    phone.page.get_by_text("Sent", exact=True).wait_for()
    assert log.endswith("| 10 8\n")


def test_an_update_comes_in_any_order_of_uploads_and_new_rules_are_announced(
    open_page, build, tmp_path
):
    build("--five-cards", folder="new")
    page, whole = Path("site/index.html"), Path("new/index.html").read_bytes()
    with hosted(tmp_path) as host:
        phone = open_page(address=f"{host}site/")
        phone.page.evaluate("navigator.serviceWorker.ready")
        phone.name_the_banker("North")
        phone.type("10 8 done")
        # The worker comes first, and then half of the page.
        Path("site/worker.js").write_bytes(Path("new/worker.js").read_bytes() + b"\n")
        page.write_bytes(whole[: len(whole) // 2])
        for _opening in range(2):
            phone.reload()
            assert not phone.run("updates", "return m.hasUpdate()")
        shutil.copy("new/index.html", page)
        os.utime(page, (2**31, 2**31))
        phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        phone.page.get_by_text("other rules now").wait_for()
    phone.tap("OK")
    phone.reload()
    phone.type("9 9 done")
    assert [d.variants.five_cards for d in read_record(phone.download()).duels()] == [False, True]
