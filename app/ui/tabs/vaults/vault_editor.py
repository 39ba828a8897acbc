"""The page for an open vault: the painter, with the vault's details and the side panel."""

from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import ClassVar

from textual.binding import BindingType
from textual.events import Click

from app.storage.vault_file import VaultFile
from app.ui.documents.editor import DocumentEditor
from app.ui.documents.file_controller import FileController
from app.ui.editor.painter import Painter
from app.ui.seeds import neighbour, seed_prompt
from app.ui.tabs.vaults import keys, reports
from app.ui.tabs.vaults.document import VaultDocument
from app.ui.tabs.vaults.playtest_actions import PlaytestActions
from app.ui.tabs.vaults.side_panel import Page, SidePanel
from app.ui.text import lines, plain
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from generation.authored.library import Library
from generation.authored.model import Problem, Vault
from generation.errors import UndercroftError
from generation.generator import Sources, open_generator
from generation.pipeline.seed import parse_seed


class VaultEditor(DocumentEditor[VaultDocument]):
    BINDINGS: ClassVar[list[BindingType]] = [*keys.BINDINGS]

    shortcuts, menu, tips = keys.SHORTCUTS, keys.MENU, keys.TIPS
    tool_buttons = keys.TOOL_BUTTONS

    def __init__(self, files: FileController[VaultDocument], new: Callable[[int], None]) -> None:
        blank = VaultDocument(VaultFile(), VaultDocument.blank("", "", with_room=False))
        super().__init__(files, blank, new)
        self.seed = "1"
        self.side, self._details = SidePanel(), Panel(classes="box")
        self.painter = Painter(self, self.document.tools, self.side, self._details)
        self._index_version = 0

    def on_mount(self) -> None:
        self._show_details_key()

    def restyle(self) -> None:
        self._show_details_key()
        super().restyle()

    def _show_details_key(self) -> None:
        self._details.retitle(f"Details ({self.studio.keymap.label('vaults.details')})")

    def show(self, document: VaultDocument) -> None:
        if self._index_version != self.files.index.version:
            self._index_version = self.files.index.version
            self.side.forget_library()
        super().show(document)

    def opened(self) -> None:
        self.side.clear()
        self._update_side()

    def closed(self) -> None:
        self.side.stop_job()

    # What the painter asks of its owner

    def problems_in(self, vault: Vault) -> list[Problem]:
        return self.document.problems(vault, self.studio.content)

    def backdrop(self) -> None:
        return None

    def painter_redrawn(self) -> None:
        document, vault = self.document, self.document.tools.with_stroke.vault
        self.caption = vault.name, f"{vault.width}×{vault.height}", document.unsaved
        notes = vault.notes or plain("No notes yet. What is its idea?", "$muted")
        self._details.show(lines(reports.summary(vault), notes))
        self.painter.show_side_in_full(self.side.page != "floor")
        self.version = document.tools.drawing, document.file.on_disk, document.id

    def own_hints(self) -> Sequence[Hint]:
        if self.document.tools.selection:
            return [("vaults.crop", "Crop")]
        return [
            ("vaults.find", "Find"),
            ("vaults.play", "Play"),
            ("vaults.save", "Save"),
            ("vaults.actions", "Actions"),
            ("vaults.back", "Library" if self.side.page == "floor" else "Back"),
            ("vaults.undo", "Undo"),
            ("vaults.change", "Change"),
            ("vaults.details", "Details"),
            ("vaults.next_seed", "Next seed"),
        ]

    def leave_painter(self) -> None:
        """Escape stops a job, then goes back to the preview, and then closes the vault."""
        if self.side.busy:
            self.side.stop_job()
        elif self.side.page != "floor":
            self.show_page("floor")
        else:
            self.files.close()

    # The side panel

    def after_edits(self) -> None:
        if self.document.review_file():
            self.painter.recheck()
        if self.side.page == "job" and self.document.differs_from(self.side.job_vault):
            self.side.mark_outdated()
        self._update_side()

    def _update_side(self) -> None:
        document = self.document
        if self.side.page == "floor":
            self.side.preview(document.vault, self.seed, not document.errors(self.studio.content))
        elif self.side.page == "toml":
            fault, path = document.file.fault, document.file.path
            page = reports.toml_page(document.text(), fault and fault.line)
            self.side.show_text(path.name if path else "TOML", page)

    def show_page(self, page: Page) -> None:
        self.side.turn_to(page)
        self._update_side()
        self.painter.redraw()

    def action_toml(self) -> None:
        self.show_page("floor" if self.side.page == "toml" else "toml")

    def action_page(self, by: int) -> None:
        scroller = self.side.scroller
        scroller.scroll_relative(y=by * max(scroller.size.height - 1, 1), animate=False)

    def action_step_seed(self, by: int) -> None:
        try:
            self._use_seed(str(neighbour(parse_seed(self.seed), by)))
        except UndercroftError as error:
            self.studio.warn(str(error))

    def action_ask_seed(self) -> None:
        content = self.studio.content
        accept = open_generator("crawl", Sources(content, Library(content, {}))).accept
        self.studio.open(seed_prompt(self.seed, accept), self._use_seed)

    def _use_seed(self, seed: str) -> None:
        self.seed = self.studio.tabs["vaults"].seed = seed
        self.show_page("floor")

    # Other keys

    def action_play(self) -> None:
        self.action_playtest("play")

    def action_bot(self) -> None:
        self.action_playtest("run_bot")

    def action_playtest(self, name: str) -> None:
        """Call the method of `PlaytestActions` that has this name."""
        self.painter.before_key()
        actions = PlaytestActions(self.painter, self.side, self.files, self.document, self.seed)
        getattr(actions, name)()
        self.painter.redraw()

    def on_click(self, event: Click) -> None:
        if event.widget is self._details:
            self.action_details()

    def action_details(self) -> None:
        from app.ui.tabs.vaults.details_form import DetailsForm

        def apply(vault: Vault) -> None:
            details = {field.name: getattr(vault, field.name) for field in fields(vault)}
            del details["id"], details["rows"]
            tools.commit(tools.drawing.changed(**details))
            self.painter.redraw()

        tools = self.document.tools
        self.studio.open(DetailsForm(self.document.vault, self.document.file.text_for), apply)

    def action_mend(self) -> None:
        """Wall the vault in and give it entrances, as the importer does."""
        from generation.authored.importers import repair_vault

        if not self.document.errors(self.studio.content):
            self.studio.tell("There is nothing to mend.", seconds=2)
            return
        mended = repair_vault(self.document.vault, self.studio.content)
        if mended.reason or not mended.vault:
            self.studio.warn(f"It cannot be mended for you: {mended.reason}")
            return
        tools = self.document.tools
        redrawn = tools.drawing.changed(rows=mended.vault.rows, legend=mended.vault.legend)
        tools.replace_with(tools.drawing.recentred(redrawn.padded))
        self.studio.tell("; ".join(["Mended", *mended.lost]) + ".")
        self.painter.redraw()
