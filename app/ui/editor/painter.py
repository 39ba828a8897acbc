"""The painter widget: toolbars, palette, canvas, status line and problem list."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import ClassVar, Protocol

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.reactive import var
from textual.widget import Widget

from app.ui.dialogs import Choice
from app.ui.dialogs.picker import Picker
from app.ui.editor import keys
from app.ui.editor.canvas import Canvas
from app.ui.editor.commands import EditCommands
from app.ui.editor.drawing import SMALLEST_CANVAS, Drawing
from app.ui.editor.palette_list import PaletteList
from app.ui.editor.problem_list import ProblemList
from app.ui.editor.render import Backdrop
from app.ui.editor.status_line import status_line
from app.ui.editor.tile_dialogs import TileDialogs
from app.ui.editor.tools import Tool, Tools
from app.ui.help import with_keys
from app.ui.keymap import ALL_BINDINGS, bindings_of
from app.ui.text import line, plain, spread
from app.ui.widgets.base import Responsive, css_beside
from app.ui.widgets.footer import Hint, KeyHints
from app.ui.widgets.panel import Panel
from app.ui.widgets.toolbar import Toolbar, ToolbarButton
from app.ui.widgets.virtual_list import VirtualList
from generation.authored.model import Problem, Vault
from generation.model.geometry import step


class PainterOwner(Protocol):
    """What a painter asks of the widget that holds it."""

    @property
    def tool_buttons(self) -> Mapping[str, str]:
        """The first toolbar: a label for each binding id, which ends in its tool's name."""

    @property
    def shortcuts(self) -> Mapping[str, str]:
        """The second toolbar: a label for each binding id, the painter's or the owner's."""

    @property
    def menu(self) -> Sequence[Binding]:
        """What the Actions menu lists."""

    @property
    def tips(self) -> str:
        """Shown in place of an empty problem list. `{id}` stands for a binding's key."""

    def own_hints(self) -> Sequence[Hint]:
        """The footer's keys while no stroke is under way."""

    def problems_in(self, vault: Vault) -> list[Problem]:
        """Called for each new version of the drawing, so it has to be quick."""

    def backdrop(self) -> Backdrop | None:
        """What draws the tiles, if not the painter itself."""

    def painter_redrawn(self) -> None:
        """Called after every key and mouse move that the painter has handled."""

    def leave_painter(self) -> None:
        """Escape was pressed, and the painter had nothing to cancel."""


