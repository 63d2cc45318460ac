"""`sdvig card`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from trainer.cli import flags
from trainer.cli.outcome import check_page_path, save
from trainer.text.i18n import _
from trainer.text.words import plain


def card(
    *,
    output: Annotated[
        Path, Parameter(alias="-o", help=_("Where to write it (sdvig-card.html)."))
    ] = Path("sdvig-card.html"),
    house: flags.VariantFlags = flags.NO_VARIANTS,
) -> None:
    from trainer.report.card import pocket_card, tally_sheet
    from trainer.report.html import html_page

    check_page_path(output)
    rules = house.over(flags.usual_rules())
    pages = [pocket_card(rules), tally_sheet(rules.variants)]
    save(output, [html_page(_("Pocket card"), pages, "card")])
    print(
        _("The card is in {path}. Open it in a browser, and print it.").format(path=plain(output))
    )
