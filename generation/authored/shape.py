"""Whether a vault can be walked, in every one of its `one_of` variants.

There are too many variants to check one by one, so the worst case is checked first: a tile counts
as walkable only if it always is, and must be reachable if it ever is floor. Only if that fails is
one glyph fixed to each of its options in turn, to learn whether the fault is real.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import cast, get_args

from generation.authored.model import Options, Piece, Problem, Vault, error
from generation.content.terrain import TerrainDef
from generation.model.geometry import Pos, manhattan
from generation.model.locks import Gate, explore, switches_among
from generation.model.softlocks import SoftlockSearch, closings_among
from generation.model.things import Lever, Plate, Thing
from generation.model.tiles import TileSet, grid_of
from generation.model.wiring import SWITCHES, PartKind, WirePart, area_of_part, tiles_laid

_MOST_TRIALS = 400
_MOST_OF_A_KIND = 8

_SOLID = frozenset({"wall", "rock"})
_BLOCKING = frozenset({"chest", "lever"})
_WALKABLE = frozenset({"floor", "item", "door", "plate", "key", "up"})
_GROUND = _WALKABLE | _BLOCKING | {"secret"}
_FRAGILE = "fragile"
"""The role of terrain that can be walked until it burns or melts. No way may depend on it."""
_ALIKE = {
    **dict.fromkeys(("monster", "decor", "trap", "pit", "plate", "down", "gas"), Piece("item")),
    **dict.fromkeys(("fountain", "shrine", "prop"), Piece("chest")),
}


def shape_problems(
    vault: Vault, terrains: Mapping[str, TerrainDef], bosses: Sequence[Pos] = ()
) -> list[Problem]:
    grid = grid_of(vault.width, vault.height)
    tiles = {glyph: grid.matching(vault.rows, glyph) for glyph in vault.meanings}
    roles = {
        glyph: tuple(dict.fromkeys(_role(piece, terrains) for piece in options))
        for glyph, options in vault.meanings.items()
    }
    waiting = [roles]
    for _ in range(_MOST_TRIALS):
        trial = waiting.pop()
        unsettled = [glyph for glyph, options in trial.items() if len(options) > 1]
        wired = [glyph for glyph in unsettled if any(piece.link for piece in trial[glyph])]
        problems = [] if wired else list(_Variant(vault, tiles, trial, bosses).problems())
        if problems and not unsettled:
            return problems if trial is roles else [_in_some_variant(p) for p in problems]
        if wired or problems:
            glyph = wired[0] if wired else _nearest(vault, unsettled, problems[0].at or (0, 0))
            waiting += ({**trial, glyph: (option,)} for option in trial[glyph])
        if not waiting:
            return []
    message = "too many one_of entries change the way through to check them all; fix some of them"
    return [error(message, None, "legend")]


def _role(piece: Piece, terrains: Mapping[str, TerrainDef]) -> Piece:
    """The piece reduced to how it affects walking, so that alike variants count as one."""
    if piece.kind == "wired" or (piece.kind == "monster" and piece.link):
        return _wired_role(piece, terrains)
    if piece.link or piece.state == "locked":
        return piece._replace(terrain=None)
    terrain = terrains.get(piece.terrain_id or "")
    if terrain and not terrain.walkable:
        return Piece("wall" if terrain.blocks_sight and not terrain.passable else "terrain")
    if terrain and terrain.fragile:
        return Piece("terrain", _FRAGILE)
    return Piece("item") if piece.kind == "terrain" else _ALIKE.get(piece.kind, Piece(piece.kind))


def _wired_role(piece: Piece, terrains: Mapping[str, TerrainDef]) -> Piece:
    """The role of its tile before the wire fires. A `text` stands for `WirePart.walkable`."""
    before = _role(Piece("item", terrain=piece.terrain), terrains)
    if not piece.link:
        return before
    laid = terrains.get(piece.id or "") if piece.state == "terrain" else None
    on_foot = piece.kind == "monster" and _kind_of(before) in ("item", _FRAGILE)
    return before._replace(
        link=piece.link,
        state="death" if piece.kind == "monster" else piece.state,
        text="walkable" if on_foot or (laid and laid.walkable) else None,
        radius=piece.radius,
    )


def _kind_of(role: Piece) -> str:
    return _FRAGILE if role.kind == "terrain" and role.id == _FRAGILE else role.kind


def _nearest(vault: Vault, glyphs: list[str], to: Pos) -> str:
    return min(glyphs, key=lambda glyph: min(manhattan(at, to) for at in vault.find(glyph)))


def _in_some_variant(problem: Problem) -> Problem:
    return problem._replace(message=f"{problem.message} (in at least one one_of variant)")


class _Variant:
    """The vault with each glyph narrowed to `roles`, and the rules that it must keep."""

    def __init__(
        self,
        vault: Vault,
        tiles: dict[str, TileSet],
        roles: dict[str, Options],
        bosses: Sequence[Pos],
    ) -> None:
        self.bosses = bosses
        self.vault, self.grid = vault, grid_of(vault.width, vault.height)
        self.tiles = [(tiles[glyph], options) for glyph, options in roles.items()]
        self.kinds = [(area, {_kind_of(role) for role in options}) for area, options in self.tiles]
        self.entrances = self.ever("entrance")
        self.parts = [
            _part(role, at) for area, (role, *_) in self.tiles if _is_part(role) for at in area
        ]
        self.laid = tiles_laid(self.grid, self.parts, walkable=True) - self.ever(*_GROUND, _FRAGILE)

    def ever(self, *kinds: str) -> TileSet:
        """The tiles that may hold one of these kinds."""
        return self.grid.union(area for area, found in self.kinds if not found.isdisjoint(kinds))

    def always(self, *kinds: str) -> TileSet:
        """The tiles that can hold nothing but these kinds."""
        return self.grid.union(area for area, found in self.kinds if found.issubset(kinds))

    def problems(self) -> Iterator[Problem]:
        """The walk is checked last, and only if the outline and the wiring make sense."""
        outline = [*self.leaks(), *self.bad_entrances()]
        doorways = list(self.bad_doorways())
        gates, wiring = self.gates()
        yield from (*outline, *doorways, *wiring)
        # A room flooded with sealed doors would take minutes to walk, one door at a time.
        if not outline and not wiring and len(doorways) < _MOST_OF_A_KIND:
            yield from self.walk(gates)

    def leaks(self) -> Iterator[Problem]:
        exposed = self.grid.interior.inverse() | self.ever("rock").neighbours()
        changed = self.grid.tiles(part.at for part in self.parts)
        leaks = (self.ever(*_GROUND, "terrain", _FRAGILE) | changed) & exposed
        yield from _errors(leaks, "the vault is open to the rock here; wall it in with #")

    def bad_entrances(self) -> Iterator[Problem]:
        interior, entrances = self.grid.interior, self.entrances
        if self.vault.kind == "boss":
            return
        if not entrances:
            yield error("it has no entrance; put an @ on the outer ring, not in a corner")
        sides = interior.neighbours() - interior
        yield from _errors(
            entrances - sides,
            "an entrance belongs on the outer ring, and not in a corner; move it",
        )
        yield from _errors(
            entrances & entrances.neighbours(), "two entrances touch; put a wall between them"
        )
        yield from _errors(
            ((entrances & sides).neighbours() & interior) - self.always(*_WALKABLE, "entrance"),
            "the tile inside an entrance must be walkable; clear it, or move the entrance",
        )

    def bad_doorways(self) -> Iterator[Problem]:
        yield from _errors(
            self.ever("door") - self.always(*_SOLID).flanked(),
            "a door must stand between two walls; put # on both sides of it",
        )
        yield from _errors(
            self.ever("secret") - self.always(*_GROUND).flanked(),
            "a secret wall must stand between two floor tiles; clear both sides of it",
        )

    def gates(self) -> tuple[list[Gate], list[Problem]]:
        """The doors that the vault itself must give a way to open, and any loose ends."""
        doors: dict[tuple[bool, str], list[Pos]] = defaultdict(list)
        openers: dict[tuple[bool, str], list[Pos]] = defaultdict(list)
        for area, (piece, *_) in self.tiles:
            if piece.link:
                is_lock = piece.kind == "key" or piece.state == "locked"
                is_outcome = _is_part(piece) and piece.state not in SWITCHES
                ends = doors if piece.kind == "door" or is_outcome else openers
                ends[is_lock, piece.link] += area
        problems = [
            error(message, (doors[link] + openers[link])[0])
            for link in sorted({*doors, *openers})
            if (message := _loose_end(*link, len(doors[link]), len(openers[link])))
        ]
        wires = switches_among(self.grid, self.switches(), self.parts)
        barred = self.ever("door") | self.laid
        gates = [
            Gate(at, tuple(map(self.grid.tile, openers[True, name])))
            if is_lock
            else Gate(at, wires.get(name, ()), name)
            for (is_lock, name), tiles in doors.items()
            for at in tiles
            if at in barred
        ]
        return gates, problems

    def switches(self) -> list[Thing]:
        return [
            (Lever if role.kind == "lever" else Plate)(at, role.link)
            for area, (role, *_) in self.tiles
            if role.link and role.kind in ("lever", "plate")
            for at in area
        ]

    def walk(self, gates: list[Gate]) -> Iterator[Problem]:
        grid, ground, blocked = self.grid, self.always(*_WALKABLE), self.always(*_BLOCKING)
        locked = grid.union(
            area for area, options in self.tiles if any(p.state == "locked" for p in options)
        )
        gated = grid.tiles(gate.at for gate in gates) - self.laid
        starts, tried = self.entrances or self.ever("up"), grid.empty
        cure = "open a way" + " that cannot burn or melt" * bool(self.ever(_FRAGILE))
        for at in starts:
            start = grid.tile(at)
            if start.neighbours().overlaps(tried):
                continue
            tried |= start.flood(ground - gated) & grid.interior
            progress = explore(start, ground | self.laid, blocked, gates)
            near = progress.reached.neighbours()
            # The floor's own ways run through a vault, and cannot wait for a bridge.
            firm = start.flood(progress.reached - self.laid).neighbours() if self.laid else near
            if problems := [
                *_errors(starts - firm - start, _cut_off("this entrance", at, cure)),
                *_errors((locked | gated) - near, _cut_off("this door", at, cure)),
                *_errors(
                    grid.tiles(gate.at for gate in progress.shut) & near,
                    _cut_off("what opens this door", at, "move it to this side of the door"),
                ),
                *self.softlocks(start, gates, starts),
            ]:
                yield from problems
                return
        yield from self.unreachable(grid.tiles(islice(starts, 1)))
        if self.vault.kind == "boss":
            yield from self.no_room_for_keys(starts, locked - gated, locked | gated)

    def softlocks(self, start: TileSet, gates: list[Gate], exits: TileSet) -> Iterator[Problem]:
        """Whatever the wires close, every entrance and every boss must stay within reach."""
        if not self.parts:
            return
        ground, inside = self.always(*_WALKABLE) | self.entrances, [self.grid.interior]
        air = self.always(*_SOLID).inverse()
        areas = {p.at: area_of_part(p, inside, air) for p in self.parts if p.kind == "enter"}
        closings = closings_among(ground, self.switches(), self.parts, areas)
        blocked = self.always(*_BLOCKING)
        search = SoftlockSearch(
            ground | self.laid, blocked, gates, closings, [*exits, *self.bosses]
        )
        yield from (error(message, at) for message, at in search.faults(start))

    def unreachable(self, start: TileSet) -> Iterator[Problem]:
        footing = self.always(*_WALKABLE, "secret", _FRAGILE) | self.laid
        lost = self.ever(*_GROUND, _FRAGILE) - _in_reach(start, footing)
        yield from _errors(
            (region[0] for region in lost.regions()),
            "nobody can get here, even by a secret; open a walkable way, or fill it",
        )
        stranded = self.grid.empty
        for kinds in (_WALKABLE, {*_WALKABLE, "secret"}) if self.ever(_FRAGILE) else ():
            at_best = _in_reach(start, self.ever(*kinds, _FRAGILE) | self.laid)
            stranded |= at_best - _in_reach(start, self.always(*kinds) | self.laid)
        yield from _errors(
            (region[0] for region in (stranded & self.ever(*_GROUND)).regions()),
            "the only way here can burn or melt; open another over firm ground",
        )

    def no_room_for_keys(
        self, start: TileSet, unkeyed: TileSet, shut: TileSet
    ) -> Iterator[Problem]:
        """A boss floor has no other room to leave a key in."""
        before = start.flood(self.always(*_WALKABLE) - shut) & self.always("floor")
        if len(before) < len(unkeyed):
            yield from _errors(unkeyed, "there is no bare floor for this door's key; add some")


def _is_part(role: Piece) -> bool:
    return bool(role.link) and role.state in get_args(PartKind)


def _part(role: Piece, at: Pos) -> WirePart:
    """Its id and text are placeholders, as they do not affect walking."""
    kind = cast(PartKind, role.state)
    return WirePart(kind, at, role.link, "any", "any", role.radius, walkable=bool(role.text))


def _in_reach(start: TileSet, footing: TileSet) -> TileSet:
    """What can be walked to with every door open, and all that is beside that."""
    reached = start.flood(footing)
    return reached | reached.neighbours()


def _errors(tiles: Iterable[Pos], message: str) -> Iterator[Problem]:
    return (error(message, at) for at in islice(tiles, _MOST_OF_A_KIND))


def _cut_off(what: str, start: Pos, cure: str) -> str:
    return f"{what} cannot be reached from {start[0]},{start[1]} by walking, with no secret; {cure}"


def _loose_end(is_lock: bool, name: str, doors: int, openers: int) -> str | None:
    if is_lock and (doors, openers) != (1, 1):
        return (
            f'the lock "{name}" needs one door and one {{ key = "{name}" }};'
            " or draw =, and the floor supplies the key"
        )
    if not doors:
        return f'the wire "{name}" opens nothing; add {{ door = "sealed", wire = "{name}" }}'
    if not openers:
        return f'nothing works the wire "{name}"; add {{ lever = "{name}" }} or a plate'
    return None
