"""The grid stages on a bare 32x32 draft, with nothing of the Crawl's."""

import pytest

from generation.content.crawl import RoomStyle
from generation.grid import checks, corridors, doors, paths, secrets
from generation.grid.atlas import atlas_of
from generation.grid.bits import bit_grid
from generation.grid.draft import GridDraft
from generation.grid.partition import partition
from generation.grid.rooms import dig_room
from generation.grid.shapes import SHAPES, shaped
from generation.grid.survey import Survey
from generation.model.floor import Floor
from generation.model.geometry import Box
from generation.model.things import Rest
from generation.pipeline.rng import Domain
from generation.pipeline.runner import Pipeline, Stage
from generation.pipeline.seed import Seed


class Bare(GridDraft):
    def __init__(self):
        super().__init__(atlas_of(32, 32))

    def freeze(self):
        return Floor(
            seed="",
            depth=1,
            tier=1,
            theme="",
            rows=self.rows(),
            entry=self.entry,
            rooms=self.rooms(),
            corridors=tuple(self.corridors),
            things=tuple(self.things),
        )


def build(draft, rng):
    partition(draft, rng, 9)
    for leaf in draft.leaves:
        dig_room(draft, rng, leaf, RoomStyle(shapes=tuple(SHAPES)))
    corridors.dig_corridors(draft, rng, loops=1, keep_dead_ends=2)
    ends = paths.choose_ends(draft, rng)
    draft.entry, first = ends.entry, ends.first
    draft.entry_room, draft.taken = first.index, draft.grid.bit(draft.entry)
    for site in corridors.dead_ends(draft):
        if site is not first:
            rng.choice([doors.lock_room, doors.seal_room])(draft, rng, site)
    doors.supply_openers(draft, rng)
    secrets.carve_closet(draft, rng, 10)
    while at := draft.pick(rng, draft.nooks()):
        draft.place(Rest(at), "")


@pytest.mark.parametrize("seed", range(25))
def test_a_dungeon_stays_whole_with_something_standing_in_every_nook(seed):
    floor = Pipeline(Domain.DUNGEON, [Stage("all", build)]).run(Bare, Seed(str(seed)), 1).freeze()
    survey = Survey(floor, (32, 32))
    assert len(survey.all(Rest)) > 10
    for check in (checks.size, checks.corridors, checks.connected, checks.keys, checks.placement):
        assert list(check(survey)) == []


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_is_one_piece_within_its_box_and_is_not_the_bare_box(name):
    grid = bit_grid(30, 30)
    for width in range(5, 18):
        for height in (5, 6, 7, 10, 17):
            shape = shaped(grid, name, width, height, 0)
            ground, lava, box = shape.ground, shape.lava, grid.box(Box(1, 1, width, height))
            assert ground | lava | box == box != ground
            assert grid.flood(ground & -ground, ground) == ground
