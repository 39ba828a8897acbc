"""The panel beside the canvas: the vault on a real floor, its TOML, or a job's results."""

import threading
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal, TypeVar

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll

from app.jobs.playtest_floor import PlacedVault, place_vault, sources_forcing
from app.jobs.processes import ProcessPool
from app.ui.editor.render import dim_outside, tileset_for
from app.ui.map.cell import Cells
from app.ui.map.floor_drawing import draw_floor
from app.ui.map.view import MapView
from app.ui.pool_job import PoolJob
from app.ui.text import Text, plain
from app.ui.widgets.base import studio_of
from app.ui.widgets.panel import Panel
from generation.authored.library import Library, load_library
from generation.authored.model import Vault
from generation.errors import UndercroftError

T = TypeVar("T")
Page = Literal["floor", "toml", "job"]

_STALE = plain("before the last edit", "$warning")


class SidePanel(Vertical):
    # Without the gutter, a page that is laid out by width can gain and lose a scrollbar for ever.
    DEFAULT_CSS = """
    SidePanel VerticalScroll {
        padding-left: 1;
        scrollbar-gutter: stable;
        Panel { height: auto; }
    }
    """

    def __init__(self) -> None:
        super().__init__(id="side", classes="box")
        self.map, self.text = MapView(), Panel()
        self.scroller = VerticalScroll(self.text, can_focus=False)
        self.page: Page = "floor"
        self.placed: PlacedVault | None = None
        """What the map shows."""
        self.job_vault: Vault | None = None
        """The version of the vault that the last job was given."""
        self._wanted: tuple[object, ...] = ()
        self._job: PoolJob[Any] | None = None
        self._library: Library | None = None
        self._stale = False
        self._captions: tuple[Text, Text] = "", ""
        self._loading = threading.Lock()

    def compose(self) -> ComposeResult:
        yield from (self.map, self.scroller)

    def library(self) -> Library:
        """Any thread may ask. It is read again after `forget_library` or a change of content."""
        with self._loading:
            studio, library = studio_of(self), self._library
            if library is None or library.content is not studio.content:
                library = self._library = load_library(
                    studio.content, studio.folders.vault_folders()
                )
            return library

    def forget_library(self) -> None:
        self._library, self._wanted = None, ()

    def turn_to(self, page: Page) -> None:
        self.stop_job()
        self.page, self._wanted, self._stale = page, (), False
        self.scroller.scroll_home(animate=False)

    def _caption(self, title: Text, note: Text = "") -> None:
        """Only on a change, since a new caption repaints the whole panel."""
        if (title, note) != self._captions:
            self._captions = title, note
            self.border_title, self.border_subtitle = plain(title), plain(note)

    def _note(self, note: Text) -> None:
        self._caption(self._captions[0], note)

    def show_text(self, title: str, text: Text | Callable[[int], Text], note: Text = "") -> None:
        self.map.display, self.scroller.display = False, True
        self._caption(title, note)
        self.text.show(text)

    # The preview

    def clear(self) -> None:
        self.placed = None
        self.turn_to("floor")
        self.show_text("Preview", "")

    def preview(self, vault: Vault, seed: str, valid: bool) -> None:
        """The floor is made on another thread, and shown if it is still the one that is wanted."""
        wanted = vault, seed, valid, studio_of(self).look, studio_of(self).content
        if wanted == self._wanted:
            return
        self._wanted = wanted
        if valid:
            work = partial(self._make_floor, vault, seed, wanted)
            # Given no description, Textual makes one by printing all of the content.
            self.run_worker(work, group="preview", description="preview", thread=True)
        elif self.placed and self.map.display:
            self._note(plain("as it last was valid", "$warning"))
        else:
            self.show_text("Preview", "\nMend the errors, and it shows here on a real floor.")

    def _make_floor(self, vault: Vault, seed: str, wanted: tuple[object, ...]) -> None:
        studio = studio_of(self)
        try:
            library = self.library()
            if wanted is not self._wanted:
                return
            placed = place_vault(sources_forcing(library, vault), seed)
        except UndercroftError as error:
            show = partial(self.show_text, "Preview", plain(str(error), "$error"))
        else:
            cells = draw_floor(placed.floor, studio.content, studio.look)
            cells = dim_outside(
                cells, placed.outline, tileset_for(vault, studio.content, studio.look)
            )
            where = f"Floor {placed.floor.depth}" if placed.floor.kind == "crawl" else "A dungeon"
            show = partial(self._show_floor, placed, cells, f"{where} · seed {seed}")
        self.call_later(lambda: wanted is self._wanted and show())

    def _show_floor(self, placed: PlacedVault, cells: Cells, title: str) -> None:
        self.placed = placed
        self.map.display, self.scroller.display = True, False
        self._caption(title, f"{studio_of(self).keymap.label('vaults.next_seed')} next seed")
        self.map.show(cells)
        self.map.follow(placed.outline.centre, margin=len(cells))

    # Long jobs

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start_job(
        self,
        title: str,
        vault: Vault,
        job: Callable[[ProcessPool], Iterator[T]],
        page: Callable[[T, int], Text],
        progress: Callable[[T], str],
    ) -> None:
        """`job` runs on other processes, and each thing that it yields is shown as `page` says."""

        def show(result: T) -> None:
            self.show_text(title, partial(page, result), f"{progress(result)} · {stops}")

        def ended(problem: str) -> None:
            if problem:
                self.show_text(title, plain(f"It could not be done: {problem}", "$error"))
            self.stop_job("failed" if problem else "done")

        self.turn_to("job")
        self.job_vault = vault
        stops = f"{studio_of(self).keymap.label('vaults.back')} stops"
        self.show_text(title, "Starting…", stops)
        self._job = PoolJob(self, job, show, ended)

    def mark_outdated(self) -> None:
        """The vault has been edited since the job began."""
        self._stale = True
        if not self.busy:
            self._note(_STALE)

    def stop_job(self, note: str = "stopped") -> None:
        if job := self._job:
            self._job = None
            self._note(_STALE if self._stale else note)
            job.stop()

    def on_unmount(self) -> None:
        self._wanted = ()
        if self._job:
            self._job.stop()
