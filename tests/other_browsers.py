"""Records, restarts, backs up and restores on the phone's page, in Firefox and in WebKit.

It needs firefox-esr, geckodriver, WebKitWebDriver and Xvfb on the path:

    xvfb-run uv run --with selenium python -m tests.other_browsers
"""

import shutil
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

from engine.game.rules import Rules
from engine.records.log.reader import parse_log
from engine.records.log.writer import write_entry
from tests.support.phone import hosted
from trainer.phone.site import site_files

HANDS = ["| 10 8", "7 K 9 | 9 9  me", "missed"]
_CATCH_THE_FILE = """
    URL.createObjectURL = (file) => { file.text().then((text) => { window.sent = text }) };
    HTMLAnchorElement.prototype.click = () => {};
"""


def firefox(profile):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("-profile")
    options.add_argument(str(profile))
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit(_profile):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, Service(shutil.which("WebKitWebDriver")))


class Page:
    def __init__(self, driver, address):
        self.driver, self._address = driver, address
        self.open()

    def open(self):
        self.driver.get("about:blank")
        self.driver.get(self._address)
        self.wait_for("document.body.getAttribute('aria-busy') === 'false'")

    def wait_for(self, script):
        return WebDriverWait(self.driver, 30).until(lambda d: d.execute_script(f"return {script}"))

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def click(self, *selectors):
        for selector in selectors:
            # Any sooner, and the page may take it for a double tap.
            time.sleep(0.45)
            self.find(selector).click()
            self.wait_for("document.body.getAttribute('aria-busy') === 'false'")

    def record(self):
        self.click("#banker")
        self.find("#typed").send_keys("Глеб")
        self.click("#typed-answers button", "#answers :nth-child(3)", "#answers :nth-child(2)")
        keys = ["10", "8", "done", "7", "K", "9", "mine", "9", "9", "done", "missed"]
        self.click(*(f"#{key}" if key.islower() else f'[data-rank="{key}"]' for key in keys))
        assert self.find("#saved").text == "saved"

    def back_up(self):
        self.driver.execute_script(_CATCH_THE_FILE)
        self.click("#to-evenings", "#back-up", "#download")
        return self.wait_for("window.sent")

    def restore(self, backup):
        self.click("#to-evenings", "#to-restoring")
        self.driver.execute_script("pasted.value = arguments[0]", backup)
        self.click("#restore-pasted")
        self.wait_for("question.open")
        assert self.find("#asked").text == "Evenings restored: 1. Here already: 0."


@contextmanager
def running(start, profile, address):
    profile.mkdir(exist_ok=True)
    driver = start(profile)
    try:
        yield Page(driver, address)
    finally:
        driver.quit()


def try_out(start, folder, address):
    """WebKit keeps nothing of a driven browser that has ended, so there only the page restarts."""
    with running(start, folder / "first", address) as page:
        page.record()
        page.open()
        backup = page.back_up()
        version = page.driver.capabilities["browserVersion"]
    assert [write_entry(duel) for duel in parse_log(backup).duels()] == HANDS
    if start is firefox:
        with running(start, folder / "first", address) as page:
            assert page.back_up() == backup
    with running(start, folder / "second", address) as page:
        page.restore(backup)
        page.open()
        assert page.back_up() == backup
        page.open()
        page.click("#to-practice", "#choices :last-child")
        page.wait_for("choices.childElementCount")
    print(f"{start.__name__} {version}: passed")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, hosted(scratch) as host:
        for name, data in site_files(Rules()).items():
            Path(scratch, name).write_bytes(data)
        for browser in (firefox, webkit):
            with tempfile.TemporaryDirectory() as profiles:
                try_out(browser, Path(profiles), host)
