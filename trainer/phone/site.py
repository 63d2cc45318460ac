"""Builds the files of the phone's page."""

import base64
import hashlib
import json
from pathlib import Path
from urllib.parse import quote

from engine.game.cards import BY_POINTS
from engine.game.rules import Rules
from trainer.phone import labels
from trainer.phone.languages import in_each_language
from trainer.phone.pack import puzzle_pack
from trainer.phone.tables import page_tables
from trainer.report import card
from trainer.report.html import templates
from trainer.text.document import Document
from trainer.text.i18n import language

MARK = "sdvig-phone"
"""Stands near the start of index.html, to tell it from a page of the user's own."""

_HERE = Path(__file__).parent
_WORKER = _HERE / "script" / "worker.js"
_STYLES = "page.css", "table.css", "practice.css"
_START = 'import "phone/main.js";'
_ICON_SIZES = (192, 512)
_BACKGROUND = "#101211"


def site_files(rules: Rules) -> dict[str, bytes]:
    """By name. The page holds every language, and is whole without the other files."""
    return {"index.html": _page(rules).encode()} | files_beside_the_page()


def files_beside_the_page() -> dict[str, bytes]:
    paths = *sorted(_HERE.glob("icons/*.png")), _WORKER
    return {"manifest.json": _manifest().encode()} | {p.name: p.read_bytes() for p in paths}


def _page(rules: Rules) -> str:
    texts, import_map = in_each_language(labels.texts), _import_map()
    style = "".join((_HERE / "templates" / name).read_text("utf-8") for name in _STYLES)
    parts = {
        "mark": MARK,
        "language": language(),
        "title": texts[language()]["title"],
        "background": _BACKGROUND,
        "ranks": [rank.label for rank in BY_POINTS],
        "references": in_each_language(lambda: _references(rules)),
        "data": _json({"language": language(), "texts": texts, **page_tables(rules)}),
        "pack": _json(puzzle_pack(rules.variants)),
        "import_map": import_map,
        "start": _START,
        "script_hashes": f"{_hash(import_map)} {_hash(_START)}",
        "style": style,
        "style_hash": _hash(style),
    }
    template = templates("trainer.phone").get_template("phone.html")
    version = hashlib.sha256(template.render(parts, version="").encode()).hexdigest()[:16]
    return template.render(parts, version=version)


def _references(rules: Rules) -> dict[str, Document]:
    pocket_card = [*card.chart_page(rules), *card.tells_page(), *card.defences_page()]
    return {"card": pocket_card, "help": labels.help_page()}


def _import_map() -> str:
    """Each module is its own address, since a page that is opened as a file may fetch none."""
    paths = sorted(set(_WORKER.parent.glob("*.js")) - {_WORKER})
    start = "data:text/javascript;charset=utf-8,"
    modules = {f"phone/{path.name}": start + quote(path.read_text("utf-8")) for path in paths}
    return _json({"imports": modules})


def _json(value: object) -> str:
    # In a script element, a "<" could end it.
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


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
        "background_color": _BACKGROUND,
        "theme_color": _BACKGROUND,
        "icons": icons,
    }
    return json.dumps(manifest, indent=2) + "\n"


def _hash(text: str) -> str:
    """In the form by which a Content Security Policy allows an inline script or style."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
