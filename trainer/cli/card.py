"""`sdvig card`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from trainer.cli.outcome import save
from trainer.text.i18n import _
from trainer.text.words import plain


def card(
    *,
    output: Annotated[
        Path, Parameter(alias="-o", help=_("Where to write it (sdvig-card.html)."))
    ] = Path("sdvig-card.html"),
) -> None:
    from trainer.report.pocket import pocket_card

    save(output, [pocket_card()])
    print(
        _("The card is in {path}. Open it in a browser, and print it.").format(path=plain(output))
    )
