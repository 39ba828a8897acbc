"""Other games' own files, which are not part of the project.

See docs/reference/import-export.md.
"""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from generation.authored.importers import read_maps
from generation.checks.base import failed
from generation.content.loader import load_content
from generation.crawl.tiers import TIERS
from generation.errors import VaultError
from tests.generation.helpers import crawl, crawl_with

DATA = Path(__file__).parents[5] / "shared" / "data"

pytestmark = pytest.mark.skipif(
    not DATA.is_dir(), reason="../shared/data is not beside the checkout"
)


@pytest.fixture(scope="module")
def maps():
    content = crawl().sources.content
    files = sorted(f for kind in ("angband", "dcss", "rexpaint") for f in (DATA / kind).iterdir())
    return {file: read_maps(file, content) for file in files}


@pytest.mark.parametrize(
    ("pattern", "name"),
    [
        ("tiled/*", "a Tiled"),
        ("watabou/*", "a One Page Dungeon"),
        ("edgar/*", "JSON"),
    ],
)
def test_other_formats_are_refused_by_name(pattern, name):
    files = list(DATA.glob(pattern))
    assert files
    for file in files:
        with pytest.raises(VaultError, match=f"it is {name}"):
            read_maps(file, load_content())


def test_every_map_is_accounted_for(maps):
    for file, found in maps.items():
        names = re.findall(rb"(?m)^(?:NAME|name):", file.read_bytes())
        assert len(found) == (1 if file.suffix == ".xp" else len(names))
        assert not any(each.damaged for each in found)


def test_four_in_five_of_those_that_fit_import(maps):
    every = [each for found in maps.values() for each in found if each.vault]
    fitting = [e for e in every if not e.reason or max(e.vault.width, e.vault.height) <= 13]
    assert sum(not each.reason for each in fitting) >= 190
    assert sum(not each.reason for each in fitting) >= 0.8 * len(fitting)


def test_floors_made_with_them_pass_every_check(maps):
    vaults = [each.vault for found in maps.values() for each in found if not each.reason]
    for seed, vault in enumerate(vaults):
        library = crawl().sources.library.with_vault(replace(vault, id="guest")).forcing("guest")
        generator = crawl_with(library)
        floor = generator.generate(seed, TIERS[vault.tier - 1].depths[0])
        assert "guest" in (room.vault for room in floor.rooms)
        assert failed(generator.check(floor)) == [], vault.name
