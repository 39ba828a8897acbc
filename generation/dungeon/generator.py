"""Any recipe, as a `Generator`."""

from functools import cached_property, partial

from generation.authored.model import Vault
from generation.authored.validate import crawl_can_deal
from generation.builder import build_floor, recipe_error, require_possible, stage_names
from generation.checks.base import Verdict
from generation.checks.metrics import measure, take_census
from generation.checks.registry import check_floor, rules_for
from generation.checks.survey import RecipeSurvey
from generation.content.recipe_file import load_recipe
from generation.content.schema import BadKey
from generation.errors import VaultError, suggest
from generation.generator import Generator, Sources
from generation.model.floor import Floor
from generation.model.text_map import draw
from generation.pipeline.draft import FloorRequest
from generation.pipeline.registry import layout_named
from generation.pipeline.rng import Domain
from generation.pipeline.seed import Seed
from generation.pipeline.trace import Trace

VERSION = 2
"""Rises whenever a change to the code changes a seed's floor."""


class DungeonGenerator(Generator[Floor]):
    game = "dungeon"

    def __init__(self, sources: Sources) -> None:
        super().__init__(sources)
        recipe = sources.recipe or load_recipe(None, sources.content)
        require_possible(recipe)
        self.recipe = layout_named(recipe.layout).complete(recipe)
        self.stages, self.rules = stage_names(self.recipe), rules_for(self.recipe)

    def depths(self, seed: Seed) -> range:
        return range(1, 2)

    def build(self, seed: Seed, depth: int, trace: Trace[Floor] | None) -> Floor:
        new_floor = partial(
            Floor,
            kind="dungeon",
            name=self.recipe.name,
            generator=VERSION,
            library=self.sources.library.digest,
        )
        request = FloorRequest(
            self.recipe, seed, depth, self.sources.content, new_floor, lambda _: self._vaults
        )
        return build_floor(request, Domain.DUNGEON, trace, key=("recipe",))

    @cached_property
    def _vaults(self) -> list[Vault]:
        """Those that the recipe names, or else all that it may be dealt."""
        recipe, library = self.recipe, self.sources.library
        if recipe.vaults.named:
            return [self._named_vault(name) for name in recipe.vaults.named]
        of_tier = (
            v for v in library.vaults.values() if v.tier == recipe.tier and crawl_can_deal(v)
        )
        usable = [vault for vault in of_tier if not library.fault(vault.id)]
        if recipe.vaults.count and recipe.vaults.count.high > len(usable):
            problem = f"tier {recipe.tier} has {len(usable)}; ask for that many at most"
            raise recipe_error(recipe, BadKey(("vaults",), problem))
        return usable

    def _named_vault(self, name: str) -> Vault:
        library, size = self.sources.library, self.recipe.size
        if (vault := library.vaults.get(name)) is None:
            problem = f'there is no "{name}"{suggest(name, library.vaults)}'
        elif fault := library.fault(name):
            raise VaultError(str(fault))
        elif self.recipe.fits_size:
            return vault
        elif min(vault.width, vault.height) > min(size) or max(vault.width, vault.height) > max(
            size
        ):
            problem = f'"{name}" is {vault.width}x{vault.height}; ask for a larger size than {size}'
        else:
            return vault
        raise recipe_error(self.recipe, BadKey(("vaults",), problem))

    def check(self, floor: Floor) -> Verdict:
        return check_floor(self._survey(floor))

    def _survey(self, floor: Floor) -> RecipeSurvey:
        return RecipeSurvey(floor, self.recipe, self.sources.content, self.sources.library.vaults)

    def metrics(self, floor: Floor) -> dict[str, float]:
        return measure(self._survey(floor))

    def census(self, floor: Floor) -> dict[str, list[str]]:
        return take_census(floor)

    def text(self, floor: Floor) -> str:
        title = floor.name or f"{self.recipe.layout}, {self.recipe.size}"
        return draw(floor, f"Seed {floor.seed}: {title}")
