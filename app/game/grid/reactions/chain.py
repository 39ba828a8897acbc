"""Works out a chain of reactions. Play, the preview while aiming and the painter all use it.

Nothing here changes its arguments or rolls a die. Within one chain each tile's terrain, cloud and
prop react once at most, so a chain always ends.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from app.game.grid.reactions.gas import clouds_after_a_turn
from app.game.grid.reactions.surroundings import Surroundings
from app.game.grid.state import Creature
from generation.content.effects import CloudDef, Effect, Reaction
from generation.content.fields import Element, Stimulus
from generation.content.scenery import PropDef
from generation.content.terrain import TerrainDef
from generation.model.geometry import Pos
from generation.model.terrain import FLOOR_ID
from generation.model.tiles import TileSet

Reactive = TerrainDef | CloudDef | PropDef
_Layer = Literal["terrain", "cloud"]
_WEIGHTLESS: tuple[Element, ...] = ("fire", "cold", "poison", "shadow", "mind")
"""Damage of any other element is also a `hit`."""


class Step(NamedTuple):
    """One reaction in a chain."""

    source: Reactive
    reaction: Reaction
    tiles: TileSet
    """Those that reacted."""
    area: TileSet
    """Those that it reached, where its effects fall."""

    def catches(self, creature: Creature) -> bool:
        """What happens only in the ground does not reach a flier."""
        in_ground = isinstance(self.source, TerrainDef) and not self.reaction.radius
        return creature.at in self.area and not (in_ground and creature.has("flying"))


class Frame(NamedTuple):
    """The surroundings after an action or a turn, and the reactions that led to them."""

    after: Surroundings
    steps: list[Step]


def element_stimuli(element: Element) -> tuple[Stimulus, ...]:
    return (element,) if element in _WEIGHTLESS else (element, "hit")


def effect_stimuli(effect: Effect) -> tuple[Stimulus, ...]:
    """What an effect sends to the tiles that it covers, besides what its cloud does."""
    if effect.on == "self":
        return ()
    if effect.kind == "damage":
        return element_stimuli(effect.element)
    if effect.kind == "strike":
        return ("hit",)
    return (effect.stimulus,) if effect.stimulus else ()


def set_off(place: Surroundings, stimuli: Sequence[Stimulus], tiles: TileSet) -> Frame:
    """All that happens at once when the stimuli reach these tiles."""
    chain = _Chain(place)
    chain.send(stimuli, tiles)
    return chain.finish()


def set_off_effects(
    place: Surroundings, effects: Sequence[Effect], tiles: TileSet, from_hero: bool = False
) -> Frame:
    """The same for the effects of a skill, a flask or a trap, which may also lay clouds."""
    steps: list[Step] = []
    for effect in effects:
        chain = _Chain(place)
        chain.send(effect_stimuli(effect), tiles)
        if effect.kind == "cloud" and effect.cloud:
            if emitted := place.content.clouds[effect.cloud].emits:
                chain.send([emitted], tiles)
            chain.place.add_cloud(tiles - chain.clouded, effect.cloud, effect.turns, from_hero)
        place, more = chain.finish()
        steps += more
    return Frame(place, steps)


def pass_turn(place: Surroundings) -> Frame:
    """Clouds drift and age, and those that are left reach the tiles beside them."""
    chain = _Chain(place)
    chain.place.clouds = dict(clouds_after_a_turn(place))
    dormant = place.grid.tiles(at for at, cloud in place.clouds.items() if cloud.dormant)
    for kind, tiles in chain.place.cloud_layers():
        if kind.emits and (active := tiles - dormant):
            chain.send([kind.emits], active | active.neighbours())
    return chain.finish()


def aftermath(place: Surroundings, turns: int) -> Iterator[Frame]:
    """A frame for each turn that follows, for as long as anything is left to spread."""
    kinds = place.content.clouds
    for _ in range(turns):
        if not any(kinds[c.id].emits and not c.dormant for c in place.clouds.values()):
            return
        frame = pass_turn(place)
        place = frame.after
        yield frame


def frames_from(place: Surroundings, stimulus: Stimulus, at: Pos, turns: int = 60) -> list[Frame]:
    """For a designer: the stimulus's own frame, and then one a turn until the air is clear."""
    stirred = place.copy()
    stirred.clouds = {tile: replace(cloud, dormant=False) for tile, cloud in place.clouds.items()}
    frames = [set_off(stirred, [stimulus], place.grid.tile(at))]
    while frames[-1].after.clouds and len(frames) <= turns:
        frames.append(pass_turn(frames[-1].after))
    return frames


