"""When two spellings are one person's name: if nobody could tell them apart by looking."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache

from engine.records.text import fold, normalise


@lru_cache(maxsize=2**12)
def name_key(name: str | None) -> str:
    """The same for names that differ only in case, spacing, ё, invisible marks or look-alike
    letters of another alphabet. Empty for no name.
    """
    if not name or name.isascii():
        return " ".join((name or "").title().split())
    # Unicode's tables are slow to load, and ASCII needs none.
    import regex

    visible = normalise(regex.sub(r"\p{Default_Ignorable_Code_Point}", "", normalise(name)))
    mended = regex.sub(r"\p{Letter}+", lambda word: _in_one_alphabet(word[0]), visible)
    # Letters are compared as a name is usually written: В looks like B, but в is not like b.
    return " ".join("".join(twin(letter, "LATIN") for letter in fold(mended).title()).split())


def distinct_names(names: Iterable[str | None]) -> list[str]:
    """Each banker once, as he is first spelt."""
    found: dict[str, str] = {}
    for name in filter(None, names):
        found.setdefault(name_key(name), name)
    return list(found.values())


def _in_one_alphabet(word: str) -> str:
    from confusable_homoglyphs.categories import alias

    ((alphabet, _letters),) = Counter(map(alias, word)).most_common(1)
    # Taken apart, a Latin ë is an e that has a twin, and its dots.
    twins = (twin(letter, alphabet) for letter in unicodedata.normalize("NFD", word))
    return unicodedata.normalize("NFC", "".join(twins))


@cache
def twin(letter: str, alphabet: str) -> str:
    """The letter of that alphabet and case that looks the same, or else the letter itself."""
    from confusable_homoglyphs.categories import alias

    if not letter.isalpha() or alias(letter) == alphabet:
        return letter
    # The table ties each letter to one model only, and that to all the others.
    glyphs = {glyph for model in _look_alikes(letter) for glyph in (model, *_look_alikes(model))}
    twins = (g for g in glyphs if alias(g) == alphabet and g.isupper() == letter.isupper())
    return min(twins, default=letter)


def _look_alikes(letter: str) -> list[str]:
    from confusable_homoglyphs.confusables import is_confusable

    found = is_confusable(letter) or []
    return [glyph["c"] for one in found for glyph in one["homoglyphs"] if len(glyph["c"]) == 1]
