"""Draws documents as one self-contained HTML page."""

from collections.abc import Sequence
from typing import Literal

from jinja2 import Environment, PackageLoader, StrictUndefined

from trainer.text.document import Document
from trainer.text.i18n import language


def html_page(title: str, documents: Sequence[Document], style: Literal["report", "card"]) -> str:
    """`style` names a stylesheet in templates/."""
    templates = Environment(
        loader=PackageLoader("trainer.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["kind"] = lambda block: type(block).__name__
    return templates.get_template("page.html").render(
        title=title, documents=documents, style=style, language=language()
    )
