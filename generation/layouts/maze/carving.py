"""Carves the maze, opens the chambers onto it, and braids away most of its dead ends."""

from generation.layouts.joining import shortest_path
from generation.layouts.maze.lattice import Lattice
from generation.layouts.maze.routes import record_corridors
from generation.model.geometry import DIRECTIONS, Pos, step
from generation.model.tiles import TileSet
from generation.pipeline.draft import DraftRoom, FloorDraft
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.words import counted

Maze = dict[Pos, list[Pos]]
"""For each cell, the cells that it opens into."""

_TILES_FOR_A_DEAD_END = 450
_WITH_A_POCKET = 0.3
_WAYS_IN = (1, 1, 2, 2, 3)
_PREVIEWS = 8


def carve_maze(draft: FloorDraft, rng: DeterministicRNG) -> None:
    lattice = Lattice(draft)
    rock = draft.grid.interior - draft.footprints - _pockets(draft, rng, lattice)
    maze = _carve_depth_first(draft, rng, lattice, list(lattice.cells_within(rock)))
    _braid(draft, rng, lattice, maze)
    draft.dig_passage(_tiles(lattice, maze))
    kept = counted(len(draft.dead_ends), "dead end")
    draft.note(f"Braided the maze into loops, but for {kept} to hold a reward.", draft.passages)
    ways_in = {at: room for room in draft.rooms for at in _open_chamber(draft, rng, room)}
    record_corridors(draft, ways_in)


def _pockets(draft: FloorDraft, rng: DeterministicRNG, lattice: Lattice) -> TileSet:
    """Rock that is left beside some chambers, for closets to be hidden in."""
    grid, pockets = draft.grid, draft.grid.empty
    for room in draft.plain_rooms if "secrets" in draft.recipe.stages else ():
        if rng.chance(_WITH_A_POCKET):
            x, y, width, height = room.box
            left, top = x - 2 * lattice.pitch, y - 2 * lattice.pitch
            middle = lattice.pitch * (width // lattice.pitch // 2), lattice.pitch * (height // 6)
            corners = (
                (left, y + middle[1]), (x + width + 1, y + middle[1]),
                (x + middle[0], top), (x + middle[0], y + height + 1),
            )  # fmt: skip
            pockets |= grid.box(lattice.block(rng.choice(corners), 2, 2))
    return pockets if draft.failures < 3 else grid.empty


def _carve_depth_first(
    draft: FloorDraft, rng: DeterministicRNG, lattice: Lattice, cells: list[Pos]
) -> Maze:
    """Walk at random, backing up at each dead end, until every cell within reach is visited."""
    if not cells:
        raise Retry("the chambers leave no rock for a maze")
    start, straight = rng.choice(cells), 1 - draft.recipe.maze.winding / 100
    unvisited, trail = set(cells) - {start}, [start]
    maze: Maze = {start: []}
    preview_every = len(cells) // _PREVIEWS + 1 if draft.trace else 0
    while trail:
        here = trail[-1]
        if not (options := [cell for cell in lattice.neighbours(here) if cell in unvisited]):
            trail.pop()
            continue
        before = trail[-2] if len(trail) > 1 else here
        onward = 2 * here[0] - before[0], 2 * here[1] - before[1]
        there = onward if onward in options and rng.chance(straight) else rng.choice(options)
        maze[here].append(there)
        maze[there] = [here]
        unvisited.remove(there)
        trail.append(there)
        if preview_every and len(maze) % preview_every == 0:
            text = f"Wandered on through the rock: {len(maze)} of {len(cells)} cells are carved."
            draft.preview(text, _tiles(lattice, maze))
    if 5 * len(maze) < 4 * len(cells):
        raise Retry("the chambers cut the maze in two")
    return maze


def _braid(draft: FloorDraft, rng: DeterministicRNG, lattice: Lattice, maze: Maze) -> None:
    """Open each dead end into another cell, or fill it in. A few are kept."""
    asked = draft.recipe.maze.dead_ends
    usual = draft.recipe.size.area / _TILES_FOR_A_DEAD_END
    ends = rng.shuffled(cell for cell, ways in maze.items() if len(ways) == 1)
    # One that lies beside a chamber or a vault could become its way in.
    near_rooms = draft.footprints.grown().grown().grown()
    remote = [cell for cell in ends if cell not in near_rooms]
    kept = set(remote[: rng.between(*asked) if asked else rng.about(usual)])
    while ends:
        cell = ends.pop()
        if cell in kept or len(ways := maze.get(cell, [])) != 1:
            continue
        others = [n for n in lattice.neighbours(cell) if n in maze and n not in (*ways, *kept)]
        if others:
            other = min(rng.shuffled(others), key=lambda other: len(maze[other]) > 1)
            ways.append(other)
            maze[other].append(cell)
        elif len(maze) > 2:
            maze[ways[0]].remove(cell)
            ends += maze.pop(cell)
    draft.dead_ends = [draft.grid.box(lattice.block(cell, 1, 1)) for cell in sorted(kept)]


def _tiles(lattice: Lattice, maze: Maze) -> TileSet:
    return lattice.tiles((a, b) for a, ways in maze.items() for b in ways if a < b)


def _open_chamber(draft: FloorDraft, rng: DeterministicRNG, room: DraftRoom) -> list[Pos]:
    """Return its ways in, each on another side."""
    grid, wanted = draft.grid, rng.choice(_WAYS_IN) + bool(room.vault)
    ways_in: list[Pos] = []
    lanes = draft.passages - draft.footprints
    rock = grid.interior - draft.footprints - draft.grid.union(draft.dead_ends).grown()
    nearby = rock & grid.box(room.box.grown(Lattice(draft).pitch + 2))
    for facing in rng.shuffled(DIRECTIONS):
        side = room.openings & room.ground.shifted(*facing)
        side -= (draft.passages & draft.footprints).grown()
        straight_out = side & (lanes & nearby).shifted(*step((0, 0), facing, -1))
        path = shortest_path(rng, straight_out or side, lanes & nearby, nearby)
        if path and (straight_out or room.vault or not ways_in):
            draft.dig_passage(grid.tiles(path))
            draft.note(f"Opened room {room.index} onto the maze.", path[:-1], (room.index,))
            ways_in.append(path[0])
            if len(ways_in) == wanted:
                break
    if not ways_in:
        raise Retry(f"room {room.index} has no way onto the maze", room.ground)
    return ways_in
