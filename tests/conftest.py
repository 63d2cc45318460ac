import os

# The workers of pytest-xdist already fill the cores. This must come before numpy is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import gc
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings

from trainer.cli import main
from trainer.progress.store import Store
from trainer.text.i18n import use_language

# Simulations make millions of small objects, and frequent collections would slow the run.
gc.set_threshold(100_000)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("SDVIG_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    for name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    use_language("en")
    # Fresh seeds differ from each other, and are the same in every run of a test.
    seeds = count(1)
    monkeypatch.setattr("secrets.randbelow", lambda _limit: next(seeds))


@pytest.fixture
def store():
    return Store()


@pytest.fixture
def sdvig(capsys):
    """Runs the command line, and gives the exit status, standard output and standard error."""

    def run(*arguments):
        return main([str(argument) for argument in arguments]), *capsys.readouterr()

    return run


@pytest.fixture
def real_records():
    """Public records that show no licence, and so lie beside the checkout and not in it."""
    folder = Path(__file__).parents[2] / "shared" / "records"
    if not folder.is_dir():
        pytest.skip("the real records are not here")
    return folder


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    """Commands and screens write their files to the current folder."""
    monkeypatch.chdir(tmp_path)
