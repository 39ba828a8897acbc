"""The line under the canvas: whether the drawing is valid, the brush, and the tile pointed at."""

from collections.abc import Sequence

from app.ui.editor.drawing import Drawing, Tile
from app.ui.editor.render import tileset_for
from app.ui.editor.shapes import MIRRORS
from app.ui.editor.tile_display import name_of, swatch
from app.ui.editor.tools import PAINTING, Tools
from app.ui.look import Look
from app.ui.text import Text, line, plain
from generation.authored.model import Problem
from generation.content.model import Content
from generation.model.geometry import Pos
from generation.words import counted


def status_line(
    tools: Tools,
    drawing: Drawing,
    at: Pos,
    problems: Sequence[Problem],
    content: Content,
    look: Look,
) -> Text:
    def named(tile: Tile, width: int) -> Text:
        name = plain(name_of(tile, content)).truncate(width, ellipsis=True)
        return line(swatch(tile, tileset_for(drawing.padded, content, look), content), " ", name)

    parts = [_problem_count(problems)]
    if tools.tool in PAINTING:
        parts.append(line(("brush ", "$muted"), named(tools.brush, 32)))
    if tools.mirror:
        parts.append(plain(f"mirror {MIRRORS[tools.mirror]}", "$secondary"))
    if (selected := tools.selection_box).area:
        parts.append(plain(f"selected {selected.width}×{selected.height}", "$secondary"))
    box = drawing.box
    place = f"{at[0] - box.x},{at[1] - box.y} " if box.holds(at) else ""
    parts.append(line((f"here {place}", "$muted"), named(drawing.tile_at(at), 200)))
    return plain("  │  ", "$faint").join(map(plain, parts))


def _problem_count(problems: Sequence[Problem]) -> Text:
    errors = sum(problem.level == "error" for problem in problems)
    warnings = len(problems) - errors
    head = (f"✗ {counted(errors, 'error')}", "$error") if errors else ("✓ Valid", "$success")
    return line(head, (f", {counted(warnings, 'warning')}" * bool(warnings), "$warning"))
