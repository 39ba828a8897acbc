"""The menus in which the quick keys are arranged."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from app.ui.board.keys import SLOT_IDS
from app.ui.board.protocol import Board
from app.ui.board.quick_slots import Quick, candidates, filled_slots, full_name, place
from app.ui.dialogs import Choice, Menu
from app.ui.keymap import ALL_BINDINGS
from app.ui.text import plain, spread


class _SlotMenu(Menu[int]):
    """A slot has the same key here as on the map."""

    BINDINGS: ClassVar[list[BindingType]] = [
        replace(ALL_BINDINGS[id], action=f"answer({id!r})") for id in SLOT_IDS
    ]


def arrange(board: Board, start: int = 0) -> None:
    view, empty = board.view, plain("empty", "$muted")
    slots = filled_slots(view)
    choices = [
        Choice(n, full_name(view, slots[n]) if n in slots else empty, binding=id)
        for n, id in enumerate(SLOT_IDS)
    ]
    text = "Choose a key, and then a skill, a wand or a potion to put on it."
    menu = _SlotMenu("Quick slots", choices, text=text, start=start, width=70)
    board.studio.open(menu, partial(_fill, board))


def _fill(board: Board, slot: int) -> None:
    def put(quick: Quick | str) -> None:
        place(view, slot, quick if isinstance(quick, Quick) else None)
        board.redraw()
        arrange(board, slot)

    view, label = board.view, board.studio.keymap.label
    keys = {quick: f"on {label(SLOT_IDS[n])}" for n, quick in filled_slots(view).items()}
    choices: list[Choice[Quick | str]] = [
        Choice(each, spread(full_name(view, each), plain(keys.get(each, ""), "$muted"), 50))
        for each in candidates(view)
    ]
    choices.append(Choice("empty", "Nothing"))
    menu = Menu(f"Put on {label(SLOT_IDS[slot])}", choices)
    board.studio.open(menu, put, lambda: arrange(board, slot))
