from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from engine.game.rules import BASE_GAME
from tests.support.phone import CHROMIUM, LARGE, SHELL, Phone
from trainer.phone import site
from trainer.phone.pack import puzzle_pack

_site_files = cache(site.site_files)


@cache
def _few_puzzles():
    return puzzle_pack(BASE_GAME, most=1)


@pytest.fixture(scope="module")
def chromium():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium


@pytest.fixture(scope="module")
def browser(chromium, request):
    return chromium.launch(executable_path=getattr(request, "param", SHELL), args=["--disable-gpu"])


@pytest.fixture
def build(sdvig, monkeypatch):
    """Writes the page with one puzzle a level, and gives its address as a file."""
    monkeypatch.setattr(site, "puzzle_pack", lambda _variants: _few_puzzles())
    monkeypatch.setattr("trainer.cli.phone.site_files", _site_files)

    def build_it(*flags, folder="site"):
        assert sdvig("phone", "-o", folder, *flags)[0] == 0
        return Path(folder, "index.html").resolve().as_uri()

    return build_it


@pytest.fixture
def open_page(browser, build):
    """Builds the page and opens it as a file, unless an address is given."""
    phones, contexts = [], []

    def open_it(*flags, size=LARGE, address=None, locale="en", before=lambda context: None):
        file = build(*flags)
        viewport = dict(zip(("width", "height"), size, strict=True))
        options = {"viewport": viewport, "is_mobile": True, "has_touch": True, "locale": locale}
        contexts.append(browser.new_context(**options))
        before(contexts[-1])
        phones.append(Phone(contexts[-1], address or file))
        return phones[-1]

    yield open_it
    for context in contexts:
        context.close()
    assert [phone.errors for phone in phones if phone.errors] == []


@pytest.fixture
def phone(open_page):
    """North banks, and the turns are not kept."""
    phone = open_page()
    phone.name_the_banker("North")
    return phone
