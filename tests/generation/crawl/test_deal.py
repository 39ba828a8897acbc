from collections import Counter
from dataclasses import replace

import pytest

from generation.crawl.deal import vaults_for
from generation.errors import VaultError
from generation.pipeline.seed import Seed
from tests.generation.helpers import crawl, crawl_with

LIBRARY = crawl().sources.library
SEEDS = [Seed(str(number)) for number in range(200)]
FIRST = next(vault for vault in LIBRARY.usable() if vault.tier == 1)


def hands(library, seed):
    return [[vault.id for vault in vaults_for(library, seed, depth)] for depth in (1, 2, 3)]


def vaults_in(floors):
    return [room.vault for floor in floors for room in floor.rooms if room.vault]


def test_no_vault_appears_twice_in_a_run_even_when_every_deal_is_rerolled():
    for seed in range(4):
        rerolled = f"{seed}" + "".join(f"~{depth}.deal.1" for depth in range(1, 12))
        for run in (crawl().run(seed), crawl().run(rerolled)):
            assert max(Counter(vaults_in(run)).values()) == 1


def test_adding_a_vault_changes_only_the_runs_that_draw_it():
    larger = LIBRARY.with_vault(replace(FIRST, id="new"))
    drew = [any("new" in hand for hand in hands(larger, seed)) for seed in SEEDS]
    assert [hands(larger, seed) != hands(LIBRARY, seed) for seed in SEEDS] == drew
    assert any(drew) and not all(drew)


def test_editing_a_vault_changes_only_the_floors_that_hold_it():
    edited = crawl_with(LIBRARY.with_vault(replace(FIRST, rows=("#@#", "#.#", "###"))))
    for seed in range(6):
        for depth in (1, 2, 3):
            before, after = crawl().generate(seed, depth), edited.generate(seed, depth)
            changed = (before.rows, before.things) != (after.rows, after.things)
            assert changed == (FIRST.id in vaults_in([before]))


def test_a_heavy_vault_is_dealt_sooner():
    def leads(weight):
        library = LIBRARY.with_vault(replace(FIRST, weight=weight))
        return sum(hands(library, seed)[0][0] == FIRST.id for seed in SEEDS)

    assert leads(0.1) < leads(1) < leads(10) / 2


def test_a_forced_vault_is_on_its_tiers_first_floor():
    vault = next(vault for vault in LIBRARY.usable() if vault.tier == 3)
    forced = crawl_with(LIBRARY.forcing(vault.id))
    for seed in ("1", "2", "3", "4~7.deal.1"):
        assert vault.id in vaults_in([forced.generate(seed, 7)])


def test_an_invalid_vault_is_never_dealt():
    library = LIBRARY.with_vault(replace(FIRST, id="shut", rows=("###", "#.#", "###"), weight=99))
    assert all(hands(library, seed) == hands(LIBRARY, seed) for seed in SEEDS[:20])


def test_too_few_vaults_is_an_error_that_says_how_many_are_missing():
    four = [name for name, vault in LIBRARY.vaults.items() if vault.tier == 1 and not vault.tags][
        :4
    ]
    library = replace(LIBRARY, readings={name: LIBRARY.readings[name] for name in four})
    with pytest.raises(VaultError, match="needs 6 valid vaults and has 4; add 2"):
        crawl_with(library).generate(1, 1)
    with pytest.raises(VaultError, match='needs a valid vault "throne"'):
        crawl_with(library).generate(1, 12)
