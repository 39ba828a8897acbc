"""The Realm as a generator: floor 0 is the overworld, and the rest are its dungeons."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from typing import Any

from generation.builder import stage_names
from generation.checks.base import Verdict, rules_of, run_checks
from generation.checks.metrics import items_on
from generation.checks.registry import check_floor, rules_for
from generation.checks.survey import RecipeSurvey
from generation.generator import Generator, Sources
from generation.model.floor import Floor
from generation.model.text_map import draw
from generation.model.things import Monster, Trap
from generation.pipeline.seed import Seed
from generation.pipeline.trace import Trace
from generation.realm.checks import WORLD_CHECKS, OverworldSurvey
from generation.realm.metrics import MEANINGS, measure_dungeon, measure_world
from generation.realm.model import Instance, Overworld, Tile
from generation.realm.stages import OVERWORLD, make_dungeon, make_overworld
from generation.realm.templates import recipe_of
from generation.words import printable


class RealmGenerator(Generator[Floor]):
    game = "realm"
    metric_meanings = MEANINGS

    def __init__(self, sources: Sources) -> None:
        super().__init__(sources)
        self._content = content = sources.content
        self._world = lru_cache(maxsize=8)(self._make_world)
        any_template = replace(next(iter(content.realm.templates.values())), layout="rooms")
        any_recipe = recipe_of(any_template, content.realm)
        self._dungeon_stages = stage_names(any_recipe)
        self.stages = OVERWORLD.names + self._dungeon_stages
        self.rules = rules_of(WORLD_CHECKS) | rules_for(any_recipe)

    def _make_world(self, seed: Seed, trace: Trace[Any] | None = None) -> Overworld:
        return make_overworld(seed, self._content, self._content.digest, trace)

    def overworld(self, seed: Seed | str | int) -> Overworld:
        return self._world(self.accept(seed))

    def depths(self, seed: Seed) -> range:
        # No reroll changes the number of entrances, and this seed's may not be valid.
        return range(len(self._world(Seed(seed.base)).entrances) + 1)

    def stages_of(self, depth: int) -> tuple[str, ...]:
        return self._dungeon_stages if depth else OVERWORLD.names

    def build(self, seed: Seed, depth: int, trace: Trace[Any] | None) -> Floor:
        if not depth:
            return self._make_world(seed, trace) if trace else self._world(seed)
        entrance, sources = self._world(seed).entrances[depth - 1], self.sources
        level, generation, library = sources.level, sources.generation, self._content.digest
        return make_dungeon(seed, self._content, entrance, level, generation, library, trace)

    def check(self, floor: Floor) -> Verdict:
        if isinstance(floor, Overworld):
            return run_checks(WORLD_CHECKS, OverworldSurvey(floor))
        return check_floor(self._survey(floor))

    def _survey(self, floor: Floor) -> RecipeSurvey:
        assert isinstance(floor, Instance)
        tables = self._content.realm
        recipe = recipe_of(tables.templates[floor.template], tables, floor.tier, floor.difficulty)
        return RecipeSurvey(floor, recipe, self._content, {})

    def metrics(self, floor: Floor) -> dict[str, float]:
        if isinstance(floor, Overworld):
            return measure_world(OverworldSurvey(floor))
        assert isinstance(floor, Instance)
        return measure_dungeon(self._survey(floor), floor.difficulty)

    def census(self, floor: Floor) -> dict[str, list[str]]:
        return {
            "template": [floor.template] if isinstance(floor, Instance) else [],
            "monster": [thing.id for thing in floor.things if isinstance(thing, Monster)],
            "trap": [thing.id for thing in floor.things if isinstance(thing, Trap)],
            "item": items_on(floor),
        }

    def known_ids(self) -> dict[str, Collection[str]]:
        content = self._content
        return {
            "template": content.realm.templates,
            "monster": content.monsters,
            "trap": content.traps,
            "item": content.items,
        }

    def text(self, floor: Floor) -> str:
        if isinstance(floor, Overworld):
            return self._overworld_text(floor)
        assert isinstance(floor, Instance)
        title = (
            f"Seed {floor.seed}, dungeon {floor.entrance}:"
            f" {self._content.realm.templates[floor.template].name}, tier {floor.tier},"
            f" generation {floor.generation}, difficulty {floor.difficulty}"
        )
        roles = (f"{room.role} {room.box.x},{room.box.y}" for room in floor.rooms)
        return f"{draw(floor, title)}\nRooms: {'; '.join(roles)}"

    def _overworld_text(self, world: Overworld) -> str:
        realm, key = self._content.realm, [f"{tile} {tile.name.lower()}" for tile in Tile]
        lines = [f"Seed {world.seed}: the overworld", *world.rows]
        lines += [f"Key: {'   '.join(key[:7])}", f"     {'   '.join(key[7:])}"]
        lines += [
            f"  {each.at[0]:2},{each.at[1]:<2}  entrance {each.id}:"
            f" {realm.templates[each.template].name}, tier {each.tier}, {each.distance} steps"
            for each in world.entrances
        ]
        lines += [
            f"  {camp.at[0]:2},{camp.at[1]:<2}  {realm.camps[camp.id].name}, grade {camp.grade}"
            for camp in world.camps
        ]
        return "\n".join(map(printable, lines))
