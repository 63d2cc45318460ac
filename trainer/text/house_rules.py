"""The variants of the game, in words."""

from engine.game.rules import BASE_GAME, Variants
from trainer.text.i18n import _


def variants_text(variants: Variants) -> str:
    if variants == BASE_GAME:
        return _("the base game")
    parts = []
    if variants.ace_may_be_one:
        parts.append(_("an ace counts 1 or 11"))
    if variants.five_cards:
        parts.append(_("five cards at most"))
    if variants.open_card:
        parts.append(_("the banker's first card is open"))
    return ", ".join(parts)


def variants_line(*variants: Variants) -> str:
    """Empty for the base game alone."""
    if set(variants) <= {BASE_GAME}:
        return ""
    return _("House rules: {rules}.").format(rules="; ".join(map(variants_text, variants)))
