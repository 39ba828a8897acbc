"""The lists beside the map: checks, metrics and parameters."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from msgspec.structs import replace
from textual import work
from textual.content import Content

from app.storage.parameters import Parameter, parameters_of
from app.ui.floor_views.glossary import METRICS, PARAMETERS, meaning
from app.ui.tabs.seeds.bench import Bench
from app.ui.tabs.seeds.listing import Listing
from app.ui.tabs.seeds.subject import Place
from app.ui.text import fit, line, lines, plain
from generation.checks.base import Fault
from generation.content.model import Content as Tables
from generation.errors import UndercroftError
from generation.generator import Generator
from generation.sweeps.spread import Histogram, figure, usual_histograms

_ROOMY = 44
_GENERATIONS = 30


class Pane(Listing):
    TITLE: ClassVar[str]

    def __init__(self, bench: Bench) -> None:
        super().__init__(classes="box pane")
        self.bench, self.active = bench, False
        self.retitle(self.TITLE)

    def redraw(self) -> None:
        raise NotImplementedError

    def explanation(self) -> Content:
        """A sentence about the selected row."""
        raise NotImplementedError


class Checks(Pane):
    TITLE = "Checks"

    @property
    def _results(self) -> list[tuple[str, list[Fault]]]:
        """Failures first."""
        return sorted(self.bench.subject.verdict.items(), key=lambda result: not result[1])

    @property
    def faults(self) -> list[Fault]:
        """Those of the selected check."""
        results = self._results
        return results[min(self.selected, len(results) - 1)][1] if results else []

    def explanation(self) -> Content:
        if not self._results:
            return plain("No check applies to this floor.")
        name, faults = self._results[min(self.selected, self.count - 1)]
        if faults:
            return line((f"{name} fails  ", "bold $error"), "; ".join(f.message for f in faults))
        return line((f"{name}  ", "bold $success"), self._rule(name))

    def _rule(self, name: str) -> str:
        return self.bench.subject.generator.rules.get(name, "")

    def redraw(self) -> None:
        results = self._results
        indent = max((len(name) for name, _ in results), default=0) + 2

        def row(index: int, width: int) -> Content:
            name, faults = results[index]
            if faults:
                return line(("✗ " + name.ljust(indent), "bold $error"), faults[0].message)
            return line(("✓ ", "$success"), name.ljust(indent), (self._rule(name), "$muted"))

        self.fill(len(results), row)


class Metrics(Pane):
    TITLE = "Metrics"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.on_measured: Callable[[], None] = self.redraw
        self._measured: dict[tuple[object, int], dict[str, Histogram]] = {}
        self._measuring = False

    @property
    def usual(self) -> Mapping[str, Histogram] | None:
        """None while it is still being measured."""
        return self._measured.get((self.bench.standard, self.bench.place.depth))

    @work(thread=True)
    def _measure(self, generator: Generator[object], depth: int) -> None:
        self.call_later(self._learn, generator, depth, usual_histograms(generator, depth))

    def _learn(self, generator: object, depth: int, spreads: dict[str, Histogram]) -> None:
        kept = {key: old for key, old in self._measured.items() if key[0] is generator}
        self._measured, self._measuring = {**kept, (generator, depth): spreads}, False
        self.on_measured()

    def explanation(self) -> Content:
        metrics = list(self.bench.subject.metrics.items())
        if not metrics:
            return plain("This floor has no metrics.")
        name, value = metrics[min(self.selected, len(metrics) - 1)]
        about = meaning(METRICS, self.bench.place.game, name)
        head = line((f"{name} {figure(value)}  ", "bold"), about)
        if not (spread := (self.usual or {}).get(name)):
            return lines(head, "Measuring what is usual…")
        low, high = map(figure, spread.usual)
        return lines(
            head,
            f"Nine floors in ten at this depth have {low if low == high else f'{low} to {high}'}"
            f" (mean {figure(spread.mean)}).",
        )

    def redraw(self) -> None:
        if self.usual is None and not self._measuring:
            self._measuring = True
            self._measure(self.bench.standard, self.bench.place.depth)
        metrics, usual = list(self.bench.subject.metrics.items()), self.usual or {}
        indent = max((len(name) for name, _ in metrics), default=0)

        def row(index: int, width: int) -> Content:
            name, value = metrics[index]
            head = line(name.ljust(indent), (f"{figure(value):>5} ", "bold"))
            if name not in usual:
                return head
            low, high = map(figure, usual[name].usual)
            tail = f" {low if low == high else f'{low}–{high}':<9}" if width >= _ROOMY else ""
            gauge = _gauge(value, usual[name], width - head.cell_length - len(tail) - 1)
            return line(head, gauge, (tail, "$muted"))

        self.border_subtitle = plain("━ usual")
        self.fill(len(metrics), row)


def _gauge(value: float, spread: Histogram, width: int) -> Content:
    """The usual range always fills the middle, so a glance down the list finds what is odd."""
    (low, high), last = spread.usual, max(width - 1, 4)
    left, right = (last // 4, last - last // 4) if high > low else (last // 2, last // 2)
    scale = (right - left) / (high - low) if high > low else last / 4
    at = round(left + (value - low) * scale)
    track = [
        ("━", "$secondary") if left <= n <= right else ("─", "$faint") for n in range(last + 1)
    ]
    if value < low:
        track[max(min(at, left - 1), 0)] = "◂", "bold $warning"
    elif value > high:
        track[min(max(at, right + 1), last)] = "▸", "bold $warning"
    else:
        track[at] = "●", "bold $foreground"
    return line(*track)


def _settings(content: Tables, place: Place) -> list[Parameter]:
    """The game's parameters, and in the Realm what else decides a dungeon."""
    settings = parameters_of(content, place.game)
    if place.game == "realm":
        highest = len(content.tuning.level_xp) + 1
        settings.append(Parameter("level", place.level, 1, max(highest, place.level)))
        latest = max(_GENERATIONS, place.generation)
        settings.append(Parameter("generation", place.generation, 0, latest))
    return settings


