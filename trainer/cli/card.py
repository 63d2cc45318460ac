"""`sdvig card`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from trainer.cli.outcome import check_page_path, save
from trainer.text.i18n import _
from trainer.text.words import plain


def card(
    *,
    output: Annotated[
        Path, Parameter(alias="-o", help=_("Where to write it (sdvig-card.html)."))
    ] = Path("sdvig-card.html"),
) -> None:
    from trainer.report.html import html_page
    from trainer.report.pocket import pocket_card

    check_page_path(output)
    save(output, [html_page(_("Pocket card"), [pocket_card()], "card")])
    print(
        _("The card is in {path}. Open it in a browser, and print it.").format(path=plain(output))
    )
