"""Chooses the language, and translates every message for people."""

import gettext
import locale
import os
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "ru")
_LOCALE = Path(__file__).parents[1] / "locale"

_catalog = gettext.NullTranslations()
_language = "en"


def use_language(code: str) -> None:
    global _catalog, _language
    _catalog, _language = _catalog_of(code), code


@cache
def _catalog_of(code: str) -> gettext.NullTranslations:
    return gettext.translation("sdvig", _LOCALE, [code], fallback=True)


def choose_language(setting: str) -> str:
    """The setting if there is one, and otherwise what the locale asks for."""
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = setting or next(filter(None, names), None) or _system_locale()
    codes = (name[:2].lower() for name in wanted.split(":"))
    return next((code for code in codes if code in LANGUAGES), LANGUAGES[0])


def _system_locale() -> str:
    try:
        return locale.getlocale()[0] or ""
    except ValueError:
        # Python does not know every name that Windows has for a locale.
        return locale.setlocale(locale.LC_CTYPE)


def language() -> str:
    return _language


def _(message: str) -> str:
    # To gettext the empty string means the catalog's header.
    return _catalog.gettext(message) if message else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalog.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _catalog.pgettext(context, message)


def N_(message: str) -> str:  # noqa: N802
    """Marks a message that is stored now, and passed to `_` when it is shown."""
    return message
