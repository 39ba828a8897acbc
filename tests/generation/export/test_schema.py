import json
from pathlib import Path

import msgspec
import pytest
from jsonschema import Draft202012Validator

from generation.export.json import json_line
from generation.model.floor import Floor
from generation.realm.model import Instance, Overworld
from generation.spire.model import SpireFloor
from tests.generation.export.scenes import floor_of, generator_of

SCHEMA = json.loads((Path(__file__).parents[3] / "docs" / "floor.schema.json").read_text())
VALIDATOR = Draft202012Validator(SCHEMA)


def field_names(schema):
    if isinstance(schema, list):
        return {name for part in schema for name in field_names(part)}
    if isinstance(schema, dict):
        return {*schema.get("properties", ()), *field_names(list(schema.values()))}
    return set()


def test_it_is_a_schema_and_describes_every_field_that_a_floor_can_have():
    Draft202012Validator.check_schema(SCHEMA)
    _, models = msgspec.json.schema_components([Floor, Overworld, Instance, SpireFloor])
    assert field_names(models) == field_names(SCHEMA)


@pytest.mark.parametrize("game", ["crawl", "spire", "realm", "dungeon"])
def test_every_floor_of_a_seed_meets_it(game):
    for floor in generator_of(game).run("moth"):
        VALIDATOR.validate(json.loads(json_line(floor)))


@pytest.mark.parametrize(
    ("game", "depth", "change"),
    [
        ("crawl", 1, {"seed": 42}),
        ("crawl", 1, {"kind": "cave"}),
        ("crawl", 1, {"rows": ["#+#"]}),
        ("crawl", 1, {"things": [{"kind": "door", "at": [1, 1], "state": "locked"}]}),
        ("crawl", 1, {"things": [{"kind": "plate", "at": [1, 1]}]}),
        ("crawl", 1, {"terrain": {"rows": ["#"], "legend": {"#": {"id": "wall"}}}}),
        ("realm", 0, {"town": [1]}),
        ("realm", 1, {"rooms": [{"box": [1, 1, 2, 2], "leaf": [0, 0, 4, 4], "vault": None}]}),
        ("spire", 1, {"links": [[0, 1, 2]]}),
    ],
)
def test_a_broken_floor_does_not(game, depth, change):
    assert not VALIDATOR.is_valid(json.loads(json_line(floor_of(game, depth))) | change)
