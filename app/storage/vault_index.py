"""Every vault file that the painter can open. A file is read only when it is asked about."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from app.storage.atomic import WriteFailed
from app.storage.file_stamps import file_stamp
from app.storage.folders import Folders
from app.storage.home import Home
from app.storage.vault_file import VaultFile, id_of, is_read_only
from generation.authored.library import shipped_files, vault_files
from generation.authored.model import (
    BOSS_VAULT_ID,
    FILE_LIMIT,
    MAP_KIND,
    TIER_NAMES,
    Reading,
    Vault,
)
from generation.authored.reader import read_vault
from generation.authored.validate import checked
from generation.authored.writer import id_for
from generation.content.model import Content
from generation.errors import VaultError
from generation.words import numbered


class Entry:
    """One file, as it was at the last scan."""

    def __init__(self, path: Path, content: Content, shipped: bool) -> None:
        self.path, self.shipped, self.content = path, shipped, content
        self.id, self.stamp = id_of(path), file_stamp(path)

    @cached_property
    def _reading(self) -> Reading:
        return read_vault(self.path)

    @cached_property
    def checked(self) -> Reading:
        """With everything that the validator finds."""
        return checked(self._reading, self.content)

    @property
    def vault(self) -> Vault | None:
        return self._reading.vault

    @property
    def name(self) -> str:
        return self.vault.name if self.vault else self.id

    @cached_property
    def _words(self) -> str:
        words = [self.id, self.name]
        if vault := self.vault:
            pieces = [piece for options in vault.meanings.values() for piece in options]
            words += [vault.kind, TIER_NAMES[vault.tier - 1], vault.notes, *vault.tags]
            words += (f"{piece.kind} {piece.id or ''}".replace("_", " ") for piece in pieces)
        return " ".join(words).casefold()

    def matches(self, search: str, tier: int | None) -> bool:
        if tier and not (self.vault and self.vault.tier == tier):
            return False
        return all(word in self._words for word in search.casefold().split())


class VaultIndex:
    noun = "vault"
    limit = FILE_LIMIT
    """Of a file, in bytes."""
    entry_class = Entry

    def __init__(self, home: Home, folders: Folders, content: Content) -> None:
        self._home, self._folders, self._content = home, folders, content
        self.entries: list[Entry] = []
        """The user's first, and then the shipped ones that they do not replace, by tier."""
        self.version = 0
        """Rises with each change that a scan finds."""

    @property
    def folder(self) -> Path:
        """Where new files go."""
        adventure = self._folders.adventure
        return adventure / "vaults" if adventure else self._home.vaults

    def use_content(self, content: Content) -> None:
        """The next scan counts each file that was checked with other content as changed."""
        self._content = content

    def files(self) -> dict[Path, bool]:
        """Each with whether it is shipped."""
        own = list[Path]()
        for folder in reversed(self._folders.vault_folders()):
            with suppress(VaultError, OSError):
                own += vault_files(folder)
        shipped = sorted(shipped_files(), key=_tier_folder)
        taken = {id_of(path) for path in own}
        return dict.fromkeys(own, False) | {p: True for p in shipped if id_of(p) not in taken}

    def scan(self) -> bool:
        """Whether any file has come, gone or changed."""
        known, paths = {entry.path: entry for entry in self.entries}, self.files()
        before, self.entries = self.entries, []
        for path, is_shipped in paths.items():
            entry = known.get(path)
            unchanged = entry and entry.content is self._content and entry.stamp == file_stamp(path)
            self.entries.append(
                entry if entry and unchanged else self.entry_class(path, self._content, is_shipped)
            )
        self.version += self.entries != before
        return self.entries != before

    def find(self, vault_id: str) -> Entry | None:
        return next((entry for entry in self.entries if entry.id == vault_id), None)

    def free_id(self, vault: Vault, own: Path | None = None) -> str:
        """An id from its name that no other vault has, even where file names ignore case.

        A boss floor may take the id of the shipped one, since that is how it comes to be used.
        """
        others = [entry for entry in self.entries if entry.path != own]
        if vault.kind == "boss":
            others = [e for e in others if not (e.shipped and e.id == BOSS_VAULT_ID)]
        taken = {entry.id.casefold() for entry in others}
        folder = own.parent if own else self.folder
        return next(
            id
            for id in numbered(id_for(vault.name))
            if id not in taken
            if (path := folder / f"{id}.toml") == own or not os.path.lexists(path)
        )

    def new_path(self, vault: Vault) -> Path:
        return self.folder / f"{self.free_id(vault)}.toml"

    def place_for(self, file: VaultFile, vault: Vault) -> Path:
        """Where saving writes. A copy of a read-only vault keeps its id, so that it replaces it."""
        if file.path and not is_read_only(file.path, self._home):
            return file.path
        self.scan()
        if file.path and not os.path.lexists(copy := self.folder / file.path.name):
            found = self.find(id_of(copy))
            if found and found.shipped:
                return copy
        return self.new_path(vault)

    def add(self, vault: Vault, like: VaultFile) -> Path:
        """Write a new file in the user's folder, with the comments of the one that it is like."""
        self.scan()
        path = self.new_path(vault)
        VaultFile(like.path, like.data, self.limit).save(vault, path)
        return path

    def rename(self, path: Path, name: str) -> Path:
        """Rename the vault and its file. The file of the Crawl's boss floor keeps its name."""
        file = VaultFile(path, limit=self.limit)
        file.reload()
        renamed = replace(file.vault or Vault(id="", name="", tier=1, rows=()), name=name)
        is_fixed = id_of(path) == BOSS_VAULT_ID and renamed.kind != MAP_KIND
        target = path if is_fixed else path.with_stem(self.free_id(renamed, path))
        if file.vault:
            file.save(renamed, path)
        try:
            return path.rename(target)
        except OSError as error:
            raise WriteFailed.because(target, error) from None


def _tier_folder(path: Path) -> int:
    folder = path.parent.name
    return TIER_NAMES.index(folder) if folder in TIER_NAMES else len(TIER_NAMES)
