"""Reads an adventure's files into memory, from a folder or a zip. Nothing is ever unpacked.

Everything else reads from the result, so no key in a file can name anything outside it.
"""

import io
import os
import posixpath
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from generation.errors import suggest
from generation.textfile import Inaccessible, Unreadable, decode, file_size, read_bytes
from generation.words import printable

MANIFEST = "adventure.toml"
MOST_FILES = 2000
MOST_BYTES = 64 << 20

_ZIP_LIMIT = MOST_BYTES + (2 << 20)
_MOST_ENTRIES = 5 * MOST_FILES
"""Counting folders, and the hidden file that macOS adds for each real one."""
_ENTRY_MARK = b"PK\x01\x02"
_UTF8_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1
_CODE_PAGES = ("utf-8", "cp437", "cp850", "cp852", "cp1252", "cp866", "cp932", "gbk", "cp949")
"""A zip need not say how its names are encoded. macOS uses the first, and Windows the others."""
_WANTED = re.compile(r".*\.(toml|graphml)|(readme|licen[cs]e)(\.md|\.txt)?", re.IGNORECASE)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)
_TOO_MANY = f"it is over the limit of {MOST_FILES:,} files"


@dataclass(frozen=True)
class AdventureFiles:
    """Each file's bytes, by its path from the adventure's top, with `/` between the parts."""

    data: dict[str, bytes]

    @cached_property
    def _by_folded_name(self) -> dict[str, str]:
        return {name.casefold(): name for name in self.data}

    def find(self, typed: str) -> str:
        """The file that a person means by this path, in any letter case, with `/` or `\\`."""
        name = posixpath.normpath(_normal(typed.strip()))
        if _leads_outside(name):
            raise Unreadable(f'"{typed}" is outside the adventure; copy the file into it')
        if found := self._by_folded_name.get(name.casefold()):
            return found
        raise Unreadable(f'there is no file "{typed}"{suggest(name, self.data)}')

    def read(self, typed: str, limit: int) -> bytes:
        if len(data := self.data[self.find(typed)]) > limit:
            raise Unreadable(f"it is over the limit of {file_size(limit)}")
        return data

    def reader_beside(self, name: str) -> Callable[[str, int], bytes]:
        """Reads the files that this one names, whose paths start from its own folder."""
        folder = posixpath.dirname(name)
        return lambda typed, limit: self.read(posixpath.join(folder, _normal(typed)), limit)

    def tables_in(self, folder: str) -> list[str]:
        """The `.toml` files in a folder and below it."""
        names = sorted(self._by_folded_name.items())
        return [n for key, n in names if key.startswith(f"{folder}/") and key.endswith(".toml")]

    def zipped(self) -> bytes:
        """The same bytes on any system: no dates, no owners, and no compressor's choices."""
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name in sorted(self.data):
                entry = zipfile.ZipInfo(name)
                entry.create_system, entry.external_attr = 3, (stat.S_IFREG | 0o644) << 16
                archive.writestr(entry, self.data[name])
        return packed.getvalue()


class _Entry(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes]


def read_files(path: Path, only_manifest: bool = False) -> AdventureFiles:
    """Raises `Unreadable`. Files that no adventure uses count towards the limits, and no more."""
    try:
        entries = _folder_entries(path, only_manifest) if path.is_dir() else _zip_entries(path)
    except OSError as error:
        raise Inaccessible(error) from None
    folded: dict[str, str] = {}
    wanted = [entry for entry in entries if _WANTED.fullmatch(entry.name)]
    for entry in wanted:
        if twin := folded.get(entry.name.casefold()):
            raise Unreadable(
                f'"{twin}" and "{entry.name}" are one name on some systems; rename one'
            )
        if printable(entry.name) != entry.name:
            raise Unreadable(f'"{printable(entry.name)}" has a name that is not text; rename it')
        folded[entry.name.casefold()] = entry.name
    chosen = (entry for entry in wanted if not only_manifest or _is_manifest(entry.name))
    return AdventureFiles({entry.name: entry.read() for entry in chosen})


def _normal(name: str) -> str:
    return unicodedata.normalize("NFC", name.replace("\\", "/"))


def _leads_outside(name: str) -> bool:
    return ".." in name.split("/") or bool(re.search("^/|(^|/)[A-Za-z]:", name))


def _is_manifest(name: str) -> bool:
    return name.casefold() == MANIFEST


def _is_hidden(name: str) -> bool:
    return any(part.startswith(".") or part == "__MACOSX" for part in name.split("/"))


def _require_within_limits(entries: Sequence[_Entry]) -> None:
    if len(entries) > MOST_FILES:
        raise Unreadable(_TOO_MANY)
    if sum(entry.size for entry in entries) > MOST_BYTES:
        raise Unreadable(f"it is over the limit of {file_size(MOST_BYTES)} unpacked")


def _link_error(name: str) -> Unreadable:
    return Unreadable(f'"{name}" is a link, which may lead anywhere; put a copy in its place')


