"""What the painter's keys and buttons do."""

import re
from dataclasses import fields
from typing import ClassVar

from textual.binding import BindingType
from textual.events import Click, DescendantFocus

from app.ui.dialogs import Choice, Prompt
from app.ui.tabs.vaults import keys, supplies
from app.ui.tabs.vaults.fitting import Fitter
from app.ui.tabs.vaults.paint import reshape
from app.ui.tabs.vaults.paint.easel import Tool
from app.ui.tabs.vaults.paint.shapes import MIRRORS
from app.ui.tabs.vaults.picker import Picker
from app.ui.tabs.vaults.rows import Rows
from app.ui.tabs.vaults.trying import TryingBench
from app.ui.text import line, spread
from generation.authored.model import MAP_LIMIT, Vault
from generation.errors import UsageError
from generation.model.geometry import step

_SMALLEST = 3


class Editor(TryingBench):
    BINDINGS: ClassVar[list[BindingType]] = keys.BINDINGS

    @property
    def _fitter(self) -> Fitter:
        return Fitter(self.studio, self.easel, self._resume)

    def _resume(self) -> None:
        self.screen.set_focus(self.canvas)
        self.redraw()

    async def action_do(self, action: str) -> None:
        """Every key but a drag comes through here, and so ends the stroke that a drag began."""
        self.easel.settle()
        self.canvas.hover = None
        await self.run_action(action)

    # The cursor and the lists

    def action_step(self, dx: int, dy: int) -> None:
        self.easel.settle()
        self.canvas.hover = None
        if not isinstance(rows := self.screen.focused, Rows):
            self.easel.move(step(self.easel.cursor, (dx, dy)))
        elif dx:
            self.screen.set_focus(self.canvas)
        else:
            rows.shift(dy)
            if rows is self.issues:
                self.point_at_problem()
        self.redraw()

    def action_drag(self, dx: int, dy: int) -> None:
        self.easel.drag(dx, dy)
        self.canvas.hover = None
        self._resume()

    def action_act(self) -> None:
        if isinstance(rows := self.screen.focused, Rows):
            self._choose(rows)
        else:
            self.easel.act()
            self.redraw()

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        self._choose(event.rows)

    def _choose(self, rows: Rows) -> None:
        if rows is self.palette:
            self._fitter.dip(supplies.palette(self.easel.sheet.board)[rows.index])
        else:
            self.point_at_problem()
        self._resume()

    def action_problem(self) -> None:
        if self.problems:
            at = self.problems[self.issues.index].at
            if at is None or self.easel.sheet.on_board(at) == self.easel.cursor:
                self.issues.go_to((self.issues.index + 1) % len(self.problems))
            self.point_at_problem()
            self.redraw()

    def on_descendant_focus(self, event: DescendantFocus) -> None:
        self.refresh_bindings()

    def on_click(self, event: Click) -> None:
        if event.widget is self.card:
            self.action_details()

    def action_back(self) -> None:
        easel = self.easel
        if self.screen.focused is self.canvas and not easel.cancel():
            if easel.selection:
                easel.selection = None
            elif not self.put_side_away():
                self.desk.close()
                return
        self._resume()

    # Tools

    def action_tool(self, tool: Tool) -> None:
        self.easel.take_up(tool)
        self._resume()

    def action_supply(self, index: int) -> None:
        self._fitter.dip(supplies.KEYED[index])

    def action_find(self) -> None:
        self._fitter.dip()

    def action_change(self) -> None:
        self._fitter.change()

    def action_mirror(self) -> None:
        self.easel.mirror = (self.easel.mirror + 1) % len(MIRRORS)
        self.redraw()

    def action_undo(self, by: int) -> None:
        if not self.easel.undo(by):
            self.studio.tell(f"There is nothing to {'undo' if by < 0 else 'redo'}.", seconds=2)
        self.redraw()

    # The selection

    def action_select_all(self) -> None:
        self.easel.select(self.easel.sheet.box)
        self._resume()

    def _has_selection(self) -> bool:
        easel = self.easel
        if easel.tool == "select" and (easel.path or easel.carried):
            easel.finish()
        if not easel.selection:
            self.studio.tell(f"Select something first, with {self.key('select')}.", seconds=2)
        return bool(easel.selection)

    def action_copy(self) -> None:
        if self._has_selection():
            self.easel.copy()
            self.studio.tell(f"Copied. {self.key('paste')} pastes, in any vault.", seconds=2)
        self.redraw()

    def action_cut(self) -> None:
        if self._has_selection():
            self.easel.copy()
            self.action_clear()

    def action_paste(self) -> None:
        if self.easel.clipboard:
            self.easel.carry(self.easel.clipboard)
        else:
            self.studio.tell("Nothing has been copied yet.", seconds=2)
        self._resume()

    def action_grab(self) -> None:
        if self._has_selection():
            self.easel.lift()
        self._resume()

    def action_clear(self) -> None:
        self.easel.clear()
        self.redraw()

    # The whole vault

    def action_orient(self, way: int) -> None:
        self.easel.orient(way)
        self.redraw()

    def action_crop(self) -> None:
        if self._has_selection() and (box := self.easel.selection):
            self.easel.replace_with(reshape.cropped(self.easel.sheet, box))
        self.redraw()

    def action_resize(self) -> None:
        def resize(typed: str) -> None:
            self.easel.replace_with(reshape.resized(self.easel.sheet, *_size(typed)))
            self.redraw()

        box = self.easel.sheet.box
        text = "Width and height, walls included. The plainest rows are repeated or taken out."
        size = f"{box.width}x{box.height}"
        check = lambda typed: "{}x{}".format(*_size(typed))  # noqa: E731
        self.studio.open(Prompt("Resize", text, value=size, check=check), resize)

    def action_mend(self) -> None:
        from generation.authored.importers import refit

        if not self.document.errors(self.studio.content):
            self.studio.tell("There is nothing to mend.", seconds=2)
            return
        mended = refit(self.document.vault, self.studio.content)
        if mended.reason or not mended.vault:
            self.studio.warn(f"It cannot be mended for you: {mended.reason}")
            return
        sheet = self.easel.sheet
        drawn = sheet.changed(rows=mended.vault.rows, legend=mended.vault.legend)
        self.easel.replace_with(sheet.relaid(drawn.board))
        self.studio.tell("; ".join(["Mended", *mended.lost]) + ".")
        self.redraw()

    def action_tidy(self) -> None:
        board = self.easel.sheet.board
        legend = {glyph: each for glyph, each in board.legend.items() if glyph in board.meanings}
        self.easel.commit(self.easel.sheet.changed(legend=legend))
        self.redraw()

    def action_details(self) -> None:
        from app.ui.tabs.vaults.details import Details

        def apply(vault: Vault) -> None:
            said = {f.name: getattr(vault, f.name) for f in fields(vault)}
            del said["id"], said["rows"]
            self.easel.commit(self.easel.sheet.changed(**said))
            self.redraw()

        self.studio.open(Details(self.document.vault, self.document.file.text_for), apply)

    # Files

    def action_save(self) -> None:
        self.desk.save()

    def action_save_copy(self) -> None:
        self.desk.save_copy()

    def action_new(self) -> None:
        self.new_vault(self.document.vault.tier)

    def action_actions(self) -> None:
        label = self.studio.keymap.label
        choices = [
            Choice(
                each.action, spread(each.description, line((label(each.id), "bold $accent")), 44)
            )
            for each in keys.ACTIONS
            if each.id
        ]
        self.studio.open(Picker("Actions", choices, width=51), self.run_action)


def _size(typed: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*[x×*, ]\s*([0-9]{1,9})\s*", typed.lower())
    if not found or not all(_SMALLEST <= int(n) <= MAP_LIMIT for n in found.groups()):
        raise UsageError(f"Give two numbers from {_SMALLEST} to {MAP_LIMIT}, such as 11x9.")
    return int(found[1]), int(found[2])
