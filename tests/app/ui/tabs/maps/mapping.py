"""Helpers for driving the Maps tab."""

from contextlib import asynccontextmanager

from app.ui.links import EditMap
from tests.app.ui.pilot import SMALL, opened, type_ahead, until

CRYPT = """\
# For Friday's game.
name = "The Sexton's Crypt"
kind = "floor"
map = '''
############################
#......#####.......#########
#.<....#####...s...#########
#..................#########
#......#####.....{.#########
###.########.......#########
###.###########.############
###.###########+############
#......######........#######
#..$...######..ww..>.#######
#......######..ww....#######
############################
############################
############################
############################
############################
############################
############################
############################
############################
'''

[legend]
s = { monster = "skeleton" }  # He never left.
w = { terrain = "shallow_water" }
"""
SKELETON, PASSAGE = (15, 2), (7, 3)
HALL, CHAPEL = (3, 2), (14, 4)
"""A bare tile in each of the two upper rooms."""


def write(home, text=CRYPT, name="crypt"):
    home.maps.mkdir(parents=True, exist_ok=True)
    (path := home.maps / f"{name}.toml").write_text(text, encoding="utf-8")
    return path


@asynccontextmanager
async def mapping(path=None, size=SMALL):
    """Yields the pilot and the editor. With no path, the list is showing."""
    async with opened(EditMap(path=path), size) as pilot:
        editor = pilot.app.tab.editor
        if path:
            await settled(pilot)
        yield pilot, editor


async def settled(pilot):
    """The analysis of the map, once it has caught up with the edits."""
    editor = pilot.app.tabs["maps"].editor
    await until(pilot, lambda: editor.is_settled)
    return editor.analysis


async def walk_to(pilot, at):
    (x, y), (to_x, to_y) = pilot.app.tab.editor.document.tools.cursor, at
    keys = "l" * (to_x - x) + "h" * (x - to_x) + "j" * (to_y - y) + "k" * (y - to_y)
    await type_ahead(pilot, *keys)


async def rolled(pilot):
    """Wait for the dialog to show every candidate."""
    await until(pilot, lambda: hasattr(pilot.app.screen, "candidates"))
    dialog = pilot.app.screen
    await until(pilot, lambda: len(dialog.candidates) == len(dialog.pictures))
    return dialog


def kind_at(editor, at):
    return editor.document.tools.drawing.tile_at(at).kind
