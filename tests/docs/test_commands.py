"""Runs every command that the README and the manual show, among the files that they name."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from app.cli import run
from tests.docs.pages import PAGES, ROOT, adventure_example, commands, example_with, examples
from tests.generation.authored.importers.samples import ANGBAND, REXPAINT, STONE_SOUP

GUIDES = ["design.md", "tabletop.md"]
"""Their commands follow one from another, so `test_guides.py` runs them in order."""
COMMANDS = sorted({line for path in PAGES if path.name not in GUIDES for line in commands(path)})
BRIEFLY = ["--ticks", "5", "--jobs", "1"]


def with_two_seeds(command):
    return re.sub(r"--seed (\d+)\.\.\d+", lambda it: f"--seed {it[1]}..{int(it[1]) + 1}", command)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "vaults", tmp_path / "vaults", ignore=shutil.ignore_patterns("mine"))
    monkeypatch.chdir(tmp_path)
    files = adventure_example() | {
        "drafts/my_room.toml": example_with("vaults.md", "The Toll").encode(),
        "extras/moth.toml": examples("content.md", "toml")[0].encode(),
        "rooms.des": STONE_SOUP.encode(),
        "maps.des": STONE_SOUP.encode(),
        "vault.txt": ANGBAND.encode(),
        "hall.xp": REXPAINT,
        "hall.txt": b"#####\n#...#\n#.$.#\n#...#\n#####\n",
    }
    for name, data in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data)
    return tmp_path


@pytest.mark.parametrize("command", COMMANDS)
def test_it_succeeds_and_prints_writes_or_opens_something(command, folder, monkeypatch, capsys):
    opened, arguments = [], shlex.split(with_two_seeds(command))[1:]
    monkeypatch.setattr("app.ui.shell.launch.launch", lambda *link, **_: opened.append(link) or 0)
    monkeypatch.setattr("app.ui.shell.web_server.LocalServer.serve", lambda it: opened.append(it))
    if "FILE" in arguments:
        assert run(["simulate", "--seed", "1", *BRIEFLY, "--record", "runs"]) == 0
        next(Path("runs").iterdir()).rename("FILE")
        capsys.readouterr()
    before = set(folder.rglob("*"))
    assert run(arguments + BRIEFLY * ("simulate" in arguments)) == 0
    assert capsys.readouterr().out or opened or set(folder.rglob("*")) - before


def test_the_example_sweep_prints_what_it_finds(capsys):
    [example] = [text for text in examples("library.md", "python") if "sweep(" in text]
    exec(example.replace('"1..1000"', '"1..40"'), {"__name__": "__main__"})
    depths = [line.split()[1] for line in capsys.readouterr().out.splitlines()]
    assert depths and set(depths) <= {"1", "2", "3"}
