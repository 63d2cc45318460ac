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
SHELL = shutil.which("chromium-headless-shell") or CHROMIUM
"""The same engine at half the cost. It cannot tell whether a page can be installed."""
LARGE, SMALL = (390, 844), (320, 568)
_IDLE = """() => new Promise((resolve, reject) => {
    (window.wait ?? setTimeout)(() => reject(Error("The page stays busy")), 30_000);
    const check = () => document.body.ariaBusy === "false" ? resolve() : setTimeout(check, 1);
    check();
})"""
_TYPE = f"""async (selectors) => {{
    for (const key of selectors.map((selector) => document.querySelector(selector))) {{
        const isFree = key.checkVisibility() && !document.querySelector("dialog[open]");
        if (!isFree) throw new Error(`${{key.outerHTML}} is hidden`);
        key.click();
        await ({_IDLE})();
    }}
}}"""
_PRESS = """(label) => {
    const dialogs = [...document.querySelectorAll("dialog[open]")];
    const top = dialogs.find((one) => one.contains(document.activeElement)) ?? dialogs[0];
    const buttons = [...(top ?? document).querySelectorAll("button")];
    const found = buttons.find((one) => {
        return one.checkVisibility() && (one.querySelector(".name") ?? one).textContent === label;
    });
    if (!found) throw new Error(`No ${label} in: ${(top ?? document.body).innerText}`);
    found.click();
}"""


class Phone:
    """One tab."""

    def __init__(self, context, address):
        self.page, self.errors = context.new_page(), []
        self.page.set_default_timeout(20_000)
        self.page.on("pageerror", self.errors.append)
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.page.goto(address)
        self._places = {}
        self.wait()

    def wait(self):
        """Until every tap is stored and drawn."""
        self.page.evaluate(_IDLE)

    def reload(self):
        self.page.reload()
        self.wait()

    def middle_of(self, selector):
        box = self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def touch(self, keys):
        """Ranks, or ids of the keys that never move."""
        for selector in _selectors(keys):
            if selector not in self._places:
                self._places[selector] = self.middle_of(selector)
            self.page.touchscreen.tap(*self._places[selector])
        self.wait()

    def type(self, keys):
        """The same by script, which is much faster."""
        self.page.evaluate(_TYPE, _selectors(keys))

    def tap(self, *labels):
        """Buttons of the foremost dialog. These are no touches, so none is a double tap."""
        for label in labels:
            self.page.evaluate(_PRESS, label)
            self.wait()

    def press(self, selector):
        press = f"(selector) => (document.querySelector(selector).click(), ({_IDLE})())"
        self.page.evaluate(press, selector)

    def enter(self, text):
        self.page.locator("#typed").fill(str(text))
        self.page.keyboard.press("Enter")
        self.wait()

    def text(self, selector):
        return " ".join(self.page.locator(selector).inner_text().split())

    def asked(self):
        return self.text("#asked") if self.page.locator("#question").is_visible() else ""

    def lines(self):
        """After those of the rules and the date."""
        lines = self.page.locator("#log button").all_inner_texts()
        return [" ".join(line.split()) for line in lines[2:]]

    def pick(self, line, *labels):
        self.press(f'[data-place="{line + 2}"]')
        self.tap(*labels)

    def name_the_banker(self, name, *table):
        """The first banker of an evening brings the questions about the table."""
        self.press("#banker")
        self.enter(name)
        if table:
            self.tap(*map(str, table))
        elif self.page.locator("#answers.row").is_visible():
            self.press("#question .back")

    def set_bet(self, amount):
        self.press("#bet")
        self.enter(amount)

    def take_down(self, entries):
        """With the turns kept."""
        for entry in entries:
            if isinstance(entry, NewBanker):
                self.name_the_banker(entry.name)
            elif isinstance(entry, Shuffle):
                self.touch("shuffle")
            elif isinstance(entry, Duel):
                self.touch(" ".join(_keys_for(entry)))

    def send(self, button=".evening:first-child button:first-child"):
        self.press("#to-evenings")
        self.press(button)

    def download(self, button=".evening:first-child button:first-child"):
        """The latest evening's file."""
        self.send(button)
        return self.take_the_file()

    def take_the_file(self):
        with self.page.expect_download() as download:
            self.press("#download")
        self.press("#arrived")
        self.press("#evenings .back")
        return Path(download.value.path())

    def restore(self, text):
        """Gives what the page then says."""
        self.press("#to-evenings")
        file = {"name": "backup.txt", "mimeType": "text/plain", "buffer": text}
        self.page.locator("#file").set_input_files(file)
        self.page.locator("#question").wait_for()
        return self.asked()

    def run(self, module, body, argument=None):
        """A function's body, which has the module's exports as `m`, and `argument`."""
        source = f'async (argument) => {{ const m = await import("phone/{module}.js"); {body} }}'
        return self.page.evaluate(source, argument)


def _selectors(keys):
    return [f"#{key}" if key.islower() else f'[data-rank="{key}"]' for key in keys.split()]


def _keys_for(duel):
    player, banker = ([c.rank.label if c else "?" for c in s] for s in (duel.player, duel.banker))
    shown = (banker[:1] or ["?"]) if duel.variants.open_card else []
    if not duel.mine:
        return [*banker, "done"] if banker else [*shown, "no-draw"]
    his = ["mine", *banker[len(shown) :]] if banker else []
    return [*shown, *player, *his, "done"]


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
