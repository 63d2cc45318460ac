"""Finds every message for people. `python -m tests.support.messages` updates the catalog."""

import ast
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from scenarios import course, loading

ROOT = Path(__file__).parents[2]
RUSSIAN = ROOT / "trainer" / "locale" / "ru" / "LC_MESSAGES" / "sdvig.po"


def template():
    catalog = Catalog()
    for path in sorted((ROOT / "trainer").rglob("*.py")):
        # Babel's own extractor misses a call inside an f-string.
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(ast.Name("_" | "N_"), [ast.Constant(message)]):
                    catalog.add(message)
                case ast.Call(ast.Name("ngettext"), [ast.Constant(one), ast.Constant(many), _]):
                    catalog.add((one, many))
                case ast.Call(ast.Name("pgettext"), [ast.Constant(context), ast.Constant(message)]):
                    catalog.add(message, context=context)
    for path in course.files().values():
        scenario = loading.built_in(path)
        texts = [scenario.title, scenario.summary]
        for step in scenario.steps:
            texts += [step.say, step.ask, *step.choices, step.explain]
        for text in filter(None, texts):
            catalog.add(text)
    return catalog


def russian():
    with RUSSIAN.open("rb") as file:
        return read_po(file)


def save(catalog):
    # Babel would take "100% of" for a C format. The messages use braces alone.
    for message in catalog:
        message.flags.clear()
    with RUSSIAN.open("wb") as file:
        write_po(file, catalog, width=100, no_location=True, ignore_obsolete=True, sort_output=True)


if __name__ == "__main__":
    catalog = russian()
    catalog.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    save(catalog)
