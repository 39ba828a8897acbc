import json

import pytest
from msgspec.json import decode, encode

from generation.content.for_run import content_for_run
from generation.content.loader import load_content
from generation.content.model import Content
from generation.content.schema import build
from generation.content.triggers import Condition
from generation.generator import GAMES


def as_in_toml(pairs):
    """TOML has no null, and spells a trigger's condition as text."""
    table = {key: value for key, value in pairs if value is not None}
    return Condition(**table).to_toml() if "negated" in table else table


@pytest.mark.parametrize("game", GAMES)
def test_a_share_names_nothing_that_it_lacks_and_deals_as_the_whole_does(game):
    whole = load_content()
    stored = encode(content_for_run(whole, game, ()))
    tables = json.loads(stored, object_pairs_hook=as_in_toml)
    if game != "realm":
        del tables["realm"]
    build(Content, tables)
    share = decode(stored, type=Content)
    assert getattr(share, game) == getattr(whole, game)
    assert list(share.playable(game).items()) == list(whole.playable(game).items())
    for tier in range(1, 6):
        for pool in (Content.monster_pool, Content.loot_table, Content.trap_pool):
            assert pool(share, game, tier) == pool(whole, game, tier)


def test_another_games_tables_are_left_out():
    tables = json.loads(encode(content_for_run(load_content(), "crawl", ())))
    assert "spire" not in tables and not tables["realm"]["templates"]
    assert "rat" in tables["monsters"] and "realm_abbot" not in tables["monsters"]


def test_what_a_vault_borrows_from_another_game_comes_with_all_that_it_needs():
    whole = load_content()
    armour_set = next(iter(whole.realm.sets.values()))
    share = content_for_run(whole, "crawl", [{"id": "realm_abbot"}, armour_set.pieces[0]])
    assert share.skills.keys() >= set(share.monsters["realm_abbot"].skills) != set()
    assert share.realm.sets == {armour_set.id: armour_set}
