"""Prints every measured figure in docs/, and exits with 1 if a target is missed."""

import gc
import os
import sys
from importlib import import_module

# The work is spread over processes, and threads inside each would only fight for the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(100_000)

SECTIONS = (
    "table",
    "alarms",
    "power",
    "seat",
    "choosy",
    "hasty",
    "worst",
    "cheats",
    "decks",
    "odds",
    "drills",
    "tallies",
    "variants",
    "phone",
    "reading",
    "scale",
    "screens",
    "evenings",
)

if __name__ == "__main__":
    from tests.bench.tools import MISSED

    wanted = sys.argv[1:] or SECTIONS
    if unknown := set(wanted) - set(SECTIONS):
        sys.exit(f"No section {', '.join(unknown)}. The sections: {', '.join(SECTIONS)}")
    for section in wanted:
        import_module(f"tests.bench.{section}").run()
    sys.exit("Missed: " + "; ".join(MISSED) if MISSED else 0)
