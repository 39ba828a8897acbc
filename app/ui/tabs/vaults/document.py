"""The vault that is open: its file, and the edits that the file does not hold yet."""

import re
from dataclasses import replace

from app.storage.vault_file import VaultFile
from app.ui.tabs.vaults.paint.easel import Easel
from app.ui.tabs.vaults.paint.sheet import Sheet
from generation.authored.model import Problem, Vault, error
from generation.authored.reader import parse_vault
from generation.authored.validate import validate
from generation.content.model import Content

STARTER = (
    "####@####",
    "#.......#",
    "#.......#",
    "@.......@",
    "#.......#",
    "#.......#",
    "####@####",
)

_IN_PAINTERS_WORDS = {
    r'add \{ door = "sealed".*': "paint a sealed door, or wire it to one",
    r"add \{ lever = .*": "paint a lever or a door plate, or wire it to one",
    r"needs one door and one \{ key.*": "needs one keyed door and one key; paint the other",
    r"define it in \[legend\]": "change this tile to say what it is",
    r"name what is here in \[legend\]": "change this tile to something definite",
    r"; redraw it$": "; resize it, or select a part and crop to that",
    r"is not on the map; draw it or remove it": "is not on the map; tidy the legend to drop it",
}
"""The validator's cures are for a text editor."""


class Document:
    def __init__(self, file: VaultFile, vault: Vault) -> None:
        self.file, self.id = file, vault.id
        self.opened = file.vault
        """What Impact compares the edits with."""
        self.easel = Easel(_sheet(file.vault or vault))
        self.take(vault)
        self.file_problems = file.reading.problems
        """What the reader found, which the vault itself cannot show."""

    @property
    def vault(self) -> Vault:
        return replace(self.easel.sheet.vault, id=self.id)

    @property
    def unsaved(self) -> bool:
        """A broken file that was never readable leaves the board empty, and that is no edit."""
        if self.file.vault is None:
            return not self.file.fault or bool(self.easel.sheet.vault.rows)
        return self.differs_from(self.file.vault)

    def differs_from(self, other: Vault | None) -> bool:
        return other is None or self.easel.sheet.vault != replace(other, id="")

    def take(self, vault: Vault) -> None:
        """Make it the vault on the easel, as one more step to undo."""
        if self.differs_from(vault):
            was = self.easel.sheet.box
            self.easel.commit(_sheet(vault, was[:2] if was.area else None))
            self.easel.selection = None

    def text(self) -> str:
        """What saving would write, or the file as it is while it is broken."""
        return self.file.broken_text or self.file.text_for(self.vault)

    def review_file(self) -> None:
        """Forget those of the file's problems that the edits have mended."""
        self.file_problems = self.file.reading.problems
        if self.file_problems and self.easel.sheet.vault.rows:
            self.file_problems = parse_vault(self.file.text_for(self.vault), self.id).problems

    def errors(self, content: Content) -> list[Problem]:
        """Those of the vault itself, which keep it from being played."""
        return [_reworded(p) for p in validate(self.vault, content) if p.level == "error"]

    def problems(self, vault: Vault, content: Content) -> list[Problem]:
        found = [*self.file_problems, *map(_reworded, validate(vault, content))]
        found = sorted(found, key=lambda problem: problem.level != "error")
        if not vault.rows:
            found = [] if self.file.fault else [error("there is nothing here; draw a room")]
        if fault := self.file.fault:
            kept = " (this is its last good version)" if self.file.vault else ""
            found.insert(0, fault._replace(message=f"the file: {fault.message}{kept}", at=None))
        return found


def _sheet(vault: Vault, near: tuple[int, int] | None = None) -> Sheet:
    """A sheet has no id, so that saving under a new one leaves undo as it is."""
    return Sheet.of(replace(vault, id=""), near)


def _reworded(problem: Problem) -> Problem:
    message = problem.message
    for typed, painted in _IN_PAINTERS_WORDS.items():
        message = re.sub(typed, painted, message)
    return problem._replace(message=message)
