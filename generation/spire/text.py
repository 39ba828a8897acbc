"""A floor as plain text: its chart, and a line for each room."""

from generation.content.model import Content
from generation.spire.chart import Scale, lay_out
from generation.spire.describe import door_sign, room_contents, secret_words
from generation.spire.model import SpireFloor

_SCALE = Scale(room_width=7, gutter=4, channel=1)
_PLAIN = str.maketrans("│─╭╮╰╯", "|-..''")
_SHORTCUT = str.maketrans("│─╭╮╰╯", "!=++++")


def floor_text(content: Content, floor: SpireFloor) -> str:
    domain = content.spire.domains[floor.domain].name
    rows = [f"Spire, seed {floor.seed}, floor {floor.depth} ({domain})", *_chart(content, floor)]
    for room in floor.rooms[1:]:
        kind = f"{room.colour or ''} {room.rank or room.type}".strip()
        rows.append(f"{room.id:>2} {kind:<17} {room.name}: {room_contents(content, room)}")
    rows.append(f"main path: {' '.join(map(str, floor.main_path))}")
    rows += [f"secret in room {s.room}: {secret_words(content, s)}" for s in floor.secrets]
    return "\n".join(rows)


def _chart(content: Content, floor: SpireFloor) -> list[str]:
    chart = lay_out(floor, _SCALE)
    grid = [[" "] * chart.width for _ in range(chart.height)]
    for line in reversed(chart.lines):
        for (x, y), glyph, _ in line.strokes():
            grid[y][x] = glyph.translate(_SHORTCUT if line.secret else _PLAIN)
    for room in floor.rooms:
        x, y, width, _ = chart.boxes[room.id]
        grid[y][x : x + width] = f"[{room.id:>2} {door_sign(content, room)} ]"
    return ["".join(row).rstrip() for row in grid]
