"""What `undercroft sweep` prints, in each of its formats."""

import csv
import sys
import textwrap

from app.cli.output import print_json, say
from generation.sweeps.histogram import figure
from generation.sweeps.run import Found, Sweep
from generation.words import counted, printable

_WIDTH = 80
_SEED_WIDTH = 10
_SHADES = " .:-=+*#%@"
_PLAIN_BARS = str.maketrans("▁▂▃▄▅▆▇█", "_.:-=+*#")


class Report:
    """Prints each matching floor as a line of JSON. Subclasses print the other formats."""

    def __init__(self, sweep: Sweep) -> None:
        self.sweep = sweep

    def row(self, found: Found) -> None:
        print_json(found)

    def finish(self) -> None:
        """Print whatever follows the last row."""


class CsvReport(Report):
    def __init__(self, sweep: Sweep) -> None:
        super().__init__(sweep)
        self._writer = csv.writer(sys.stdout, lineterminator="\n")
        self._writer.writerow(["seed", "depth", *sweep.words.metrics, "failed"])

    def row(self, found: Found) -> None:
        # A spreadsheet would run a seed that begins like a formula.
        seed = "'" * found.seed.startswith(tuple("=+-@")) + printable(found.seed)
        metrics = (found.metrics.get(name) for name in self.sweep.words.metrics)
        self._writer.writerow([seed, found.depth, *metrics, " ".join(found.failed)])


class TableReport(Report):
    """The matching floors, if there is a filter, and then their statistics."""

    def __init__(self, sweep: Sweep) -> None:
        super().__init__(sweep)
        self._headed = False
        self._columns: dict[str, int] = {}
        for name in sweep.columns:
            width = max(len(name), 4) + 2
            if _SEED_WIDTH + 6 + sum(self._columns.values()) + width <= _WIDTH:
                self._columns[name] = width

    def row(self, found: Found) -> None:
        if not self.sweep.filter.terms:
            return
        if not self._headed:
            self._headed = True
            self._line("seed", "floor", {name: name for name in self._columns})
        self._line(found.seed, found.depth, {k: figure(v) for k, v in found.metrics.items()})

    def _line(self, seed: str, depth: object, cells: dict[str, str]) -> None:
        rest = "".join(cells.get(name, "-").rjust(width) for name, width in self._columns.items())
        say(f"{seed:<{_SEED_WIDTH}}{depth:>6}{rest}")

    def finish(self) -> None:
        tally = self.sweep.tally
        if self._headed:
            say()
        if tally.metrics:
            self._histograms()
            self._census()
            self._heat()
        made = f"{counted(tally.floors, 'floor')} of {counted(tally.seeds, 'seed')}"
        matched = f"; {tally.matches.total()} matched" if self.sweep.filter.terms else ""
        failed = ", ".join(f"{name} on {count}" for name, count in sorted(tally.failures.items()))
        say(f"Made {made}{matched}. {f'Failed: {failed}.' if failed else 'Every check passed.'}")

    def _histograms(self) -> None:
        blocks = "utf" in (sys.stdout.encoding or "").lower()
        say(f"{'metric':<16}{'mean':>7}{'least':>7}  {'histogram':<40}{'most':>6}")
        for name, spread in self.sweep.tally.metrics.items():
            bars = spread.bars(40)[0]
            say(
                f"{name:<16}{figure(spread.mean):>7}{figure(spread.least):>7}"
                f"  {bars if blocks else bars.translate(_PLAIN_BARS)}{figure(spread.most):>6}"
            )
        say()

    def _census(self) -> None:
        tally = self.sweep.tally
        for kind in filter(tally.census.get, tally.census):
            say(f"Share of floors with each {kind}")
            shares = (
                f"{each.id}\N{NO-BREAK SPACE}{each.floors / tally.matches.total():.1%}"
                for each in tally.occurrences(kind)
            )
            for line in textwrap.wrap(", ".join(shares), _WIDTH - 2, break_on_hyphens=False):
                say("  " + line.replace("\N{NO-BREAK SPACE}", " "))
            say()

    def _heat(self) -> None:
        for (width, height), heat in sorted(self.sweep.tally.heat.items()):
            peak = heat.peak("ground")
            say(f"How often each tile of {width}x{height} is open, from . to @ ({peak:.0%})")
            for row in heat.shares("ground"):
                shades = (_SHADES[round(share * (len(_SHADES) - 1))] * 2 for share in row)
                say("".join(shades).rstrip())


REPORTS: dict[str, type[Report]] = {"table": TableReport, "json": Report, "csv": CsvReport}
