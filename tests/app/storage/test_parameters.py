from pathlib import Path

import pytest

from app.storage.atomic import WriteFailed
from app.storage.parameters import parameters_of, save_parameters, tuned
from generation import load_sources, open_generator
from generation.checks.base import failed
from generation.generator import GAMES


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("end", ["least", "most"])
def test_every_check_holds_at_the_ends_of_the_ranges(game, end):
    sources = load_sources()
    values = {each.name: getattr(each, end) for each in parameters_of(sources.content, game)}
    generator = open_generator(game, tuned(sources, game, values))
    for floor in generator.run(1) + generator.run(2):
        assert failed(generator.check(floor)) == []


def test_a_saved_file_makes_the_tuned_floor_and_keeps_what_it_held(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("# Mine\n[crawl]\nloops = 0 # few\nriches = 100\n")
    values = {"loops": 4, "room_size": 2}
    save_parameters(path, "crawl", values)
    assert path.read_text() == "# Mine\n[crawl]\nloops = 4 # few\nriches = 100\nroom_size = 2\n"
    shown = open_generator("crawl", tuned(load_sources(), "crawl", values)).generate("moth", 5)
    assert open_generator("crawl", load_sources(content=[tmp_path])).generate("moth", 5) == shown
    assert shown.rows != open_generator().generate("moth", 5).rows


def test_the_first_format_opens_and_is_what_saving_writes(tmp_path):
    folder, values = Path(__file__).with_name("parameters-format-1"), {"room_size": 2, "loops": 4}
    content = load_sources(content=[folder]).content
    assert values.items() <= {p.name: p.value for p in parameters_of(content, "crawl")}.items()
    save_parameters(tmp_path / "new.toml", "crawl", values)
    assert (tmp_path / "new.toml").read_text() == (folder / "parameters.toml").read_text()


def test_a_file_from_windows_keeps_its_encoding_and_line_ends(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes("# Café\r\n[crawl]\r\nloops = 0\r\n".encode("utf-16"))
    save_parameters(path, "crawl", {"riches": 5})
    assert path.read_bytes().decode("utf-16") == "# Café\r\n[crawl]\r\nloops = 0\r\nriches = 5\r\n"


@pytest.mark.parametrize("text", ["[crawl", "crawl = 3", "format = 2"])
def test_a_file_that_cannot_take_them_is_left_alone(tmp_path, text):
    path = tmp_path / "mine.toml"
    path.write_text(text)
    with pytest.raises(WriteFailed, match=r"mine\.toml"):
        save_parameters(path, "crawl", {"loops": 1})
    assert path.read_text() == text
