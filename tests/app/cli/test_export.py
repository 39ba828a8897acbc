import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.cli import run
from app.jobs.exports import export_floors, file_name, formats_for
from tests.generation.export.scenes import floor_of, generator_of


@pytest.fixture
def generate(tmp_path, monkeypatch, capsys):
    """Returns the status, what was printed, the warnings, and the files that are there."""
    monkeypatch.chdir(tmp_path)

    def call(line):
        status = run(["generate", *line.split()])
        there = (path for path in tmp_path.rglob("*") if path.is_file())
        names = sorted(path.relative_to(tmp_path).as_posix() for path in there)
        return status, *capsys.readouterr(), names

    return call


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("--seed 1 --floor 2 --out a/Map.SVG", ["a/Map.SVG"]),
        ("--seed 1 --floor 2 --out map.json --format tiled", ["map-tiles.png", "map.json"]),
        ("--seed 1 --floor 2 --out map.tmx", ["map-tiles.png", "map.tmx"]),
        ("--seed 1 --floor 9..10 --out map.svg", ["map-1-09.svg", "map-1-10.svg"]),
        ("--seed 1..2 --floor 3 --out map.svg", ["map-1-03.svg", "map-2-03.svg"]),
        ("--seed 1 --floor 1..3 --out all.json", ["all.json"]),
        ("--seed 1 --floor 1..2 --out a/", ["a/crawl-1-01.txt", "a/crawl-1-02.txt"]),
        ("realm --seed 1 --floor 1 --out . --format svg --player", ["realm-1-01-player.svg"]),
    ],
)
def test_what_the_files_are_called(generate, line, names):
    status, out, _, there = generate(line)
    assert (status, out, there) == (0, "", names)


def test_files_with_other_names_than_the_one_given_are_announced(generate):
    assert generate("--seed 1 --floor 1 --out map.tmj")[2] == "undercroft: wrote map-tiles.png\n"


def test_one_floor_can_be_printed(generate):
    status, out, _, there = generate("--seed 1 --floor 1 --format svg")
    assert (status, out[:5], there) == (0, "<?xml", [])


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("--seed 1 --format svg", "name one seed and one --floor, or add --out map.svg"),
        ("--seed 1 --floor 1 --format tiled", "add --out map.tmj"),
        (
            "--seed 1 --out map.dot",
            "for this game use one of text, json, png, svg, tiled, tmx, uvtt",
        ),
        ("--seed 1 --out map.json --player", "only png, svg, uvtt, pdf and image have"),
        ("spire --seed 1 --out map.uvtt", "use one of text, json, png, svg, graphml, dot"),
        ("--seed 1 --out map.jpg", "no format goes by .jpg"),
    ],
)
def test_a_mistake_gets_its_cure_and_writes_nothing(generate, line, cure):
    status, out, err, there = generate(line)
    assert (status, out, there, err.count("\n")) == (2, "", [], 1)
    assert cure in err


def test_a_seed_is_never_a_path_and_two_seeds_never_share_a_name():
    names = [file_name(floor_of("crawl", 1, seed), "png") for seed in ("../a", "a", "a?", "蛾")]
    assert len(set(names)) == 4
    assert all(name.replace("-", "").removesuffix(".png").isalnum() for name in names)


def test_the_tab_s_way_in(tmp_path):
    floor = floor_of("crawl", 1)
    assert "dot" not in [each.name for each in formats_for(floor)]
    written = export_floors(generator_of("crawl"), [floor], tmp_path, "tiled")
    assert [path.name for path in written] == ["crawl-42-01.tmj", "crawl-42-01-tiles.png"]


needs_pipes = pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes")


@needs_pipes
def test_a_named_pipe_is_written_into(generate, tmp_path):
    os.mkfifo(pipe := tmp_path / "floors.json")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    with os.fdopen(reader, "rb") as file:
        assert generate("spire --seed 1 --floor 1 --out floors.json") == (0, "", "", [])
        assert json.loads(file.read())["depth"] == 1
    assert pipe.is_fifo()


@needs_pipes
@pytest.mark.parametrize(("name", "start"), [("json", b"{"), ("svg", b"<?xml")])
def test_so_is_a_shell_s_process_substitution(generate, name, start):
    reader, writer = os.pipe()
    with os.fdopen(reader, "rb") as file, ThreadPoolExecutor(1) as thread:
        received = thread.submit(file.read)
        with os.fdopen(writer, "wb"):
            result = generate(f"--seed 1 --floor 1 --format {name} --out /dev/fd/{writer}")
        assert result == (0, "", "", [])
        assert received.result().startswith(start)


@needs_pipes
@pytest.mark.parametrize("flags", ["--floor 1..2 --format svg", "--floor 1 --format tmx"])
def test_several_files_are_not_scattered_beside_a_pipe(generate, tmp_path, flags):
    os.mkfifo(tmp_path / "pipe")
    status, _, err, there = generate(f"--seed 1 {flags} --out pipe")
    assert (status, there) == (2, [])
    assert "a pipe or a device" in err
