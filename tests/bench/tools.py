"""Running many seeds, and printing tables."""

import math
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

MISSED = []
SDVIG = (sys.executable, "-m", "trainer")
# A child's peak memory starts from its parent's, so a small parent stands between.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def best_of(runs, *command):
    """The least seconds that the command took, and its megabytes."""
    measure = [sys.executable, "-c", _MEASURE, *map(str, command)]
    return min(tuple(map(float, subprocess.check_output(measure).split())) for _ in range(runs))


def over_seeds(work, count, *arguments, raw=False):
    """The results of `work(*arguments, seed)` for the seeds from 0."""
    with ProcessPoolExecutor(int(os.environ.get("BENCH_JOBS", 0)) or None) as pool:
        results = list(pool.map(partial(work, *arguments), range(count), chunksize=2))
    return results if raw else np.array(results)


def heading(title, *columns):
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def target(name, holds):
    if not holds:
        MISSED.append(name)


def quantile(values, share):
    return float(np.quantile(values, share, method="inverted_cdf"))


def count(value, limit):
    return f"{value:,.0f}" if math.isfinite(value) and value <= limit else f"over {limit:,}"
