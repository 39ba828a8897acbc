"""What a wand or a push would do if it were aimed at a tile, going by what the hero knows."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from app.game.core.conditions import is_immune
from app.game.core.events import Who
from app.game.core.narration import the
from app.game.grid.aiming import area, is_affected
from app.game.grid.effects import is_movable
from app.game.grid.previews import preview_shove, pushed_by
from app.game.grid.state import Creature
from app.game.grid.terrain_effects import inside_outer_wall, is_lasting
from app.game.grid.view import HeroView
from app.game.grid.zapping import wand_reach
from generation.content.effects import Effect, SkillDef
from generation.content.items import ItemDef
from generation.model.geometry import Pos
from generation.model.terrain import FLOOR_ID
from generation.model.things import Chest, Door, Pit
from generation.words import a, counted


class Prediction(NamedTuple):
    words: str
    tiles: Sequence[Pos] = ()
    """Those that would change, or where a creature would end up."""
    mark: str = "*"


class _Aimed(NamedTuple):
    view: HeroView
    tiles: Sequence[Pos]
    caught: Sequence[Creature]


def predict_zap(view: HeroView, wand: ItemDef, at: Pos) -> list[Prediction]:
    reach = wand_reach(wand)
    is_tunnel = wand.shape == "tunnel"
    tiles = area(view, view.hero.at, reach, at, ()) if is_tunnel else view.preview(reach, at)
    caught = [m for m in view.monsters() if m.at in tiles and is_affected(wand.affects, True, m)]
    aimed = _Aimed(view, tiles, caught)
    known = (effect for effect in wand.zap if effect.kind in _PREDICTORS and effect.on != "self")
    return [outcome for effect in known for outcome in _PREDICTORS[effect.kind](aimed, effect)]


def _name(creature: Creature) -> str:
    return the(Who(creature.id, creature.name, creature.hero))


def _dig(aimed: _Aimed, effect: Effect) -> list[Prediction]:
    view = aimed.view
    inside = [at for at in aimed.tiles if at in inside_outer_wall(view.grid)]
    rock = [at for at in inside if not ((terrain := view.terrain(at)) and terrain.airy)]
    return [Prediction(f"up to {counted(len(rock), 'tile')} of rock would go", rock)] * bool(rock)


def _lay(aimed: _Aimed, effect: Effect) -> list[Prediction]:
    view, terrain = aimed.view, aimed.view.content.terrain[effect.terrain or ""]
    bodies = () if terrain.walkable else [each.at for each in (view.hero, *view.monsters())]
    bare = [
        at
        for at in aimed.tiles
        if (ground := view.terrain(at)) and ground.id == FLOOR_ID
        if not (view.thing(at) or view.pile(at) or at in bodies)
    ]
    lasting = "" if is_lasting(effect, terrain) else f" for {counted(effect.turns, 'turn')}"
    words = f"{terrain.name.lower()} would cover {counted(len(bare), 'tile')}{lasting}"
    return [Prediction(words, bare, terrain.glyph)] * bool(bare)


def _swap(aimed: _Aimed, effect: Effect) -> list[Prediction]:
    view = aimed.view
    for target in aimed.caught[:1]:
        if not is_movable(view.content, target):
            return [Prediction(f"{_name(target)} cannot be moved")]
        if target.at not in view.reachable_from(view.hero.at) & view.walkable:
            return [Prediction("you know no way back from there, and it will not strand you")]
        return [Prediction(f"you and {_name(target)} would trade places", [target.at], "@")]
    return []


def _push(aimed: _Aimed, effect: Effect) -> list[Prediction]:
    return [_shoved(aimed.view, target, effect.amount) for target in aimed.caught]


def predict_pushes(view: HeroView, skill: SkillDef, at: Pos) -> list[Prediction]:
    """Where a skill that is aimed here would throw each foe."""
    return [_shoved(view, foe, distance) for foe, distance in pushed_by(view, skill, at)]


def _shoved(view: HeroView, target: Creature, distance: int) -> Prediction:
    if not is_movable(view.content, target):
        return Prediction(f"{_name(target)} cannot be moved")
    path, obstacle = preview_shove(view, target, distance)
    parts = []
    if path:
        how = f"{'pulled' if distance < 0 else 'thrown'} {counted(len(path), 'tile')}"
        landing = _landing(view, target, path[-1])
        parts.append(f"{how} {landing.lower()}".strip())
    if obstacle:
        parts.append(f"slammed into {view.obstacle_name(obstacle)}")
    words = f"{_name(target)} would {'be ' + ' and '.join(parts) if parts else 'not move'}"
    return Prediction(words, path[-1:], view.content.monsters[target.kind].glyph)


def _landing(view: HeroView, target: Creature, at: Pos) -> str:
    """Such as `into the chasm`, if there is anything that would matter to the creature."""
    ground, known = view.terrain(at), view.thing(at)
    if not target.has("flying"):
        if known and at in view.hazards:
            return "into the pit" if isinstance(known.thing, Pit) else "onto the trap"
        if ground and (ground.reacts or at not in view.walkable):
            return f"{'onto' if ground.fragile else 'into'} the {ground.name}"
    clouds = (view.content.clouds[each.id] for each in view.clouds() if each.at == at)
    return next((f"into the {cloud.name}" for cloud in clouds), "")


def _status(aimed: _Aimed, effect: Effect) -> list[Prediction]:
    status = aimed.view.content.statuses[effect.status or ""]
    will = (
        f"{'may' if effect.save else 'would'} be {status.name} for {counted(effect.turns, 'turn')}"
    )
    return [
        Prediction(f"{_name(foe)} {f'cannot be {status.name}' if is_immune(foe, status) else will}")
        for foe in aimed.caught
    ]


def _teleport(aimed: _Aimed, effect: Effect) -> list[Prediction]:
    return [Prediction(f"{_name(foe)} would be sent far off") for foe in aimed.caught]


def _ally(aimed: _Aimed, effect: Effect) -> list[Prediction]:
    ally = aimed.view.content.monsters[effect.monster or ""]
    words = f"{a(ally.name.lower())} would appear there, for {counted(effect.turns, 'turn')}"
    return [Prediction(words, aimed.tiles[:1], ally.glyph)]


def _unlock(aimed: _Aimed, effect: Effect) -> list[Prediction]:
    outcomes = []
    for thing, spent in filter(None, map(aimed.view.thing, aimed.tiles)):
        if isinstance(thing, Door) and thing.state == "locked":
            outcomes.append(Prediction("the door would open"))
        elif isinstance(thing, Chest) and not spent:
            outcomes.append(Prediction("the chest would lose its lock and any trap"))
    return outcomes


_PREDICTORS: dict[str, Callable[[_Aimed, Effect], list[Prediction]]] = {
    "dig": _dig,
    "terrain": _lay,
    "swap": _swap,
    "push": _push,
    "status": _status,
    "teleport": _teleport,
    "ally": _ally,
    "unlock": _unlock,
}
