"""The `monsters` stage. It never retries, so no change to the monsters moves a wall."""

from generation.authored.model import Piece
from generation.content.creatures import MOST_IN_A_ROOM, GroupDef, MonsterDef
from generation.model.geometry import Pos, manhattan
from generation.model.things import Monster, Stance
from generation.model.tiles import TileSet
from generation.pipeline.draft import DraftRoom, FloorDraft
from generation.pipeline.registry import register_stage
from generation.pipeline.rng import DeterministicRNG
from generation.stages.groups import GroupIndex, formation, group_size, groups_for, mean_for_a_room
from generation.stages.odds import Table, monster_table
from generation.words import a, listed

_TILES_IN_A_USUAL_ROOM = 100
_STEPS_FOR_A_WANDERER = 24
_STANCE_WORDS: dict[Stance, str] = {
    "asleep": "asleep",
    "guard": "on guard",
    "wander": "wandering",
}
_STANCES: dict[str | None, Stance] = {stance: stance for stance in _STANCE_WORDS}
_TRIES_FOR_A_WALKER = 8
_TRIES_FOR_A_GROUP = 4


@register_stage("monsters")
def add_monsters(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """The room that the hero arrives in stays empty."""
    table = monster_table(draft.content, draft.recipe)
    for at, piece, vault in draft.vault_slots["monsters"]:
        kind = draft.content.monsters[piece.id] if piece.id else table.roll(rng)
        stance = authored_stance(piece, kind)
        _place(draft, kind, at, stance, f"in {vault.name}", piece.group)
    chamber, settings = _add_boss(draft, rng), draft.recipe.monsters
    groups = groups_for(draft.content, table, draft.recipe.challenge)
    for_groups: list[DraftRoom] = []
    for room in draft.rooms:
        if room.monsters is not None:
            _place_asked_for(draft, rng, table, room)
        elif room.vault is None and room not in (draft.entry_room, chamber):
            for _ in range(size_in_rooms(room.ground) if settings.per_room is None else 1):
                if groups and settings.per_room is None and room.role is None:
                    for_groups.append(room)
                elif count := _monster_count(draft, rng, room):
                    _fill_room(draft, rng, table, room, count, table.roll(rng))
    if for_groups:
        _add_groups(draft, rng, table, groups, for_groups)
    for corridor in draft.corridors:
        chance = draft.recipe.monsters.wanderers * max(
            1, len(corridor.path) / _STEPS_FOR_A_WANDERER
        )
        if rng.below(100) < chance:
            rolls = (table.roll(rng) for _ in range(_TRIES_FOR_A_WALKER))
            walker = next((kind for kind in rolls if "stationary" not in kind.habits), None)
            if walker and (spot := draft.free_tile(rng, draft.grid.tiles(corridor.path))):
                _place(draft, walker, spot, "wander", "in a corridor")


def size_in_rooms(room: TileSet) -> int:
    """How many usual rooms a large one counts as, when monsters are shared out."""
    return max(1, len(room) // _TILES_IN_A_USUAL_ROOM)


def _place_asked_for(
    draft: FloorDraft, rng: DeterministicRNG, table: Table[MonsterDef], room: DraftRoom
) -> None:
    for name in room.monsters or ():
        kind = draft.content.monsters[name] if name else table.roll(rng)
        if at := draft.free_tile(rng, room.ground - draft.passages.neighbours(), room.ground):
            _place(draft, kind, at, _stance(draft, rng, kind), f"in room {room.index}, as planned")


def _add_boss(draft: FloorDraft, rng: DeterministicRNG) -> DraftRoom | None:
    """Return the room that it has to itself."""
    boss, room = draft.recipe.monsters.boss, draft.last_room
    if boss is None or room is None:
        return None
    inner = room.ground - draft.passages.grown().grown()
    if at := draft.free_tile(rng, inner & draft.ground.shrunk(), inner, room.ground):
        _place(draft, draft.content.monsters[boss], at, "guard", "in the furthest room")
    return room


def _monster_count(draft: FloorDraft, rng: DeterministicRNG, room: DraftRoom) -> int:
    settings = draft.recipe.monsters
    if room.role not in (None, "enemies"):
        return int(room.role in ("treasure", "puzzle"))
    if settings.per_room is not None:
        return rng.about(settings.per_room * settings.crowding / 100)
    mean = (0.55 + 0.11 * draft.recipe.challenge) * settings.crowding / 100
    return sum([rng.chance(mean / MOST_IN_A_ROOM) for _ in range(MOST_IN_A_ROOM)])


def _add_groups(
    draft: FloorDraft,
    rng: DeterministicRNG,
    table: Table[MonsterDef],
    groups: GroupIndex,
    rooms: list[DraftRoom],
) -> None:
    """Share the floor's monsters among a few of the rooms, and leave the others quiet.

    One monster is rolled for a room, as a lone one would be, and brings one of its groups.
    """
    mean = mean_for_a_room(draft.recipe.challenge) * draft.recipe.monsters.crowding / 100
    left = rng.about(mean * len(rooms))
    rooms, unique = rng.shuffled(rooms), draft.request.unique
    while rooms and left > 0:
        if unique:
            kind, sizes, unique = draft.content.monsters[unique], (3, 2, 1), None
            size = next(n for n in sizes if n == 1 or (kind.id, n) in groups)
        else:
            kind, usual = table.roll(rng), group_size(rng, draft.recipe.challenge)
            size = min(max(usual, left // len(rooms)), MOST_IN_A_ROOM, max(left, 2))
            if size > left and rng.chance(0.5):
                return  # One is left over: half the time it gets a companion, and half it goes.
        room, options = rooms.pop(), groups.get((kind.id, size))
        group = rng.weighted(options, [each.weight for each in options]) if options else None
        if not (group and _place_group(draft, rng, room, group, kind)):
            _fill_room(draft, rng, table, room, size, kind)
        left -= size


def _place_group(
    draft: FloorDraft, rng: DeterministicRNG, room: DraftRoom, group: GroupDef, rolled: MonsterDef
) -> bool:
    """They face the way in that is nearest the entry, and sleep or keep watch together.

    Returns whether there was space.
    """
    entry = draft.entry or room.box.centre
    way_in = min(room.ways_in, key=lambda at: manhattan(at, entry), default=entry)
    free = room.ground - draft.taken - draft.passages.neighbours()
    tries = (formation(rng, free, way_in, group) for _ in range(_TRIES_FOR_A_GROUP if free else 0))
    places = next(filter(None, tries), [])
    shared: Stance = "asleep" if _stance(draft, rng, rolled) == "asleep" else "guard"
    for name, at in places:
        kind = draft.content.monsters[name]
        stance = "guard" if _lies_in_wait(kind) else shared
        draft.put(Monster(at, name, tier_on_floor(draft, kind), kind.boss, stance, group=group.id))
    if places and draft.trace:
        who = listed(a(draft.content.monsters[name].name) for name in group.members)
        text = f"Left the group {group.name} {_STANCE_WORDS[shared]} in room {room.index}: {who}."
        draft.note(text, [at for _, at in places])
    return bool(places)


def _fill_room(
    draft: FloorDraft,
    rng: DeterministicRNG,
    table: Table[MonsterDef],
    room: DraftRoom,
    count: int,
    kind: MonsterDef,
) -> None:
    """`kind` is the first. They stand back from the ways in. A pack has the room to itself."""
    liked = back = room.ground - draft.passages.neighbours()
    stance = _stance(draft, rng, kind)
    is_pack = "pack" in kind.habits and not kind.unique and draft.recipe.monsters.per_room is None
    for done in range(max(count, 2) if is_pack else count):
        if done and not is_pack:
            kind = table.roll(rng)
            stance = _stance(draft, rng, kind)
        if at := draft.free_tile(rng, liked, back, room.ground):
            _place(draft, kind, at, stance, f"in room {room.index}")
            if is_pack:
                liked = back & draft.grid.tile(at).grown()


def authored_stance(piece: Piece, kind: MonsterDef) -> Stance:
    """The stance that a vault or a map gives a monster, or else the usual one of its kind."""
    return _STANCES.get(piece.state) or ("guard" if _lies_in_wait(kind) else "asleep")


def _lies_in_wait(kind: MonsterDef) -> bool:
    return "ambush" in kind.habits or "stationary" in kind.habits


def _stance(draft: FloorDraft, rng: DeterministicRNG, kind: MonsterDef) -> Stance:
    if _lies_in_wait(kind):
        return "guard"
    if "sleeper" in kind.habits:
        return "asleep"
    if "wanderer" in kind.habits:
        return "wander"
    # The JSON leaves a default out only if it is the very same string, as one from a file is not.
    return _STANCES[rng.choice(draft.recipe.monsters.stances)]


def tier_on_floor(draft: FloorDraft, kind: MonsterDef) -> int:
    """A monster that the recipe names counts as being of the floor's tier."""
    settings = draft.recipe.monsters
    return draft.recipe.tier if kind.id in settings.pool or kind.id == settings.boss else kind.tier


def _place(
    draft: FloorDraft,
    kind: MonsterDef,
    at: Pos,
    stance: Stance,
    where: str,
    group: str | None = None,
) -> None:
    tier = tier_on_floor(draft, kind)
    draft.put(Monster(at, kind.id, tier, kind.boss, stance, group=group))
    if draft.trace:
        origin = ", a straggler from the tier above," if tier == draft.recipe.tier - 1 else ""
        name = f"the {kind.name}" if kind.boss or kind.unique else a(kind.name)
        draft.note(f"Left {name}{origin} {_STANCE_WORDS[stance]} {where}.", (at,))
