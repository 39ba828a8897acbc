"""Fighting: dodge what is marked, and else do whatever is worth most."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from app.game.core.combat import attack_stats, hit_chance, mean_damage
from app.game.core.commands import Use
from app.game.core.skills import active_skills, skill_power, why_unusable
from app.game.grid.ai.action_values import ActionValues
from app.game.grid.ai.boss_tactics import outplay
from app.game.grid.ai.exploring import face_and_use, walk
from app.game.grid.ai.talent_tactics import TalentTactics
from app.game.grid.ai.terrain_tactics import TerrainTactics
from app.game.grid.ai.wand_use import total_charges, wand_options
from app.game.grid.aiming import AIMED, THROW_RANGE, Reach, is_affected, reach_of
from app.game.grid.casting import is_leap
from app.game.grid.commands import Cast, Fire, GridCommand, Move, Throw, Wait, Zap
from app.game.grid.reactions.shoves import PROP_MOVES
from app.game.grid.routes import route_to
from app.game.grid.sight import disc
from app.game.grid.state import Creature
from app.game.grid.terrain import harms
from app.game.grid.view import HeroView
from generation.content.effects import Side, SkillDef
from generation.model.geometry import Pos, heading, manhattan, neighbours, step
from generation.model.terrain import STAIRS_UP_ID
from generation.model.tiles import TileSet

Option = tuple[float, GridCommand]
Aimed = tuple[float, GridCommand, float]
"""An option, and last the part of its worth that comes from the room."""

_PATIENCE = 20
_LONGEST_ESCAPE = 6
_WORTH_WAKING = 0.6
_DESPERATE = 0.9
_MANA_PRICE = 0.35
_ITEM_PRICE = 4


class CombatAI(Struct):
    """Chooses a fight's moves, and gives up on a foe it cannot hurt. Make one for each floor."""

    fruitless: dict[int, int] = {}
    """For each foe, the turns since its health last fell below `lowest`."""
    lowest: dict[int, int] = {}
    last_seen: Pos | None = None
    charges_at_zap: int | None = None
    """If its last choice was a zap. Where they have not fallen since, that was refused."""
    uses_terrain: bool = True
    """Whether it turns the room on its foes. Either way, it keeps itself out of harm."""

    def choose(self, view: HeroView) -> GridCommand | None:
        hero, seen = view.hero, [foe for foe in view.foes() if view.intent(foe) != "waiting"]
        # Time spent on one of a group does not count against the others.
        hurt = {foe.group or foe.id for foe in seen if foe.hp < self.lowest.get(foe.id, foe.hp + 1)}
        for foe in seen:
            is_hurt = (foe.group or foe.id) in hurt
            self.fruitless[foe.id] = 0 if is_hurt else self.fruitless[foe.id] + 1
            self.lowest[foe.id] = min(foe.hp, self.lowest.get(foe.id, foe.hp))
        kinds = view.content.monsters
        boss = next((foe for foe in seen if "keeps_lair" in kinds[foe.kind].habits), None)
        if boss:
            # How long to keep trying in a lair is for its `LairPlan` to say.
            self.fruitless[boss.id] = min(self.fruitless[boss.id], _PATIENCE // 2)
        foes = [
            f for f in seen if self.fruitless[f.id] < _PATIENCE or manhattan(f.at, hero.at) == 1
        ]
        if view.is_floundering:
            return swim_ashore(view)
        if not foes:
            marked = seen and hero.at in view.marked()
            return (None if marked else dodge(view, None)) or self._go_to_last_seen(view)
        self.last_seen = None if boss else foes[0].at
        stalled = self.fruitless[foes[0].id] > _PATIENCE // 2
        if (not stalled or hero.at in view.harmful_clouds) and (escape := dodge(view, foes[0].at)):
            return escape
        if boss and self.uses_terrain and (move := outplay(view, boss)):
            return move
        room = TerrainTactics(view, foes, self.uses_terrain)
        worth, command = self._best_option(view, foes, room)
        if worth > 0:
            return command
        move = self._close_in(view, foes[0], room)
        into_harm = isinstance(move, Move) and step(hero.at, move.direction) in view.marked()
        return Wait() if into_harm and not stalled and hero.at not in view.marked() else move

    def _best_option(self, view: HeroView, foes: list[Creature], room: TerrainTactics) -> Option:
        options = _options(view, foes, room)
        if self.charges_at_zap is not None and self.charges_at_zap == total_charges(view):
            options = (each for each in options if not isinstance(each[1], Zap))
        best = max(options, key=lambda option: option[0], default=(0, Wait()))
        self.charges_at_zap = total_charges(view) if isinstance(best[1], Zap) else None
        return best

    def _go_to_last_seen(self, view: HeroView) -> Move | None:
        trail = self.last_seen
        move = walk(view, view.grid.tile(trail) & view.walkable) if trail else None
        if move is None or (trail and trail in view.visible):
            self.last_seen = None
            return None
        return move

    def _close_in(self, view: HeroView, foe: Creature, room: TerrainTactics) -> GridCommand | None:
        monster_def = view.content.monsters[foe.kind]
        comes = view.intent(foe) == "hunting" and not {"keeps_distance", "stationary"} & set(
            monster_def.habits
        )
        if (
            comes
            and self.fruitless[foe.id] < _PATIENCE // 2
            and (manhattan(foe.at, view.hero.at) == 2 or room.is_worth_awaiting(foe))
        ):
            return Wait()
        if manhattan(foe.at, view.hero.at) == 1 and room.of_blow(foe) < 0:
            return _step_onto_firm_ground(view) or walk(view, view.grid.tile(foe.at))
        return walk(view, view.grid.tile(foe.at))


def _step_onto_firm_ground(view: HeroView) -> Move | None:
    inert = view.terrain_where(lambda terrain: not terrain.reacts)
    return walk(view, inert & view.walkable - view.monster_tiles)


def swim_ashore(view: HeroView) -> GridCommand:
    """To the shore that leads back to the way in, if it can, and not to an island."""
    free = view.passable - view.harmful_terrain - view.monster_tiles
    way_in = view.find(STAIRS_UP_ID)
    mainland = view.reachable_from(way_in)
    for shore in (mainland, view.walkable):
        if route := route_to(view.hero.at, shore & free, free, view.costs, first_only=True):
            return Move(heading(view.hero.at, route[0]), sure=True)
    return Wait()


def dodge(view: HeroView, towards: Pos | None) -> GridCommand | None:
    """Leave a marked tile, harmful terrain or a harmful cloud, if that can be done in time."""
    hero, grid, marks = view.hero, view.grid, view.marked()
    danger = grid.tiles(marks) | view.harmful_clouds | _harm_underfoot(view)
    if hero.at not in danger or hero.has("rooted"):
        return None
    free = view.walkable - view.shut - view.hazards - view.monster_tiles
    if safe := [at for at in neighbours(hero.at) if at in free - danger]:
        return Move(heading(hero.at, min(safe, key=lambda at: manhattan(at, towards or at))))
    route = route_to(hero.at, free - danger, free, view.costs)
    if not route and hero.at not in marks:
        route = route_to(hero.at, free - danger, free | (view.hazards & view.walkable), view.costs)
    if route and len(route) <= marks.get(hero.at, _LONGEST_ESCAPE):
        return Move(heading(hero.at, route[0]), sure=True)
    return _leap_clear(view, free - danger & view.visible)


def _harm_underfoot(view: HeroView) -> TileSet:
    hero, terrain = view.hero, view.terrain(view.hero.at)
    return view.grid.tile(hero.at) if terrain and harms(terrain, hero) else view.grid.empty


def _leap_clear(view: HeroView, safe: TileSet) -> Cast | None:
    for skill in _ready_skills(view):
        if skill.shape == "tile" and is_leap(skill):
            spots = (at for at in safe if view.can_aim(reach_of(skill), at))
            if spot := min(spots, key=lambda at: manhattan(at, view.hero.at), default=None):
                return Cast(skill.id, spot)
    return None


def _ready_skills(view: HeroView) -> list[SkillDef]:
    return [s for s in active_skills(view.content, view.hero) if not why_unusable(view.hero, s)]


def _options(view: HeroView, foes: Sequence[Creature], room: TerrainTactics) -> Iterator[Option]:
    values = ActionValues(view, foes)
    yield from _blows(view, foes, values, room)
    for at in room.props_beside():
        yield from ((room.of_prop(at, how), face_and_use(view, at, how)) for how in PROP_MOVES)
    if not any(foe.aware for foe in foes) and view.hero.has("sneak"):
        # Creeping up pays better than anything that would wake them, unless it kills them too.
        least = _WORTH_WAKING * min(foe.hp for foe in foes)
        starts = (*_shots(view, foes, room), *_skills(view, foes, values, room))
        yield from ((worth, command) for worth, command, by_room in starts if by_room >= least)
        return
    starts = (*_shots(view, foes, room), *_skills(view, foes, values, room))
    yield from ((worth, command) for worth, command, _ in starts)
    yield from wand_options(view, foes, values, room)
    if values.risk > _DESPERATE or (view.hero.health < 0.35 and values.risk > 0.4):
        yield from _items(view, foes, values, room)


def _blows(
    view: HeroView, foes: Sequence[Creature], values: ActionValues, room: TerrainTactics
) -> Iterator[Option]:
    hero = view.hero
    thrusts = attack_stats(view.content, hero).pattern == "thrust"
    for foe in foes:
        way = heading(hero.at, foe.at)
        between = (hero.at[0] + way[0], hero.at[1] + way[1])
        in_line = foe.at == (between[0] + way[0], between[1] + way[1])
        reached = thrusts and in_line and between in view.walkable - view.shut
        if foe.at == between or reached:
            worth = min(foe.hp + 1, values.blow(foe)) + values.damage_per_turn(foe) / foe.hp
            yield worth + room.of_blow(foe), Move(way)


def _shots(view: HeroView, foes: Sequence[Creature], room: TerrainTactics) -> Iterator[Aimed]:
    if view.bow:
        bow = attack_stats(view.content, view.hero, "bow")
        at_range = manhattan(foes[0].at, view.hero.at) > 1
        for at, tiles, caught in _aims(view, foes, view.bow, "foes", room.aims()):
            direct = sum(hit_chance(bow, foe) * mean_damage(bow, foe) for foe in caught)
            by_room = room.of_shot(at, tiles[-1:])
            yield direct * at_range + by_room, Fire(at), by_room


def _skills(
    view: HeroView, foes: Sequence[Creature], values: ActionValues, room: TerrainTactics
) -> Iterator[Aimed]:
    hero, talents = view.hero, TalentTactics(view, foes, values, room)
    for skill in _ready_skills(view):
        if is_leap(skill) and hero.has("rooted"):
            continue
        price = skill.cost * _MANA_PRICE + min(3, skill.cooldown / 8)
        if skill.shape == "tile":
            yield from ((worth, Cast(skill.id, at), 0) for worth, at in talents.leaps(skill, price))
            continue
        fuel = room.fuel_for(skill.effects)
        if skill.shape == "burst" and skill.affects == "foes":
            near = disc(view.grid, hero.at, skill.radius)
            if not (near.overlaps(fuel) or any(foe.at in near for foe in foes)):
                continue
        more = [at for at in room.aims() if skill.shape != "bolt" or at in fuel] if fuel else []
        for at, tiles, caught in _aims(view, foes, reach_of(skill), skill.affects, more):
            if is_leap(skill) and not (caught and view.can_land_by(caught[0].at)):
                continue
            by_room = room.of_effects(skill.effects, tiles, caught)
            if skill.shape == "bolt" and not caught and (by_room <= 0 or tiles[-1:] != [at]):
                continue
            worth = values.worth(
                skill.effects, caught, skill_power(hero, skill), hero.stat("power")
            )
            worth += talents.worth(skill, tiles, caught, worth + by_room - price)
            command = Cast(skill.id, at if skill.shape in AIMED else None)
            yield worth + by_room - price, command, by_room


def _items(
    view: HeroView, foes: Sequence[Creature], values: ActionValues, room: TerrainTactics
) -> Iterator[Option]:
    hero = view.hero
    for index, item in enumerate(hero.pack):
        kind = view.content.items[item.id]
        if item.id in hero.disguises or not kind.effects:
            continue
        reaches = [Reach("burst", 0, kind.radius)]
        if kind.kind == "potion" and kind.radius:
            reaches.append(Reach("ball", THROW_RANGE, kind.radius))
        for reach in reaches:
            for at, tiles, caught in _aims(view, foes, reach, kind.affects):
                worth = values.worth(kind.effects, caught) - _ITEM_PRICE
                command = Throw(index, at) if reach.shape == "ball" else Use(index)
                yield worth + room.of_effects(kind.effects, tiles, caught), command


def _aims(
    view: HeroView, foes: Sequence[Creature], reach: Reach, side: Side, more: Sequence[Pos] = ()
) -> Iterator[tuple[Pos, list[Pos], list[Creature]]]:
    """Each tile worth aiming at, with the tiles that would be covered and those who are caught."""
    hero = view.hero
    if reach.shape == "self":
        yield hero.at, [], [hero]
        return
    spots = [*(foe.at for foe in foes[:4]), *more]
    for at in (
        [at for at in spots if view.can_aim(reach, at)] if reach.shape in AIMED else [hero.at]
    ):
        tiles = view.preview(reach, at)
        yield at, tiles, [c for c in (hero, *foes) if c.at in tiles and is_affected(side, True, c)]
