"""The game of Ochko and its mathematics. The names in `__all__` are public: see docs/public.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.detect.analysis import analyze
    from engine.detect.assumptions import read_record
    from engine.detect.verdict import Verdict
    from engine.play.simulation import simulate
    from engine.records.errors import RecordError
    from engine.records.log.writer import write_record
    from engine.records.record import Record

__all__ = ["Record", "RecordError", "Verdict", "analyze", "read_record", "simulate", "write_record"]

# Loaded on first use, so that a screen which needs only the cards does not wait for numpy.
_HOMES = {
    "Record": "records.record",
    "RecordError": "records.errors",
    "Verdict": "detect.verdict",
    "analyze": "detect.analysis",
    "read_record": "detect.assumptions",
    "simulate": "play.simulation",
    "write_record": "records.log.writer",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(import_module(f"engine.{_HOMES[name]}"), name)
