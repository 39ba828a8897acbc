import errno
import shutil
import time

import pytest
import watchfiles

from app.storage import reloader
from app.storage.folders import Folders
from app.storage.reloader import Reloader
from app.storage.watcher import FileChanges


def notices(changes):
    """The system reports a change a moment after it is made."""
    deadline = time.monotonic() + 5
    while not changes.poll():
        if time.monotonic() > deadline:
            return False
    while changes.poll():
        assert time.monotonic() < deadline
    return True


@pytest.fixture
def changes(tmp_path):
    (tmp_path / "watched").mkdir()
    changes = FileChanges(Folders(vaults=(tmp_path / "watched",)))
    assert notices(changes)
    return changes


def test_every_reader_is_told_of_a_change_once(changes, tmp_path):
    other = FileChanges(Folders(vaults=(tmp_path / "watched",)))
    assert other.poll() and not other.poll()
    (tmp_path / "watched" / "a.toml").touch()
    assert notices(changes) and other.poll() and not other.poll()


def test_folders_that_are_made_or_replaced_later_are_watched(changes, tmp_path, home):
    for folder in (home.vaults, tmp_path / "watched" / "inner"):
        for _ in ("made", "replaced"):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            assert notices(changes)
            (folder / "a.toml").touch()
            assert notices(changes)


@pytest.mark.parametrize(("link", "target"), [("folder", "other"), ("a.toml", "other/a.toml")])
def test_a_change_behind_a_link_is_noticed(changes, tmp_path, link, target):
    (tmp_path / "other").mkdir()
    (tmp_path / "other" / "a.toml").touch()
    (tmp_path / "watched" / link).symlink_to(tmp_path / target)
    assert notices(changes)
    (tmp_path / "other" / "a.toml").write_text("tier = 2")
    assert notices(changes)


def test_a_recipes_file_is_watched(tmp_path):
    (file := tmp_path / "mine.toml").write_text('layout = "rooms"\ntier = 1\n')
    loader, changes = Reloader(Folders(recipe=str(file))), FileChanges(Folders(recipe=str(file)))
    assert notices(changes) and not loader.poll()
    file.write_text('layout = "rooms"\ntier = 2 # deeper\n')
    assert notices(changes) and loader.poll() and loader.sources.recipe.tier == 2


def test_a_reloader_scans_nothing_while_nothing_changes(tmp_path, monkeypatch):
    loader = Reloader(Folders(content=(tmp_path,)))
    assert not loader.poll()
    monkeypatch.delattr(reloader, "toml_stamps")
    assert not loader.poll()


def test_edits_are_still_found_where_the_system_refuses_a_watch(tmp_path, monkeypatch):
    def refused(*folders, **options):
        yield from ()
        raise OSError(errno.ENOSPC, "OS file watch limit reached")

    monkeypatch.setattr(watchfiles, "watch", refused)
    loader = Reloader(Folders(content=(tmp_path,)))
    assert not loader.poll()
    (tmp_path / "mod.toml").write_text('[terrain.lava]\nname = "Tar"\n')
    assert loader.poll() and loader.sources.content.terrain["lava"].name == "Tar"
