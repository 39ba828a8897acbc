"""The page for an open map: the painter, with the room key beside it."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.binding import BindingType

from app.storage.vault_file import VaultFile
from app.ui.dialogs import Choice, Menu
from app.ui.documents.editor import DocumentEditor
from app.ui.documents.file_controller import FileController
from app.ui.editor.drawing import Drawing, Tiles, built_in
from app.ui.editor.painter import Painter
from app.ui.editor.render import Backdrop
from app.ui.floor_views.base import Overlay
from app.ui.floor_views.overlays import TileOverlays
from app.ui.help import with_keys
from app.ui.map.cell import Cells, paper_of
from app.ui.map.pixels import Pixels
from app.ui.tabs.maps import keys
from app.ui.tabs.maps.analysis import MapAnalysis, nearest
from app.ui.tabs.maps.document import MapDocument
from app.ui.tabs.maps.forms import MapForm
from app.ui.tabs.maps.map_picture import MapPicture, draw_analysed, outline_of
from app.ui.tabs.maps.rolling import STOCK, Roll
from app.ui.tabs.maps.room_actions import RoomActions
from app.ui.tabs.maps.room_key import RoomKey
from app.ui.tabs.maps.vault_actions import choose_stamp, save_as_vault
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from generation.authored.maps.check import NO_WAY_IN
from generation.authored.maps.convert import bare_floor
from generation.authored.maps.generator import MapGenerator
from generation.authored.model import Problem, Vault
from generation.errors import UndercroftError
from generation.generator import Sources, sources_with
from generation.model.floor import Floor
from generation.model.geometry import Pos
from generation.model.things import Monster
from generation.regenerate.routing import route_corridor

if TYPE_CHECKING:
    from app.ui.tabs.maps.bot_marks import BotJob

_NO_OVERLAY = "none"
_LARGEST_WITHOUT_MINIMAP = 48
"""On a smaller map it would hide more than it shows."""


class MapEditor(DocumentEditor[MapDocument]):
    """A stroke is drawn at once. The checks, rooms and overlay follow it, from another thread."""

    BINDINGS: ClassVar[list[BindingType]] = [*keys.BINDINGS]

    tool_buttons, shortcuts, menu, tips = keys.TOOL_BUTTONS, keys.SHORTCUTS, keys.MENU, keys.TIPS

    def __init__(
        self,
        files: FileController[MapDocument],
        new: Callable[[int], None],
    ) -> None:
        super().__init__(files, MapDocument(VaultFile(), MapDocument.blank("", "", False)), new)
        self._sources: Sources | None = None
        self.room_key, self._overlay_note = RoomKey(self._go_to_room), Panel()
        self.painter = Painter(self, self.document.tools, self.room_key, self._overlay_note)
        self.painter.add_class("-map")
        self._overlay_note.display = False
        self.analysis: MapAnalysis | None = None
        """The latest that has been made, which may be of an earlier version."""
        self.playtested: Floor | None = None
        self._analysed: Drawing | None = None
        self._backdrop: Backdrop | None = None
        self._overlay = _NO_OVERLAY
        self._bot: BotJob | None = None
        self._request, self._analysing = object(), threading.Lock()
        self._unsaved = False

    @property
    def is_settled(self) -> bool:
        """Whether the checks and the picture have caught up with the edits."""
        return self._analysed == self.document.tools.drawing

    def sources(self) -> Sources:
        """Any thread may ask. They are read again after `forget_sources` or a change of content."""
        studio, sources = self.studio, self._sources
        if sources is None or sources.content is not studio.content:
            folders = studio.folders.vault_folders()
            sources = self._sources = sources_with(studio.content, folders, None)
        return sources

    def forget_sources(self) -> None:
        self._sources = None

    def opened(self) -> None:
        self._stop_work()
        self.document.tools.route = self._route
        self.analysis = self.room_key.analysis = self._analysed = None
        self._overlay, self._unsaved = _NO_OVERLAY, self.document.unsaved
        self._backdrop = MapPicture(self.studio.content, self.studio.look).cells_for
        self.painter.canvas.zoomed_out, self.painter.canvas.outline = False, None
        self.set_reactive(MapEditor.version, self._version)
        self.after_edits()

    def closed(self) -> None:
        self._stop_work()

    def _stop_work(self) -> None:
        """Stop the bot, and drop any analysis that is under way."""
        if self._bot:
            self._bot.stop()
        self._bot, self._request = None, object()

    def on_unmount(self) -> None:
        self._stop_work()

    def show(self, document: MapDocument) -> None:
        self._unsaved = document.unsaved
        super().show(document)

    # What the painter asks of its owner

    def backdrop(self) -> Backdrop | None:
        return self._backdrop

    def problems_in(self, vault: Vault) -> list[Problem]:
        found = self.analysis.problems if self.analysis and self.analysis.survey.ground else ()
        return self.document.with_file_problems(
            each._replace(message=self._needs_way_in) if each.message == NO_WAY_IN else each
            for each in found
        )

    @property
    def _needs_way_in(self) -> str:
        return with_keys(keys.NEEDS_WAY_IN, self.studio.keymap).plain

    def painter_redrawn(self) -> None:
        document, analysis = self.document, self.analysis
        drawing = document.tools.drawing
        self.room_key.room = index = analysis.room_at(document.tools.cursor) if analysis else None
        note = "{}×{}".format(*drawing.area[2:])
        if analysis and index is not None:
            note = f"{analysis.label(index)}{', kept' * (document.tools.cursor in analysis.kept)} ·"
        self.caption = drawing.padded.name, note, self._unsaved
        self.version = self._version

    @property
    def _version(self) -> object:
        return self.document.tools.drawing, self.document.file.on_disk

    def own_hints(self) -> Sequence[Hint]:
        if self.document.tools.selection:
            return [
                ("maps.roll", "Roll it"),
                ("maps.keep", "Keep"),
                ("maps.save_vault", "To vault"),
            ]
        is_last_step_back = self._overlay == _NO_OVERLAY and not self.studio.folders.adventure
        return [
            ("vaults.find", "Find"),
            ("vaults.save", "Save"),
            ("vaults.actions", "Actions"),
            ("vaults.back", "Maps" if is_last_step_back else "Back"),
            ("vaults.bot", "Bot"),
            ("maps.overlay", "Overlay"),
            ("vaults.details", "Details"),
        ]

    def leave_painter(self) -> None:
        """Escape takes off the overlay, then zooms back in, and then closes the map."""
        if self._overlay != _NO_OVERLAY:
            self._show_overlay(_NO_OVERLAY)
        elif self.painter.canvas.zoomed_out:
            self.action_zoom()
        else:
            self.files.close()

    def _route(self, start: Pos, end: Pos) -> Tiles:
        drawing = self.document.tools.drawing
        path = route_corridor(bare_floor(drawing.vault, self.studio.content), start, end)
        if path is None:
            self.studio.tell("No corridor can go there. It keeps off the outer wall.", "warning")
        solid = (at for at in path or () if drawing.tile_at(at).glyph in f"{drawing.solid}@")
        return dict.fromkeys(solid, built_in("."))

    # What follows a stroke

    def watch_version(self) -> None:
        self._request = object()
        super().watch_version()

    def after_edits(self) -> None:
        if self.files.document is not self.document:
            return
        self.document.review_file()
        self._request, self._unsaved = object(), self.document.unsaved
        work = partial(self._analyse, self.document.tools.drawing, self._request)
        self.run_worker(work, group="analysis", description="analysis", thread=True)

    def _analyse(self, drawing: Drawing, request: object) -> None:
        with self._analysing:
            if request is not self._request:
                return
            try:
                analysis, look = self._analysis_of(drawing), self.studio.look
            except UndercroftError as error:
                self.studio.warn(str(error))
                return
        if request is not self._request:
            return
        cells = draw_analysed(analysis, look)
        overlays = (each for each in self._overlays(analysis) if each.name == self._overlay)
        note = "".join(overlay.draw(cells) for overlay in overlays)
        show = partial(
            self._show_analysis, drawing, analysis, cells, outline_of(analysis, look), note
        )
        self.call_later(lambda: show() if request is self._request else None)

    def _analysis_of(self, drawing: Drawing) -> MapAnalysis:
        known, sources = self.analysis, self.sources()
        if known and known.vault is drawing.vault and known.sources is sources:
            return known
        return MapAnalysis(drawing.vault, sources)

    def _show_analysis(
        self, drawing: Drawing, analysis: MapAnalysis, cells: Cells, outline: Pixels, note: str
    ) -> None:
        self._analysed = drawing
        self.analysis = self.room_key.analysis = analysis
        self._backdrop = MapPicture(self.studio.content, self.studio.look, drawing, cells).cells_for
        self.painter.canvas.outline = lambda: outline
        is_large = max(drawing.area[2:]) > _LARGEST_WITHOUT_MINIMAP
        self.painter.canvas.has_minimap = is_large and bool(analysis.survey.ground)
        self._overlay_note.display = bool(note)
        self._overlay_note.show(note)
        tips = keys.TIPS if analysis.survey.all(Monster) else keys.UNSTOCKED_TIPS
        self.tips = tips if analysis.survey.ground else keys.BLANK_TIPS
        self.painter.show_tips()
        self.painter.recheck()

    def _analysis_now(self) -> MapAnalysis:
        """For a command, which cannot wait for the pause. It ends any selecting under way."""
        tools = self.document.tools
        tools.finish() if tools.tool == "select" and tools.path else tools.cancel()
        self.painter.redraw()
        return self._analysis_of(tools.drawing)

    def _commit(self, vault: Vault) -> None:
        self.document.commit(vault)
        self.painter.resume()
        self.after_edits()

    # Looking

    def _overlays(self, analysis: MapAnalysis) -> list[Overlay]:
        own = TileOverlays(analysis.floor, analysis.sources.content, paper_of(self.studio.look))
        bot = self._bot
        return [
            *(own.all() if analysis.has_way_in else ()),
            *([bot.overlay(analysis.vault)] if bot else ()),
        ]

    def action_overlay(self) -> None:
        if names := [overlay.name for overlay in self._overlays(self._analysis_now())]:
            choices = [Choice(name, name.capitalize()) for name in (*names, _NO_OVERLAY)]
            self.studio.open(Menu("Overlay", choices, width=32), self._show_overlay)
        else:
            self.studio.tell("Overlays count from the way in. Paint stairs up, or roll the rest.")

    def _show_overlay(self, name: str) -> None:
        self._overlay = name
        self.after_edits()

    def action_zoom(self) -> None:
        canvas = self.painter.canvas
        canvas.zoomed_out = not (canvas.zoomed_out or canvas.fits)
        if canvas.fits:
            self.studio.tell("The whole map shows already.", seconds=2)

    def action_leap(self, dx: int, dy: int) -> None:
        self.painter.resume()
        self.painter.action_step(dx, dy)

    def _go_to_room(self, at: Pos, again: bool) -> None:
        self.document.tools.cancel()
        self.document.tools.move(at)
        self.painter.resume()
        if again:
            self.action_room()

    # Changing

    def action_details(self) -> None:
        self.studio.open(MapForm(self.document.vault, self.studio.content), self._commit)

    def action_keep(self) -> None:
        RoomActions(self.studio, self.document, self._analysis_now(), self.painter.resume).keep()

    def action_room(self) -> None:
        RoomActions(self.studio, self.document, self._analysis_now(), self.painter.resume).menu()

    def action_stamp(self) -> None:
        choose_stamp(self.studio, self.document.tools, self._analysis_now(), self.painter.resume)

    def action_save_vault(self) -> None:
        save_as_vault(self.studio, self.document.tools, self._analysis_now(), self.forget_sources)

    def action_stock(self) -> None:
        self.action_roll(STOCK)

    def action_roll(self, only: str | None = None) -> None:
        from app.ui.tabs.maps.roll_dialog import RollDialog

        roll = Roll(self._analysis_now(), self.document.tools.selection, only)
        self.studio.open(RollDialog(roll), self._commit)

    # Playing and printing

    def _playable(self) -> MapAnalysis | None:
        """Warnings stop nothing."""
        analysis = self._analysis_now()
        if analysis.has_way_in:
            return analysis
        self.studio.tell(self._needs_way_in, "warning")
        return None

    def action_play(self) -> None:
        from app.ui.board.playtest import Playtest

        if analysis := self._playable():
            floor = self.playtested = analysis.floor
            start = nearest(analysis.free_tiles.adding(floor.entry), self.document.tools.cursor)
            self.app.push_screen(
                Playtest(floor, self.studio.content, None, start, floor.name or "")
            )

    def action_bot(self) -> None:
        from app.ui.tabs.maps.bot_marks import BOT, BotJob

        if analysis := self._playable():
            self._stop_work()
            self._bot = BotJob(self, analysis.vault, self.after_edits)
            self._show_overlay(BOT)

    def action_export(self) -> None:
        from app.ui.export_dialog import ExportDialog

        if analysis := self._playable():
            generator = MapGenerator(analysis.sources, self.document.vault)
            title, stem = f"Export {analysis.vault.name}", self.document.id
            self.studio.open(ExportDialog(title, generator, generator.floor(), stem, "pdf"))
