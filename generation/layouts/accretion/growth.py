"""Grows the rooms, each against the wall of an older one."""

from collections.abc import Iterator
from math import sqrt

from generation.authored.model import Vault
from generation.authored.stamp import orientations_of, stamp_of
from generation.content.crawl import ShapeName
from generation.layouts.accretion.blueprints import Blueprint, Opening, mirror_of, of_vault, shaped
from generation.layouts.accretion.site import Place, Site, doorway, wall_thickness
from generation.layouts.shapes import SHAPES, SMALLEST_SHAPED, hazard_of
from generation.model.geometry import Box
from generation.pipeline.draft import DraftRoom, FloorDraft
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.stages.vaults import stamp_vault

_SMALLEST = 3
_SIZES = (0.4, 0.55, 0.7, 0.8, 1.0, 1.0, 1.3, 2.2)
"""A room's area, against the mean."""
_PROPORTIONS = (1.0, 1.0, 1.0, 1.3, 1.5, 2.0, 3.0)
_HALL = 2.6
_SHARE_OF_ROCK = 0.62
_OWN_SHAPES: tuple[ShapeName, ...] = ("round", "round", "cross", "ell", "tee", "octagon", "diamond")
_AXIS_EVERY = 11
"""In a mirrored floor, one room lies on the axis for about this many rows."""


def grow_rooms(draft: FloorDraft, rng: DeterministicRNG) -> None:
    _RoomGrower(draft, rng).run()


