from pathlib import Path

import pytest

from app.storage.pinned_floor import PinnedFloor
from app.storage.pins import BadPins, Pin, Pins
from generation import load_sources, open_generator
from generation.model.floor import Floor

FIRST_FORMAT = Path(__file__).parent / "pins-format-1.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_format_opens_however_an_editor_saved_it(tmp_path, encoding):
    pins = Pins(tmp_path)
    pins.path.write_text(FIRST_FORMAT.read_text(), encoding=encoding, newline="\r\n")
    assert pins.read("crawl") == [Pin("crawl", "moth~5.corridors.2", 5, "Lava by the stairs")]


def test_a_number_may_be_quoted_or_have_a_point(tmp_path):
    pins = Pins(tmp_path)
    pins.path.write_text('{"format": 1.0, "pins": [{"game": "crawl", "seed": "7", "depth": "5"}]}')
    assert pins.read() == [Pin("crawl", "7", 5)]


def test_a_floor_is_pinned_once_and_two_apps_lose_nothing(tmp_path):
    one, other = Pins(tmp_path / "new"), Pins(tmp_path / "new")
    one.add(Pin("crawl", "1", 1, "old"))
    other.add(Pin("crawl", "2", 1))
    one.add(Pin("crawl", "1", 1, "new"))
    assert [(pin.seed, pin.note) for pin in other.read()] == [("1", "new"), ("2", "")]
    other.remove(Pin("crawl", "1", 1))
    assert one.read() == [Pin("crawl", "2", 1)]


def test_a_key_that_the_next_write_would_drop_is_refused(tmp_path):
    pins = Pins(tmp_path)
    pins.path.write_bytes(FIRST_FORMAT.read_bytes().replace(b'"note"', b'"notes"'))
    with pytest.raises(BadPins, match=r"unknown field notes.*mend it"):
        pins.read()


@pytest.mark.parametrize(
    "text", ["", "{", "[]", '{"format": 99}', '{"format": 1, "pins": [{"seed": 1}]}', "\0\1"]
)
def test_a_damaged_or_newer_file_is_named_and_left_alone(tmp_path, text):
    pins = Pins(tmp_path)
    pins.path.write_text(text)
    with pytest.raises(BadPins, match=r"pins\.json"):
        pins.add(Pin("crawl", "1", 1))
    assert pins.path.read_text() == text


def drawn(*rows):
    floor = Floor(kind="dungeon", seed="1", depth=1, tier=1, theme="mines", rows=rows, entry=(1, 0))
    return PinnedFloor(floor, load_sources().content)


@pytest.mark.parametrize(
    ("game", "depth"), [("crawl", 5), ("spire", 5), ("realm", 0), ("realm", 1), ("dungeon", 1)]
)
def test_a_pin_keeps_its_floor_and_the_content_that_it_was_made_with(tmp_path, game, depth):
    (tmp_path / "mod.toml").write_text('[terrain.lava]\nname = "Tar"\n')
    sources = load_sources(content=[tmp_path])
    floor = open_generator(game, sources).generate("1", depth)
    Pins(tmp_path).add(Pin(game, "1", depth), PinnedFloor(floor, sources.content))
    [pin] = Pins(tmp_path).read()
    kept = Pins(tmp_path).floor_of(pin)
    assert kept.floor == floor and kept.content.terrain["lava"].name == "Tar"


def test_a_pin_of_the_first_format_has_no_floor_until_it_is_pinned_again(tmp_path):
    pins = Pins(tmp_path)
    pins.path.write_bytes(FIRST_FORMAT.read_bytes())
    crawl, spire = pins.read()
    assert pins.floor_of(crawl) is None
    pins.add(crawl, drawn("#<.#"))
    assert pins.floor_of(pins.read()[0]).floor.rows == ("#<.#",) and pins.read()[1:] == [spire]


def test_one_seed_is_pinned_once_for_each_recipe_and_unpinning_can_be_undone(tmp_path):
    pins = Pins(tmp_path)
    pins.add(Pin("dungeon", "1", 1, recipe={"layout": "maze"}), drawn("#<.#"))
    pins.add(Pin("dungeon", "1", 1, recipe={"layout": "caves", "size": [20, 20]}), drawn("#<~#"))
    caves, maze = pins.read()
    pins.remove(maze)
    assert set(pins.read()) == {caves}
    pins.add(maze)
    assert [pins.floor_of(pin).floor.rows for pin in pins.read()] == [("#<.#",), ("#<~#",)]


def test_a_damaged_floor_spoils_only_its_own_pin(tmp_path):
    pins = Pins(tmp_path)
    pins.add(Pin("dungeon", "1", 1), drawn("#<.#"))
    pins.add(Pin("dungeon", "2", 1), drawn("#<~#"))
    damaged, sound = pins.read()
    (tmp_path / "pins" / f"{damaged.floor_id}.json").write_text("{")
    with pytest.raises(BadPins, match=r"damaged.*pin the floor again"):
        pins.floor_of(damaged)
    assert pins.floor_of(sound).floor.rows == ("#<.#",)
