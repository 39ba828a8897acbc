"""The Realm without its screen: its speed, and whether anything grows between 20,000 ticks and
200,000.
"""

import gc
import statistics
import sys
import time

from msgspec.json import encode

from app.game.realm.commands import Advance
from app.jobs.garbage_collection import collect_less_often
from app.storage.realm import begin_realm, trim_commands
from generation import load_sources

WINDOW = 20_000


def windows(count=10, seed="1"):
    """For each 20,000 ticks: CPU microseconds a tick, live objects, the mean save, and the age."""
    run, advance = begin_realm(load_sources(), seed), Advance()
    for _ in range(count):
        seconds, sizes = 0.0, []
        for _ in range(WINDOW // 500):
            start = time.process_time()
            for _ in range(500):
                trim_commands(run)
                run.do(advance)
            seconds += time.process_time() - start
            sizes.append(len(encode(run.document())))
        gc.collect()
        yield (
            seconds / WINDOW * 1e6,
            sys.getallocatedblocks(),
            statistics.mean(sizes),
            run.game.state.age.number,
        )


if __name__ == "__main__":
    collect_less_often()  # as every command does
    print(f"{'tick':>7} {'ticks/s':>8} {'us/tick':>8} {'objects':>8} {'save KB':>8} {'age':>4}")
    for number, (micros, blocks, size, age) in enumerate(windows(), 1):
        print(
            f"{number * WINDOW:>7} {1e6 / micros:>8.0f} {micros:>8.0f} {blocks:>8}"
            f" {size / 1024:>8.0f} {age:>4}",
            flush=True,
        )
