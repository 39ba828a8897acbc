import csv
import json

import pytest

from app.cli import run
from generation.checks.base import Fault
from generation.crawl.generator import CrawlGenerator


def lines_of(capsys, *arguments):
    assert run(arguments) == 0
    return capsys.readouterr().out.splitlines()


@pytest.mark.parametrize("jobs", ["1", "3"])
def test_a_filter_finds_what_a_loop_over_generate_finds_for_any_jobs(capsys, jobs):
    common = ["--seed", "1..45", "--floor", "2..4", "--format", "json"]
    floors = map(json.loads, lines_of(capsys, "generate", *common))
    expected = [(f["seed"], f["depth"]) for f in floors if f["depth"] <= 3 and len(f["rooms"]) > 9]
    lines = lines_of(capsys, "sweep", *common, "--where", "depth<=3 rooms>=10", "--jobs", jobs)
    found = [json.loads(line) for line in lines]
    assert [(each["seed"], each["depth"]) for each in found] == expected
    assert list(found[0]) == ["seed", "depth", "metrics", "failed"]


@pytest.mark.parametrize("game", ["spire", "realm"])
def test_the_other_games_sweep_alike_in_other_processes(capsys, game):
    arguments = ["sweep", game, "--seed", "1..3", "--floor", "1..2", "--where", "rooms>1"]
    alone = lines_of(capsys, *arguments, "--jobs", "1")
    assert alone[-1] == "Made 6 floors of 3 seeds; 6 matched. Every check passed."
    assert lines_of(capsys, *arguments, "--jobs", "2") == alone


def test_the_table_has_histograms_a_census_and_a_heat_map(capsys):
    text = "\n".join(lines_of(capsys, "sweep", "--seed", "1..3", "--jobs", "1"))
    for part in ("histogram", "with each vault", "with each item", "each tile of 30x30"):
        assert part in text
    assert text.endswith("Made 36 floors of 3 seeds. Every check passed.")


@pytest.mark.parametrize("seed", ["=1+1", "+a", "-a", "@a"])
def test_a_seed_is_never_a_formula(capsys, seed):
    lines = lines_of(capsys, "sweep", f"--seed={seed}", "--floor", "1", "--format", "csv")
    assert [(row["seed"], row["depth"]) for row in csv.DictReader(lines)] == [(f"'{seed}", "1")]


def test_a_failed_check_exits_1_even_if_nothing_matches(capsys, monkeypatch):
    monkeypatch.setattr(CrawlGenerator, "check", lambda *_: {"keys": [Fault("No key.")]})
    assert (
        run(["sweep", "--seed", "7", "--floor", "2", "--where", "rooms>99", "--format=json"]) == 1
    )
    assert capsys.readouterr() == ("", "undercroft: seed 7, floor 2 failed: keys\n")


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("sweep --seed 1..2 --where size>3", "use one of depth, tier, rooms"),
        ("sweep --seed 1..2 --where rooms", "one of depth, tier, rooms"),
        ("sweep --seed 1..2 --format xml", "table, json, csv"),
        ("sweep --seed 1..2 --floor 13", "floors 1 to 12"),
        ("inspect --floor 13", "floors 1 to 12"),
        ("inspect --seed moth~1.walls.1", "use one of deal"),
        ("inspect chess", "use one of crawl"),
    ],
)
def test_wrong_usage_exits_2_with_one_line(capsys, arguments, told):
    assert run(arguments.split()) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert told in error
