"""An adventure that is ready to play. The Crawl is one, and so is a lone map or dungeon."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec.structs import replace as replace_fields

from generation.adventure.story import THE_CRAWL, Story
from generation.authored.model import Vault
from generation.content.crawl import CRAWL_FLOORS
from generation.content.recipe import Recipe
from generation.errors import UsageError
from generation.frozen import Frozen
from generation.generator import Generator, Sources, open_generator
from generation.model.floor import Floor, Room
from generation.pipeline.seed import Seed, parse_seed


class FloorSpec(Frozen, kw_only=False):
    """What one floor is made from, and what the adventure adds to it."""

    source: Vault | Recipe | Floor | int
    """A map, a recipe, a finished floor, or a depth of the Crawl."""
    depth: int | None = None
    """Left out, the source's own."""
    name: str = ""
    room_words: Mapping[str, str] = field(default_factory=dict)
    """By `room_keys`. They replace a room's own text."""
    place_goal: bool = False
    """Whether the goal is put in the room that is furthest from the way in."""
    file: str = ""
    """The source's path in the adventure, if it has one."""


@dataclass(frozen=True, eq=False)
class Adventure:
    """It can be pickled for another process."""

    story: Story
    specs: tuple[FloorSpec, ...]
    sources: Sources
    classes: tuple[str, ...] = ()
    """Left out, every class of the Crawl."""
    path: Path | None = None

    @property
    def playable(self) -> tuple[str, ...]:
        return self.classes or tuple(self.sources.content.playable("crawl"))

    def accept(self, seed: Seed | str | int) -> Seed:
        """Read a seed. Only the Crawl and a lone dungeon can be rerolled."""
        first = self.specs[0].source
        if self.story.is_crawl:
            return self._crawl.accept(seed)
        if len(self.specs) == 1 and isinstance(first, Recipe):
            return open_generator("dungeon", self.sources, first).accept(seed)
        if (parsed := parse_seed(seed)).rerolls and self.story.id and not isinstance(first, Floor):
            raise UsageError(f"an adventure has no rerolls; use the seed {parsed.base}")
        return parsed

    def floors(self, seed: Seed | str | int) -> tuple[Floor, ...]:
        accepted = self.accept(seed)
        return tuple(self.floor(spec, accepted) for spec in self.specs)

    def with_floors(self, floors: Iterable[Floor]) -> "Adventure":
        """With one seed's floors, so that they need not be made again."""
        return replace(self, specs=tuple(map(FloorSpec, floors)))

    def floor(self, spec: FloorSpec, seed: Seed) -> Floor:
        floor = self._from_source(spec, seed)
        if spec.room_words:
            floor = replace_fields(floor, rooms=self._rooms_with_words(floor, spec.room_words))
        if spec.place_goal:
            from generation.adventure.goal import with_goal_placed

            floor = with_goal_placed(floor, self.story.goal, self.sources.content)
        return replace_fields(floor, depth=spec.depth or floor.depth, name=spec.name or floor.name)

    def _from_source(self, spec: FloorSpec, seed: Seed) -> Floor:
        source, floor = spec.source, spec.source
        if isinstance(source, int):
            floor = self._crawl.build(seed, source, None)
        elif isinstance(source, Recipe):
            floor = open_generator("dungeon", self.sources, source).build(
                seed, spec.depth or 1, None
            )
        elif isinstance(source, Vault):
            from generation.authored.maps.convert import floor_from_map

            floor = floor_from_map(source, self.sources.content, str(seed))
        assert isinstance(floor, Floor)
        return floor

    def _rooms_with_words(self, floor: Floor, words: Mapping[str, str]) -> tuple[Room, ...]:
        return tuple(
            replace_fields(
                room, text=next((words[key] for key in room_keys(named) if key in words), room.text)
            )
            for room, named in zip(floor.rooms, named_rooms(floor, self.sources), strict=True)
        )

    @cached_property
    def _crawl(self) -> Generator[Any]:
        return open_generator("crawl", self.sources)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_crawl"}


def named_rooms(floor: Floor, sources: Sources) -> tuple[Room, ...]:
    """The rooms, each with the number and the name that the booklet gives it."""
    from generation.describe.floor import describe_floor

    return describe_floor(floor, sources, read_aloud=False).rooms


def room_keys(room: Room) -> list[str]:
    """What an adventure may call a room: its id in a plan, its name, its vault or its number."""
    return [str(key).casefold() for key in (room.id, room.name, room.vault, room.number) if key]


def the_crawl(sources: Sources) -> Adventure:
    return Adventure(THE_CRAWL, tuple(map(FloorSpec, range(1, CRAWL_FLOORS + 1))), sources)


def lone_dungeon(sources: Sources, *floors: Vault | Floor) -> Adventure:
    """These maps or floors, with no story. Given none, one floor from the recipe in `sources`."""
    if floors:
        return Adventure(Story(), tuple(map(FloorSpec, floors)), sources)
    from generation.content.recipe_file import load_recipe

    recipe = load_recipe(sources.recipe, sources.content)
    return Adventure(Story(), (FloorSpec(recipe),), replace(sources, recipe=recipe))


def adventure_for(game: str, sources: Sources) -> Adventure:
    """What `play crawl` or `play dungeon` plays."""
    return the_crawl(sources) if game == "crawl" else lone_dungeon(sources)
