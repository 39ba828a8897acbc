"""What holds for the command line as a whole, on every system."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from app.cli import run
from app.cli.output import is_closed_pipe
from app.storage.folders import Folders
from tests.generation.helpers import CLEAN_VAULT


def test_the_bare_command_opens_the_app_on_the_folders_given(monkeypatch):
    opened = []
    monkeypatch.setattr(
        "app.ui.shell.launch.launch", lambda _, folders: opened.append(folders) or 0
    )
    assert run(["--vaults", "rooms", "--content", "mods"]) == 0
    assert opened == [Folders((Path("rooms"),), (Path("mods"),))]


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        ("--content mods generate --seed 1", 2, "put --vaults and --content after generate"),
        ("replay .", 1, ".: it is not a file; name a run"),
        ("replay file --verify", 1, "file: it is empty; name a run"),
        ("generate --seed 1 --out file/a.json", 1, "file is a file, not a folder"),
        ("vault import *.des --out new", 1, "*.des: it cannot be read"),
    ],
)
def test_a_mistake_gets_one_line(tmp_path, monkeypatch, capsys, arguments, status, said):
    monkeypatch.chdir(tmp_path)
    Path("file").touch()
    assert run(arguments.split()) == status
    [line] = capsys.readouterr().err.splitlines()
    assert said in line


def test_a_dash_means_standard_output(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert run(["generate", "--seed", "1", "--floor", "1", "--out", "-"]) == 0
    assert "Seed 1, floor 1" in capsys.readouterr().out and not list(tmp_path.iterdir())


def test_a_wildcard_that_the_shell_left_is_expanded(tmp_path, capsys):
    for name in ("a.toml", "b.toml", "[ab].toml"):
        (tmp_path / name).write_text(CLEAN_VAULT, encoding="utf-8")
    assert run(["vault", "check", str(tmp_path / "?.toml"), str(tmp_path / "[ab].toml")]) == 0
    assert "3 vaults checked" in capsys.readouterr().out


def test_a_pipe_gets_utf_8_whatever_the_code_page():
    program = [sys.executable, "-c", "from app.cli import main; main()"]
    arguments = ["sweep", "--seed", "蛾é", "--floor", "1", "--format", "csv"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "\n蛾é,1,".encode() in subprocess.check_output([*program, *arguments], env=environment)


def test_a_closed_pipe_is_recognised_on_windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
    assert not is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.toml"))
