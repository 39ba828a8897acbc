"""The page for a floor of the Crawl, or a dungeon of the Realm."""

from collections.abc import Iterator

from generation.export.picture.furniture import furnish, named
from generation.export.picture.marks import WHITE, Disc, Mark, Picture, centre, centred
from generation.export.picture.masonry import Tints, masonry, tints_of
from generation.export.picture.notes import numbered_rooms, room_notes
from generation.export.picture.page import Sheet, lay_out, subtitle
from generation.generator import Sources
from generation.model.floor import FLOOR, Floor
from generation.model.geometry import manhattan
from generation.realm.model import Instance


def dungeon_page(floor: Floor, sources: Sources, player: bool) -> Picture:
    tints = tints_of(floor, sources.content)
    things, key = furnish(floor, sources.content, tagged=not player)
    marks = [*masonry(floor, tints), *things, *(() if player else _numbers(floor, tints))]
    title, place = named(sources.content.palettes, floor.theme), f"Floor {floor.depth}"
    if isinstance(floor, Instance):
        title = named(sources.content.realm.templates, floor.template)
        place = f"Entrance {floor.entrance}, tier {floor.tier}"
    sheet = Sheet(
        title=title,
        subtitle=subtitle(place, floor, sources, player),
        drawing=Picture(len(floor.rows[0]), len(floor.rows), marks),
        key=key,
        notes=[] if player else list(room_notes(floor, sources)),
        accent=tints.accent,
    )
    return lay_out(sheet)


def _numbers(floor: Floor, tints: Tints) -> Iterator[Mark]:
    """Each on the bare tile that is nearest the middle of its room."""
    taken = {thing.at for thing in floor.things}
    for number, room in numbered_rooms(floor).items():
        costs = (
            (at in taken, floor.glyph_at(at) != FLOOR, manhattan(at, room.box.centre), at)
            for at in room.box.tiles()
        )
        middle = centre(min(costs)[-1])
        yield Disc(middle, 0.42, WHITE, tints.ink, 0.05)
        yield centred(middle, str(number), 0.52, tints.ink)
