"""Monsters and items that are written by the app."""

from dataclasses import replace

import pytest

from app.storage.atomic import WriteFailed
from app.storage.own_content import own_entries, save_entry, unused_id
from generation.authored.writer import toml_pair
from generation.content.loader import load_content
from generation.content.writer import table_of

CONTENT = load_content()
MOTH = replace(CONTENT.monsters["bat"], id="moth", name='The "Moth" [b]')


def test_a_copy_of_every_shipped_monster_and_item_reads_back_the_same(tmp_path):
    entries = [
        (table, e) for table in ("monsters", "items") for e in getattr(CONTENT, table).values()
    ]
    entries = [(table, entry) for table, entry in entries if "crawl" in entry.games]
    lines = []
    for table, entry in entries:
        lines += [
            f"[{table}.my_{entry.id}]",
            *(toml_pair(*pair) for pair in table_of(entry).items()),
        ]
    (tmp_path / "copies.toml").write_text("\n".join(lines), encoding="utf-8")
    loaded = load_content([tmp_path])
    for table, entry in entries:
        assert replace(getattr(loaded, table)[f"my_{entry.id}"], id=entry.id) == entry


def test_an_edit_touches_only_the_keys_that_changed(tmp_path):
    path = save_entry(tmp_path, "monsters", MOTH)
    typed = path.read_text(encoding="utf-8").replace("hp = ", "# Keep it frail.\nHP = ")
    path.write_bytes(typed.replace("\n", "\r\n").encode())
    edited = replace(MOTH, hp=77, habits=())
    save_entry(tmp_path, "monsters", edited, MOTH)
    assert b"# Keep it frail.\r\nHP = 77\r\n" in path.read_bytes()
    assert load_content([tmp_path]).monsters["moth"] == edited
    assert own_entries(tmp_path, "monsters") == {"moth": path}


@pytest.mark.parametrize("text", ["[monsters", "monsters = 3", "[monsters.moth]\nhp = 1"])
def test_a_file_that_cannot_take_it_is_left_alone(tmp_path, text):
    (path := tmp_path / "monsters.toml").write_text(text)
    with pytest.raises(WriteFailed, match="left as it is"):
        save_entry(tmp_path, "monsters", MOTH)
    assert path.read_text() == text


def test_an_id_never_replaces_another_entry():
    assert [unused_id(name, CONTENT.monsters) for name in ("Skeleton", "../!", "Ünhold")] == [
        "skeleton_2",
        "unnamed",
        "ünhold",
    ]
