import shutil
from pathlib import Path

import pytest

from app.storage.tables import cached_content, cached_vaults
from generation.authored.library import read_vaults, shipped_files
from generation.content.loader import load_content


def test_the_kept_copy_says_what_the_tables_say(tmp_path):
    first, second = (cached_content(tmp_path / "content.json") for _ in range(2))
    assert second is not first
    assert second.digest == load_content().digest
    assert repr(second) == repr(first)
    assert list(second.classes) == list(first.classes)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"tuning.toml", b"other.toml").replace(b"Ghoul", b"Stale"),
    ],
    ids=["cut off", "out of date"],
)
def test_a_bad_copy_is_made_again(tmp_path, spoil):
    kept = tmp_path / "content.json"
    cached_content(kept)
    whole = kept.read_bytes()
    kept.write_bytes(spoil(whole))
    assert cached_content(kept).digest == load_content().digest
    assert kept.read_bytes() == whole


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    assert cached_content(tmp_path / "file" / "content.json") is load_content()


def test_the_kept_vaults_say_what_their_files_say(tmp_path):
    files = [Path(shutil.copy(file, tmp_path)) for file in shipped_files()]
    first, second = (cached_vaults(tmp_path / "vaults.json", files) for _ in range(2))
    assert repr(second) == repr(first) == repr(read_vaults(files))
    files[0].write_text(files[0].read_text("utf-8").replace('name = "', 'name = "New ', 1), "utf-8")
    assert cached_vaults(tmp_path / "vaults.json", files)[0][1].vault.name.startswith("New ")
    files[0].unlink()
    [fault] = cached_vaults(tmp_path / "vaults.json", files)[0][1].errors
    assert "cannot be read" in fault.message
