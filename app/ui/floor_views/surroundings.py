"""Says what the terrain, props, gas and darkness on a floor mean for whoever is there."""

from collections.abc import Iterator

from app.game.grid.reactions.describe import reaction_sentences
from app.ui.map.floor_drawing import terrain_def
from generation.content.model import Content
from generation.content.terrain import TerrainDef
from generation.model.floor import Floor
from generation.model.gas import gas_cover
from generation.model.geometry import Pos
from generation.model.things import Prop


def describe_surroundings(floor: Floor, at: Pos, content: Content) -> Iterator[str]:
    """What is on this tile, and what each part reacts to. Plain floor and wall get none."""
    for thing in floor.things:
        if isinstance(thing, Prop) and thing.at == at and (prop := content.props.get(thing.id)):
            yield f"{prop.text} It can be shoved, and no way depends on moving it.".strip()
            yield from reaction_sentences(content, prop, floor.tier)
    terrain = terrain_def(floor.terrain.id_at(at), content)
    if terrain.text:
        yield " ".join((terrain.text, *_footing(terrain)))
    yield from reaction_sentences(content, terrain, floor.tier)
    for name in sorted({gas.id for gas, tiles in gas_cover(floor).items() if at in tiles}):
        if cloud := content.clouds.get(name):
            yield f"In {cloud.name}. {cloud.text}".strip()
            yield from reaction_sentences(content, cloud, floor.tier)
    if any(room.dark and room.holds(at) for room in floor.rooms):
        yield "Dark: one sees only what is lit or near."


def _footing(terrain: TerrainDef) -> Iterator[str]:
    if terrain.fragile:
        yield "It can burn or melt, so there is always another way."
    elif not terrain.walkable and not terrain.blocks_sight:
        yield "No way depends on crossing it."
    if terrain.cost > 1:
        yield f"A step takes {terrain.cost} turns."
