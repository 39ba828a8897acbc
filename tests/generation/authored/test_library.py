from collections import Counter

import pytest

from generation.authored import library as libraries
from generation.authored.library import load_library, shipped_files
from generation.authored.validate import check_file
from generation.content.loader import load_content
from generation.errors import UsageError, VaultError
from tests.generation.helpers import CLEAN_VAULT, crawl

SHUT = CLEAN_VAULT.replace("@", "#")


def library_of(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.toml").write_bytes(text.encode())
    return load_library(load_content(), [folder])


def test_the_shipped_vaults_are_faultless_and_each_states_its_own_idea():
    assert [
        (f.name, p) for f in shipped_files() for p in check_file(f, load_content()).problems
    ] == []
    vaults = [vault for vault in crawl().sources.library.usable() if vault.kind != "boss"]
    assert min(Counter(vault.tier for vault in vaults).values()) >= 12
    assert (
        len({vault.notes for vault in vaults} - {""})
        == len({v.rows for v in vaults})
        == len(vaults)
    )


def test_a_users_vault_replaces_a_shipped_one(tmp_path):
    library = library_of(tmp_path, wake=CLEAN_VAULT)
    assert library.vaults["wake"].name == "Café of the Dead"
    assert library.digest != crawl().sources.library.digest


def test_a_bad_file_is_reported_and_left_out_and_what_it_would_replace_stays(tmp_path):
    library = library_of(tmp_path, wake=SHUT, shut=SHUT, junk="= =").vetted()
    assert sorted(rejected.path.stem for rejected in library.rejected) == ["junk", "shut", "wake"]
    assert library.digest == crawl().sources.library.digest


def test_the_hash_ignores_how_a_file_is_spelled(tmp_path):
    before = library_of(tmp_path, cafe=CLEAN_VAULT).digest
    assert library_of(tmp_path, cafe="# Mine\r\n" + CLEAN_VAULT).digest == before


def test_two_files_of_one_id_in_a_folder_are_reported(tmp_path):
    (tmp_path / "old").mkdir()
    library_of(tmp_path / "old", cafe=CLEAN_VAULT)
    (rejected,) = library_of(tmp_path, cafe=CLEAN_VAULT).rejected
    assert "same id" in str(rejected)


def test_a_checkouts_own_folder_is_not_shipped(tmp_path, monkeypatch):
    (tmp_path / "mine").mkdir()
    for file in ("a.toml", "mine/b.toml", ".c.toml"):
        (tmp_path / file).touch()
    monkeypatch.setattr(libraries, "SHIPPED", tmp_path)
    monkeypatch.setattr(libraries, "USERS_OWN", tmp_path / "mine")
    assert shipped_files() == [tmp_path / "a.toml"]


def test_forcing_says_why_it_cannot(tmp_path):
    library = library_of(tmp_path, shut=SHUT)
    with pytest.raises(UsageError, match='did you mean "wake"'):
        library.forcing("wakes")
    with pytest.raises(VaultError, match="no entrance"):
        library.forcing("shut")


def test_a_linked_folder_is_followed_without_looping(tmp_path):
    (own := tmp_path / "own").mkdir()
    (pack := tmp_path / "pack").mkdir()
    (pack / "cafe.toml").write_text(CLEAN_VAULT, encoding="utf-8")
    (own / "pack").symlink_to(pack)
    (pack / "back").symlink_to(own)
    library = load_library(crawl().sources.content, [own])
    assert "cafe" in library.vaults and not library.rejected
