"""The manual's examples are real."""

import re

import pytest

from engine.detect.analysis import judge
from engine.detect.conclusion import Conclusion
from engine.detect.hands.evidence import HandEvidence
from engine.game.glide import careful
from engine.records.fields import Meaning
from engine.records.legality import Fault
from engine.records.log.writer import write_record
from engine.records.options import Options
from engine.records.reading import read_bytes
from engine.records.soundness import Reason
from scenarios.facts import FACTS
from scenarios.loading import load
from scenarios.script import ScenarioRules, ScenarioTable, Step
from tests.support.messages import ROOT
from tests.support.watching import batch_of, likelihood_ratios


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(name, kind):
    found = re.findall(rf"```{kind}\n(.*?)```", page(name), re.S)
    assert found
    return found


def test_the_example_scenario_is_sound_and_every_key_is_described(tmp_path):
    (path := tmp_path / "example.toml").write_text(blocks("scenarios.md", "toml")[0], "utf-8")
    assert load(path).steps
    for key in (*ScenarioTable.model_fields, *Step.model_fields, *FACTS):
        assert f"`{key}`" in page("scenarios.md")
    for key in ScenarioRules.model_fields:
        assert f"`{key}`" in page("rules.md")


def test_the_example_records_are_read():
    kinds = [read_bytes(text.encode(), Options()).kind for text in blocks("records.md", "text")]
    assert set(kinds) == {"hands", "decks"}


def test_the_example_hand_log_is_sound_and_is_written_back_the_same():
    text = blocks("records.md", "text")[0]
    record = read_bytes(text.encode(), Options())
    assert write_record(record) == text.removeprefix("# Friday\n")
    assert (judge(record).illegal, judge(record).impossible) == ((), ())


def test_every_value_of_the_json_and_of_the_fields_is_listed():
    assert all(f"`{value}`" in page("public.md") for value in (*Fault, *Reason, *Conclusion))
    assert all(f"`{meaning}`" in page("records.md") for meaning in Meaning)


@pytest.mark.parametrize(("card", "factor"), [("K", 49 / 31), ("8", 17 / 31)])
def test_the_worked_hand(card, factor):
    record = read_bytes(f"shuffle\n10 6 | 9 6 {card}\n".encode(), Options())
    assert likelihood_ratios(batch_of(record.entries), careful, 1) == pytest.approx([factor], 1e-5)
    assert f"= {factor:.2f} |" in page("detection.md")


def test_every_detector_is_described_with_its_prior_weight():
    for detector, weight in HandEvidence(36, 0.01).detectors.items():
        assert re.search(rf"`{detector.name}` {weight}\b", page("detection.md"))


def test_the_example_program_runs(capsys):
    exec(blocks("public.md", "python")[0])
    assert capsys.readouterr().out.startswith("True dealing")


def test_every_link_leads_to_a_file_and_a_heading():
    for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        for name, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", path.read_text("utf-8")):
            target = path.parent / name if name else path
            assert target.exists(), (path.name, name)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
                assert anchor in [h.lower().replace(" ", "-") for h in headings], (
                    path.name,
                    anchor,
                )
