"""`sdvig phone`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from trainer.cli import flags
from trainer.cli.outcome import RefusalError, complain
from trainer.files import start_of, write_whole_bytes
from trainer.phone.site import MARK, files_beside_the_page, site_files
from trainer.text.errors import describe
from trainer.text.house_rules import variants_line
from trainer.text.i18n import _
from trainer.text.words import plain


def phone(
    *,
    output: Annotated[
        Path, Parameter(alias="-o", help=_("The folder to write it to (sdvig-phone)."))
    ] = Path("sdvig-phone"),
    house: flags.VariantFlags = flags.NO_VARIANTS,
) -> None:
    rules = house.over(flags.usual_rules())
    try:
        _refuse_to_replace_others(output)
        output.mkdir(parents=True, exist_ok=True)
        complain(_("Dealing the puzzles for the page…"))
        for name, data in site_files(rules).items():
            write_whole_bytes(output / name, [data])
    except OSError as error:
        raise RefusalError(describe(error, output)) from None
    done = _(
        "The page is in {path}. Open it in a browser to try it. To install it on a phone, put the "
        "folder on any static HTTPS host, open it there, and add it to the home screen."
    )
    print(done.format(path=plain(output / "index.html", 1000)))
    if house_rules := variants_line(rules.variants):
        print(house_rules)


def _refuse_to_replace_others(folder: Path) -> None:
    """An older page of ours is replaced, and a site of the user's own is not."""
    if folder.exists() and not folder.is_dir():
        raise RefusalError(
            _("{name} is a file, and the page needs a folder.").format(name=plain(folder))
        )
    is_ours = MARK.encode() in start_of(folder / "index.html")
    for name, data in {"index.html": None, **files_beside_the_page()}.items():
        path = folder / name
        if path.exists() and not is_ours and path.read_bytes() != data:
            refusal = _(
                "{name} is there already, and sdvig did not write it. Choose another folder."
            )
            raise RefusalError(refusal.format(name=plain(path)))
