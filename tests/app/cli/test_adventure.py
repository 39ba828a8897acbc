"""`undercroft adventure`, and `--adventure` on other commands."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

from app.cli import run
from tests.generation.adventure.samples import FILES, HALL, MANIFEST, write_folder, write_zip

BRIEFLY = ["--seed", "1", "--jobs", "1"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def lines_of(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_new_one_checks_clean_and_is_won_by_every_class(capsys):
    assert run(["adventure", "new", "salt-road"]) == 0
    assert run(["adventure", "new", "salt-road"]) == 1
    capsys.readouterr()
    assert run(["adventure", "check", "salt-road", *BRIEFLY, "--format", "json"]) == 0
    [report] = lines_of(capsys)
    assert report["problems"] == [] and report["floors"][1]["reached"] == 4
    assert all(each == {"runs": 1, "won": 1} for each in report["classes"].values())


def test_check_fails_if_the_goal_cannot_be_reached(tmp_path, capsys):
    write_folder(tmp_path / "a", FILES | {"maps/hall.toml": HALL.replace("..>", "#.>")})
    assert run(["adventure", "check", "a", *BRIEFLY]) == 1
    assert "adventure.toml: error: floors[1]: the stairs down at 7,1" in capsys.readouterr().out


def test_pack_gives_the_same_bytes_and_refuses_a_broken_one(tmp_path):
    write_folder(tmp_path / "a")
    write_folder(tmp_path / "b", dict(reversed(FILES.items())) | {".git/x": "", "notes.pdf": ""})
    os.utime("b/adventure.toml", (10**9, 10**9))
    for name in "abb":
        assert run(["adventure", "pack", name, "--out", f"{name}/out.zip"]) == 0
    assert Path("a/out.zip").read_bytes() == Path("b/out.zip").read_bytes()
    Path("a/maps/hall.toml").unlink()
    assert run(["adventure", "pack", "a", "--out", "broken.zip"]) == 1
    assert not Path("broken.zip").exists()


def test_the_users_own_are_listed_and_played_by_id(home, capsys):
    write_folder(home.adventures / "salt")
    write_zip(home.adventures / "Gift.zip")
    (home.adventures / "torn.zip").write_bytes(b"PK")
    assert run(["adventure", "list", "--format", "json"]) == 0
    out, err = capsys.readouterr()
    own = [each for each in map(json.loads, out.splitlines()) if not each["shipped"]]
    assert {(a["id"], a["name"], a["floors"]) for a in own} == {
        ("salt", "Salt", 1),
        ("Gift", "Salt", 1),
    }
    assert "torn.zip: the zip is damaged" in err
    assert run(["simulate", "--adventure", "gift", "--format", "json"]) == 0
    assert lines_of(capsys)[0]["outcome"] == "won"


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["play", "--adventure", "nowhere"], 2, 'there is no adventure "nowhere"'),
        (["play", "--adventure", "gone.zip"], 1, "no such file"),
        (["play", "spire", "--adventure", "a"], 2, "leave out spire"),
        (["play", "--adventure", "a", "--continue"], 2, "leave out --adventure"),
        (["simulate", "--adventure", "a", "--content", "."], 2, "its own vaults and content"),
        (["adventure", "export", "a", "--out", "a.png"], 2, "a pdf or an md"),
    ],
)
def test_a_mistake_gets_one_line(tmp_path, capsys, arguments, status, message):
    write_folder(tmp_path / "a")
    assert run(arguments) == status
    [line] = capsys.readouterr().err.splitlines()
    assert message in line


def test_the_booklet_holds_it_all_and_its_words_stay_words(tmp_path):
    words = 'intro = "<b>Go</b> [in](x)"\nending = "It was the cook."\n'
    second = '[[floors]]\nmap = "maps/hall.toml"\nname = "Cellar"\ntext = "Damp."'
    write_folder(tmp_path / "a", FILES | {"adventure.toml": words + MANIFEST + second})
    for out, *more in (["a.md"], ["a.pdf"], ["p.pdf", "--player"]):
        assert run(["adventure", "export", "a", "--out", out, *more]) == 0
    markdown = Path("a.md").read_text(encoding="utf-8")
    pdf, players = (
        "".join(p.extract_text() for p in PdfReader(f).pages) for f in ("a.pdf", "p.pdf")
    )
    for text in ("Floor 1: Hall", "Floor 2: Cellar", "Damp.", "It was the cook."):
        assert text in markdown and text in pdf
    assert r"> \<b\>Go\</b\> \[in](x)" in markdown and "<b>Go</b>" in players
    assert "cook" not in players and "Damp." not in players


def test_the_title_imports_neither_the_crawls_generator_nor_the_adventure_reader():
    code = "import sys, app.cli, app.ui.tabs.play.tab; print(*sys.modules)"
    root = Path(__file__).parents[3]
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).split()
    assert not {"generation.crawl.generator", "generation.adventure.loader"} & set(loaded)
