"""The lists beside the map: checks, metrics and parameters."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from textual import work
from textual.content import Content
from textual.worker import get_current_worker

from app.storage.parameters import Parameter
from app.ui.floor_views.glossary import metric_meaning, parameter_meaning
from app.ui.tabs.seeds.browser import FloorBrowser
from app.ui.tabs.seeds.floor_choice import FloorChoice
from app.ui.tabs.seeds.tuning import adjustable
from app.ui.text import fit, line, lines, plain
from app.ui.widgets.virtual_list import VirtualList
from generation.checks.base import Fault
from generation.errors import UndercroftError
from generation.generator import Generator
from generation.sweeps.histogram import Histogram, figure, usual_histograms

_WIDE = 44


class Pane(VirtualList):
    """A list about the current floor, whose selected row is explained under the map."""

    TITLE: ClassVar[str]

    def __init__(self, browser: FloorBrowser) -> None:
        super().__init__(classes="box pane")
        self.browser, self.active, self.display = browser, False, False
        self.border_title = self.TITLE

    def redraw(self) -> None:
        raise NotImplementedError

    def explanation(self) -> Content:
        """A sentence about the selected row."""
        raise NotImplementedError


class ChecksPane(Pane):
    TITLE = "Checks"

    @property
    def _results(self) -> list[tuple[str, list[Fault]]]:
        """Failures first."""
        return sorted(self.browser.current.verdict.items(), key=lambda result: not result[1])

    @property
    def faults(self) -> list[Fault]:
        """Those of the selected check."""
        results = self._results
        return results[min(self.index, len(results) - 1)][1] if results else []

    def explanation(self) -> Content:
        if not self._results:
            return plain("No check applies to this floor.")
        name, faults = self._results[min(self.index, self.count - 1)]
        if faults:
            return line((f"{name} fails  ", "bold $error"), "; ".join(f.message for f in faults))
        return line((f"{name}  ", "bold $success"), self._rule(name))

    def _rule(self, name: str) -> str:
        return self.browser.current.generator.rules.get(name, "")

    def redraw(self) -> None:
        results = self._results
        indent = max((len(name) for name, _ in results), default=0) + 2

        def row(index: int, width: int) -> Content:
            name, faults = results[index]
            if faults:
                return line(("✗ " + name.ljust(indent), "bold $error"), faults[0].message)
            return line(("✓ ", "$success"), name.ljust(indent), (self._rule(name), "$muted"))

        self.fill(len(results), row)


class MetricsPane(Pane):
    TITLE = "Metrics"

    def __init__(self, browser: FloorBrowser, on_measured: Callable[[], None]) -> None:
        super().__init__(browser)
        self._on_measured = on_measured
        self._measured: dict[tuple[object, int], dict[str, Histogram]] = {}
        self._measuring = False

    @property
    def usual(self) -> Mapping[str, Histogram] | None:
        """None while it is still being measured."""
        return self._measured.get((self.browser.standard_generator, self.browser.choice.depth))

    @work(thread=True)
    def _measure(self, generator: Generator[object], depth: int) -> None:
        worker = get_current_worker()
        histograms = usual_histograms(generator, depth, lambda: worker.is_cancelled)
        self.call_later(self._store_usual, generator, depth, histograms)

    def _store_usual(self, generator: object, depth: int, histograms: dict[str, Histogram]) -> None:
        kept = {key: old for key, old in self._measured.items() if key[0] is generator}
        self._measured, self._measuring = {**kept, (generator, depth): histograms}, False
        self._on_measured()

    def explanation(self) -> Content:
        metrics = list(self.browser.current.metrics.items())
        if not metrics:
            return plain("This floor has no metrics.")
        name, value = metrics[min(self.index, len(metrics) - 1)]
        about = metric_meaning(self.browser.current.generator, name)
        head = line((f"{name} {figure(value)}  ", "bold"), about)
        if not (histogram := (self.usual or {}).get(name)):
            return lines(head, "Measuring what is usual…")
        low, high = map(figure, histogram.usual)
        return lines(
            head,
            f"Nine floors in ten at this depth have {low if low == high else f'{low} to {high}'}"
            f" (mean {figure(histogram.mean)}).",
        )

    def redraw(self) -> None:
        if self.usual is None and not self._measuring:
            self._measuring = True
            self._measure(self.browser.standard_generator, self.browser.choice.depth)
        metrics, usual = list(self.browser.current.metrics.items()), self.usual or {}
        indent = max((len(name) for name, _ in metrics), default=0)

        def row(index: int, width: int) -> Content:
            name, value = metrics[index]
            head = line(name.ljust(indent), (f"{figure(value):>5} ", "bold"))
            if name not in usual:
                return head
            low, high = map(figure, usual[name].usual)
            tail = f" {low if low == high else f'{low}–{high}':<9}" if width >= _WIDE else ""
            gauge = _gauge(value, usual[name], width - head.cell_length - len(tail) - 1)
            return line(head, gauge, (tail, "$muted"))

        self.border_subtitle = plain("━ usual")
        self.fill(len(metrics), row)


def _gauge(value: float, histogram: Histogram, width: int) -> Content:
    """The usual range always fills the middle, so a glance down the list finds what is odd."""
    (low, high), last = histogram.usual, max(width - 1, 4)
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


class ParametersPane(Pane):
    TITLE = "Parameters"

    @property
    def _now(self) -> list[Parameter]:
        return adjustable(self.browser.live_generator.sources, self.browser.choice.game)

    @property
    def _standard(self) -> list[Parameter]:
        return adjustable(self.browser.standard_generator.sources, self.browser.choice.game)

    @property
    def _index(self) -> int:
        return min(self.index, len(self._standard) - 1)

    def _set_to(self, value: int) -> FloorChoice:
        standard = self._standard[self._index]
        return self.browser.choice.with_setting(standard.name, value, standard.value)

    def nudged(self, by: int) -> FloorChoice:
        """The same choice, with the selected parameter one step higher or lower."""
        return self._set_to(self._now[self._index].nudged(by))

    def _has_no_more_effect(self) -> bool:
        """Whether the top of its range gives this very floor, as when no more loops fit."""
        now = self._now[self._index]
        choice = self._set_to(now.most if now.value < now.most else now.nudged(-1))
        try:
            return self.browser.current.same_floor(self.browser.make(choice))
        except UndercroftError:
            return False

    def explanation(self) -> Content:
        name, value, least, most = self._standard[self._index]
        about = parameter_meaning(self.browser.choice.game, name)
        scale = f" From {least} to {most}; the standard is {value}."
        return line((f"{name}  ", "bold"), about, (scale, "$muted"))

    def redraw(self) -> None:
        now = self._now
        changed = {name for name, *_ in set(now) - set(self._standard)}
        indent = max((len(each.name) for each in now), default=0)
        no_effect = self._has_no_more_effect()
        self.border_subtitle = plain("more changes nothing here" * no_effect, "$warning")

        def row(index: int, width: int) -> Content:
            name, value, least, most = now[index]
            style = "bold $accent" if name in changed else "bold"
            head = line(fit(name, indent), (f"{value:>5}{'*' if name in changed else ' '}", style))
            last = max(width - head.cell_length - 2, 1)
            at = round(last * (value - least) / max(most - least, 1))
            rest = ("·" if no_effect and index == self.index else "─") * (last - at)
            return line(head, ("━" * at, "$primary"), ("●", style), (rest, "$faint"))

        self.fill(len(now), row)
