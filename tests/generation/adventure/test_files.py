"""Zips as people make them open, and bad ones are refused without a file being written."""

import random
import stat
import unicodedata
import zipfile

import pytest

from generation.adventure.files import read_files
from generation.adventure.loader import AdventureError, load_adventure, open_files
from generation.textfile import Unreadable
from tests.generation.adventure.samples import FILES, HALL, MANIFEST, write_folder, write_zip

NAMED = MANIFEST.replace("hall", "sølvé")
MADE_ELSEWHERE = {
    "a folder on top": {f"Salt/{name}": text for name, text in FILES.items()} | {"Salt/": ""},
    "macOS": {f"Salt/{name}": text for name, text in FILES.items()}
    | {
        "__MACOSX/Salt/._adventure.toml": b"\0\5",
        "Salt/.DS_Store": b"\0",
        "Salt/maps/._h.toml": "",
    },
    "backslashes": {f"Salt\\{name}".replace("/", "\\"): text for name, text in FILES.items()},
    "capitals": {name.upper(): text for name, text in FILES.items()},
    "a leading dot": {f"./{name}": text for name, text in FILES.items()},
    "decomposed names": {
        "adventure.toml": NAMED,
        unicodedata.normalize("NFD", "maps/sølvé.toml"): HALL,
    },
    "a Windows path": FILES | {"adventure.toml": MANIFEST.replace("maps/", ".\\\\Maps\\\\")},
}


def first_rows(path):
    return load_adventure(path).floors("1")[0].rows


@pytest.mark.parametrize("files", MADE_ELSEWHERE.values(), ids=MADE_ELSEWHERE)
def test_a_zip_opens_however_it_was_made(tmp_path, files):
    assert first_rows(write_zip(tmp_path / "a.zip", files))[1] == "#<.....>#"


@pytest.mark.parametrize("encoding", ["utf-8", "cp850", "cp1252"])
def test_names_in_an_unstated_encoding_are_read(tmp_path, encoding):
    raw = "sølvé".encode(encoding)
    path = write_zip(
        tmp_path / "a.zip", {"adventure.toml": NAMED, f"maps/{'Q' * len(raw)}.toml": HALL}
    )
    path.write_bytes(path.read_bytes().replace(b"Q" * len(raw), raw))
    assert set(read_files(path).data) == {"adventure.toml", "maps/sølvé.toml"}


def link_entry():
    entry = zipfile.ZipInfo("maps/more.toml")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


REFUSED = {
    "a step up": ({"../evil.toml": ""}, "leads outside"),
    "a step up by backslash": ({"maps\\..\\..\\evil.toml": ""}, "leads outside"),
    "an absolute name": ({"/evil.toml": ""}, "leads outside"),
    "a drive": ({"C:\\evil.txt": ""}, "leads outside"),
    "a drive below the top": ({"./C:/evil.toml": ""}, "leads outside"),
    "a link": ({link_entry(): "elsewhere"}, "is a link"),
    "twins": ({"MAPS/hall.toml": HALL}, "one name on some systems"),
    "an escape in a name": ({"maps/\x1b[2J.toml": ""}, r"maps/\?\[2J"),
    "too many files": ({f"x/{n}": "" for n in range(1999)}, "2,000 files"),
    "too much": ({"big.bin": bytes(64 << 20)}, "64 MB unpacked"),
}


@pytest.mark.parametrize(("more", "reason"), REFUSED.values(), ids=REFUSED)
def test_a_bad_zip_is_refused_and_nothing_is_written(tmp_path, home, more, reason):
    (tmp_path / "inbox").mkdir()
    path = write_zip(tmp_path / "inbox" / "a.zip", FILES | more)
    with pytest.raises(AdventureError, match=reason):
        load_adventure(path)
    assert sorted(tmp_path.rglob("*")) == [path.parent, path]
    assert not list(home.saves.parent.iterdir())


def test_what_is_not_one_adventure_is_named(tmp_path):
    (tmp_path / "text.zip").write_text("hello")
    two = {f"{top}/{name}": text for top in "ab" for name, text in FILES.items()}
    for path, reason in {
        tmp_path / "text.zip": "not a zip",
        write_zip(tmp_path / "two.zip", two): "one adventure at a time",
        write_zip(tmp_path / "none.zip", {"a.toml": ""}): "no adventure.toml",
        write_zip(tmp_path / "bz.zip", method=zipfile.ZIP_BZIP2): "unusual way",
        write_folder(tmp_path / "above", two): "no adventure.toml in this folder; name",
    }.items():
        with pytest.raises(AdventureError, match=reason):
            open_files(path)


def test_a_damaged_zip_is_refused_or_reads_the_same(tmp_path):
    path, rng = write_zip(tmp_path / "a.zip"), random.Random(1)
    whole, clean, refused = path.read_bytes(), read_files(path).data, 0
    for _ in range(400):
        data, at = bytearray(whole), rng.randrange(len(whole))
        data[at] ^= rng.randrange(1, 256)
        path.write_bytes(data[:at] if rng.random() < 0.1 else data)
        try:
            assert read_files(path).data.items() <= clean.items()
        except Unreadable:
            refused += 1
    assert refused > 200


@pytest.mark.parametrize(
    "name", ["../hall.toml", "maps/../../hall.toml", "{outside}", "..\\\\hall.toml"]
)
def test_a_key_cannot_name_a_file_outside_the_folder(tmp_path, name):
    (outside := tmp_path / "hall.toml").write_text(HALL)
    manifest = MANIFEST.replace("maps/hall.toml", name.format(outside=outside.as_posix()))
    with pytest.raises(AdventureError, match=r"floors\[1\].map: .* is outside the adventure"):
        load_adventure(write_folder(tmp_path / "a", {"adventure.toml": manifest}))


@pytest.mark.parametrize(
    "files",
    [
        {"adventure.toml": '[[floors]]\nrecipe = "r.toml"', "r.toml": 'layout = "plan"\n{plan}'},
        FILES | {"content/r.toml": '[recipes.r]\nlayout = "plan"\n{plan}'},
    ],
)
def test_nor_can_a_plan(tmp_path, files):
    (outside := tmp_path / "plan.graphml").write_text("<graphml/>")
    plan = f'plan = "{outside.as_posix()}"'
    files = {name: text.replace("{plan}", plan) for name, text in files.items()}
    with pytest.raises(AdventureError, match="is outside the adventure"):
        load_adventure(write_folder(tmp_path / "a", files))


def test_a_link_in_a_folder_is_refused(tmp_path):
    folder = write_folder(tmp_path / "a", {"adventure.toml": MANIFEST})
    (folder / "maps").symlink_to(write_folder(tmp_path / "b") / "maps")
    with pytest.raises(AdventureError, match='"maps" is a link'):
        load_adventure(folder)
