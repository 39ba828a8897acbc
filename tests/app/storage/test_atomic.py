import errno
import os
from pathlib import Path

import pytest

from app.storage.atomic import WriteFailed, write_atomic


def fail(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    path = tmp_path / "file"
    write_atomic(path, b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(WriteFailed, match="No space left"):
        write_atomic(path, b"new", keep=tmp_path / "kept")
    assert [(p.name, p.read_bytes()) for p in tmp_path.iterdir()] == [("file", b"old")]


def test_a_file_that_another_program_holds_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    replace, refusals = Path.replace, [PermissionError(errno.EACCES, "Access is denied")] * 2

    def held(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", held)
    write_atomic(tmp_path / "file", b"new")
    assert (tmp_path / "file").read_bytes() == b"new" and not refusals


@pytest.mark.parametrize("links", [True, False])
def test_the_old_contents_can_be_kept(tmp_path, monkeypatch, links):
    if not links:
        monkeypatch.setattr(os, "link", fail)
    path, kept = tmp_path / "new folder" / "file", tmp_path / "new folder" / "kept"
    for data in (b"1", b"2", b"3"):
        write_atomic(path, data, keep=kept)
    assert (path.read_bytes(), kept.read_bytes()) == (b"3", b"2")


def test_a_named_pipe_is_written_into_and_stays_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomic(pipe, b"floor")
        assert reader.read() == b"floor" and pipe.is_fifo()


def test_a_pipe_that_the_shell_opened_is_written_into():
    out, into = os.pipe()
    with os.fdopen(out, "rb") as reader:
        with os.fdopen(into, "wb"):
            write_atomic(Path(f"/dev/fd/{into}"), b"floor")
        assert reader.read() == b"floor"


def test_a_file_that_the_shell_opened_is_added_to_and_not_replaced(tmp_path):
    (log := tmp_path / "log").write_bytes(b"first ")
    with log.open("ab") as file:
        write_atomic(Path(f"/dev/fd/{file.fileno()}"), b"second")
    assert log.read_bytes() == b"first second"


def test_a_folder_is_not_written_over(tmp_path):
    with pytest.raises(WriteFailed, match="cannot be written"):
        write_atomic(tmp_path, b"floor")