class Parameters(Pane):
    TITLE = "Parameters"

    @property
    def _now(self) -> list[Parameter]:
        return _settings(self.bench.subject.lens.content, self.bench.place)

    @property
    def _standard(self) -> list[Parameter]:
        return _settings(self.bench.sources.content, self.bench.place.untuned)

    @property
    def _index(self) -> int:
        return min(self.selected, len(self._standard) - 1)

    def _set_to(self, value: int) -> Place:
        standard = self._standard[self._index]
        return self.bench.place.with_setting(standard.name, value, standard.value)

    def nudged(self, by: int) -> Place:
        """The same place, with the selected parameter a notch further on."""
        return self._set_to(self._now[self._index].nudged(by))

    def _is_spent(self) -> bool:
        """Whether the top of its range gives this very floor, as when no more loops fit."""
        now = self._now[self._index]
        place = self._set_to(now.most if now.value < now.most else now.nudged(-1))
        try:
            floor = self.bench.make(place).floor
        except UndercroftError:
            return False
        shown = self.bench.subject.floor
        return bool(replace(floor, library=shown.library) == shown)

    def explanation(self) -> Content:
        name, value, least, most = self._standard[self._index]
        about = meaning(PARAMETERS, self.bench.place.game, name)
        scale = f" From {least} to {most}; the standard is {value}."
        return line((f"{name}  ", "bold"), about, (scale, "$muted"))

    def redraw(self) -> None:
        now = self._now
        changed = {name for name, *_ in set(now) - set(self._standard)}
        indent = max((len(each.name) for each in now), default=0)
        spent = self._is_spent()
        self.border_subtitle = plain("more changes nothing here" * spent, "$warning")

        def row(index: int, width: int) -> Content:
            name, value, least, most = now[index]
            style = "bold $accent" if name in changed else "bold"
            head = line(fit(name, indent), (f"{value:>5}{'*' if name in changed else ' '}", style))
            last = max(width - head.cell_length - 2, 1)
            at = round(last * (value - least) / max(most - least, 1))
            rest = ("·" if spent and index == self.selected else "─") * (last - at)
            return line(head, ("━" * at, "$primary"), ("●", style), (rest, "$faint"))

        self.fill(len(now), row)
