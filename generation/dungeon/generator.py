"""Any recipe, as a `Generator`."""

from dataclasses import replace
from functools import cached_property, partial

from generation.authored.lairs import is_lair
from generation.authored.model import Vault
from generation.authored.validate import crawl_can_deal
from generation.builder import (
    build_floor,
    origin_of,
    recipe_error,
    require_possible,
    stage_names,
)
from generation.checks.base import Verdict, rules_of
from generation.checks.metrics import measure, take_census
from generation.checks.plugins import plugin_faults
from generation.checks.registry import check_floor, rules_for
from generation.checks.survey import RecipeSurvey
from generation.content.recipe_file import load_recipe
from generation.content.schema import BadKey
from generation.content.spans import LARGEST_SIDE
from generation.dungeon.own_content import allowed_vaults, limited_to_own_content
from generation.errors import GenerationError, VaultError, suggest
from generation.generator import Generator, Sources
from generation.model.floor import Floor
from generation.model.text_map import draw
from generation.pipeline.registry import layout_named
from generation.pipeline.request import FloorRequest
from generation.pipeline.rng import Domain
from generation.pipeline.runner import OutOfAttempts, Retry
from generation.pipeline.seed import Seed
from generation.pipeline.trace import Trace
from generation.plugins import PLUGIN_CHECKS, PLUGIN_METRICS, load_plugins

VERSION = 5
"""Rises whenever a change to the code changes a seed's floor."""
_ROOM_KINDS = ("encounter", "puzzle", "reward")
_BESIDE_A_VAULT = 8
"""The width of floor that is needed, before some entrance of a vault, for the plain rooms."""


class DungeonGenerator(Generator[Floor]):
    game = "dungeon"

    def __init__(self, sources: Sources) -> None:
        plugins = load_plugins(sources.plugins)
        super().__init__(replace(sources, plugins=plugins) if plugins else sources)
        recipe = sources.recipe or load_recipe(None, sources.content)
        require_possible(recipe)
        try:
            self.recipe = layout_named(recipe.layout).complete(
                limited_to_own_content(recipe, sources.content)
            )
        except BadKey as fault:
            raise recipe_error(recipe, fault) from None
        self._named = [self._named_vault(name) for name in self.recipe.vaults.named]
        self._plugin_checks, self._plugin_metrics = dict(PLUGIN_CHECKS), dict(PLUGIN_METRICS)
        self.stages = stage_names(self.recipe)
        self.rules = rules_for(self.recipe) | rules_of(self._plugin_checks)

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
            self.recipe,
            seed,
            depth,
            self.sources.content,
            new_floor,
            lambda _: self._vaults,
            goal_monster=self.sources.goal_monster,
        )
        try:
            return build_floor(request, Domain.DUNGEON, trace, key=("recipe",))
        except OutOfAttempts as error:
            key, cure = self._advice(error.__cause__)
            raise GenerationError(f"{origin_of(self.recipe)}: {key}: {error}; {cure}") from None

    def _advice(self, failure: BaseException | None) -> tuple[str, str]:
        """The key most likely to be at fault, and what to do about it."""
        recipe = self.recipe
        if isinstance(failure, Retry) and failure.key:
            return failure.key, failure.cure
        if recipe.fits_size:
            return "plan", "give it larger rooms, or put less in them"
        if recipe.vaults.count and recipe.vaults.count.high:
            return (
                "vaults",
                f"ask for fewer vaults or rooms, or for a larger size than {recipe.size}",
            )
        if recipe.rooms and 2 * recipe.rooms.low > layout_named(recipe.layout).most_rooms(recipe):
            return "rooms", f"ask for fewer than {recipe.rooms.low}, or for a larger size"
        return "size", f"ask for another size than {recipe.size}, or leave rooms out"

    @cached_property
    def _vaults(self) -> list[Vault]:
        """Those that the recipe names, or else all that it may be dealt."""
        recipe, library = self.recipe, self.sources.library
        if recipe.vaults.named:
            return self._named
        of_tier = (
            v
            for v in library.dealt_at_random
            if v.tier == recipe.tier and not is_lair(v, library.content)
            if crawl_can_deal(v) or (v.kind in _ROOM_KINDS and self._has_space_for(v))
        )
        usable = [vault for vault in of_tier if not library.fault(vault.id)]
        usable = allowed_vaults(recipe, self.sources.content, usable)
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
        elif self.recipe.layout != "vault" and vault.kind not in _ROOM_KINDS:
            problem = f'"{name}" is a whole floor; name a vault that is one room'
        elif not self._has_space_for(vault):
            wide, tall = (
                min(n + _BESIDE_A_VAULT, LARGEST_SIDE) for n in (vault.width, vault.height)
            )
            problem = (
                f'"{name}" is {vault.width}x{vault.height}, too large for {size};'
                f" ask for a size of {max(wide, size.width)}x{max(tall, size.height)} or more"
            )
        else:
            return vault
        raise recipe_error(self.recipe, BadKey(("vaults",), problem))

    def _has_space_for(self, vault: Vault) -> bool:
        if self.recipe.fits_size or self.recipe.layout == "vault":
            return True
        size, width, height = self.recipe.size, vault.width, vault.height
        opens_sideways = any(x in (0, width - 1) for x, _ in vault.find("@"))
        opens_up_or_down = any(y in (0, height - 1) for _, y in vault.find("@"))
        for across, down in (size, size[::-1]) if vault.orient else (size,):
            approaches = (
                (across - width) * opens_sideways,
                (down - height) * opens_up_or_down,
            )
            if across >= width and down >= height and max(approaches) >= _BESIDE_A_VAULT:
                return True
        return False

    def check(self, floor: Floor) -> Verdict:
        verdict = check_floor(self._survey(floor))
        for name, faults in plugin_faults(floor, self._plugin_checks).items():
            verdict[name] = verdict.get(name, []) + faults
        return verdict

    def _survey(self, floor: Floor) -> RecipeSurvey:
        return RecipeSurvey(floor, self.recipe, self.sources.content, self.sources.library.vaults)

    def metrics(self, floor: Floor) -> dict[str, float]:
        added = {name: metric(floor) for name, metric in self._plugin_metrics.items()}
        return measure(self._survey(floor)) | added

    def census(self, floor: Floor) -> dict[str, list[str]]:
        return take_census(floor)

    def text(self, floor: Floor) -> str:
        title = floor.name or f"{self.recipe.layout}, {floor.grid.width}x{floor.grid.height}"
        return draw(floor, f"Seed {floor.seed}: {title}")
