"""The Spire's floors: rooms as nodes, and teleporters as edges."""

from collections.abc import Collection, Sequence
from typing import get_args

from generation.checks.base import Verdict, rules_of, run_checks
from generation.content.spire import HUES, Family, RoomType
from generation.generator import Generator
from generation.pipeline.rng import Domain
from generation.pipeline.runner import Pipeline, Stage
from generation.pipeline.seed import Seed
from generation.pipeline.trace import Trace
from generation.spire.checks import CHECKS, CheckedFloor
from generation.spire.colours import colour_rooms
from generation.spire.contents import fill_rooms
from generation.spire.draft import SpireDraft
from generation.spire.graph import graph_of
from generation.spire.metrics import measure, take_census
from generation.spire.model import TOP_FLOOR, SpireFloor
from generation.spire.secrets import hide_secrets
from generation.spire.shape import close_loops, grow_branches, lay_main_path
from generation.spire.text import floor_text

PIPELINE = Pipeline[SpireDraft](
    Domain.SPIRE,
    (
        Stage("path", lay_main_path),
        Stage("branches", grow_branches),
        Stage("loops", close_loops),
        Stage("colours", colour_rooms),
        Stage("secrets", hide_secrets),
        Stage("contents", fill_rooms),
    ),
)


class SpireGenerator(Generator[SpireFloor]):
    game = "spire"
    stages = PIPELINE.names
    rules = rules_of(CHECKS)

    def depths(self, seed: Seed) -> Sequence[int]:
        return range(1, TOP_FLOOR + 1)

    def build(self, seed: Seed, depth: int, trace: Trace[SpireFloor] | None) -> SpireFloor:
        content = self.sources.content
        return PIPELINE.run(lambda: SpireDraft(content, seed, depth), seed, depth, trace).freeze()

    def check(self, floor: SpireFloor) -> Verdict:
        return run_checks(CHECKS, CheckedFloor(floor, graph_of(floor), self.sources.content))

    def metrics(self, floor: SpireFloor) -> dict[str, float]:
        return measure(floor)

    def census(self, floor: SpireFloor) -> dict[str, list[str]]:
        return take_census(floor)

    def known_ids(self) -> dict[str, Collection[str]]:
        content = self.sources.content
        return {
            "room": get_args(RoomType),
            "colour": HUES,
            "puzzle": get_args(Family),
            "event": content.spire.scenes,
            "secret": ("shortcut", "reward", "skip"),
            "monster": content.monsters,
            "item": content.items,
        }

    def text(self, floor: SpireFloor) -> str:
        return floor_text(self.sources.content, floor)


GENERATOR = SpireGenerator