class _RoomGrower:
    """One attempt at placing every room."""

    def __init__(self, draft: FloorDraft, rng: DeterministicRNG) -> None:
        self.draft, self.rng, self.site = draft, rng, Site(draft)
        self.style = draft.room_style
        self.shapes = self.style.shapes + (() if draft.recipe.style else _OWN_SHAPES)
        self.vaults = sorted(draft.vaults, key=lambda vault: vault.width * vault.height)
        self.axis = draft.mirror_axis = self._choose_axis()
        self.lattice = draft.grid.lattice(2).shifted(1, 1)
        """Rooms of odd sizes on odd tiles meet wall to wall, with no slivers between."""

    @property
    def missing(self) -> int:
        return self.draft.room_count - len(self.draft.rooms)

    def run(self) -> None:
        draft = self.draft
        if self.axis is not None:
            self._grow_axis(self.axis)
        elif not (self.vaults and self._is_large(self.vaults[-1])):
            self._grow_hall()
        while self.missing > 0 or self.vaults:
            is_due = self.missing <= 3 * len(self.vaults) or not draft.rooms
            if self.vaults and (is_due or self.rng.chance(0.4)):
                self._grow_vault(self.vaults.pop())
            elif not self._grow_plain_room():
                break
        if self.vaults or len(draft.rooms) < draft.fewest_rooms:
            raise Retry(f"the rock is full after {len(draft.rooms)} of {draft.room_count} rooms")

    def _is_large(self, vault: Vault) -> bool:
        return 3 * max(vault.width, vault.height) > min(self.draft.recipe.size)

    def _choose_axis(self) -> int | None:
        draft, axis = self.draft, (self.draft.grid.width - 1) // 2
        if not draft.recipe.accretion.mirrored:
            return None
        is_crowded = draft.room_count <= 2 * len(self.vaults)
        if is_crowded or any(max(v.width, v.height) > axis - _SMALLEST for v in self.vaults):
            if not draft.request.has_fixed_vaults and not draft.recipe.vaults.count:
                raise Retry("the vaults do not fit in one wing")
            draft.note("Gave up the mirror, as the vaults do not fit in one wing.")
            return None
        return axis

    def _grow_hall(self) -> None:
        grid = self.draft.grid
        for blueprint, look in self._blueprints(_HALL):
            x, y = (grid.width - blueprint.width) // 2, (grid.height - blueprint.height) // 2
            within = grid.box((x - 1, y - 1, 3, 3)) if self.missing > 8 else grid.everything
            if place := self.site.find_place(self.rng, blueprint, within, self.lattice):
                self._dig(blueprint, place, look)
                return

    def _grow_axis(self, axis: int) -> None:
        """A hall, and rooms in line with it, such that the rest can come in pairs."""
        spare = self.missing - 2 * len(self.vaults)
        count = max(1, min(self.draft.grid.height // _AXIS_EVERY, spare // 3))
        for done in range(count + (spare - count) % 2):
            self._grow_on_axis(axis, 1 if done else _HALL)

    def _grow_on_axis(self, axis: int, size: float) -> bool:
        grid = self.draft.grid
        widest = axis - max((max(v.width, v.height) for v in self.vaults), default=0)
        for blueprint, look in self._blueprints(size):
            if mirror_of(blueprint).floor != blueprint.floor:
                blueprint, look = shaped(grid, None, blueprint.width, blueprint.height, 0), ""
            if blueprint.width // 2 > widest:
                continue
            column = grid.box((axis - blueprint.width // 2, 0, 1, grid.height))
            rows = grid.union(grid.box((0, y, grid.width, 1)) for y in range(1, grid.height, 2))
            if place := self.site.find_place(self.rng, blueprint, column, rows):
                self._dig(blueprint, place, f"{look}, on the axis")
                # The wings must keep to the tiles on which this room began.
                self.lattice = grid.lattice(2).shifted(place.corner[0] % 2, 1)
                return True
        return False

    def _grow_plain_room(self) -> bool:
        if self.axis is not None and self.missing == 1:
            return self._grow_on_axis(self.axis, 1)
        for blueprint, look in self._blueprints(self.rng.choice(_SIZES)):
            if place := self._find_place(blueprint):
                self._dig(blueprint, place, look)
                self._dig_twin(blueprint, place)
                return True
        return False

    def _grow_vault(self, vault: Vault) -> None:
        draft, grid = self.draft, self.draft.grid
        for orientation in self.rng.shuffled(orientations_of(vault)):
            stamp = stamp_of(vault.rows, orientation, grid)
            blueprint = of_vault(grid, stamp)
            if place := self._find_place(blueprint):
                outline = Box(*place.corner, blueprint.width, blueprint.height).grown()
                room = stamp_vault(draft, self.rng, vault, stamp, outline[:2], outline)
                self._attach(room, blueprint, place.door)
                self._dig_twin(shaped(grid, None, blueprint.width, blueprint.height, 0), place)
                return
        raise Retry(f"no wall has space for {vault.name}")

    def _find_place(self, blueprint: Blueprint) -> Place | None:
        grid = self.draft.grid
        within = grid.everything
        if self.axis is not None:
            spare = self.axis - blueprint.width + 2 - wall_thickness(self.draft)
            within = grid.box((0, 0, spare, grid.height))
        elif not self.draft.rooms:
            right, bottom = grid.width - blueprint.width - 1, grid.height - blueprint.height - 1
            within = grid.tiles((x, y) for x in (1, right) for y in (1, bottom))
        return self.site.find_place(self.rng, blueprint, within, self.lattice)

    def _blueprints(self, size: float) -> Iterator[tuple[Blueprint, str]]:
        """Ever smaller rooms, each with words for its shape. `size` is against the mean."""
        draft, rng, grid = self.draft, self.rng, self.draft.grid
        kept = sum(vault.width * vault.height for vault in self.vaults)
        share = _SHARE_OF_ROCK * max(0.95**draft.failures, 0.4)
        rock = (len(self.site.free) - kept) * share
        area = max(min(size / max(self.missing - len(self.vaults), 1), 0.5) * rock, 1)
        width = height = 0
        while (width, height) != (_SMALLEST, _SMALLEST):
            proportion = rng.choice(_PROPORTIONS) ** rng.choice((1, -1))
            width = self._side(sqrt(area * proportion), grid.width)
            height = self._side(sqrt(area / proportion), grid.height)
            name = rng.choice(self.shapes)
            if min(width, height) >= SMALLEST_SHAPED and rng.below(100) < self.style.shaped:
                look = SHAPES[name].words.format(hazard=hazard_of(draft, self.style).name.lower())
                variant = rng.below(SHAPES[name].variants)
                yield shaped(grid, name, width, height, variant), f" {look}"
            else:
                yield shaped(grid, None, width, height, 0), ""
            area *= 0.7

    def _side(self, length: float, limit: int) -> int:
        """An odd number of tiles, not counting the wall."""
        wanted = int(length - wall_thickness(self.draft) / 2) + self.draft.recipe.room_size
        return max(min(wanted, limit - 3) | 1, _SMALLEST)

    def _dig_twin(self, blueprint: Blueprint, place: Place) -> None:
        if self.axis is not None and place.door:
            (x, y), door = place.corner, mirrored_door(self.axis, place.door)
            corner = 2 * self.axis - x - blueprint.width + 1, y
            self._dig(mirror_of(blueprint), Place(corner, door), ", its mirror image")

    def _dig(self, blueprint: Blueprint, place: Place, look: str) -> None:
        draft, (x, y) = self.draft, place.corner
        box, ground = Box(x, y, blueprint.width, blueprint.height), blueprint.floor.shifted(x, y)
        if blueprint.hazard:
            terrain, hazard = hazard_of(draft, self.style), blueprint.hazard.shifted(x, y)
            draft.lay_terrain(terrain, hazard)
            ground = ground | hazard if terrain.walkable else ground
        body = blueprint.body.shifted(x, y)
        room = draft.dig_room_in(box, box.grown(), ground, body)
        text = f"Grew room {room.index} ({box.width}x{box.height}), a chamber{look}."
        draft.note(text, body, (room.index,))
        self._attach(room, blueprint, place.door)

    def _attach(self, room: DraftRoom, blueprint: Blueprint, door: Opening | None) -> None:
        self.site.occupy(room, blueprint)
        if door:
            older, path = self.site.owners[door], doorway(self.draft, door)
            self.draft.add_corridor(older, room, path)
            text = f"Opened the wall between rooms {older.index} and {room.index}."
            self.draft.note(text, path, (older.index, room.index))


def mirrored_door(axis: int, door: Opening) -> Opening:
    (dx, dy), (x, y) = door
    return (-dx, dy), (2 * axis - x, y)