class Painter(Responsive):
    """It edits `tools`, which its owner replaces to open another document."""

    DEFAULT_CSS = css_beside(__file__)
    BINDINGS: ClassVar[list[BindingType]] = keys.BINDINGS

    _checked: var[Drawing | None] = var(None, init=False)
    _lit_buttons: var[tuple[Tool, bool] | None] = var(None, init=False)
    _footer_hints: var[Sequence[Hint]] = var((), init=False)

    def __init__(self, owner: PainterOwner, tools: Tools, side: Widget, below: Widget) -> None:
        """`side` is shown beside the canvas and `below` under it, where there is room."""
        super().__init__()
        self.tools, self._owner = tools, owner
        self._side, self._below = side.add_class("side"), below.add_class("below")
        self._toolbar, self._shortcuts = Toolbar(id="tools"), Toolbar(id="shortcuts")
        self.palette, self.problem_list = PaletteList(), ProblemList()
        self.canvas = Canvas(lambda: self.tools, self.redraw)
        self._status = Panel(id="status")

    def compose(self) -> ComposeResult:
        yield from (self._toolbar, self._shortcuts)
        with Horizontal(id="panels"):
            yield self.palette
            yield Vertical(self.canvas, self._below, id="middle")
            yield self._side
        yield from (self._status, self.problem_list)

    def hints(self) -> Sequence[Hint]:
        return keys.hints(self.tools, self.screen.focused is self.canvas, self._owner.own_hints())

    # Drawing

    def redraw(self) -> None:
        """Bring every part up to date. A part whose data has not changed does nothing."""
        tools, content, look = self.tools, self.studio.content, self.studio.look
        tools.terrain = content.terrain
        self._checked = drawing = tools.with_stroke
        problems = self.problem_list.problems
        self.canvas.draw(drawing, problems, content, look, self._owner.backdrop())
        self.palette.show(drawing.padded, tools.brush, content, look)
        at = self.canvas.hover or tools.cursor
        self._status.show(status_line(tools, drawing, at, problems, content, look))
        self.set_class(drawing.area.width > SMALLEST_CANVAS + 2 and not drawing.is_map, "-large")
        self._lit_buttons = tools.tool, bool(tools.mirror)
        self._footer_hints = self.hints()
        self._owner.painter_redrawn()
        if ends := tools.unfinished_wire:
            tools.unfinished_wire = None
            TileDialogs(self.studio, tools, self.resume).wires.ask_what_it_does(*ends)

    def recheck(self) -> None:
        """Redraw, and ask for the problems again although the drawing is the same."""
        self._checked = None
        self.redraw()

    def resume(self) -> None:
        """Give the canvas the focus again, and redraw."""
        self.screen.set_focus(self.canvas)
        self.redraw()

    def show_side_in_full(self, wanted: bool) -> None:
        """Show the side widget even where it has to take the place of the canvas."""
        self.set_class(wanted, "-side-in-full")

    def on_mount(self) -> None:
        self.restyle()

    def restyle(self) -> None:
        """The user's keys may have changed."""
        self.palette.show_find_key()
        self.show_tips()
        self._show_buttons()

    def show_tips(self) -> None:
        self.problem_list.tips = plain(with_keys(self._owner.tips, self.studio.keymap), "$muted")

    def watch__checked(self, drawing: Drawing | None) -> None:
        if drawing:
            self.problem_list.problems = self._owner.problems_in(drawing.vault)

    def watch__lit_buttons(self) -> None:
        self._show_buttons()

    def _show_buttons(self) -> None:
        tool, mirror = self.tools.tool, "vaults.mirror" if self.tools.mirror else ""
        labels = self._owner.tool_buttons.items()
        self._toolbar.set_buttons(
            [self._button(id, name, id.endswith(f".{tool}")) for id, name in labels]
        )
        self._shortcuts.set_buttons(
            [self._button(id, name, id == mirror) for id, name in self._owner.shortcuts.items()]
        )

    def watch__footer_hints(self) -> None:
        for footer in self.screen.query(KeyHints):
            footer.update()

    def _button(self, binding_id: str, label: str, lit: bool) -> ToolbarButton:
        press = partial(self.run_binding, ALL_BINDINGS[binding_id])
        return ToolbarButton(self.studio.keymap.label(binding_id), label, press, lit)

    # Keys and clicks

    async def run_binding(self, binding: Binding) -> None:
        """Do what the key would, whether it is the painter's or its owner's."""
        self.canvas.focus()
        holder = next(node for node in self.ancestors_with_self if binding in bindings_of(node))
        await self.app.run_action(binding.action, holder)

    def before_key(self) -> None:
        """Any key but a drag ends a freehand stroke, and hides the picture under the mouse."""
        self.tools.end_freehand()
        self.canvas.hover = None

    async def action_do(self, action: str) -> None:
        self.before_key()
        await self.run_action(action)

    def action_edit(self, command: str, *arguments: object) -> None:
        """Call the method of `EditCommands` that has this name."""
        self.before_key()
        getattr(EditCommands(self.studio, self.tools, self.resume), command)(*arguments)
        self.resume()

    def action_step(self, dx: int, dy: int) -> None:
        self.before_key()
        if not isinstance(focused := self.screen.focused, VirtualList):
            self.tools.move(step(self.tools.cursor, (dx, dy)))
        elif dx:
            self.screen.set_focus(self.canvas)
        else:
            focused.move(dy)
            if focused is self.problem_list:
                self._move_to_problem()
        self.redraw()

    def action_drag(self, dx: int, dy: int) -> None:
        self.tools.drag(dx, dy)
        self.canvas.hover = None
        self.resume()

    def action_act(self) -> None:
        if isinstance(focused := self.screen.focused, VirtualList):
            self._choose_from(focused)
        else:
            self.tools.act()
            self.redraw()

    def on_virtual_list_clicked(self, event: VirtualList.Clicked) -> None:
        self._choose_from(event.list)

    def _choose_from(self, chosen: VirtualList) -> None:
        if chosen is self.palette:
            TileDialogs(self.studio, self.tools, self.resume).choose_brush(self.palette.entry)
        else:
            self._move_to_problem()
        self.resume()

    def on_canvas_thing_clicked_again(self) -> None:
        self.action_edit("change_tile")

    def on_descendant_focus(self) -> None:
        self.refresh_bindings()

    def action_back(self) -> None:
        if self.screen.focused is self.canvas and not self.tools.cancel():
            if not self.tools.selection:
                self._owner.leave_painter()
                return
            self.tools.selection = None
        self.resume()

    def action_menu(self) -> None:
        label = self.studio.keymap.label
        choices = [
            Choice(each, spread(each.description, line((label(each.id), "bold $accent")), 44))
            for each in self._owner.menu
            if each.id
        ]
        self.studio.open(Picker("Actions", choices, width=51), self.run_binding)

    # Problems

    def go_to_problem(self, problem: Problem) -> None:
        if problem in self.problem_list.problems:
            self.problem_list.index = self.problem_list.problems.index(problem)
            self._move_to_problem()
            self.redraw()

    def action_next_problem(self) -> None:
        listed = self.problem_list
        if problem := listed.highlighted:
            if problem.at is None or self.tools.drawing.from_vault(problem.at) == self.tools.cursor:
                listed.index = (listed.index + 1) % listed.count
            self._move_to_problem()
            self.redraw()

    def _move_to_problem(self) -> None:
        if (problem := self.problem_list.highlighted) and problem.at:
            self.tools.cancel()
            self.tools.move(self.tools.drawing.from_vault(problem.at))
