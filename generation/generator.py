"""What the command line, sweeps and the inspector need of a generator, whichever game it is for."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import field, replace
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from generation.authored.library import Library, VaultFiles, load_library
from generation.checks.base import Verdict
from generation.content.loader import load_content
from generation.content.model import Content
from generation.content.recipe import Recipe
from generation.errors import UsageError, suggest
from generation.frozen import Frozen
from generation.pipeline.seed import Seed, parse_seed
from generation.pipeline.trace import Trace

F = TypeVar("F")

GAMES = ("crawl", "spire", "realm")
GENERATORS = (*GAMES, "dungeon")

_DEPTHS = re.compile(r"([0-9]{1,9})(?:\.\.([0-9]{1,9}))?")


class Sources(Frozen, kw_only=False):
    """Everything but the seed that decides a floor. It can be pickled for another process."""

    content: Content
    library: Library
    level: int = 1
    generation: int = 0
    """The hero's level and the respawn counter, which only the Realm's dungeons depend on."""
    recipe: Recipe | None = None
    """What the `dungeon` generator makes. Left out, plain rooms."""
    goal_monster: str | None = field(default=None, kw_only=True)
    """The one that an adventure is won by slaying. It never lurks in a pool by chance."""
    plugins: tuple[str, ...] | None = field(default=None, compare=False)
    """The modules that registered stages or checks, for a worker process to import."""


def load_sources(
    vaults: Iterable[Path | str] = (),
    content: Iterable[Path | str] = (),
    force_vault: str | None = None,
) -> Sources:
    """The shipped vaults and content, with these folders laid over them."""
    return sources_with(load_content(content), vaults, force_vault)


def sources_with(
    tables: Content,
    vaults: Iterable[Path | str],
    force_vault: str | None,
    shipped: VaultFiles | None = None,
) -> Sources:
    library = load_library(tables, vaults, shipped)
    return Sources(tables, library if force_vault is None else library.forcing(force_vault))


class Generator(ABC, Generic[F]):
    """The package `generation.<game>` names its subclass `GENERATOR`."""

    game: ClassVar[str]
    stages: tuple[str, ...]
    rules: dict[str, str]
    """Each check's name, and the rule that it holds a floor to."""
    metric_meanings: ClassVar[dict[str, str]] = {}
    """For metrics that the inspector's glossary lacks."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources

    @abstractmethod
    def depths(self, seed: Seed) -> Sequence[int]: ...

    @abstractmethod
    def build(self, seed: Seed, depth: int, trace: Trace[F] | None) -> F:
        """Make a floor. The depth and the seed's rerolls are known to be allowed."""

    @abstractmethod
    def check(self, floor: F) -> Verdict: ...

    @abstractmethod
    def metrics(self, floor: F) -> dict[str, float]: ...

    @abstractmethod
    def census(self, floor: F) -> dict[str, list[str]]:
        """The ids on a floor by kind, such as `{"vault": [...], "monster": [...]}`."""

    @abstractmethod
    def text(self, floor: F) -> str: ...

    def known_ids(self) -> dict[str, Collection[str]]:
        """Every id that `census` could give, by kind."""
        content, library = self.sources.content, self.sources.library
        return {"vault": library.vaults, "monster": content.monsters, "item": content.items}

    def stages_of(self, depth: int) -> tuple[str, ...]:
        """The stages that this floor can be rerolled from."""
        return self.stages

    def generate(self, seed: Seed | str | int, depth: int, trace: Trace[F] | None = None) -> F:
        """Pass an empty `Trace` to have it filled."""
        seed = self.accept(seed)
        self._require_depth(seed, depth)
        return self.build(seed, depth, trace)

    def run(self, seed: Seed | str | int) -> list[F]:
        """Every floor of a seed."""
        seed = self.accept(seed)
        return [self.build(seed, depth, None) for depth in self.depths(seed)]

    def accept(self, seed: Seed | str | int) -> Seed:
        """Read a seed, and refuse it if it rerolls a floor or a stage that this game lacks."""
        seed = parse_seed(seed)
        for depth, stage, _ in seed.rerolls:
            self._require_depth(seed, depth)
            stages = self.stages_of(depth)
            if not stages:
                raise UsageError(f"floor {depth} is the same for every seed, so it has no reroll")
            if stage not in stages:
                raise UsageError(
                    f'the seed rerolls from "{stage}", which is not a stage'
                    f"{suggest(stage, stages)}; use one of {', '.join(stages)}"
                )
        return seed

    def select(self, seed: Seed, floors: str | None) -> Sequence[int]:
        """The depths that `N` or `A..B` names. `None` names them all."""
        if floors is None:
            return self.depths(seed)
        if not (ends := _DEPTHS.fullmatch(floors.strip())):
            raise UsageError(f'"{floors}" is not a floor; give a number, or a range such as 1..3')
        first, last = int(ends[1]), int(ends[2] or ends[1])
        self._require_depth(seed, first)
        self._require_depth(seed, last)
        if first > last:
            raise UsageError(f"the floors {first}..{last} run backwards; write {last}..{first}")
        return range(first, last + 1)

    def _require_depth(self, seed: Seed, depth: int) -> None:
        depths = self.depths(seed)
        if depth not in depths:
            has = f"floors {depths[0]} to {depths[-1]}" if len(depths) > 1 else "only floor 1"
            raise UsageError(f"there is no floor {depth}; the {self.game.title()} has {has}")


def open_generator(
    game: str = "crawl", sources: Sources | None = None, recipe: Recipe | None = None
) -> Generator[Any]:
    """`recipe`, which is for the `dungeon` generator, beats the one in `sources`."""
    sources = sources or load_sources()
    name = game.casefold()
    if name not in GENERATORS:
        raise UsageError(
            f'there is no game "{game}"{suggest(name, GENERATORS)};'
            f" use one of {', '.join(GENERATORS)}"
        )
    generator: Generator[Any] = import_module(f"generation.{name}").GENERATOR(
        replace(sources, recipe=recipe) if recipe else sources
    )
    return generator
