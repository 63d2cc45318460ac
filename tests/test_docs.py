"""The manual's examples are real."""

import re

from engine.records.options import Options
from engine.records.read.reader import read_bytes
from scenarios.facts import FACTS
from scenarios.loading import load
from scenarios.script import HouseRules, Step, Table
from tests.support.messages import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(name, kind):
    found = re.findall(rf"```{kind}\n(.*?)```", page(name), re.S)
    assert found
    return found


def test_the_example_scenario_is_sound_and_every_key_is_described(tmp_path):
    (path := tmp_path / "example.toml").write_text(blocks("scenarios.md", "toml")[0], "utf-8")
    assert load(path).steps
    for key in (*Table.model_fields, *Step.model_fields, *FACTS):
        assert f"`{key}`" in page("scenarios.md")
    for key in HouseRules.model_fields:
        assert f"`{key}`" in page("rules.md")


def test_the_example_records_are_read():
    kinds = [read_bytes(text.encode(), Options()).kind for text in blocks("records.md", "text")]
    assert set(kinds) == {"hands", "decks"}


def test_the_example_program_runs(capsys):
    exec(blocks("public.md", "python")[0])
    assert capsys.readouterr().out.startswith("True dealing")


def test_every_link_leads_to_a_file():
    for path in (*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")):
        for target in re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", path.read_text("utf-8")):
            assert (path.parent / target).exists(), (path.name, target)
