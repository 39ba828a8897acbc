"""What the commands that make floors have in common."""

import pytest

from app.cli import run

COMMANDS = ["generate", "inspect", "sweep", "simulate", "play"]


def refusal(capsys, status, *arguments):
    assert run([*map(str, arguments), "--seed", "1"]) == status
    out, err = capsys.readouterr()
    [line] = err.splitlines()
    assert not out
    return line


@pytest.mark.parametrize("command", COMMANDS)
def test_two_forced_vaults_are_refused(capsys, command):
    line = refusal(capsys, 2, command, "--force-vault", "ossuary", "--force-vault", "other")
    assert "takes one vault, but was given ossuary and other" in line


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("flags", [("crawl", "--size", "40x25"), ("spire", "--tier", "0")])
def test_a_recipe_s_options_are_refused_for_the_other_games(capsys, command, flags):
    assert f"{flags[1]} is only for the dungeon generator" in refusal(capsys, 2, command, *flags)


@pytest.mark.parametrize("command", ["simulate", "play"])
@pytest.mark.parametrize("flags", [(), ("--class", "fighter"), ("--class", "all"), ("dungeon",)])
def test_content_that_leaves_a_game_no_class_is_refused(capsys, tmp_path, command, flags):
    classes = ("fighter", "rogue", "cleric", "wizard")
    (tmp_path / "mod.toml").write_text("".join(f"classes.{id}.games = []\n" for id in classes))
    line = refusal(capsys, 1, command, *flags, "--content", tmp_path)
    assert "class can play the Crawl" in line and "classes.ID.games" in line
