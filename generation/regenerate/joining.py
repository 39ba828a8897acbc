"""Joins the new rooms to what is kept, and to each other."""

from generation.authored.maps.rooms import joining_corridors
from generation.model.chokepoints import with_two_neighbours
from generation.model.geometry import Pos
from generation.model.locks import explore
from generation.model.things import Door
from generation.model.tiles import TileSet
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.regenerate.draft import PartlyKeptDraft
from generation.regenerate.routing import cheapest_way, digging_cost

_ROUGHNESS = 5
_WIDENING = 0.35
_LONGEST_RESTORED = 24


class Joiner:
    """Digs the corridors. It spares kept walls, and if it can, the walls round a kept room."""

    def __init__(self, draft: PartlyKeptDraft, rng: DeterministicRNG, rough: bool) -> None:
        self._draft, self._rng, self._rough = draft, rng, rough
        grid, kept = draft.grid, draft.kept
        self._old_walls = kept.open.neighbours() - kept.mouths
        doors = grid.tiles(door.at for door in draft.all(Door)) | draft.secrets
        entrances = grid.union(
            room.openings for room in draft.rooms if room.index not in draft.old_rooms
        )
        spared = doors.neighbours() | grid.union(kept.closets).grown()
        spared |= grid.union(draft.dead_ends).neighbours() | (draft.vault_tiles - entrances)
        self._diggable = (grid.interior - kept.tiles - spared) | kept.mouths

    def join_all(self, needs_every_mouth: bool) -> None:
        draft = self._draft
        for mouth in self._rng.shuffled(draft.kept.mouths):
            is_open = mouth in draft.ground or self._continue_way_out(draft.grid.tile(mouth))
            if needs_every_mouth and not is_open:
                raise Retry(f"the way out at {mouth[0]},{mouth[1]} can lead nowhere", (mouth,))
        while part := self._unreached_part():
            if not (self._join(part, through_old_walls=False) or self._join(part, True)):
                x, y = (part & draft.kept.open or part)[0]
                cure = "draw a door in its wall, or keep less of the wall round it"
                raise Retry(f"no corridor can reach the ground at {x},{y}; {cure}")
        self._connect_locked_in_entry()
        self._fill_stubs()
        rooms, nothing = [room.ground for room in draft.rooms], draft.grid.empty
        for each in joining_corridors(rooms, draft.ground, draft.secrets, (), nothing):
            draft.add_corridor(draft.rooms[each.rooms[0]], draft.rooms[each.rooms[1]], each.path)

    def _footing(self) -> TileSet:
        draft = self._draft
        return draft.footing - draft.blocked - draft.fragile

    def _rock(self) -> TileSet:
        draft = self._draft
        return self._diggable - draft.ground - draft.terrain_tiles

    def _continue_way_out(self, mouth: TileSet) -> bool:
        """Dig to new ground, or else to another mouth, or else the old way if that is short."""
        kept, rock = self._draft.kept, self._rock()
        through = rock - self._old_walls - kept.mouths
        new_ground = (self._footing() - kept.open).neighbours() & (through | mouth)
        if any(self._dig(mouth, goals, through) for goals in (new_ground, kept.mouths - mouth)):
            return True
        old_way = (mouth & kept.survey.ground).flood(kept.survey.ground - kept.open)
        new_vaults = self._draft.vault_tiles - kept.survey.vault_tiles
        if not 0 < len(old_way) <= _LONGEST_RESTORED or old_way.overlaps(new_vaults):
            return False
        self._draft.dig_passage(old_way - self._draft.ground)
        return True

    def _unreached_part(self) -> TileSet | None:
        """Some ground that cannot be reached. What a secret hides can, unless it holds stairs."""
        draft, footing = self._draft, self._footing()
        parts = sorted(
            footing.regions(), key=lambda tiles: (len(tiles - draft.kept.open), len(tiles))
        )
        if not parts:
            raise Retry("there is no space for a room")
        reached = parts[-1].flood((draft.ground | draft.footing) - draft.blocked)
        stairs = draft.kept.survey.stairs & draft.kept.tiles
        apart = [part for part in parts[:-1] if not part <= reached or part.overlaps(stairs)]
        return max(apart, key=len, default=None)

    def _connect_locked_in_entry(self) -> None:
        """Kept stairs up, shut in by kept locks, need a way to where the keys will be."""
        draft = self._draft
        if start := draft.kept.survey.stairs & draft.kept.survey.start & draft.kept.tiles:
            reached = explore(start, draft.footing, draft.blocked, draft.gates()).reached
            if draft.plain_ground and not reached.overlaps(draft.plain_ground):
                self._join(reached, through_old_walls=True)

    def _join(self, part: TileSet, through_old_walls: bool) -> bool:
        rock, others = self._rock(), self._footing() - part
        through = rock - self._old_walls - self._draft.kept.mouths
        ends = rock if through_old_walls else rock - self._old_walls
        return self._dig(part.neighbours() & ends, others.neighbours() & ends, through)

    def _dig(self, starts: TileSet, goals: TileSet, through: TileSet) -> bool:
        draft, rng = self._draft, self._rng
        digging = digging_cost(draft.ground | draft.terrain_tiles)
        hardness: dict[Pos, int] = {}

        def cost(at: Pos) -> int:
            if at not in hardness:
                hardness[at] = digging(at) + rng.below(_ROUGHNESS if self._rough else 2)
            return hardness[at]

        path = cheapest_way(starts, goals, through, cost, turn=0 if self._rough else 3)
        if path is None:
            return False
        tiles = draft.grid.tiles(path)
        if self._rough:
            sides = (tiles.neighbours() & through) - draft.ground.grown()
            tiles |= draft.grid.tiles(at for at in sides if rng.chance(_WIDENING))
        draft.dig_passage(tiles)
        return True

    def _fill_stubs(self) -> None:
        """Fill in the new passages that lead nowhere, since their room was left out."""
        draft = self._draft
        needed = draft.kept.open | draft.grid.union(draft.dead_ends)
        while stubs := (draft.passages - needed) - with_two_neighbours(draft.ground):
            draft.ground -= stubs
            draft.passages -= stubs
