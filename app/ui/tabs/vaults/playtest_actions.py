"""The ways to test the open vault: play it, run the bot, see its impact, and inspect its floor."""

from functools import partial

from app.jobs.playtest_floor import depth_of, floor_to_play, place_vault, sources_forcing
from app.ui.dialogs import Confirm
from app.ui.documents.file_controller import FileController
from app.ui.editor.painter import Painter
from app.ui.links import Inspect
from app.ui.tabs.vaults import reports
from app.ui.tabs.vaults.document import VaultDocument
from app.ui.tabs.vaults.side_panel import SidePanel
from generation.errors import UndercroftError
from generation.generator import Sources


class PlaytestActions:
    """Each uses the unsaved edits, and does nothing but explain if the vault has an error."""

    def __init__(
        self,
        painter: Painter,
        side: SidePanel,
        files: FileController[VaultDocument],
        document: VaultDocument,
        seed: str,
    ) -> None:
        self._studio, self._painter, self._side = painter.studio, painter, side
        self._files, self._document, self._seed = files, document, seed

    def _sources(self) -> Sources | None:
        """The content and vaults with this one forced in, or None after saying why not."""
        self._document.tools.cancel()
        self._painter.redraw()
        if errors := self._document.errors(self._studio.content):
            self._painter.go_to_problem(errors[0])
            self._studio.tell(f"Mend this first: {errors[0].message}", "warning")
            return None
        try:
            return sources_forcing(self._side.library(), self._document.vault)
        except UndercroftError as error:
            self._studio.warn(str(error))
            return None

    def play(self) -> None:
        from app.ui.board.playtest import Playtest

        if sources := self._sources():
            try:
                placed = place_vault(sources, self._seed)
                floor, title = floor_to_play(placed), self._document.vault.name
                screen = Playtest(floor, sources.content, None, placed.start, title)
            except UndercroftError as error:
                self._studio.warn(str(error))
            else:
                self._painter.app.push_screen(screen)

    def run_bot(self) -> None:
        from app.jobs.playtest import TRIES, run_bot

        if sources := self._sources():
            self._side.start_job(
                f"The bot: {TRIES} tries a class",
                self._document.vault,
                partial(run_bot, sources),
                lambda by_class, width: reports.bot_page(by_class, sources.content, width),
                lambda by_class: f"{len(next(iter(by_class.values())).tries)}/{TRIES}",
            )

    def show_impact(self) -> None:
        from app.jobs.impact import Versions, impact
        from app.storage.pins import Pins

        try:
            pins = Pins(self._studio.home.saves).read("crawl")
        except UndercroftError as error:
            self._studio.warn(str(error))
            pins = []
        if self._sources():
            vault = self._document.vault
            versions = Versions.of(self._side.library(), self._document.as_opened, vault)
            self._side.start_job(
                "Impact",
                vault,
                partial(impact, versions, pins),
                lambda found, _: reports.impact_page(found, len(pins)),
                lambda found: f"{len(found.pins)}/{len(pins)} pins",
            )

    def inspect(self) -> None:
        """The inspector reads the files, so edits are saved first."""
        if not (sources := self._sources()):
            return
        if sources.recipe:
            self._studio.tell("The Crawl will not deal it, so there is no floor to inspect.")
        elif self._document.unsaved:
            text = "The inspector shows the vault as it is saved."
            question = Confirm("Save first?", text, "Save and inspect", "Not now", default=True)
            save = partial(self._files.save, self._open_inspector)
            self._studio.open(question, lambda yes: save() if yes else None)
        else:
            self._open_inspector()

    def _open_inspector(self) -> None:
        vault, placed, index = self._document.vault, self._side.placed, self._files.index
        index.scan()
        entry, path = index.find(vault.id), self._document.file.path
        if entry and path and entry.path.resolve() == path.resolve():
            at = placed.outline.centre if placed else None
            link = Inspect(seed=self._seed, depth=depth_of(vault), at=at, force_vault=vault.id)
            self._studio.follow(link)
        else:
            self._studio.warn("This file is in no vault folder; name its folder with --vaults.")
