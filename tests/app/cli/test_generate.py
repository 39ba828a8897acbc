import json
import subprocess
import sys

import pytest

from app.cli import run
from tests.generation.helpers import CLEAN_VAULT


@pytest.fixture
def cli(capsys):
    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return call


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def test_json_is_one_floor_to_a_line(cli):
    status, out, err = cli(
        "generate", "crawl", "--seed", "01..2", "--floor", "4..5", "--format", "JSON"
    )
    floors = json_lines(out)
    assert (status, err) == (0, "")
    assert [(f["seed"], f["depth"]) for f in floors] == [("1", 4), ("1", 5), ("2", 4), ("2", 5)]
    assert set(floors[0]) >= {
        "format", "kind", "seed", "depth", "tier", "theme", "generator", "library", "rows",
        "terrain", "entry", "rooms", "corridors", "things",
    }  # fmt: skip
    assert set(floors[0]["rooms"][0]) >= {"box", "leaf", "vault"}
    assert all({"kind", "at"} <= set(thing) for thing in floors[0]["things"])


def test_text_is_the_default_and_shows_every_floor(cli):
    out = cli("generate", "--seed", "42")[1]
    assert out.count("Seed 42, floor") == 12
    assert "B boss" in out


def test_the_extension_of_out_implies_the_format(cli, tmp_path):
    assert cli("generate", "--seed", "1", "--floor", "2", "--out", tmp_path / "a.json") == (
        0,
        "",
        "",
    )
    assert json.loads((tmp_path / "a.json").read_text())["depth"] == 2


def test_a_users_vault_can_be_forced_and_a_bad_one_is_left_out_with_a_warning(cli, home):
    home.vaults.mkdir()
    (home.vaults / "cafe.toml").write_text(CLEAN_VAULT, encoding="utf-8")
    (home.vaults / "junk.toml").write_text("junk")
    status, out, err = cli("generate", "--seed", "1", "--floor", "4", "--force-vault", "cafe")
    assert status == 0
    assert "cafe" in out
    assert err.count("\n") == 1 and "junk.toml:1" in err


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["--seed", ""], 2, "seed is empty"),
        (["--seed", "9..1"], 2, "backwards"),
        (["--seed", "a~5.coridors.1"], 2, 'did you mean "corridors"'),
        (["--seed", "a~13.rooms.1"], 2, "no floor 13"),
        (["--seed", "a~12.rooms.1"], 2, "same for every seed"),
        (["--seed", "1", "--floor", "0"], 2, "floors 1 to 12"),
        (["--seed", "1", "--floor", "11..13"], 2, "no floor 13"),
        (["--seed", "1", "--floor", "two"], 2, "not a floor"),
        (["--seed", "1", "--format", "jsno"], 2, 'did you mean "json"'),
        (["--seed", "1", "--out", "a.doc"], 2, "--format"),
        (["--seed", "1", "--force-vault", "nope"], 2, 'no vault "nope"'),
        (["--seed", "1", "--bogus"], 2, "--bogus"),
        (["craw", "--seed", "1"], 2, 'did you mean "crawl"'),
        ([], 2, "--seed"),
        (["--seed", "1", "--vaults", "no\x1b[2J\nwhere"], 1, "no?[2J?where: no such folder"),
        (["--seed", "1", "--content", "nowhere"], 1, "nowhere: no such folder"),
    ],
)
def test_a_mistake_gets_one_line_that_names_the_cause(cli, arguments, status, cause):
    got, out, err = cli("generate", *arguments)
    assert (got, out, err.count("\n")) == (status, "", 1)
    assert cause in err


def test_a_bad_content_file_is_named_with_its_key(cli, tmp_path):
    (tmp_path / "x.toml").write_text("[crawl]\nloop = 1")
    status, _, err = cli("generate", "--seed", "1", "--content", tmp_path)
    assert status == 1
    assert err.endswith('x.toml: crawl.loop: unknown key (did you mean "loops"?)\n')


def test_vault_list_gives_each_vault_a_line(cli):
    rows = json_lines(cli("vault", "list", "--format", "json")[1])
    assert list(rows[0]) == ["id", "name", "tier", "kind", "width", "height", "path"]
    assert len(cli("vault", "list")[1].splitlines()) == len(rows) + 1 > 25


def test_vault_check_reports_each_file_and_fails_if_one_is_bad(cli, tmp_path):
    (tmp_path / "good.toml").write_text(CLEAN_VAULT, encoding="utf-8")
    assert cli("vault", "check", tmp_path) == (0, "1 vault checked, 0 with errors\n", "")
    (tmp_path / "bad.toml").write_text(CLEAN_VAULT.replace("...$", "..#$"), encoding="utf-8")
    status, out, _ = cli("vault", "check", tmp_path, tmp_path / "absent", "--format", "json")
    bad, good, absent = json_lines(out)
    assert (status, bad["ok"], good["ok"], absent["ok"]) == (1, False, True, False)
    assert (bad["problems"][0]["line"], bad["problems"][0]["at"]) == (12, [5, 5])
    assert (good["name"], good["tier"], len(good["rows"])) == ("Café of the Dead", 2, 7)


def test_ctrl_c_ends_quietly(cli, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("app.cli.floor_output.render", interrupt)
    assert cli("generate", "--seed", "1") == (130, "", "")


def test_a_closed_pipe_ends_quietly():
    command = [
        sys.executable,
        "-c",
        "from app.cli import main; main()",
        "generate",
        "--seed",
        "1..9999",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0
