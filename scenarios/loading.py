"""Reads a scenario file, and finds every fault in it with its line."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin

import tomli  # Unlike tomllib before Python 3.14, it gives the line of an error.
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from engine.records.errors import RecordError
from engine.records.text import decode, lines_of
from scenarios import checking
from scenarios.faults import MAX_BYTES, FaultKind, Place, ScenarioError, ScenarioFault
from scenarios.script import Scenario, ScenarioRules, ScenarioTable, Step

_PARTS: dict[object, type[BaseModel]] = {
    "table": ScenarioTable,
    "rules": ScenarioRules,
    "steps": Step,
}
M = TypeVar("M", bound=BaseModel)


def load(path: Path, *, check: bool = False) -> Scenario:
    """Raises ScenarioError if it cannot be played, or OSError if the file cannot be opened.

    With `check`, what it claims and quotes must be right too. Play depends on neither.
    """
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ScenarioError(ScenarioFault(FaultKind.TOO_LARGE))
    try:
        text = "\n".join(lines_of(decode(data)[0]))
    except RecordError as error:
        raise ScenarioError(ScenarioFault(FaultKind.NOT_TEXT, line=error.line)) from None
    fields = _parse(text)
    faults = list(_faults(fields))
    if not faults:
        faults += checking.rehearse(Scenario.model_validate(fields), with_claims=check)
    if check:
        for number, step in _sound_steps(fields):
            faults += checking.quote_faults(step, "steps", number)
    if faults:
        lines = _Lines(text)
        placed = [fault._replace(line=lines.of(fault)) for fault in faults]
        raise ScenarioError(*sorted(placed, key=lambda fault: fault.line or 0))
    return Scenario.model_validate(fields)


def built_in(path: Path) -> Scenario:
    """The tests check these, so that a lesson can open at once."""
    return Scenario.model_validate(tomli.loads(path.read_text("utf-8")))


def _parse(text: str) -> dict[str, Any]:
    try:
        fields = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        fault = ScenarioFault(FaultKind.BAD_TOML, value=error.msg, line=error.lineno)
        raise ScenarioError(fault) from None
    except (ValueError, RecursionError) as error:
        raise ScenarioError(ScenarioFault(FaultKind.BAD_TOML, value=error)) from None
    if not fields:
        raise ScenarioError(ScenarioFault(FaultKind.EMPTY))
    return fields


def _faults(fields: dict[str, Any]) -> Iterator[ScenarioFault]:
    try:
        Scenario.model_validate(fields)
    except ValidationError as error:
        yield from map(_from_pydantic, error.errors())
    if table := _sound_part(ScenarioTable, fields.get("table")):
        yield from checking.table_faults(table)
    if rules := _sound_part(ScenarioRules, fields.get("rules")):
        yield from checking.rule_faults(rules)
    for number, step in _sound_steps(fields):
        yield from checking.step_faults(step, "steps", number)


def _sound_steps(fields: dict[str, Any]) -> Iterator[tuple[int, Step]]:
    """The steps whose keys and types are right, each with its place in the list."""
    steps = fields.get("steps")
    for number, step in enumerate(steps if isinstance(steps, list) else ()):
        with suppress(ValidationError):
            yield number, Step.model_validate(step)


def _sound_part(model: type[M], fields: object) -> M | None:
    """The part without its faulty keys, so that the others can still be checked."""
    if not isinstance(fields, dict):
        return None
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        faulty = {details["loc"][0] for details in error.errors()}
        return model.model_validate({k: v for k, v in fields.items() if k not in faulty})


def _from_pydantic(details: ErrorDetails) -> ScenarioFault:
    place, value, kind = details["loc"], details["input"], details["type"]
    if kind in ("missing", "too_short", "string_too_short"):
        return ScenarioFault(FaultKind.MISSING, place)
    model = next((_PARTS[key] for key in reversed(place[:-1]) if key in _PARTS), Scenario)
    if kind == "extra_forbidden":
        return checking.unknown_key(place, model.model_fields)
    if kind == "literal_error":
        annotation = model.model_fields[str(place[-1])].annotation
        literal = annotation if get_origin(annotation) is Literal else get_args(annotation)[0]
        return ScenarioFault(FaultKind.NOT_ALLOWED, place, value, get_args(literal))
    return ScenarioFault(FaultKind.WRONG_TYPE, place, value, (kind.partition("_")[0],))


class _Lines:
    """The parser keeps no positions, so the headers and keys are found again in the text."""

    def __init__(self, text: str) -> None:
        self._starts: dict[Place, int] = {(): 1}
        self._quotes: dict[object, list[int]] = defaultdict(list)

        section: Place = ()
        step, in_string = -1, False
        for number, line in enumerate(text.split("\n"), 1):
            if not in_string and (header := re.match(r"\s*(\[\[?)\s*([\w.]+)\s*\]", line)):
                if header[1] == "[[":
                    step += 1
                name, *rest = header[2].split(".")
                section = (name, step, *rest) if name == "steps" else (name, *rest)
                self._starts.setdefault(section, number)
            elif not in_string and (key := re.match(r"""\s*["']?([\w.-]+)["']?\s*=""", line)):
                self._starts.setdefault((*section, *key[1].split(".")), number)
            if (line.count('"""') + line.count("'''")) % 2:
                in_string = not in_string
            for quote in checking.BRACES.findall(line):
                self._quotes[quote].append(number)

    def of(self, fault: ScenarioFault) -> int:
        """The line of the fault's key, or of the misspelt fact within that key's text."""
        start = self._start_of(fault.place)
        if fault.kind is not FaultKind.UNKNOWN_FACT:
            return start
        lines = self._quotes[fault.value]
        first = bisect_left(lines, start)
        return lines[first] if first < len(lines) else start

    def _start_of(self, place: Place) -> int:
        return next(
            self._starts[place[:n]] for n in range(len(place), -1, -1) if place[:n] in self._starts
        )
