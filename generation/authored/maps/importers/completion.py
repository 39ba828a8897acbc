"""Adds what a foreign map needs before it can be played: a way in, and keys and levers."""

from generation.authored.maps.convert import bare_floor
from generation.authored.maps.importers.builder import MapBuilder
from generation.authored.maps.rooms import open_blocks
from generation.authored.model import Piece
from generation.checks.survey import Survey
from generation.content.model import Content
from generation.model.geometry import Pos
from generation.model.locks import explore
from generation.model.terrain import STAIRS_UP_ID
from generation.model.things import Door
from generation.model.tiles import Distances, TileSet
from generation.stages.doors import LOCKS, WIRES
from generation.textfile import Unreadable


def add_way_in(builder: MapBuilder, content: Content) -> None:
    """On the first free tile of the largest stretch of ground, unless it has one."""
    if STAIRS_UP_ID in builder.terrain.values():
        return
    survey = Survey(bare_floor(builder.build(), content))
    ground = max(survey.ground.regions(), key=len, default=survey.ground) - survey.stairs
    if not ground:
        raise Unreadable("it has no ground that can be walked on")
    builder.put(_in_source(builder, (ground - survey.occupied or ground)[0]), Piece("up"))
    builder.note("it showed no way in, so stairs up were added")


def add_openers(builder: MapBuilder, content: Content) -> None:
    """Give each nameless lock a key, and each nameless seal a lever, well before its door."""
    added: dict[Pos, Piece] = {}
    for at, piece in builder.things.items():
        if piece.kind == "door" and piece.state in ("locked", "sealed") and not piece.link:
            names = LOCKS if piece.state == "locked" else WIRES
            added[at] = piece._replace(link=f"{names[len(added) % len(names)]}-{len(added) + 1}")
    builder.things |= added
    for _ in added:
        survey = Survey(bare_floor(builder.build(), content))
        progress = explore(survey.start, survey.ground | survey.laid, survey.blocked, survey.gates)
        met = {gate.at for gate in progress.shut if not gate.needs} & set(
            progress.reached.neighbours()
        )
        if door := next((door for door in survey.all(Door) if door.at in met), None):
            _add_opener(builder, survey, door, progress.reached)


def _add_opener(builder: MapBuilder, survey: Survey, door: Door, reached: TileSet) -> None:
    """In the corner of a room, as far from the door as it can be without a secret."""
    rooms = open_blocks(survey.ground)
    corners = rooms - survey.ground.flanked() - (survey.ground - rooms).grown()
    free = reached - survey.occupied.grown() - survey.stairs
    allowed = free & corners & survey.start.flood(reached - survey.secrets) or free & corners
    at = _in_source(builder, door.at)
    if not allowed:
        builder.things[at] = Piece("door", state="closed")
        builder.note("a door with no place for its key or lever became a plain door")
        return
    places = list(allowed)
    walk = Distances(survey.grid.tile(door.at), reached)
    furthest = places[walk.furthest([survey.grid.tile(place) for place in places])[0]]
    opener = Piece("key", link=door.lock) if door.lock else Piece("lever", link=door.wire)
    builder.put(_in_source(builder, furthest), opener)
    builder.note(f"a {opener.kind} was added for each {door.state} door")


def _in_source(builder: MapBuilder, at: Pos) -> Pos:
    extent = builder.extent()
    return at[0] + extent.x, at[1] + extent.y
