"""One map as a `Generator`, so that it is exported and inspected as any floor is."""

from contextlib import suppress
from dataclasses import replace

from generation.authored.maps.check import plain_survey, universal_faults
from generation.authored.maps.convert import floor_from_map
from generation.authored.maps.recipes import recipe_of_map
from generation.authored.model import Vault
from generation.checks.base import Verdict
from generation.checks.metrics import measure, take_census
from generation.errors import UndercroftError
from generation.generator import Generator, Sources
from generation.model.floor import Floor
from generation.model.text_map import draw
from generation.pipeline.seed import Seed
from generation.pipeline.trace import Trace


class MapGenerator(Generator[Floor]):
    game = "dungeon"

    def __init__(self, sources: Sources, vault: Vault) -> None:
        with suppress(UndercroftError):  # The map's checks warn of a recipe that cannot be read.
            if vault.details.recipe:
                sources = replace(sources, recipe=recipe_of_map(vault, sources.content))
        super().__init__(sources)
        self.vault, self.stages, self.rules = vault, (), {}

    def floor(self) -> Floor:
        """With the map's own seed."""
        return floor_from_map(self.vault, self.sources.content)

    def depths(self, seed: Seed) -> range:
        return range(1, 2)

    def build(self, seed: Seed, depth: int, trace: Trace[Floor] | None) -> Floor:
        return floor_from_map(self.vault, self.sources.content, str(seed))

    def check(self, floor: Floor) -> Verdict:
        return universal_faults(floor, self.sources.content, self.vault.details.way_down)

    def metrics(self, floor: Floor) -> dict[str, float]:
        return measure(plain_survey(floor, self.sources.content))

    def census(self, floor: Floor) -> dict[str, list[str]]:
        return take_census(floor)

    def text(self, floor: Floor) -> str:
        return draw(floor, f"Map, theme {floor.theme}, tier {floor.tier}: {floor.name}")
