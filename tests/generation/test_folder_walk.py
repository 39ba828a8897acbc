import errno
import os

from generation.folder_walk import walk_toml


def make(top, *names):
    for name in names:
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).touch()


def found(top):
    return [file.relative_to(top).as_posix() for file in walk_toml(top).files]


def test_toml_files_are_found_in_order_and_hidden_ones_are_not(tmp_path):
    make(tmp_path, "b.toml", "a/C.TOML", "a/.d.toml", ".git/e.toml", "f.txt", "g.toml/h.toml")
    assert found(tmp_path) == ["a/C.TOML", "b.toml", "g.toml/h.toml"]
    assert found(tmp_path / "absent") == []


def test_linked_folders_are_followed_and_each_is_read_once(tmp_path):
    make(tmp_path, "mine/real/a.toml", "elsewhere/b.toml")
    top = tmp_path / "mine"
    (top / "shared").symlink_to(tmp_path / "elsewhere")
    (top / "alias").symlink_to(top / "real")
    (top / "itself").symlink_to(top / "itself")
    (tmp_path / "elsewhere" / "back").symlink_to(top)
    assert found(top) == ["real/a.toml", "shared/b.toml"]


def test_a_folder_that_cannot_be_listed_is_not_left_out_in_silence(tmp_path, monkeypatch):
    make(tmp_path, "a.toml", "locked/b.toml")
    scandir = os.scandir

    def refusing(folder):
        if folder.name == "locked":
            raise PermissionError(errno.EACCES, "Permission denied")
        return scandir(folder)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refusing)
        assert found(tmp_path) == ["a.toml", "locked"]
