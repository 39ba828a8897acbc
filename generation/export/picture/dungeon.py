"""The page for a floor of rooms and corridors, from any generator."""

from collections.abc import Iterator

from generation.content.model import Content
from generation.export.picture.gas_and_darkness import draw_darkness
from generation.export.picture.page_layout import Legend, PageContent, lay_out, subtitle
from generation.export.picture.primitives import (
    WHITE,
    Circle,
    Mark,
    Picture,
    Shapes,
    centre,
    centred,
    rectangle,
)
from generation.export.picture.room_notes import numbered_rooms, room_notes
from generation.export.picture.terrain import terrain_styles
from generation.export.picture.things import draw_things, name_of
from generation.export.picture.walls import PrintColours, draw_walls_and_ground, print_colours
from generation.export.regions import open_tiles, terrain_layers
from generation.generator import Sources
from generation.model.floor import Floor
from generation.model.geometry import manhattan
from generation.model.terrain import FLOOR_ID
from generation.realm.model import Instance
from generation.words import capitalised

_LARGE_MAP = 45
_LARGE_MAP_NUMBER_SCALE = 1.5
"""On a map with a longer side than `_LARGE_MAP`, room numbers are drawn this much larger."""


def dungeon_page(floor: Floor, sources: Sources, player: bool) -> Picture:
    notes = [] if player else list(room_notes(floor, sources))
    return lay_out(dungeon_page_content(floor, sources, player)._replace(notes=notes))


def caption(floor: Floor, sources: Sources, player: bool) -> str:
    return subtitle(_title_and_place(floor, sources.content)[1], floor, sources, player)


def dungeon_page_content(floor: Floor, sources: Sources, player: bool) -> PageContent:
    """The map with its title and key, but no notes."""
    content = sources.content
    colours = print_colours(floor, content)
    things, key = draw_things(floor, content, lettered=not player)
    numbers = () if player else room_numbers(floor, colours)
    shading, darkness = draw_darkness(floor)
    marks = [*draw_walls_and_ground(floor, content), *shading, *things, *numbers]
    return PageContent(
        title=_title_and_place(floor, content)[0],
        subtitle=caption(floor, sources, player),
        drawing=Picture(len(floor.rows[0]), len(floor.rows), marks),
        key=_with_terrain(darkness | key, floor, content),
        accent=colours.accent,
    )


def _title_and_place(floor: Floor, content: Content) -> tuple[str, str]:
    title, place = name_of(content.palettes, floor.theme), f"Floor {floor.depth}"
    if isinstance(floor, Instance):
        title = name_of(content.realm.templates, floor.template)
        place = f"Entrance {floor.entrance}, tier {floor.tier}"
    elif floor.kind == "dungeon":
        place = "Dungeon"
    return floor.name or title, f"{place}, {floor.mood}" if floor.mood else place


def _with_terrain(key: Legend, floor: Floor, content: Content) -> Legend:
    """The key, after a swatch for each terrain on the floor."""
    terrains = [terrain for terrain, _ in terrain_layers(floor, content)]
    styles = terrain_styles(content, terrains)
    swatches: Legend = {}
    for terrain in terrains:
        if style := styles.get(terrain.id):
            label = capitalised(terrain.name)
            if label in key or label in swatches:
                label = f"{label} ({terrain.id})"
            edge = Shapes([rectangle(-0.5, -0.5, 1, 1)], None, style.edge, style.edge_width)
            swatches[label] = [*style.swatch(), edge]
    return swatches | key


def room_numbers(floor: Floor, colours: PrintColours, scale: float = 0) -> Iterator[Mark]:
    """Each near the middle of its room, on bare floor and clear of things if it can be."""
    grid = floor.terrain.grid
    scale = scale or (_LARGE_MAP_NUMBER_SCALE if max(grid.width, grid.height) > _LARGE_MAP else 1)
    things = grid.tiles(thing.at for thing in floor.things)
    bare = floor.terrain.layers().get(FLOOR_ID, grid.empty) - things
    preferred = [bare, open_tiles(floor) - things, grid.everything]
    if scale > 1:
        preferred.insert(0, bare - bare.inverse().grown())
    for number, room in numbered_rooms(floor).items():
        tiles = next(filter(None, (room.area(floor.grid) & area for area in preferred)))
        middle = centre(min(tiles, key=lambda at: manhattan(at, room.box.centre)))
        size = 0.52 if number < 100 else 0.38
        yield Circle(middle, 0.42 * scale, WHITE, colours.ink, 0.05 * scale)
        yield centred(middle, str(number), size * scale, colours.ink)
