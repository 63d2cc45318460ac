"""The files that commands read and write: nothing of the user's is lost."""

import io
import json
from pathlib import Path

import pytest

from tests.support.text import write

RECORD = "7 K 9 | 10 8\n"


@pytest.mark.parametrize("name", ["mon.txt", "mon", "mon.html"])
@pytest.mark.parametrize("text", [RECORD, "7 K 9 | l0 8\n" + RECORD], ids=["sound", "mistyped"])
def test_a_page_never_replaces_a_record(sdvig, name, text):
    write(name, text)
    write("tue.txt", RECORD)
    for command in (f"analyze --html {name} tue.txt", f"card -o {name}"):
        status, out, err = sdvig(*command.split())
        assert (status, out, Path(name).read_text()) == (2, "", text)
        assert f"would write over {name}" in err


@pytest.mark.parametrize("name", ["page.html", "page"])
def test_a_page_replaces_an_older_page(sdvig, name):
    assert sdvig("card", "-o", name)[0] == 0
    assert sdvig("analyze", write("tue.txt", RECORD), "--html", name)[0] == 0
    assert "tue.txt" in Path(name).read_text("utf-8")


def test_simulate_keeps_a_copy_of_a_log_that_it_did_not_write_and_says_so(sdvig):
    simulate = "simulate", "--hands", 3, "-o", "log.txt"
    for text, copy in ((RECORD, "log.txt.bak"), (RECORD * 2, "log.txt.bak2")):
        write("log.txt", text)
        status, _out, err = sdvig(*simulate)
        assert (status, Path(copy).read_text(), f"kept as {copy}." in err) == (0, text, True)
    assert sdvig(*simulate) == (0, "", "")
    assert Path("log.txt").read_text().count("|") == 3
    assert sorted(path.name for path in Path().glob("log*")) == [
        "log.txt",
        "log.txt.bak",
        "log.txt.bak2",
    ]


def sources(out):
    return [json.loads(line)["source"] for line in out.splitlines()]


def test_patterns_are_expanded_where_the_shell_has_not_done_it(sdvig):
    for name in ("b.txt", "a[1].txt", "c.csv"):
        write(name, RECORD)
    write("mine.toml", 'title = "Mine"\n[[steps]]\nsay = "Hello"')
    assert sources(sdvig("analyze", "*.txt", "--json")[1]) == ["a[1].txt", "b.txt"]
    assert sources(sdvig("analyze", "a[1].*", "?.csv", "--json")[1]) == ["a[1].txt", "c.csv"]
    assert "*.log: There is no such file" in sdvig("analyze", "*.log")[2]
    assert "Mine" in sdvig("scenarios", "*.toml")[1]


def test_a_tilde_is_the_home_folder(sdvig, tmp_path, monkeypatch):
    (home := tmp_path / "me").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    assert sdvig("simulate", "--hands", 3, "-o", "~/log.txt")[0] == 0
    assert sdvig("analyze", "~/*.txt", "--html=~/page.html")[0] == 0
    assert sorted(path.name for path in home.iterdir()) == ["log.txt", "page.html"]


def test_a_forbidden_folder_is_tried_once(sdvig, tmp_path, monkeypatch):
    """On Windows `tempfile` takes the refusal for a name that is taken, and tries the next."""
    attempts, real_open = [], io.open

    def forbidding(file, mode="r", *arguments, **options):
        if "r" in mode:
            return real_open(file, mode, *arguments, **options)
        attempts.append(Path(file).parent)
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(io, "open", forbidding)
    status, _out, err = sdvig("simulate", "--hands", 3, "-o", "log.txt")
    assert (status, "log.txt" in err, attempts) == (2, True, [tmp_path])
