"""The `monsters` stage. It never retries, so no change to the monsters moves a wall."""

from generation.content.creatures import MonsterDef
from generation.model.geometry import Pos
from generation.model.things import Monster, Stance
from generation.model.tiles import TileSet
from generation.pipeline.draft import DraftRoom, FloorDraft
from generation.pipeline.registry import register_stage
from generation.pipeline.rng import DeterministicRNG
from generation.stages.odds import Table, monster_table
from generation.words import a

MOST_IN_A_ROOM = 3
"""Unless the recipe sets `per_room`, or the room is large enough for several bands."""
_TILES_FOR_A_BAND = 100
_STEPS_FOR_A_WANDERER = 24
_STANCE_WORDS: dict[Stance, str] = {
    "asleep": "asleep",
    "guard": "on guard",
    "wander": "on the prowl",
}
_STANCES: dict[str | None, Stance] = {stance: stance for stance in _STANCE_WORDS}
_TRIES_FOR_A_WALKER = 8


@register_stage("monsters")
def add_monsters(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """The room that the hero arrives in stays empty."""
    table = monster_table(draft.content, draft.recipe)
    for at, piece, vault in draft.vault_slots["monsters"]:
        kind = draft.content.monsters[piece.id] if piece.id else table.roll(rng)
        stance = _STANCES.get(piece.state) or ("guard" if _lies_in_wait(kind) else "asleep")
        _place(draft, kind, at, stance, f"in {vault.name}")
    lair = _add_boss(draft, rng)
    for room in draft.rooms:
        if room.monsters is not None:
            _place_asked_for(draft, rng, table, room)
        elif room.vault is None and room not in (draft.entry_room, lair):
            for _ in range(bands_in(room.ground) if draft.recipe.monsters.per_room is None else 1):
                if count := _head_count(draft, rng, room):
                    _fill_room(draft, rng, table, room, count)
    for corridor in draft.corridors:
        chance = draft.recipe.monsters.wanderers * max(
            1, len(corridor.path) / _STEPS_FOR_A_WANDERER
        )
        if rng.below(100) < chance:
            rolls = (table.roll(rng) for _ in range(_TRIES_FOR_A_WALKER))
            walker = next((kind for kind in rolls if "stationary" not in kind.habits), None)
            if walker and (spot := draft.free_tile(rng, draft.grid.tiles(corridor.path))):
                _place(draft, walker, spot, "wander", "in a corridor")


def bands_in(room: TileSet) -> int:
    """How many rooms' worth of monsters a room of these tiles may hold."""
    return max(1, len(room) // _TILES_FOR_A_BAND)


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


def _head_count(draft: FloorDraft, rng: DeterministicRNG, room: DraftRoom) -> int:
    settings = draft.recipe.monsters
    if room.role not in (None, "enemies"):
        return int(room.role in ("treasure", "puzzle"))
    if settings.per_room is not None:
        return rng.about(settings.per_room * settings.crowding / 100)
    mean = (0.55 + 0.11 * draft.recipe.challenge) * settings.crowding / 100
    return sum([rng.chance(mean / MOST_IN_A_ROOM) for _ in range(MOST_IN_A_ROOM)])


def _fill_room(
    draft: FloorDraft, rng: DeterministicRNG, table: Table[MonsterDef], room: DraftRoom, count: int
) -> None:
    """They stand back from the ways in. A pack keeps together, and has the room to itself."""
    liked = back = room.ground - draft.passages.neighbours()
    kind = table.roll(rng)
    stance = _stance(draft, rng, kind)
    is_pack = "pack" in kind.habits and draft.recipe.monsters.per_room is None
    for done in range(max(count, 2) if is_pack else count):
        if done and not is_pack:
            kind = table.roll(rng)
            stance = _stance(draft, rng, kind)
        if at := draft.free_tile(rng, liked, back, room.ground):
            _place(draft, kind, at, stance, f"in room {room.index}")
            if is_pack:
                liked = back & draft.grid.tile(at).grown()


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


def _place(draft: FloorDraft, kind: MonsterDef, at: Pos, stance: Stance, where: str) -> None:
    """A monster that the recipe names counts as being of the floor's tier."""
    settings, tier = draft.recipe.monsters, kind.tier
    if kind.id in settings.pool or kind.id == settings.boss:
        tier = draft.recipe.tier
    draft.put(Monster(at, kind.id, tier, kind.boss, stance))
    if draft.trace:
        origin = ", a straggler from the tier above," if tier == draft.recipe.tier - 1 else ""
        draft.note(f"Left {a(kind.name)}{origin} {_STANCE_WORDS[stance]} {where}.", (at,))
