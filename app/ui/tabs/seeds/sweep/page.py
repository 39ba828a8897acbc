"""Sweeps many seeds in other processes, and shows what they find as it comes."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Input, Label

from app.jobs.processes import ProcessPool, spare_cores
from app.ui.keymap import bind, moves
from app.ui.map.picture import Picture
from app.ui.pool_job import PoolJob
from app.ui.tabs.seeds.browser import FloorBrowser
from app.ui.tabs.seeds.floor_choice import FloorChoice
from app.ui.tabs.seeds.page import Page
from app.ui.tabs.seeds.sweep.charts import HEAT, Charts
from app.ui.text import fit, line, lines, meter, plain
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from app.ui.widgets.text_field import TextField
from app.ui.widgets.virtual_list import VirtualList
from generation.errors import UndercroftError
from generation.pipeline.seed import parse_seed, parse_seeds
from generation.sweeps.facts import vocabulary_of
from generation.sweeps.histogram import figure
from generation.sweeps.run import Batch, Found, Sweep
from generation.sweeps.statistics import Statistics

MOST_LISTED = 5000
_REDRAW_SECONDS = 0.3


class SweepPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("sweep.accept", "enter", "accept", "Sweep, or inspect a floor", priority=True),
        bind("sweep.close", "escape", "close", "Cancel, or go back", priority=True),
        bind("sweep.filter", "slash", "filter", "Filter", priority=True),
        bind("sweep.field", "tab", "app.focus_next", "Next field"),
        bind("sweep.layer", "o", "layer", "Heat map", priority=True),
        bind("sweep.more", "pagedown", "page(1)", "Scroll the chart down", priority=True),
        bind("sweep.less", "pageup", "page(-1)", "Scroll the chart up", priority=True),
        *moves("move", priority=True),
    ]

    def __init__(self, browser: FloorBrowser) -> None:
        super().__init__(browser)
        self._seeds = TextField("1..200", max_length=0, id="range")
        self._floors = TextField(placeholder="all", max_length=0, id="floors")
        self._where = TextField(placeholder="such as depth<=3 rooms>=10", max_length=0, id="where")
        self._status, self._preview = Panel(id="status"), Picture(id="preview", classes="box")
        self.results, self.charts = VirtualList(id="results", classes="box"), Charts()
        self.found: list[Found] = []
        self.job: PoolJob[Batch] | None = None
        self._sweep: Sweep | None = None
        self._swept = browser.choice.unpinned
        """The game, the parameters and the forced vault that the results hold for."""
        self._problem = ""

    def compose(self) -> ComposeResult:
        with Horizontal(id="form"):
            for name, field in (
                ("Seeds", self._seeds),
                ("Floors", self._floors),
                ("Where", self._where),
            ):
                yield from (Label(name), field)
        yield self._status
        with Horizontal(id="findings"):
            yield Vertical(self.results, self._preview, id="list")
            yield self.charts

    def on_mount(self) -> None:
        self._timer = self.set_interval(_REDRAW_SECONDS, self.invalidate, pause=True)

    def on_unmount(self) -> None:
        self.stop()

    def take_focus(self) -> None:
        if self._swept.game != self.browser.choice.game:
            self._forget()
        self.screen.set_focus(self if self._sweep else self._where)

    def _forget(self) -> None:
        """One game's floors, filter and findings mean nothing in another."""
        self.stop()
        self._sweep, self._swept, self._problem, self.found = None, self.browser.choice, "", []
        self._floors.value = self._where.value = ""
        self.charts.statistics = Statistics()

    @property
    def _typing(self) -> bool:
        return isinstance(self.screen.focused, Input)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (self._typing and action in ("move", "filter", "layer"))

    def hints(self) -> Sequence[Hint]:
        close: Hint = ("sweep.close", "Cancel" if self.job else "Back")
        if self._typing:
            return [("sweep.accept", "Sweep"), "sweep.field", close]
        layer: Hint = ("sweep.layer", "Next layer" if self.charts.page == HEAT else "Heat map")
        charts: list[Hint] = [("move.east", "Chart"), layer, ("sweep.more", "Scroll")]
        return [("sweep.accept", "Inspect"), close, "sweep.filter", *charts]

    # Running

    def start(self) -> None:
        pool = ProcessPool(spare_cores())
        try:
            sweep = Sweep(
                self.browser.live_generator,
                parse_seeds(self._seeds.value),
                self._floors.value.strip() or None,
                self._where.value,
                executor=pool,
                ahead=pool.ahead,
            )
        except UndercroftError as error:
            self._problem = str(error)
            return
        self.stop()
        self._sweep, self._problem = sweep, ""
        self._swept = self.browser.choice.unpinned
        self.found, self.results.index = [], 0
        self.charts.begin(sweep.words)
        self.screen.set_focus(self)
        self._timer.resume()
        self.job = PoolJob(self, lambda _: sweep.batches(), self._take, self._ended, pool)

    def _take(self, batch: Batch) -> None:
        self.charts.statistics.merge(batch.tally)
        self.found += batch.matches[: MOST_LISTED - len(self.found)]

    def _ended(self, problem: str) -> None:
        self._problem = problem
        self.stop()
        self.invalidate()

    def stop(self) -> None:
        if self.job:
            self.job.stop()
            self.job = None
            self._timer.pause()

    # Drawing

    def redraw(self) -> None:
        self._status.show(self._progress)
        self._list_results()
        if self._problem:
            self.charts.show_text("That cannot be swept", plain(self._problem, "$error"))
        elif self._sweep:
            self.charts.redraw()
        else:
            self.charts.show_text("Filters", self._filter_help())
        self._preview.display = self.is_large and bool(self.found)
        if self._preview.display:
            self._draw_preview()

    def _progress(self, width: int) -> Content:
        if not self._sweep:
            return plain(
                "Give a range of seeds, and a filter if you are looking for some.", "$muted"
            )
        statistics, total = self.charts.statistics, self._sweep.seeds.count
        state = "Sweeping" if self.job else "Swept" if statistics.seeds == total else "Stopped at"
        failures = sum(statistics.failures.values())
        checks = (f"✗ {failures} failed", "bold $error") if failures else ("✓ checks", "$success")
        words = line(
            f" {state} {statistics.seeds}/{total} seeds · {statistics.floors} floors · ", checks
        )
        return line(
            meter(statistics.seeds, total, max(width - words.cell_length, 4), "$primary"), words
        )

    def _filter_help(self) -> Content:
        try:
            words = vocabulary_of(self.browser.live_generator)
        except UndercroftError as error:
            return plain(str(error), "$error")
        return lines(
            "Terms are set apart by spaces, and a floor must meet them all.\n",
            line(("Numbers", "bold"), (f"  {words.numbers[0]}<=3  =3..5  =3,5  !=3", "$accent")),
            plain(", ".join(words.numbers) + "\n", "$muted"),
            line(("Ids", "bold"), (f"  {next(iter(words.kinds))}=ID  =ID,ID  !=any", "$accent")),
            plain(", ".join(words.kinds), "$muted"),
        )

    def _list_results(self) -> None:
        total, found = self.charts.statistics.matches.total(), self.found
        columns = self._sweep.columns[:2] if self._sweep else []
        title = " · ".join([f"Found {total}", *self._swept.marks])
        self.results.border_title = plain(title if self._sweep else "Found")
        self.results.border_subtitle = f"the first {len(found)}" if total > len(found) else ""

        def cells(seed: str, depth: object, figures: list[str], width: int) -> Content:
            rest = f"{depth:>6}" + "".join(f" {text:>6.6}" for text in figures)
            return line(fit(seed, width - len(rest)), rest)

        def row(index: int, width: int) -> Content:
            one = found[index]
            figures = [figure(one.metrics[c]) if c in one.metrics else "-" for c in columns]
            text = cells("✗" * bool(one.failed) + one.seed, one.depth, figures, width)
            return plain(text, "$error" if one.failed else "")

        head = (
            cells(" seed", "floor", columns, self.results.size.width) if found else "Nothing yet."
        )
        self.results.fill(len(found), row, header=plain(head, "$muted"))

    @property
    def _chosen(self) -> FloorChoice:
        found = self.found[self.results.index]
        return self._swept._replace(seed=parse_seed(found.seed), depth=found.depth)

    def _draw_preview(self) -> None:
        try:
            inspected = self.browser.make(self._chosen)
        except UndercroftError:
            self._preview.display = False
        else:
            self._preview.border_title = plain(inspected.title)
            self._preview.show(inspected.view.thumbnail(inspected.floor))

    # Keys

    def action_accept(self) -> None:
        if self._typing or not self.found:
            self.start()
            self.invalidate()
        elif self.go(self._chosen):
            self.finish()

    def action_close(self) -> None:
        if self.job:
            self.stop()
            self.invalidate()
        else:
            self.finish()

    def action_filter(self) -> None:
        self.screen.set_focus(self._where)

    def action_move(self, dx: int, dy: int) -> None:
        self._list_results()  # More may have come in since it was drawn.
        self.results.move(dy)
        if dx:
            self.charts.turn(dx)
        self._problem = ""
        self.invalidate()

    def action_layer(self) -> None:
        self.charts.next_layer()
        self.invalidate()

    def action_page(self, by: int) -> None:
        self.charts.scroll_pages(by)

    def on_virtual_list_clicked(self, event: VirtualList.Clicked) -> None:
        self.screen.set_focus(self)
        self.action_accept() if event.again else self.invalidate()
