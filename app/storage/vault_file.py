"""One vault's or map's file: what it held when it was last read, and safe ways to write it."""

import os
import unicodedata
from dataclasses import replace
from pathlib import Path

from app.storage.atomic import WriteFailed, write_atomic
from app.storage.home import Home
from generation.authored.library import SHIPPED, USERS_OWN
from generation.authored.model import FILE_LIMIT, Problem, Reading, Vault, error
from generation.authored.reader import parse_vault
from generation.authored.writer import write_vault
from generation.textfile import Unreadable, decode, file_size, read_bytes
from generation.words import printable


def id_of(path: Path) -> str:
    return unicodedata.normalize("NFC", printable(path.stem))


def is_shipped(path: Path) -> bool:
    real = path.resolve()
    return real.is_relative_to(SHIPPED.resolve()) and not real.is_relative_to(USERS_OWN.resolve())


def is_read_only(path: Path, home: Home) -> bool:
    if is_shipped(path) and not home.checkout:
        return True
    return os.access(path, os.F_OK) and not os.access(path, os.W_OK)


class VaultFile:
    """With no `path`, it is a vault that has never been saved."""

    def __init__(
        self, path: Path | None = None, data: bytes | None = None, limit: int = FILE_LIMIT
    ) -> None:
        """For a map, pass `MAP_FILE_LIMIT`."""
        self.path, self.limit = path, limit
        self.data: bytes | None = None
        """The last version that could be read. An edit is made on this."""
        self.reading = Reading(None)
        self.on_disk: bytes | None = None
        """What the last `reload` found, readable or not."""
        self.fault: Problem | None = None
        """Why what is on disk cannot be used."""
        self.broken_text = ""
        if data is not None:
            self._take(data)

    @property
    def vault(self) -> Vault | None:
        return self.reading.vault

    def reload(self) -> bool:
        """Read the file again. True if it holds a new, readable version.

        It compares bytes: a time stamp can miss a quick second write, or a file renamed into place.
        """
        if self.path is None or (self.data is None and not os.path.lexists(self.path)):
            return False
        try:
            data = read_bytes(self.path, self.limit)
        except Unreadable as fault:
            gone = not os.path.lexists(self.path)
            self.on_disk = None
            self.fault = error("it is gone; saving writes it again" if gone else str(fault))
            return False
        return data != self.on_disk and self._take(data)

    def _take(self, data: bytes) -> bool:
        self.on_disk = data
        try:
            reading = parse_vault(decode(data).text, id_of(self.path or Path()), self.path)
        except Unreadable as fault:
            reading = Reading(None, (error(str(fault)),))
        self.fault = None if reading.vault else reading.errors[0]
        self.broken_text = reading.text if self.fault else ""
        if self.fault or data == self.data:
            return False
        self.data, self.reading = data, reading
        return True

    def text_for(self, vault: Vault) -> str:
        """What saving would write."""
        if self.vault is None:
            return write_vault(vault)
        if replace(vault, id=self.vault.id) == self.vault:
            return self.reading.text
        from generation.authored.edit import edited_text

        return edited_text(self.reading.text, replace(vault, id=self.vault.id))

    def bytes_for(self, vault: Vault) -> bytes:
        if self.data is None or self.vault is None:
            return write_vault(vault).encode()
        from generation.authored.edit import edited_file

        return edited_file(self.data, replace(vault, id=self.vault.id))

    def save(self, vault: Vault, path: Path) -> None:
        """From now on the file is `path`. Raises `WriteFailed`, and then nothing has changed."""
        if not vault.rows:
            raise WriteFailed("there is nothing to save; paint a room first")
        data = self.bytes_for(vault)
        if len(data) > self.limit:
            size = file_size(self.limit)
            raise WriteFailed(f"{path}: it would be over the limit of {size}; shorten its notes")
        if path != self.path or data != self.on_disk:
            write_atomic(path, data)
        self.path, self.data = path, None
        self._take(data)
