"""Listing the runs: what it reads again, and what it says of a folder that cannot be read."""

import errno
import os
import shutil
from pathlib import Path

import pytest

from app.storage.folders import Folders
from app.storage.house import BadHouse, HouseFile
from app.storage.pins import BadPins, Pins
from app.storage.saves import header_cache
from app.storage.saves.run import load_run
from app.storage.saves.save_index import read_save_index
from app.storage.saves.slot import Slot
from app.storage.settings import load_settings

HERE = Path(__file__).parent


@pytest.fixture
def saves(home):
    home.saves.mkdir()
    for game in ("crawl", "spire"):
        for name in "ab":
            shutil.copy(HERE / f"{game}-format-1.json", home.saves / f"{game}-{name}.json")
    return home.saves


def test_unchanged_saves_are_not_read_again_for_the_list_or_the_house(saves, monkeypatch):
    first = read_save_index(saves, "crawl"), HouseFile(saves).read()
    monkeypatch.delattr(header_cache, "read_document")
    monkeypatch.delattr("app.storage.house.load_run")
    assert (read_save_index(saves, "crawl"), HouseFile(saves).read()) == first
    assert len(first[0].living) == 2


def test_a_save_that_was_damaged_added_or_removed_is_noticed(saves):
    read_save_index(saves, "crawl")
    path = saves / "crawl-a.json"
    status = path.stat()
    path.write_bytes(path.read_bytes().replace(b'"calling":"squire"', b'"calling":"sqiure"'))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    (saves / "crawl-b.json").rename(saves / "my-best.json")
    index = read_save_index(saves, "crawl")
    assert [each.path.name for each in index.living] == ["my-best.json"]
    assert [each.path for each in index.damaged] == [path]


def test_a_damaged_cache_changes_nothing(saves):
    first = read_save_index(saves, "crawl")
    [cache] = (saves / ".index").iterdir()
    cache.write_bytes(b"\0junk")
    assert read_save_index(saves, "crawl") == first


@pytest.fixture
def forbidden(home, monkeypatch):
    """Refuses all access to the home. `chmod` would not stop a test that is run as root."""

    def guarded(call):
        def refusing(path, *args, **options):
            if str(path).startswith(f"{home.saves.parent}{os.sep}"):
                raise PermissionError(errno.EACCES, "Permission denied")
            return call(path, *args, **options)

        return refusing

    for owner, names in ((os, ("stat", "scandir", "mkdir")), (Path, ("open",))):
        for name in names:
            monkeypatch.setattr(owner, name, guarded(getattr(owner, name)))
    return home


def test_a_home_that_cannot_be_read_is_reported_in_one_line(forbidden):
    said = "it cannot be read: Permission denied"
    assert (
        read_save_index(forbidden.saves, "crawl").latest().problem == f"{forbidden.saves}: {said}"
    )
    with pytest.raises(BadHouse, match=f"{said}$"):
        HouseFile(forbidden.saves).read()
    with pytest.raises(BadPins, match=f"{said}$"):
        Pins(forbidden.saves).read()
    assert said in load_settings(forbidden.settings).problems[0]
    assert Folders().load().library.vaults


def test_the_run_in_hand_outlives_a_home_that_cannot_be_read(forbidden, monkeypatch):
    slot = Slot(forbidden.saves, load_run(HERE / "crawl-format-1.json"))
    assert not slot.close() and "Permission denied" in slot.problem
    monkeypatch.undo()
    assert slot.close() and load_run(slot.path).game.hero.name == "Odo"
