"""How a sweep's time and memory grow with its seeds, and what a second process gains.

Run it on a quiet machine with two cores or more: `python -m tests.benchmarks.bench_sweep [SEEDS]`.
"""

import os
import subprocess
import sys
import time
from statistics import median
from typing import NamedTuple

COMMAND = "from app.cli import main; main()"
ROUNDS = 5


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak of the largest process."""


def measure(seeds, jobs):
    arguments = ["sweep", "--seed", f"1..{seeds}", "--jobs", str(jobs)]
    began = time.perf_counter()
    child = subprocess.Popen([sys.executable, "-c", COMMAND, *arguments], stdout=subprocess.DEVNULL)
    if hasattr(os, "wait4"):
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = status
        peak = usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
        cpu = usage.ru_utime + usage.ru_stime
    else:
        child.wait()
        cpu = peak = float("nan")
    assert child.returncode == 0
    cost = Cost(time.perf_counter() - began, cpu, peak)
    print(f"{seeds:>6} seeds, {jobs} jobs: {cost[0]:5.1f} s, {cpu:5.1f} s of CPU, {peak:.0f} MB")
    return cost


def main(seeds=300):
    """Enough seeds that starting a process and filling its caches, about a second, is small."""
    few, many = measure(seeds, 1), measure(10 * seeds, 1)
    print(
        f"Ten times the seeds: {many.seconds / few.seconds:.1f} times as long,"
        f" {many.cpu_seconds / few.cpu_seconds:.1f} times the CPU,"
        f" {many.megabytes / few.megabytes:.2f} times the memory."
    )
    # In turns, because a shared machine's speed drifts by more than the margin being measured.
    gains = [measure(10 * seeds, 1).seconds / measure(10 * seeds, 2).seconds for _ in range(ROUNDS)]
    speed_up = median(gains)
    print(f"Two jobs: {speed_up:.2f} times as fast as one ({min(gains):.2f} to {max(gains):.2f}).")
    linear, flat = many.seconds < 12 * few.seconds, not many.megabytes > 1.1 * few.megabytes
    return 0 if linear and flat and speed_up >= 1.7 else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