class _Chain:
    """Changes its own copy of the surroundings, in the order in which stimuli arrive."""

    def __init__(self, place: Surroundings) -> None:
        self.place, self._steps = place.copy(), list[Step]()
        self.clouded = place.grid.empty
        """Where a reaction has laid a cloud."""
        self._reacted: dict[_Layer, TileSet] = {"terrain": self.clouded, "cloud": self.clouded}
        self._waiting: deque[tuple[Stimulus, TileSet]] = deque()

    def send(self, stimuli: Sequence[Stimulus], tiles: TileSet) -> None:
        """A blast also strikes the walls round it."""
        for stimulus in stimuli:
            walls = tiles.neighbours() - self.place.air() if stimulus == "blast" else tiles
            self._waiting.append((stimulus, tiles | walls))
        self._run()

    def finish(self) -> Frame:
        """Clouds and props meet what they lie on, as fire does water."""
        place = self.place
        if place.clouds or place.props:
            for terrain, tiles in place.layers():
                if terrain.emits and tiles:
                    self._reach_props(terrain.emits, tiles)
                    self._reach("cloud", terrain.emits, tiles)
            for at, prop in sorted(place.props.items()):
                if at in place.clouds and (emitted := place.content.props[prop].emits):
                    self._reach("cloud", emitted, place.grid.tile(at))
            self._run()
        return Frame(place, self._steps)

    def _run(self) -> None:
        while self._waiting:
            stimulus, tiles = self._waiting.popleft()
            self._reach_props(stimulus, tiles)
            self._reach("cloud", stimulus, tiles)
            self._reach("terrain", stimulus, tiles)

    def _reach_props(self, stimulus: Stimulus, tiles: TileSet) -> None:
        place = self.place
        near = tiles if len(tiles) < len(place.props) else place.props  # Either may be hundreds.
        for at in sorted(at for at in near if at in place.props and at in tiles):
            prop = place.content.props[place.props[at]]
            if reaction := prop.reacts.get(stimulus):
                del place.props[at]
                self._react(prop, reaction, place.grid.tile(at))

    def _reach(self, layer: _Layer, stimulus: Stimulus, tiles: TileSet) -> None:
        place, reacted = self.place, self._reacted[layer]
        layers: Sequence[tuple[Reactive, TileSet]] = (
            place.layers() if layer == "terrain" else place.cloud_layers()
        )
        able = [(kind, where - reacted) for kind, where in layers if stimulus in kind.reacts]
        if not any(where.overlaps(tiles) for _, where in able):
            return
        conductors = place.grid.union(w for kind, w in able if kind.reacts[stimulus].spreads)
        tiles |= (tiles & conductors).flood(conductors - place.shut)
        for kind, where in able:
            if reached := where & tiles:
                self._reacted[layer] |= reached
                for at in reached if layer == "cloud" else ():
                    del place.clouds[at]
                self._react(kind, kind.reacts[stimulus], reached)

    def _react(self, source: Reactive, reaction: Reaction, tiles: TileSet) -> None:
        place = self.place
        if isinstance(source, TerrainDef) and reaction.becomes:
            _transform(place, source, reaction, tiles)
        air, bounds = place.air(), _widened(tiles, reaction.radius)
        area = tiles.flood(air & bounds)
        if reaction.becomes and not isinstance(source, TerrainDef):
            plain = area & place.terrain.get(FLOOR_ID, place.grid.empty)
            _lay(place, plain, reaction.becomes, FLOOR_ID)
        self._steps.append(Step(source, reaction, tiles, area))
        if reaction.cloud:
            place.add_cloud(
                self._free_of_fuel(area & air, reaction), reaction.cloud, reaction.turns
            )
            self.clouded |= area
        touched = (area | area.neighbours()) & bounds
        self._waiting += ((stimulus, touched) for stimulus in reaction.emits)

    def _free_of_fuel(self, tiles: TileSet, reaction: Reaction) -> TileSet:
        """A new cloud does not push out one that has yet to react to it, or to this reaction."""
        assert reaction.cloud
        coming = {*reaction.emits, self.place.content.clouds[reaction.cloud].emits}
        layers = self.place.cloud_layers()
        return tiles - tiles.grid.union(w for kind, w in layers if coming & kind.reacts.keys())


def _widened(tiles: TileSet, radius: int) -> TileSet:
    for ring in range(radius):
        tiles = tiles | tiles.neighbours() if ring % 2 else tiles.grown()
    return tiles


def _transform(place: Surroundings, source: TerrainDef, reaction: Reaction, tiles: TileSet) -> None:
    assert reaction.becomes
    if not (reaction.collapses or reaction.reverts):
        _lay(place, tiles, reaction.becomes, source.id)
        return
    for at in tiles:
        other = _gap_beside(place, at) if reaction.collapses else _made_from(place, source, at)
        _lay(place, place.grid.tile(at), other or reaction.becomes, reaction.becomes)


def _gap_beside(place: Surroundings, at: Pos) -> str | None:
    near = place.grid.tile(at).grown()
    gaps = (kind for kind, tiles in place.layers() if tiles.overlaps(near) and not kind.walkable)
    return next((kind.id for kind in gaps if kind.airy), None)


def _made_from(place: Surroundings, terrain: TerrainDef, at: Pos) -> str | None:
    made = place.definitions[place.made.id_at(at)]
    return made.id if any(r.becomes == terrain.id for r in made.reacts.values()) else None


def _lay(place: Surroundings, tiles: TileSet, terrain_id: str, otherwise: str) -> None:
    """Where the new terrain would cut the only way to somewhere, `otherwise` is laid."""
    if place.definitions[terrain_id].walkable:
        place.set_terrain(tiles, terrain_id)
        return
    for at in tiles:
        place.set_terrain(place.grid.tile(at), otherwise if _is_needed(place, at) else terrain_id)


def _is_needed(place: Surroundings, at: Pos) -> bool:
    """Whether losing this ground would part any firm ground, thing or hero from another."""
    grid, layers = place.grid, place.layers()
    ground = grid.union(tiles for kind, tiles in layers if kind.walkable)
    if at not in ground:
        return False
    if at in place.kept | place.barred | place.barred.neighbours():
        return True
    joined = grid.tile(at).flood(ground - place.barred).without(at)
    fragile = grid.union(tiles for kind, tiles in layers if kind.fragile)
    hero = grid.tile(place.hero_at) if place.hero_at else grid.empty
    needed = joined - (fragile - place.kept - hero - place.barred.neighbours())
    return bool(needed) and not needed <= grid.tile(needed[0]).flood(joined)
