"""Nothing that a person reads is left in English."""

import re
from dataclasses import astuple, is_dataclass
from string import Formatter

import pytest

from tests.support import messages, tour
from tests.support.driving import perform, text_on
from trainer.activities.lesson import Lesson
from trainer.drills import catalog
from trainer.drills.drill import Setup
from trainer.progress.settings import Settings
from trainer.script import beats
from trainer.text import words
from trainer.text.document import Tone
from trainer.text.i18n import choose_language, use_language

# Keys, commands, file formats and names that are the same in both languages.
_SHARED = r"sdvig[\w .:-]*|--[\w-]+|[\w-]+\.txt|esc|enter|ctrl|CSV|JSON|xlsx"


def english_in(text):
    return re.findall("[A-Za-z]{3,}", re.sub(_SHARED, "", text))


def fields(text):
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


def test_every_message_is_translated_with_the_same_fields_and_none_is_left_over():
    wanted = {(message.id, message.context) for message in messages.template() if message.id}
    russian = [message for message in messages.russian() if message.id]
    assert {(message.id, message.context) for message in russian} == wanted
    for message in russian:
        source, forms = (
            (message.id[0], message.string)
            if message.pluralizable
            else (message.id, [message.string])
        )
        assert len(forms) == (3 if message.pluralizable else 1), source
        assert all(form and fields(form) == fields(source) for form in forms), source


def test_two_numbers_never_touch():
    """Cards may: they are in braces, in brackets or beside a bar, or are listed as keys."""
    cards = r"[{(]+[\d KКAТ]+[})]+|[\d QKДК]*\|[\d QKДК]*|6 7 8 9|2 3 4 1|: 10 8\.|\{meter\}"
    for message in filter(lambda message: message.id, messages.russian()):
        texts = (
            [*message.id, *message.string] if message.pluralizable else [message.id, message.string]
        )
        for text in texts:
            assert not re.search(r"[\d}]\s+[+−]?[\d{]", re.sub(cards, "…", text)), text


def test_the_russian_word_for_the_count_is_never_used_for_a_tally():
    for message in messages.russian():
        if re.search(r"\btall(y|ies)\b", str(message.id)):
            assert not re.search(r"\bсч[её]т", message.string, re.I), message.id


def test_plurals_numbers_and_cards():
    use_language("ru")
    assert [words.hands(n) for n in (1, 2, 5, 11, 21, 1234)] == [
        "1 раздача", "2 раздачи", "5 раздач", "11 раздач", "21 раздача", "1\u00a0234 раздачи",
    ]  # fmt: skip
    assert words.number(-0.25, 2) == "−0,25"


@pytest.mark.parametrize(
    ("variables", "setting", "language"),
    [
        ({"LANG": "ru_RU.UTF-8"}, "", "ru"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "C"}, "", "en"),
        ({"LANGUAGE": "uk:ru:en"}, "", "ru"),
        ({"LANG": "ru_RU.UTF-8"}, "en", "en"),
    ],
)
def test_the_language_follows_the_setting_and_then_the_locale(
    monkeypatch, variables, setting, language
):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert choose_language(setting) == language


def test_a_locale_that_python_does_not_know_still_gives_its_language(monkeypatch):
    def unknown():
        raise ValueError("unknown locale: ru-RU")

    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("locale.getlocale", unknown)
    monkeypatch.setattr("locale.setlocale", lambda _category: "ru-RU")
    assert choose_language("") == "ru"


# The words of these come from scripts, which the next test reads with no screen.
_SCRIPTED = ("lesson", "count", "count-explained", "drill-explained", "own-glide")


@pytest.mark.parametrize("stop", [stop for stop in tour.STOPS if stop not in _SCRIPTED])
async def test_no_screen_shows_english(store, stop):
    use_language("ru")
    async with tour.app_for(stop, store).run_test() as pilot:
        await tour.walk_to(stop, pilot)
        bankers = ["North", "East"] if stop == "other-version" else []
        assert english_in(text_on(pilot.app)) == bankers


def _words_of(beat):
    scene = getattr(beat, "scene", None)
    texts = [getattr(beat, "text", ""), getattr(scene, "caption", "")]
    texts += [option.label for option in getattr(beat, "options", ())]
    return " ".join(texts + list(_texts_in(getattr(scene, "document", ()))))


def _texts_in(part):
    """Every text in a document, at any depth."""
    if is_dataclass(part):
        yield from _texts_in(astuple(part))
    elif isinstance(part, dict):
        yield from _texts_in(list(part.values()))
    elif isinstance(part, list | tuple):
        for item in part:
            yield from _texts_in(item)
    elif isinstance(part, str) and not isinstance(part, Tone):
        yield part


@pytest.mark.parametrize("name", [*catalog.DRILLS, "first-hand", "counting", "side-bets"])
def test_no_drill_or_lesson_speaks_english(name):
    use_language("ru")
    drill = catalog.DRILLS.get(name)
    activity = drill(Setup(level=2, seed=1)) if drill else Lesson.built_in(name, Settings())
    activity.rounds = 2
    done = perform(activity.script())
    assert any(isinstance(beat, beats.Say) for beat in done)
    assert english_in(" ".join(map(_words_of, done))) == []


@pytest.mark.parametrize(
    "command", ["analyze --sample --explain", "analyze --tally 80:3", "odds", "odds 6", "stats"]
)
def test_no_report_is_in_english(sdvig, command):
    status, out, _ = sdvig(*command.split(), "--lang", "ru")
    assert (status, english_in(out)) == (0, [])
    assert not re.search(r"\b[JQKA]\b", out)
