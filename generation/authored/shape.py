"""Whether a vault can be walked, in every one of its `one_of` variants.

The variants multiply, so they are not listed. The rules are first held against the worst of all
of them at once: a tile is walkable only if it always is, and must be reachable if it ever is floor.
Only when that fails is one glyph settled, each way in turn, to learn whether the fault is real.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from generation.authored.model import Options, Piece, Problem, Vault, error
from generation.content.terrain import TerrainDef
from generation.grid.bits import Mask, bit_grid
from generation.grid.locks import Gate, explore
from generation.model.geometry import Pos, manhattan

_MOST_TRIALS = 400
_MOST_OF_A_KIND = 8

_SOLID = frozenset({"wall", "rock"})
_BLOCKING = frozenset({"chest", "lever"})
_WALKABLE = frozenset({"floor", "item", "door", "plate", "key", "up"})
_GROUND = _WALKABLE | _BLOCKING | {"secret"}
_ALIKE = {
    **dict.fromkeys(("monster", "decor", "trap", "pit", "plate", "down"), Piece("item")),
    **dict.fromkeys(("fountain", "shrine"), Piece("chest")),
}


def shape_problems(vault: Vault, terrains: Mapping[str, TerrainDef]) -> list[Problem]:
    grid = bit_grid(vault.width, vault.height)
    masks = {glyph: grid.glyphs(vault.rows, glyph) for glyph in vault.meanings}
    roles = {
        glyph: tuple(dict.fromkeys(_role(piece, terrains) for piece in options))
        for glyph, options in vault.meanings.items()
    }
    waiting = [roles]
    for _ in range(_MOST_TRIALS):
        trial = waiting.pop()
        unsettled = [glyph for glyph, options in trial.items() if len(options) > 1]
        wired = [glyph for glyph in unsettled if any(piece.link for piece in trial[glyph])]
        problems = [] if wired else list(_Shape(vault, masks, trial).problems())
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
    """The piece, less all that has no bearing on getting about."""
    if piece.link or piece.state == "locked":
        return piece._replace(terrain=None)
    if piece.kind == "terrain":
        terrain = terrains.get(piece.id or "")
        if terrain is None or terrain.walkable:
            return Piece("item")
        return Piece("wall" if terrain.blocks_sight and not terrain.passable else "terrain")
    return _ALIKE.get(piece.kind, Piece(piece.kind))


def _nearest(vault: Vault, glyphs: list[str], to: Pos) -> str:
    return min(glyphs, key=lambda glyph: min(manhattan(at, to) for at in vault.find(glyph)))


def _in_some_variant(problem: Problem) -> Problem:
    return problem._replace(message=f"{problem.message} (in at least one one_of variant)")


class _Shape:
    def __init__(self, vault: Vault, masks: dict[str, Mask], roles: dict[str, Options]) -> None:
        self.vault, self.grid = vault, bit_grid(vault.width, vault.height)
        self.tiles = [(masks[glyph], options) for glyph, options in roles.items()]
        self.kinds = [(mask, {piece.kind for piece in options}) for mask, options in self.tiles]
        self.inner = self.grid.shrunk(self.grid.everything)
        self.entrances = self.ever("entrance")

    def ever(self, *kinds: str) -> Mask:
        return sum(mask for mask, found in self.kinds if not found.isdisjoint(kinds))

    def always(self, *kinds: str) -> Mask:
        return sum(mask for mask, found in self.kinds if found.issubset(kinds))

    def each(self, tiles: Mask, message: str) -> Iterator[Problem]:
        for at in list(self.grid.tiles(tiles))[:_MOST_OF_A_KIND] if tiles else ():
            yield error(message, at)

    def problems(self) -> Iterator[Problem]:
        """A broken outline would make nonsense of the walk, so that waits."""
        outline = [*self.ring(), *self.ways_in()]
        gates, wiring = self.gates()
        yield from (*outline, *self.doorways(), *wiring)
        if not outline and not wiring:
            yield from self.walk(gates)

    def ring(self) -> Iterator[Problem]:
        exposed = ~self.inner | self.grid.beside(self.ever("rock"))
        leaks = self.ever(*_GROUND, "terrain") & exposed
        yield from self.each(leaks, "the vault is open to the rock here; wall it in with #")

    def ways_in(self) -> Iterator[Problem]:
        grid, entrances = self.grid, self.entrances
        if self.vault.kind == "boss":
            return
        if not entrances:
            yield error("it has no entrance; put an @ on the outer ring, not in a corner")
        sides = grid.beside(self.inner) & ~self.inner
        yield from self.each(
            entrances & ~sides,
            "an entrance belongs on the outer ring, and not in a corner; move it",
        )
        yield from self.each(
            entrances & grid.beside(entrances), "two entrances touch; put a wall between them"
        )
        yield from self.each(
            grid.beside(entrances & sides) & self.inner & ~self.always(*_WALKABLE, "entrance"),
            "the tile inside an entrance must be walkable; clear it, or move the entrance",
        )

    def doorways(self) -> Iterator[Problem]:
        yield from self.each(
            self.ever("door") & ~self.grid.between(self.always(*_SOLID)),
            "a door must stand between two walls; put # on both sides of it",
        )
        yield from self.each(
            self.ever("secret") & ~self.grid.between(self.always(*_GROUND)),
            "a secret wall must stand between two floor tiles; clear both sides of it",
        )

    def gates(self) -> tuple[list[Gate], list[Problem]]:
        """The doors that the vault itself must give a way to open, and any loose ends."""
        doors: dict[tuple[bool, str], list[Pos]] = defaultdict(list)
        openers: dict[tuple[bool, str], list[Pos]] = defaultdict(list)
        for mask, (piece, *_) in self.tiles:
            if piece.link:
                is_lock = piece.kind == "key" or piece.state == "locked"
                ends = doors if piece.kind == "door" else openers
                ends[is_lock, piece.link] += self.grid.tiles(mask)
        problems = [
            error(message, (doors[link] + openers[link])[0])
            for link in sorted({*doors, *openers})
            if (message := _loose_end(*link, len(doors[link]), len(openers[link])))
        ]
        gates = [
            Gate(at, tuple(map(self.grid.bit, openers[link])))
            for link, tiles in doors.items()
            for at in tiles
        ]
        return gates, problems

    def walk(self, gates: list[Gate]) -> Iterator[Problem]:
        grid, blocked = self.grid, self.always(*_BLOCKING)
        ground = self.always(*_WALKABLE)
        locked = sum(m for m, options in self.tiles if any(p.state == "locked" for p in options))
        gated = grid.mask(gate.at for gate in gates)
        starts, tried = self.entrances or self.ever("up"), 0
        for at in grid.tiles(starts):
            start = grid.bit(at)
            if grid.beside(start) & tried:
                continue
            tried |= grid.flood(start, ground & ~gated) & self.inner
            progress = explore(grid, start, ground, blocked, gates)
            near = grid.beside(progress.reached)
            if problems := [
                *self.each(starts & ~near & ~start, _cut_off("this entrance", at)),
                *self.each((locked | gated) & ~near, _cut_off("this door", at)),
                *self.each(
                    grid.mask(gate.at for gate in progress.shut) & near,
                    _cut_off("what opens this door", at, "move it to this side of the door"),
                ),
            ]:
                yield from problems
                return
        yield from self.stranded(starts & -starts)
        if self.vault.kind == "boss":
            yield from self.room_for_keys(starts, locked & ~gated, locked | gated)

    def stranded(self, start: Mask) -> Iterator[Problem]:
        grid = self.grid
        reached = grid.flood(start, self.always(*_WALKABLE, "secret"))
        lost = self.ever(*_GROUND) & ~reached & ~grid.beside(reached)
        while lost:
            first = lost & -lost
            yield from self.each(
                first, "nobody can get here, even by a secret; open a walkable way, or fill it"
            )
            lost &= ~grid.flood(first, lost)

    def room_for_keys(self, start: Mask, unkeyed: Mask, shut: Mask) -> Iterator[Problem]:
        """A boss floor has no other room to leave a key in."""
        before = self.grid.flood(start, self.always(*_WALKABLE) & ~shut) & self.always("floor")
        if before.bit_count() < unkeyed.bit_count():
            yield from self.each(unkeyed, "there is no bare floor for this door's key; add some")


def _cut_off(what: str, start: Pos, cure: str = "open a way") -> str:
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
