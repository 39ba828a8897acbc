"""Files of older formats open through their migrations."""

import json
from pathlib import Path

import pytest
from msgspec import Raw, Struct
from msgspec.json import encode
from msgspec.structs import replace

from app.game.crawl.rulebook import RULEBOOK
from app.game.crawl.setup import Setup
from app.game.grid.commands import Move
from app.game.spire.house import House
from app.storage.saves.migrations import HOUSE_FORMAT, SAVE_FORMAT
from app.storage.saves.replay import verify
from app.storage.saves.run import Run, load_run
from app.storage.saves.savefile import BadSave, read_document
from app.storage.saves.slot import Slot
from app.storage.versioned import FileFormat
from generation.content.loader import load_content
from generation.content.versions import Newer
from generation.model.floor import Floor
from generation.model.geometry import EAST
from tests.promises.shapes import is_within

HERE = Path(__file__).parent
OLD_SAVES = sorted(
    path for game in ("crawl", "spire", "realm") for path in HERE.glob(f"{game}-format-*.json")
)


class Diary(Struct):
    format: int
    steps: list[str]


def test_a_file_goes_through_just_the_migrations_after_its_own_format():
    chain = FileFormat(lambda f: f["steps"].append("to 2"), lambda f: f["steps"].append("to 3"))
    read = [chain.parse(encode(Diary(number, [])), Diary) for number in (1, 2, 3)]
    assert read == [Diary(3, ["to 2", "to 3"]), Diary(3, ["to 3"]), Diary(3, [])]
    with pytest.raises(Newer, match="format 4"):
        chain.parse(b'{"format": 4}', Diary)


def test_a_new_house_has_the_newest_format():
    assert House().format == HOUSE_FORMAT.newest


@pytest.mark.parametrize("path", OLD_SAVES, ids=lambda path: path.stem)
def test_an_old_save_keeps_all_that_it_held_and_is_written_back_in_the_newest_format(path, home):
    stored = json.loads(path.read_bytes())
    migrated = json.loads(encode(read_document(path).migrated()))
    assert is_within(stored | {"format": SAVE_FORMAT.newest}, migrated)
    slot = Slot(home.saves, load_run(path))
    assert slot.close() and read_document(slot.path).format == SAVE_FORMAT.newest
    terrain = load_run(slot.path).setup.content.terrain
    assert terrain.keys() >= {"wall", "floor", "stairs_up", "stairs_down", "lava"}


def old_save_with(change, folder):
    document = read_document(HERE / "crawl-format-1.json")
    setup = json.loads(bytes(document.setup))
    change(setup["content"])
    path = folder / "crawl-old.json"
    path.write_bytes(encode(replace(document, setup=Raw(encode(setup))).with_checksums()))
    return path


def test_an_old_saves_lava_burns_as_its_own_tuning_said(tmp_path):
    path = old_save_with(lambda content: content["tuning"].update(lava_damage="9d9"), tmp_path)
    assert load_run(path).setup.content.terrain["lava"].damage == "9d9"


def test_an_old_save_that_lacks_what_a_migration_needs_is_damaged(tmp_path):
    with pytest.raises(BadSave, match=r"crawl-old\.json: it is damaged.*tuning"):
        load_run(old_save_with(lambda content: content.pop("tuning"), tmp_path))


def test_a_run_on_the_largest_floor_is_saved_and_replays(home):
    rows = ("#" * 128, *["#" + "." * 126 + "#"] * 125, "#<" + "." * 124 + ">#", "#" * 128)
    floor = Floor(seed="wide", depth=1, tier=1, theme="catacombs", rows=rows, entry=(1, 126))
    setup = Setup(seed="wide", calling="fighter", floors=(floor,), content=load_content())
    slot = Slot(home.saves, Run(RULEBOOK, setup))
    for _ in range(120):
        slot.run.do(Move(EAST))
    assert slot.close(), slot.problem
    again = load_run(slot.path)
    assert again.game.hero.at == (121, 126) and again.setup.floors == [floor]
    verify(again)
