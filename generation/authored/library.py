"""The vaults that floors are dealt from: the shipped ones and the user's own."""

import hashlib
import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import msgspec

import vaults
from generation.authored.model import Problem, Reading, Vault
from generation.authored.reader import read_vault
from generation.authored.validate import checked
from generation.content.model import Content
from generation.errors import UsageError, VaultError, suggest
from generation.folder_walk import walk_toml

SHIPPED = Path(vaults.__file__).parent
USERS_OWN = SHIPPED / "mine"

VaultFiles = list[tuple[Path, Reading]]


class Rejected(NamedTuple):
    """A file that was left out, and its first error."""

    path: Path | str
    problem: Problem

    def __str__(self) -> str:
        return self.problem.describe(self.path)


@dataclass(frozen=True, eq=False)
class Library:
    """A vault is validated only when it is about to be dealt, so a big library opens quickly."""

    content: Content
    readings: dict[str, Reading]
    """By id. Each holds a vault, which may yet prove invalid."""
    rejected: tuple[Rejected, ...] = ()
    forced: str | None = None
    withheld: frozenset[str] = frozenset()
    """The ids of vaults that are never dealt at random. A recipe may still name one."""
    _faults: dict[str, Rejected | None] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def vaults(self) -> dict[str, Vault]:
        """By id, in order, valid or not."""
        return {name: r.vault for name, r in sorted(self.readings.items()) if r.vault}

    @cached_property
    def dealt_at_random(self) -> list[Vault]:
        return [vault for vault in self.vaults.values() if vault.id not in self.withheld]

    @cached_property
    def digest(self) -> str:
        """A hash of the vaults and the content, which ignores how their files are formatted."""
        fields = [
            (
                v.id,
                v.tier,
                v.kind,
                v.rows,
                sorted(v.legend.items()),
                float(v.weight),
                v.orient,
                v.dark,
            )
            for v in self.vaults.values()
        ]
        encoded = msgspec.json.encode([self.content.digest, self.forced, fields])
        return hashlib.sha256(encoded).hexdigest()[:16]

    def fault(self, vault_id: str) -> Rejected | None:
        """A vault's first error, or None if it is valid."""
        if vault_id not in self._faults:
            self._faults[vault_id] = _fault(self.readings[vault_id], self.content)
        return self._faults[vault_id]

    def usable(self) -> list[Vault]:
        """Every valid vault, by tier and id."""
        valid = (vault for vault in self.vaults.values() if not self.fault(vault.id))
        return sorted(valid, key=lambda vault: (vault.tier, vault.kind == "boss"))

    def vetted(self) -> "Library":
        """Validate everything now, and move what fails to `rejected`."""
        bad = {name: fault for name in self.vaults if (fault := self.fault(name))}
        if not bad:
            return self
        kept = {name: reading for name, reading in self.readings.items() if name not in bad}
        return replace(self, readings=kept, rejected=(*self.rejected, *bad.values()))

    def with_vault(self, vault: Vault) -> "Library":
        """Add a vault that need not be in any file. It replaces one of the same id."""
        return replace(self, readings={**self.readings, vault.id: Reading(vault)})

    def forcing(self, vault_id: str) -> "Library":
        """Deal this vault on its tier's first floor."""
        if vault_id not in self.vaults:
            for rejected in self.rejected:
                if Path(rejected.path).stem == vault_id:
                    raise VaultError(str(rejected))
            near = suggest(vault_id, self.vaults)
            raise UsageError(f'there is no vault "{vault_id}"{near}; see "undercroft vault list"')
        if fault := self.fault(vault_id):
            raise VaultError(str(fault))
        return replace(self, forced=vault_id)


def load_library(
    content: Content, folders: Iterable[Path | str] = (), shipped: VaultFiles | None = None
) -> Library:
    """A vault in a later folder replaces an earlier one of its id, unless it is itself bad.

    `shipped` is the shipped vaults, if the caller has read them already.
    """
    readings: dict[str, Reading] = {}
    rejected: list[Rejected] = []
    named = dict.fromkeys(Path(folder) for folder in folders)
    shipped = shipped or read_vaults(shipped_files())
    for found in (shipped, *(read_vaults(vault_files(folder)) for folder in named)):
        seen: dict[str, Path] = {}
        for path, reading in found:
            vault = reading.vault
            if vault is None or reading.errors:
                rejected.append(Rejected(path, reading.errors[0]))
            elif vault.id in seen:
                twin = f"{seen[vault.id]} has the same id; rename one of them"
                rejected.append(Rejected(path, Problem("error", twin)))
            elif vault.id in readings and (fault := _fault(reading, content)):
                rejected.append(fault)
            else:
                readings[vault.id], seen[vault.id] = reading, path
    return Library(content, readings, tuple(rejected))


def vault_files(folder: Path) -> list[Path]:
    """The `.toml` files in a folder and below it, and any folder there that cannot be listed.

    One vault's file may stand for a folder.
    """
    if not os.path.exists(folder) or (folder.suffix.lower() != ".toml" and not folder.is_dir()):  # noqa: PTH110
        raise VaultError(f"{folder}: no such folder; name a folder of .toml vault files")
    return walk_toml(folder).files


def shipped_files() -> list[Path]:
    return [file for file in vault_files(SHIPPED) if not file.is_relative_to(USERS_OWN)]


def read_vaults(files: Iterable[Path]) -> VaultFiles:
    return [(file, read_vault(file)) for file in files]


def _fault(reading: Reading, content: Content) -> Rejected | None:
    errors = checked(reading, content).errors
    if not errors or reading.vault is None:
        return None
    return Rejected(reading.vault.path or reading.vault.id, errors[0])
