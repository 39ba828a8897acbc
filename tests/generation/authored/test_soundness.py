"""A vault that passes never makes a floor that fails a check."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from generation.authored.library import Library
from generation.authored.model import GLYPHS, Reading
from generation.authored.validate import validate
from generation.checks.base import failed
from generation.crawl.tiers import TIERS
from tests.generation.authored.scribbles import scribble
from tests.generation.helpers import crawl, crawl_with, reading_of

CONTENT = crawl().sources.content


def assert_sound(vaults, seeds):
    generator = crawl_with(Library(CONTENT, {vault.id: Reading(vault) for vault in vaults}))
    for seed, depth in product(seeds, TIERS[vaults[0].tier - 1].depths):
        floor = generator.generate(seed, depth)
        assert failed(generator.check(floor)) == [], generator.text(floor)


@pytest.mark.parametrize("batch", range(8))
def test_floors_made_only_of_random_vaults_pass_every_check(batch):
    assert_sound([scribble(batch * 6 + n, batch % 4 + 1, CONTENT) for n in range(6)], range(5))


@pytest.mark.parametrize("orient", [True, False])
def test_two_of_the_largest_vaults_fit_with_one_entrance_and_three_locks_each(orient):
    rows = ["#@" + "#" * 11, "#=" + "#" * 11, *["#m..#...#...#", "#...=...=...#"]]
    rows += [*["#...#...#...#"] * 7, "#mm.#...#..$#", "#" * 13]
    reading = reading_of("\n".join(rows), tier=4)
    assert reading.ok
    assert_sound([replace(reading.vault, id=str(n), orient=orient) for n in range(6)], range(12))


def test_the_smallest_vaults_fit_too():
    vault = reading_of("#@#\n#=#\n###").vault
    assert_sound([replace(vault, id=str(n)) for n in range(6)], range(5))


def test_the_verdict_on_all_variants_at_once_is_the_verdict_on_each_in_turn():
    def valid(vault):
        return all(problem.level == "warning" for problem in validate(vault, CONTENT))

    random, verdicts = Random(1), set()
    pieces = [GLYPHS[glyph] for glyph in "#..~$%+!"]
    for _ in range(150):
        inside = ["".join(random.choices(".#wxy", (9, 2, 1, 1, 1), k=4)) for _ in range(3)]
        vault = reading_of("\n".join(["#@####", *(f"#{row}#" for row in inside), "####@#"])).vault
        legend = {glyph: tuple(random.sample(pieces, 2)) for glyph in "wxy"}
        variants = (zip(legend, zip(pick), strict=True) for pick in product(*legend.values()))
        each = all(valid(replace(vault, legend=dict(variant))) for variant in variants)
        assert valid(replace(vault, legend=legend)) == each, vault.rows
        verdicts.add(each)
    assert verdicts == {True, False}
