from pathlib import Path

import pytest

from app.storage.pins import BadPins, Pin, Pins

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
    "text", ["", "{", "[]", '{"format": 2}', '{"format": 1, "pins": [{"seed": 1}]}', "\0\1"]
)
def test_a_damaged_or_newer_file_is_named_and_left_alone(tmp_path, text):
    pins = Pins(tmp_path)
    pins.path.write_text(text)
    with pytest.raises(BadPins, match=r"pins\.json"):
        pins.add(Pin("crawl", "1", 1))
    assert pins.path.read_text() == text
