"""Drives the phone's page in a real Chromium."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from engine.records.record import Duel, NewBanker, Shuffle

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
LARGE, SMALL = (390, 844), (320, 568)


class Phone:
    """One tab. Every tap is a touch at the middle of a key, so a key must be on the screen."""

    def __init__(self, context, address):
        self.page, self.errors, self.taps = context.new_page(), [], 0
        self.page.set_default_timeout(20_000)
        self.page.on("pageerror", self.errors.append)
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.page.goto(address)
        self._places = {}

    def keys(self, *keys):
        """Ranks, or ids of the keys that never move."""
        for key in keys:
            if key not in self._places:
                selector = f"#{key}" if key.isalpha() and key.islower() else f'[data-rank="{key}"]'
                box = self.page.locator(selector).bounding_box()
                self._places[key] = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            self.page.touchscreen.tap(*self._places[key])
            self.taps += 1

    def type(self, keys):
        self.keys(*keys.split())

    def tap(self, label):
        self.page.get_by_role("button", name=label, exact=True).first.tap()

    def text(self, selector):
        return self.page.locator(selector).inner_text()

    def lines(self):
        return [
            " ".join(line.split()) for line in self.page.locator("#log button").all_inner_texts()
        ]

    def name_the_banker(self, name):
        if not self.page.locator("#bankers").is_visible():
            self.keys("banker")
        known = self.page.locator("#names button", has_text=name)
        if known.count():
            known.tap()
        else:
            self.page.locator("#new-name").fill(name)
            self.page.keyboard.press("Enter")

    def set_bet(self, amount):
        self.keys("bet")
        self.page.locator("#amount").fill(str(amount))
        self.page.keyboard.press("Enter")

    def take_down(self, entries):
        for entry in entries:
            if isinstance(entry, NewBanker):
                self.name_the_banker(entry.name)
            elif isinstance(entry, Shuffle):
                self.keys("shuffle")
            elif isinstance(entry, Duel):
                self._take_down_hand(entry)

    def _take_down_hand(self, duel):
        """With no tap of Done, since the banker stands on 17."""
        player, banker = ([card.rank.label for card in side] for side in (duel.player, duel.banker))
        if not duel.mine:
            self.keys(*banker)
            return
        shown = 1 if duel.variants.open_card else 0
        self.keys("mine", *(banker[:shown] or ["?"][:shown]), *player)
        if banker:
            self.keys("mine", *banker[shown:])

    def sums(self):
        return tuple(map(int, self.page.locator("#signal").get_attribute("data-sums").split()))

    def download(self):
        """The latest evening's file."""
        self.page.locator('nav [data-opens="evenings"]').tap()
        with self.page.expect_download() as download:
            self.page.locator('[data-action="download"]').first.tap()
        self.page.locator("#evenings .back").tap()
        return Path(download.value.path())


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_arguments):
        pass


@contextmanager
def hosted(folder):
    """Gives the address. A browser trusts this machine's own address as it does HTTPS."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
