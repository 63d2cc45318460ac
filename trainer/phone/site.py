"""Builds the files of the phone's page."""

import base64
import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import get_args

from engine.detect import running_signal
from engine.game.cards import BY_POINTS
from engine.game.rules import Ace, Rules
from engine.records.log.grammar import ENGLISH, MAX_NAME, RUSSIAN
from engine.records.log.rules_line import rules_words
from trainer.phone import labels
from trainer.report import card
from trainer.report.html import templates
from trainer.text.document import Document
from trainer.text.i18n import LANGUAGES, language, use_language

MARK = "sdvig-phone"
"""Stands near the start of index.html, to tell it from a page of the user's own."""

_HERE = Path(__file__).parent
_MODULES = (
    "data",
    "hand",
    "evening",
    "undo",
    "storage",
    "signal",
    "hand_log",
    "view",
    "sharing",
    "main",
)
"""Each comes after those that it imports."""
_IMPORT = re.compile(r'^import [^;]*from "\./\w+\.js";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)
_ICON_SIZES = (192, 512)
_BACKGROUND = "#101211"


def site_files(rules: Rules) -> dict[str, bytes]:
    """By name. The page opens in the present language, and holds the other too."""
    icons = {path.name: path.read_bytes() for path in sorted(_HERE.glob("icons/*.png"))}
    files = {"index.html": _page(rules).encode(), "manifest.json": _manifest().encode(), **icons}
    version = hashlib.sha256(b"".join(files.values())).hexdigest()[:16]
    worker = _script_text("worker").replace("VERSION_OF_THE_FILES", version)
    return files | {"worker.js": worker.encode()}


def _page(rules: Rules) -> str:
    texts, references = {}, {}
    for code in LANGUAGES:
        with _speaking(code):
            texts[code], references[code] = labels.texts(), _references(rules)
    data = json.dumps(_data(rules, texts), ensure_ascii=False, separators=(",", ":"))
    script, style = _script(), (_HERE / "templates" / "phone.css").read_text("utf-8")
    return (
        templates("trainer.phone")
        .get_template("phone.html")
        .render(
            mark=MARK,
            language=language(),
            title=texts[language()]["title"],
            background=_BACKGROUND,
            ranks=[rank.label for rank in BY_POINTS],
            references=references,
            # In a script element, a "<" could end it.
            data=data.replace("<", "\\u003c"),
            script=script,
            script_hash=_hash(script),
            style=style,
            style_hash=_hash(style),
        )
    )


def _references(rules: Rules) -> dict[str, Document]:
    return {
        "chart": card.chart_page(rules),
        "tells": card.tells_page(),
        "defences": card.defences_page(),
        "help": labels.help_page(),
    }


def _data(rules: Rules, texts: dict[str, dict[str, str]]) -> dict[str, object]:
    """As `PageData` in script/data.js describes it."""
    return {
        "language": language(),
        "texts": texts,
        "spellings": {"en": ENGLISH, "ru": RUSSIAN},
        "ranks": [rank.label for rank in BY_POINTS],
        "points": {rank.label: rank.points for rank in BY_POINTS},
        "longestName": MAX_NAME,
        "rules": {
            "ace": rules.ace,
            "fiveCards": rules.five_cards,
            "openCard": rules.open_card,
            "winsAtOnce": rules.twenty_one_wins_at_once,
            "words": list(rules_words(rules.variants)),
        },
        # Earlier evenings keep their own rule for the ace, should the user's table change it.
        "logFactors": {ace: running_signal.log_factors(ace) for ace in get_args(Ace)},
        "watchAt": running_signal.WATCH_AT,
        "lowerAt": running_signal.LOWER_AT,
    }


def _script() -> str:
    """The modules as one, since a page that is opened as a file may not import any."""
    modules = (_EXPORT.sub("", _IMPORT.sub("", _script_text(name))) for name in _MODULES)
    return "\n".join(modules)


def _script_text(name: str) -> str:
    return (_HERE / "script" / f"{name}.js").read_text("utf-8")


def _manifest() -> str:
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
        for size in _ICON_SIZES
    ]
    manifest = {
        "name": labels.texts()["title"],
        "start_url": "index.html",
        "scope": ".",
        "display": "standalone",
        "orientation": "portrait",
        "background_color": _BACKGROUND,
        "theme_color": _BACKGROUND,
        "icons": icons,
    }
    return json.dumps(manifest, indent=2) + "\n"


def _hash(text: str) -> str:
    """In the form by which a Content Security Policy allows an inline script or style."""
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


@contextmanager
def _speaking(code: str) -> Iterator[None]:
    before = language()
    use_language(code)
    try:
        yield
    finally:
        use_language(before)
