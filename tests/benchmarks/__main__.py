"""The table in docs/speed.md. Each figure is taken beside its yardstick, in this one run."""

import sys

from tests.benchmarks import bench_app, bench_bot, bench_floors, bench_large_home, bench_painter

MOST_GROWTH = 1.05


def ratio(what, ours, theirs, unit, limit, at_least=False):
    share = ours / theirs
    holds = share >= limit if at_least else share <= limit
    aim = f"at {'least' if at_least else 'most'} {limit:.2f}×"
    digits = 3 if limit < 1 else 2
    return what, f"{ours:,.0f} against {theirs:,.0f} {unit}: {share:.{digits}f}×", aim, holds


def flatness(what, megabytes):
    flat = megabytes[-1] <= MOST_GROWTH * megabytes[0] and megabytes[-1] < 150
    return what, ", ".join(f"{mb:.0f}" for mb in megabytes) + " MB", "flat", flat


def rows():
    bare, ours = bench_app.start_times(bench_app.BARE, bench_app.play())
    yield ratio("Start to the hero", 1000 * ours, 1000 * bare, "ms", 1.8)
    bare, ours = bench_app.start_times(bench_app.BARE, bench_app.play(), warm=False)
    yield "The very first start", f"{1000 * ours:.0f} ms: {ours / bare:.2f}×", "", True
    bare, ours, held = bench_app.key_times()
    yield ratio("Key to finished frame", 1000 * ours, 1000 * bare, "ms", 1.5)
    lag = f"{1000 * held:.0f} ms"
    yield "Lag after 5 s of a held key", lag, "under one repeat", held < bench_app.KEY_REPEAT
    bare, *ablaze = bench_app.key_times_ablaze()
    for ours, floor in zip(ablaze, ("30×30", "128×128"), strict=True):
        yield ratio(f"Key in a room ablaze, {floor}", 1000 * ours, 1000 * bare, "ms", 1.5)
    ours, released, bare = bench_floors.floors_a_second()
    yield ratio("Checked floors, beside 0.1.0", ours, released, "a second", 0.5, at_least=True)
    yield "Checked floors, beside tcod", f"{bare:,.0f} a second: {ours / bare:.3f}×", "", True
    starts, strokes = bench_painter.with_few_and_many()
    yield ratio("Painter start, 500 vaults and 50", *(1000 * t for t in starts[::-1]), "ms", 1.5)
    yield ratio("Stroke, 500 vaults and 50", *(1000 * t for t in strokes[::-1]), "ms", 1.5)
    title, climb = bench_large_home.with_none_and_many()
    yield ratio("Title, 1,000 past runs and none", *(1000 * t for t in title[::-1]), "ms", 1.5)
    yield ratio("Climb, 1,000 past runs and none", *(1000 * t for t in climb[::-1]), "ms", 1.5)
    idle = bench_large_home.idle_share("inspect")
    yield "Idle on Seeds, 5,000 vaults", f"{idle:.1%} of a core", "under 2%", idle < 0.02
    opened, *playing = bench_app.memory()
    yield "Memory, five tabs open", f"{opened:.0f} MB", "under 150 MB", opened < 150
    yield flatness("Memory over 3,000 keys of play", playing)
    yield flatness("Memory over a whole run", bench_app.memory_over_a_whole_run())
    slowest, _ = max(bench_bot.run_times())
    yield "Slowest of 20 bot runs", f"{slowest:.1f} s", "under 5 s", slowest < 5


if __name__ == "__main__":
    missed = False
    for what, measured, aim, holds in rows():
        print(f"| {what} | {measured} | {aim}{'' if holds else ', missed'} |", flush=True)
        missed |= not holds
    sys.exit(missed)
