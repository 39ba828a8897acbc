"""The table in docs/reference/speed.md. Each figure is taken beside its yardstick, in this one run.

Name some parts to run only those: `python -m tests.benchmarks start floors`.
"""

import sys
from statistics import median

from app.jobs.garbage_collection import collect_less_often
from tests.benchmarks import (
    bench_app,
    bench_floors,
    bench_large_home,
    bench_layouts,
    bench_painter,
    bench_plans,
)

MOST_MEGABYTES = 200
MOST_GROWTH = 1.05


def at_most(limit, what, ours, theirs):
    """A row that compares two times, which are given in seconds."""
    measured = f"{1000 * ours:,.0f} against {1000 * theirs:,.0f} ms: {ours / theirs:.2f}×"
    return what, measured, f"at most {limit}×", ours <= limit * theirs


def flatness(what, megabytes):
    flat = megabytes[-1] <= MOST_GROWTH * megabytes[0] and max(megabytes) < MOST_MEGABYTES
    return what, ", ".join(f"{mb:.0f}" for mb in megabytes) + " MB", "flat", flat


def start():
    bare, ours = bench_app.start_times(bench_app.BARE, bench_app.play())
    yield at_most(1.8, "Start to the hero", ours, bare)
    bare, ours = bench_app.start_times(bench_app.BARE, bench_app.play(), warm=False, rounds=5)
    yield "The very first start", f"{1000 * ours:,.0f} ms: {ours / bare:.2f}×", "", True


def keys():
    bare, ours, held = bench_app.key_times()
    yield at_most(1.5, "Key to finished frame", ours, bare)
    lag = f"{1000 * held:.0f} ms"
    yield "Lag after 5 s of a held key", lag, "under one repeat", held < bench_app.KEY_REPEAT
    bare, *ablaze = bench_app.key_times_ablaze()
    for ours, floor in zip(ablaze, ("30×30", "128×128"), strict=True):
        yield at_most(1.5, f"Key in a room ablaze, {floor}", ours, bare)


def memory():
    opened, *playing = bench_app.memory()
    aim = f"under {MOST_MEGABYTES} MB"
    yield "Memory, six tabs open", f"{opened:.0f} MB", aim, opened < MOST_MEGABYTES
    yield flatness("Memory over 3,000 keys of play", playing)
    yield flatness("Memory over a whole run", bench_app.memory_over_a_whole_run())


def floors():
    ours, released, bare = bench_floors.floors_a_second()
    measured = f"{ours:,.0f} against {released:,.0f} a second: {ours / released:.2f}×"
    yield "Checked floors, beside 0.1.0", measured, "at least 0.4×", ours >= 0.4 * released
    measured = f"{ours:,.0f} against {bare:,.0f} a second: {ours / bare:.3f}×"
    yield "Checked floors, beside tcod", measured, "", True


def layouts():
    return map(bench_layouts.row, bench_layouts.LAYOUTS)


def plans():
    for what, recipes, most_seconds in (
        ("Plans of 10 to 49 rooms", bench_plans.usual_plans(), 1),
        ("Plans of 64 rooms and 15 loops", bench_plans.largest_plans(every=8), None),
    ):
        times, _ = bench_plans.lay_out(what, recipes)
        measured = f"{len(times)} of {len(recipes)} laid out, median {median(times):.2f} s"
        aim = f"all, under {most_seconds} s" if most_seconds else "all"
        is_quick = not most_seconds or median(times) < most_seconds
        yield what, measured, aim, len(times) == len(recipes) and is_quick


def painter():
    (few_start, many_start), (few, many), large_map = bench_painter.starts_and_strokes()
    yield at_most(1.5, "Painter start, 500 vaults and 50", many_start, few_start)
    yield at_most(1.5, "Stroke, 500 vaults and 50", many, few)
    yield at_most(1.5, "Stroke, a 128×128 map and a vault", large_map, few)


def homes():
    title, climb = bench_large_home.with_none_and_many()
    yield at_most(1.5, "Title, 1,000 past runs and none", *reversed(title))
    yield at_most(1.5, "Climb, 1,000 past runs and none", *reversed(climb))
    idle = bench_large_home.idle_share("inspect")
    yield "Idle on Seeds, 5,000 vaults", f"{idle:.1%} of a core", "under 2%", idle < 0.02


PARTS = {f.__name__: f for f in (start, keys, memory, floors, layouts, plans, painter, homes)}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - PARTS.keys():
        sys.exit(f"there is no part {min(unknown)}; use any of {', '.join(PARTS)}")
    collect_less_often()  # as every command does
    print("| What | Measured | Aim |\n|---|---|---|")
    missed = False
    for name in sys.argv[1:] or PARTS:
        for what, measured, aim, holds in PARTS[name]():
            print(f"| {what} | {measured} | {aim}{'' if holds else ', missed'} |", flush=True)
            missed |= not holds
    sys.exit(missed)
