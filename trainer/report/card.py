"""What a player takes to the table: the pocket card, and a ruled sheet for his tallies."""

from engine.detect.pocket import bust_tally_holds
from engine.game.rules import Rules, Variants
from engine.odds.position import Position
from engine.people.cheats import DEFEATED_BY
from engine.people.defences import Defence
from trainer.report import pocket
from trainer.report.strategy_chart import narrow_strategy_page
from trainer.text import bankers
from trainer.text import document as doc
from trainer.text.document import Document, Tone
from trainer.text.house_rules import variants_line
from trainer.text.i18n import _, pgettext
from trainer.text.tells import SIGNS

_BANKERS, _LINES = 5, 24


def pocket_card(rules: Rules) -> Document:
    return [
        doc.Heading(f"♠ sdvig · {_('Pocket card')}", is_title=True),
        *chart_page(rules),
        *tells_page(),
        *defences_page(),
    ]


def tally_sheet(variants: Variants) -> Document:
    tallies = [pgettext("tally", "landing")]
    if bust_tally_holds(variants):
        tallies.append(pgettext("tally", "bust"))
    how = _(
        "A column is one banker. Write his name at the top, and after each round his new totals. "
        "Next evening, copy his last line to a new sheet."
    )
    return [
        doc.Heading(_("The pocket tallies"), is_title=True),
        doc.Bullets(pocket.tally_rules(variants)),
        doc.Paragraph(how),
        doc.Ruled([_("Banker")] * _BANKERS, tallies, _LINES),
    ]


def chart_page(rules: Rules) -> Document:
    line = variants_line(rules.variants)
    house_rules = [doc.Paragraph(line, Tone.STRONG)] if line else []
    return [*house_rules, *narrow_strategy_page(Position(rules=rules))]


def tells_page() -> Document:
    caution = _(
        "One sign means little: honest bankers fidget too. If the bottom card flashes and another "
        "card comes, that is proof."
    )
    return [
        doc.Heading(_("The tells: watch the deck from the side")),
        doc.Bullets([_(sign.meaning) for sign in SIGNS.values()]),
        doc.Paragraph(caution),
    ]


def defences_page() -> Document:
    advice = _("Ask for it as a house rule for all. Never accuse: lower your bet, or leave.")
    return [
        doc.Heading(_("What to ask for, and what it stops")),
        doc.Labelled([(_(bankers.DEFENCES[d]), _cheats_stopped_by(d)) for d in Defence]),
        doc.Paragraph(advice, Tone.STRONG),
    ]


def _cheats_stopped_by(defence: Defence) -> str:
    names = [name for name, defences in DEFEATED_BY.items() if defence in defences]
    return ", ".join(_(bankers.BANKERS[name].title) for name in names)
