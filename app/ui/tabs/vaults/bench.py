"""The painter's panels, and the drawing of them. `editor.py` adds what the keys do."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.timer import Timer

from app.ui.help import with_keys
from app.ui.keymap import KNOWN
from app.ui.tabs.vaults import keys, reports, supplies
from app.ui.tabs.vaults.buttons import Button, Buttons
from app.ui.tabs.vaults.canvas import Canvas
from app.ui.tabs.vaults.desk import Desk
from app.ui.tabs.vaults.document import Document
from app.ui.tabs.vaults.paint.easel import PAINTING, Easel
from app.ui.tabs.vaults.paint.shapes import MIRRORS
from app.ui.tabs.vaults.paint.sheet import BOARD, Ink, Sheet
from app.ui.tabs.vaults.picture import Cells, draw_easel, tiles_for
from app.ui.tabs.vaults.pieces import cell_of, name_of, swatch
from app.ui.tabs.vaults.rows import Rows
from app.ui.tabs.vaults.side import Side
from app.ui.text import Text, fit, line, lines, plain
from app.ui.widgets.base import Responsive, css_beside
from app.ui.widgets.footer import KeyHints
from app.ui.widgets.panel import Panel
from generation.authored.model import Problem, Vault

_GHOST = (255, 214, 110)
_QUIET_SECONDS = 0.15
"""The side panel waits for a lull this long, so that it never competes with a stroke."""

_SHORTCUTS = {
    "undo": "Undo", "redo": "Redo", "change": "Change", "mirror": "Mirror", "turn": "Turn",
    "flip": "Flip", "resize": "Resize", "toml": "TOML", "bot": "Bot", "impact": "Impact",
    "inspect": "Inspect",
}  # fmt: skip


class Bench(Responsive):
    DEFAULT_CSS = css_beside(__file__)

    def __init__(self, desk: Desk, document: Document, new_vault: Callable[[int], None]) -> None:
        super().__init__()
        self.desk, self.document, self.new_vault = desk, document, new_vault
        self.seed = "1"
        self.tools, self.shortcuts = Buttons(id="tools"), Buttons(id="shortcuts")
        self.palette, self.issues = Rows(id="palette"), Rows(id="problems")
        self.canvas = Canvas(lambda: self.easel, self.redraw)
        self.status, self.card = Panel(id="status"), Panel(id="card", classes="box")
        self.side = Side()
        self.problems: list[Problem] = []
        self.tried: Vault | None = None
        """The version that the side panel's job was given."""
        self._cells: Cells = []
        self._drawn: dict[str, object] = {}
        self._lull: Timer | None = None

    @property
    def easel(self) -> Easel:
        return self.document.easel

    def compose(self) -> ComposeResult:
        yield from (self.tools, self.shortcuts)
        with Horizontal(id="panels"):
            yield self.palette
            yield Vertical(self.canvas, self.card, id="middle")
            yield self.side
        yield from (self.status, self.issues)

    def restyle(self) -> None:
        self._drawn.clear()
        if self.display:
            self.redraw()

    def _is_new(self, part: str, *state: object) -> bool:
        """Whether a part would look different from when it was last drawn."""
        is_new = self._drawn.get(part) != state
        self._drawn[part] = state
        return is_new

    def redraw(self) -> None:
        easel, document, studio = self.easel, self.document, self.studio
        sheet = easel.shown
        if self._is_new("problems", sheet, document.file.fault, document.file_problems):
            self._show_problems(document.problems(sheet.vault, studio.content))
        anchor = easel.path[:1] if easel.tool == "wire" else ()
        if self._is_new("canvas", sheet, self.problems, easel.marquee, easel.mirror, anchor):
            self._cells = draw_easel(easel, sheet, self.problems, studio.content, studio.look)
        self.canvas.show(self._with_ghost(sheet))
        if self._is_new("cursor", easel.cursor, sheet.area):
            self.canvas.cursor = easel.cursor
            self.canvas.follow(easel.cursor, margin=0 if self.app.mouse_captured else 2)
        self._show_status(sheet)
        self._show_frame(sheet)
        if self._is_new("side", easel.sheet, document.file.on_disk, document.id):
            self.side_is_due()

    def _with_ghost(self, sheet: Sheet) -> Cells:
        """Under the mouse, a faint picture of what a click would paint."""
        easel, at, studio = self.easel, self.canvas.hover, self.studio
        if at is None or not sheet.area.holds(at):
            return self._cells
        tiles = tiles_for(sheet.board, studio.content, studio.look)
        cells = [list(row) for row in self._cells]
        ink = easel.ink if easel.tool in PAINTING else sheet.ink_at(at)
        cells[at[1]][at[0]] = cell_of(ink, at, tiles, studio.content).tinted(_GHOST, 0.3)
        return cells

    def side_is_due(self) -> None:
        if self._lull:
            self._lull.stop()
        self._lull = self.set_timer(_QUIET_SECONDS, self._after_edits)

    def _show_problems(self, problems: list[Problem]) -> None:
        self.problems = problems
        if self._is_new("list", problems):
            self.issues.fill(
                len(problems),
                lambda index, width: reports.problem_lines(problems[index], width),
                plain(with_keys(keys.TIPS, self.studio.keymap), "$muted"),
            )

    def _show_status(self, sheet: Sheet) -> None:
        easel, (x, y) = self.easel, self.canvas.hover or self.easel.cursor
        under = self._named(sheet.ink_at((x, y)))
        place = f"{x - sheet.box.x},{y - sheet.box.y} " if sheet.box.holds((x, y)) else ""
        parts = [reports.verdict(self.problems)]
        if easel.tool in PAINTING:
            parts.append(line(("brush ", "$muted"), self._named(easel.ink, 32)))
        if easel.mirror:
            parts.append(plain(f"mirror {MIRRORS[easel.mirror]}", "$secondary"))
        if (marquee := easel.marquee).area:
            parts.append(plain(f"selected {marquee.width}×{marquee.height}", "$secondary"))
        parts.append(line((f"here {place}", "$muted"), under))
        self.status.show(plain("  │  ", "$faint").join(map(plain, parts)))

    def _named(self, ink: Ink, most: int = 200) -> Text:
        content = self.studio.content
        tiles = tiles_for(self.easel.sheet.board, content, self.studio.look)
        name = plain(name_of(ink, content)).truncate(most, ellipsis=True)
        return line(swatch(ink, tiles, content), " ", name)

    def _show_frame(self, sheet: Sheet) -> None:
        easel, vault, unsaved = self.easel, sheet.vault, self.document.unsaved
        if self._is_new("title", vault.name, vault.width, vault.height, unsaved):
            self.canvas.border_title = plain(vault.name)
            state = ("● unsaved", "$warning") if unsaved else ("saved", "$muted")
            self.canvas.border_subtitle = line(f"{vault.width}×{vault.height} ", state)
        if self._is_new("size", sheet.area):
            self.set_class(sheet.area.width > BOARD + 2, "-large")
        if self._is_new("card", vault.notes, vault.tier, vault.kind, vault.weight, sheet.box[2:]):
            notes = vault.notes or plain("No notes yet. What is its idea?", "$muted")
            self.card.show(lines(reports.summary(vault), notes))
        if self._is_new("palette", vault.tier, vault.kind, easel.ink):
            self._show_palette()
        if self._is_new("tools", easel.tool, easel.mirror):
            self.tools.offer(
                [self._button(t, n, t == easel.tool) for t, (_, n) in keys.TOOLS.items()]
            )
            lit = "mirror" if easel.mirror else ""
            self.shortcuts.offer([self._button(id, n, id == lit) for id, n in _SHORTCUTS.items()])
        if self._is_new("hints", keys.hints(easel, True, self.side.page != "floor")):
            self.screen.query_one(KeyHints).update()

    def _button(self, name: str, label: str, chosen: bool) -> Button:
        press = partial(self.press, name)
        return Button(self.studio.keymap.label(f"vaults.{name}"), label, press, chosen)

    async def press(self, name: str) -> None:
        """Do what a binding does, as a click asks."""
        self.canvas.focus()
        await self.run_action(KNOWN[f"vaults.{name}"].action)

    def _show_palette(self) -> None:
        studio, board, held = self.studio, self.easel.sheet.board, self.easel.ink
        stock, tiles = supplies.palette(board), tiles_for(board, studio.content, studio.look)

        def draw(index: int, width: int) -> list[Text]:
            supply = stock[index]
            key = studio.keymap.label(supply.binding) if supply.key else " "
            on_brush = held.kind == supply.shelf if supply.shelf else held[0] == supply.ink[0]
            name = plain(supply.name, "bold underline $primary" if on_brush else "")
            sample = line(swatch(supply.ink, tiles, studio.content), " ") if width > 14 else ""
            return [line((fit(key, 2), "bold $accent"), sample, name)]

        self.palette.border_title = "Palette"
        self.palette.border_subtitle = plain(f"{studio.keymap.label('vaults.find')} more", "$muted")
        self.palette.fill(len(stock), draw)
        self.card.retitle(f"Details ({studio.keymap.label('vaults.details')})")

    def _after_edits(self) -> None:
        self.document.review_file()
        self.redraw()
        if self.side.page == "job" and self.document.differs_from(self.tried):
            self.side.outdate()
        self.show_side()

    def show_side(self) -> None:
        document = self.document
        if self.side.page == "floor":
            self.side.preview(document.vault, self.seed, not document.errors(self.studio.content))
        elif self.side.page == "toml":
            fault, path = document.file.fault, document.file.path
            page = reports.toml_page(document.text(), fault and fault.line)
            self.side.show_text(path.name if path else "TOML", page)
