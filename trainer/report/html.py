"""Draws documents as one self-contained HTML page."""

from collections.abc import Sequence
from typing import Literal

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from trainer.text.document import Document
from trainer.text.i18n import language


def html_page(title: str, documents: Sequence[Document], style: Literal["report", "card"]) -> str:
    """`style` names a stylesheet in templates/."""
    return (
        templates()
        .get_template("page.html")
        .render(title=title, documents=documents, style=style, language=language())
    )


def templates(*more_packages: str) -> Environment:
    """A template draws a document with the macro `draw` of blocks.html."""
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(name) for name in ("trainer.report", *more_packages)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["kind"] = lambda block: type(block).__name__
    return environment
