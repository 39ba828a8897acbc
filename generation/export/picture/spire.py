"""The page for a floor of the Spire: its rooms and teleporters, drawn up the face of a tower."""

from collections.abc import Iterator

from generation.content.model import Content
from generation.export.picture.page_layout import (
    WIDTH,
    Legend,
    Note,
    PageContent,
    lay_out,
    subtitle,
)
from generation.export.picture.primitives import (
    FADED,
    INK,
    PAPER,
    WHITE,
    Circle,
    Colour,
    Mark,
    Picture,
    Point,
    Shapes,
    Text,
    centred,
    mix,
    placed,
    rectangle,
)
from generation.export.picture.symbol_parts import GOLD, VIOLET, Symbol, dot, lines
from generation.export.picture.symbols import ROOM_SYMBOLS, SYMBOLS
from generation.generator import Sources
from generation.model.geometry import Box
from generation.spire import chart
from generation.spire.describe import (
    KINDS,
    door_colour,
    door_sign,
    kind_of,
    room_contents,
    secret_words,
)
from generation.spire.graph import links_along
from generation.spire.model import Room, SpireFloor
from generation.words import capitalised

_SCALE = chart.Scale(room_width=23, room_height=9, gutter=7, channel=9)
_CELL = 0.19
_ROOF, _FOOT = 2.2, 1.2
_MAIN_PATH = mix(GOLD, WHITE, 0.35)
_SECRET = SYMBOLS["Secret door"][1:]


def spire_page(floor: SpireFloor, sources: Sources, player: bool) -> Picture:
    content = sources.content
    domain, plan = content.spire.domains[floor.domain], chart.lay_out(floor, _SCALE)
    accent, height = mix(domain.colour, INK, 0.62), plan.height * _CELL + _ROOF + _FOOT
    # In the order of the page, because the order of the ids is that of the main path.
    rooms = sorted(floor.rooms, key=lambda room: room.at)
    graph = [
        *_teleporters(floor, plan, content, player),
        *(mark for room in rooms for mark in _room(room, plan.boxes[room.id], content, player)),
    ]
    for secret in floor.secrets:
        x, y, width, _ = plan.boxes[secret.room]
        graph += placed(_SECRET, ((x + width) * _CELL, y * _CELL), 1.25)
    edges = [x for box in plan.boxes.values() for x in (box.x, box.x + box.width)]
    corner = (WIDTH - (min(edges) + max(edges)) * _CELL) / 2, _ROOF
    marks = [*_tower(height, domain.colour, accent), *placed(graph, corner)]
    page = PageContent(
        title=f"The Spire: {domain.name}",
        subtitle=subtitle(f"Floor {floor.depth}", floor, sources, player),
        drawing=Picture(WIDTH, height, marks),
        key=_key(floor, content, player),
        notes=list(_door_notes(floor, content) if player else _notes(floor, content)),
        accent=accent,
        gridded=False,
    )
    return lay_out(page)


def _tower(height: float, stone: Colour, accent: Colour) -> Iterator[Mark]:
    tooth = WIDTH / 15
    top = [(x * tooth, float((x + side) % 2 == 0)) for x in range(16) for side in (0, 1)][1:-1]
    yield Shapes(
        [[*top, (WIDTH, height), (0, height)]], mix(mix(stone, FADED, 0.3), PAPER, 0.8), accent, 0.1
    )
    joints: list[list[Point]] = []
    for course in range(2, int(height) + 1):
        joints.append([(0.1, course), (WIDTH - 0.1, course)])
        joints += ([(x, course - 1), (x, course)] for x in range(1 + course % 2, WIDTH, 2))
    yield Shapes(joints, ink=mix(mix(stone, accent, 0.4), PAPER, 0.55), width=0.03)


def _teleporters(
    floor: SpireFloor, plan: chart.Chart, content: Content, player: bool
) -> Iterator[Mark]:
    """Each half of a line is in the colour of the room that it touches."""
    main = set() if player else links_along(floor.main_path)
    for line in sorted(plan.lines, key=lambda line: (line.secret, line.cells)):
        path = [((x + 0.5) * _CELL, (y + 0.5) * _CELL) for x, y in line.cells]
        if line.secret:
            yield from (Circle(point, 0.08, VIOLET) for point in path[::2])
            continue
        if (min(line.rooms), max(line.rooms)) in main:
            yield Shapes([path], ink=_MAIN_PATH, width=0.62)
        yield Shapes([path], ink=INK, width=0.24)
        middle = len(path) // 2
        for half, room in zip((path[: middle + 1], path[middle:]), line.rooms, strict=True):
            yield Shapes([half], ink=door_colour(content, floor.rooms[room]), width=0.15)


def _room(room: Room, box: Box, content: Content, player: bool) -> list[Mark]:
    colour, width, height = door_colour(content, room), box.width * _CELL, box.height * _CELL
    card = rectangle(0, 0, width, height)
    marks: list[Mark] = [
        Shapes([rectangle(0.1, 0.12, width, height)], mix(FADED, PAPER, 0.55)),
        Shapes([card], WHITE),
        Shapes([rectangle(0, 0, 0.85, height)], colour),
        Shapes([card], ink=INK, width=0.07),
        centred((0.44, height / 2), door_sign(content, room), 0.62),
    ]
    door = (room.colour or room.type).title()
    if room.type == "bare":
        marks.append(centred((width / 2 + 0.42, height / 2), door, 0.52))
    else:
        word = kind_of(room).word if room.colour or room.rank else door
        marks += placed(ROOM_SYMBOLS[room.type], (1.52, height / 2), 1.15)
        marks.append(Text((2.2, height / 2 + (0.16 if player else 0.55)), word, 0.46, bold=player))
        marks += [] if player else [Text((2.2, 0.75), str(room.id), 0.6, bold=True)]
    return placed(marks, (box.x * _CELL, box.y * _CELL))


def _key(floor: SpireFloor, content: Content, player: bool) -> Legend:
    types, colours = {room.type for room in floor.rooms}, {room.colour for room in floor.rooms}
    key: Legend = {KINDS[kind].title: sign for kind, sign in ROOM_SYMBOLS.items() if kind in types}
    if "guardian" in types:
        key[kind_of(floor.guardian).title] = key.pop(KINDS["guardian"].title)
    for door in content.spire.doors.values():
        if door.id in colours:
            swatch: Symbol = [dot(0, 0, 4, door.colour, INK), centred((0, 0), door.sign, 0.48)]
            key[f"{door.id.title()} door"] = swatch
    teleporter = [lines("-4,0 4,0", INK, 2.4), lines("-4,0 4,0", WHITE, 1.5)]
    key["Teleporter"] = teleporter
    if not player:
        key["Main path"] = [lines("-3,0 3,0", _MAIN_PATH, 6.2), *teleporter]
    if floor.secrets:
        key["Secret exit"] = _SECRET
    return key


def _door_notes(floor: SpireFloor, content: Content) -> Iterator[Note]:
    colours = {room.colour for room in floor.rooms}
    for door in content.spire.doors.values():
        if door.id in colours:
            yield Note(f"{door.id.title()} doors", f"{capitalised(door.promise)}.")


def _notes(floor: SpireFloor, content: Content) -> Iterator[Note]:
    for room in floor.rooms:
        secrets = [s for s in floor.secrets if s.room == room.id]
        said = [capitalised(room_contents(content, room))] * (room.type != "entrance")
        said += (f"Secret: {secret_words(content, secret)}" for secret in secrets)
        if said:
            yield Note(f"{room.id}. {room.name}", f"{'. '.join(said)}.")
