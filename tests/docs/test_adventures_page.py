from dataclasses import fields

from app.jobs.adventure_check import try_seed
from generation.adventure.loader import read_adventure
from generation.adventure.manifest import FloorEntry, Manifest
from tests.docs.pages import adventure_example, page
from tests.generation.adventure.samples import write_folder


def test_the_worked_example_has_no_fault_and_can_be_won(tmp_path):
    loaded = read_adventure(write_folder(tmp_path, adventure_example()) / "salt")
    result = try_seed(loaded.adventure, "1")
    assert [*loaded.findings, *result.findings] == []
    assert "slew the Salt Prior" in [run.cause for run in result.runs]


def test_every_key_is_explained():
    keys = {each.name for kind in (Manifest, FloorEntry) for each in fields(kind)} - {"unknown"}
    assert [key for key in keys if f"`{key}`" not in page("adventures.md")] == []