def _folder_entries(top: Path, only_manifest: bool) -> list[_Entry]:
    if not any(_is_manifest(child.name) for child in top.iterdir()):
        below = next(top.glob(f"*/{MANIFEST}"), None)
        cure = f"name {below.parent}" if below else 'start one with "undercroft adventure new"'
        raise Unreadable(f"there is no {MANIFEST} in this folder; {cure}")
    entries = []
    for file in _walk(top, deep=not only_manifest):
        name = _normal(Path(file).relative_to(top).as_posix())
        if file.is_symlink():
            raise _link_error(name)
        entries.append(_Entry(name, file.stat().st_size, partial(_read_file, Path(file), name)))
    _require_within_limits(entries)
    return entries


def _walk(top: Path, deep: bool) -> Iterator[os.DirEntry[str]]:
    """The files and links that are not hidden."""
    waiting, met = [top], 0
    while waiting:
        with os.scandir(waiting.pop()) as children:
            for child in (child for child in children if not _is_hidden(child.name)):
                if (met := met + 1) > _MOST_ENTRIES:
                    raise Unreadable(_TOO_MANY)
                if not child.is_dir(follow_symlinks=False):
                    yield child
                elif deep:
                    waiting.append(Path(child))


def _read_file(path: Path, name: str) -> bytes:
    try:
        return read_bytes(path, MOST_BYTES)
    except Unreadable as fault:
        raise Unreadable(f"{name}: {fault}") from None


def _zip_entries(path: Path) -> list[_Entry]:
    if path.stat().st_size > _ZIP_LIMIT:
        raise Unreadable(f"it is over the limit of {file_size(MOST_BYTES)}")
    data = read_bytes(path, _ZIP_LIMIT)
    if data.count(_ENTRY_MARK) > _MOST_ENTRIES:  # Merely listing a million would take long.
        raise Unreadable(_TOO_MANY)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _DAMAGE:
        if data.startswith(b"PK"):
            raise Unreadable("the zip is damaged or cut short; ask for another copy") from None
        cure = "; play a lone map with --map" * (path.suffix.lower() == ".toml")
        raise Unreadable(f"it is not a zip, nor a folder with an {MANIFEST}{cure}") from None
    entries = _entries_in(archive, "cp437")
    _require_within_limits(entries)
    top = _top_of(entries)
    manifest = next(e for e in entries if e.name.casefold() == top.casefold() + MANIFEST)
    entries = _entries_in(archive, _code_page(archive, manifest))
    top = _top_of(entries)
    inside = (entry for entry in entries if entry.name.startswith(top))
    return [entry._replace(name=entry.name.removeprefix(top)) for entry in inside]


def _entries_in(archive: zipfile.ZipFile, code_page: str) -> list[_Entry]:
    entries = []
    for info in archive.infolist():
        name = _name_of(info, code_page)
        if _leads_outside(name):
            raise Unreadable(f'"{name}" leads outside the zip, which no adventure needs to do')
        if stat.S_ISLNK(info.external_attr >> 16):
            raise _link_error(name)
        if not name.endswith("/") and not _is_hidden(name := posixpath.normpath(name)):
            entries.append(_Entry(name, info.file_size, partial(_unpack, archive, info, name)))
    return entries


def _name_of(info: zipfile.ZipInfo, code_page: str) -> str:
    if info.flag_bits & _UTF8_FLAG:
        return _normal(info.orig_filename)
    return _normal(info.orig_filename.encode("cp437").decode(code_page, "replace"))


def _code_page(archive: zipfile.ZipFile, manifest: _Entry) -> str:
    """Of those that can read every name, the one that spells most as the manifest does."""
    unmarked = [
        info
        for info in archive.infolist()
        if not info.flag_bits & _UTF8_FLAG and not info.orig_filename.isascii()
    ]
    if not unmarked:
        return _CODE_PAGES[0]
    text = _normal(decode(manifest.read()).text[: 256 << 10]).casefold()

    def fit(code_page: str) -> int:
        names = [_name_of(info, code_page).casefold() for info in unmarked[:200]]
        if any("\ufffd" in name for name in names):
            return -1
        return sum(posixpath.basename(name) in text for name in names if name.endswith(".toml"))

    return max(_CODE_PAGES, key=fit)


def _top_of(entries: Sequence[_Entry]) -> str:
    """The folder that holds the manifest, with its `/`. It is empty if that is the zip's top."""
    found = [entry.name for entry in entries if _is_manifest(posixpath.basename(entry.name))]
    if not found:
        raise Unreadable(f"there is no {MANIFEST} in this zip")
    first, *others = sorted(found, key=lambda name: name.count("/"))
    if others and others[0].count("/") == first.count("/"):
        raise Unreadable(f'it holds both "{first}" and "{others[0]}"; zip one adventure at a time')
    return first[: -len(MANIFEST)]


def _unpack(archive: zipfile.ZipFile, info: zipfile.ZipInfo, name: str) -> bytes:
    """Never more than the size that the zip declares, which is within the limit."""
    if info.flag_bits & _ENCRYPTED_FLAG:
        raise Unreadable(f'"{name}" has a password; zip it again without one')
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable(f'"{name}" is compressed in an unusual way; zip it again with "Deflate"')
    try:
        with archive.open(info) as file:
            return file.read(info.file_size + 1)
    except (*_DAMAGE, OSError):
        raise Unreadable(f'the zip is damaged at "{name}"; ask for another copy') from None
