"""The product as it is installed, outside the checkout."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support import messages
from tests.support.messages import ROOT
from tests.support.text import flat

_UNTRANSLATED = """
import json, sys, trainer
from trainer.text import i18n
i18n.use_language("ru")
missing = [text for text, russian in json.load(sys.stdin) if i18n._(text) != russian or not russian]
print(json.dumps([trainer.__file__, missing]))
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Builds from a copy that has no compiled catalog, so that the build must make one."""
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    for name in ("engine", "scenarios", "trainer"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("*.mo", "*.pyc"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source)
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=source, check=True
    )
    zipfile.ZipFile(next(source.glob("dist/*.whl"))).extractall(site)
    return site


@pytest.fixture
def python(installed, tmp_path):
    def run(*arguments, stdin=""):
        variables = os.environ | {"PYTHONPATH": str(installed)}
        done = subprocess.run(
            [sys.executable, *arguments], cwd=tmp_path, env=variables, input=stdin,
            capture_output=True, encoding="utf-8", check=False,
        )  # fmt: skip
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_the_wheel_translates_every_message_and_holds_every_file(installed, python):
    russian = messages.russian()
    plain = [m.id for m in messages.template() if m.id and not m.pluralizable and not m.context]
    pairs = [(text, getattr(russian.get(text), "string", "")) for text in plain]
    home, missing = json.loads(python("-c", _UNTRANSLATED, stdin=json.dumps(pairs)))
    assert (home.startswith(str(installed)), missing) == (True, [])
    for package in ("scenarios", "trainer"):
        for suffix in ("toml", "tcss", "html", "css", "js", "png", "txt"):
            files = [
                {p.relative_to(top) for p in (top / package).rglob(f"*.{suffix}")}
                for top in (ROOT, installed)
            ]
            assert files[0] == files[1]


def test_the_readmes_commands_work_from_the_wheel(python):
    readme = (ROOT / "README.md").read_text("utf-8")
    commands = re.findall(r"^uv run sdvig ((?!record)\w.*?)(?: +#.*)?$", readme, re.M)
    outputs = [python("-m", "trainer", *shlex.split(command)) for command in commands]
    table, verdict = re.findall(r"```text\n(.*?)```", readme, re.S)
    assert flat(table) in flat(outputs[0])
    assert flat(verdict) in flat(python("-m", "trainer", "analyze", "--sample"))
