"""The vault that is open: its file, and the edits that the file does not hold yet."""

import re
from dataclasses import replace

from app.storage.vault_file import VaultFile
from app.ui.editor.drawing import Drawing
from app.ui.editor.tools import Tools
from generation.authored.model import Problem, Vault, error
from generation.authored.reader import parse_vault
from generation.authored.validate import validate
from generation.content.model import Content

_IN_PAINTERS_WORDS = {
    r'add \{ door = "sealed".*': "paint a sealed door, or wire it to one",
    r"add \{ lever = .*": "paint a lever or a door plate, or wire it to one",
    r"needs one door and one \{ key.*": "needs one keyed door and one key; paint the other",
    r"define it in \[legend\]": "change this tile to say what it is",
    r"name what is here in \[legend\]": "change this tile to something definite",
    r"name its file throne.toml, or pass .*": 'rename it "Throne" in the library',
    r"is not on the map; draw it or remove it": "is not on the map; tidy the legend to drop it",
}
"""The validator's advice is for a text editor. These patterns reword it for the painter."""


class VaultDocument:
    def __init__(self, file: VaultFile, vault: Vault) -> None:
        self.file, self.id = file, vault.id
        self.opened = file.vault
        """What Impact compares the edits with."""
        self.tools = Tools(_drawing(file.vault or vault))
        self.load(vault)
        self.file_problems = file.reading.problems
        """What the reader found, which the vault itself cannot show."""

    @property
    def vault(self) -> Vault:
        return replace(self.tools.drawing.vault, id=self.id)

    @property
    def unsaved(self) -> bool:
        """A broken file that was never readable leaves the canvas empty, and that is no edit."""
        if self.file.vault is None:
            return not self.file.fault or bool(self.tools.drawing.vault.rows)
        return self.differs_from(self.file.vault)

    def differs_from(self, other: Vault | None) -> bool:
        return other is None or self.tools.drawing.vault != replace(other, id="")

    def load(self, vault: Vault) -> None:
        """Replace the drawing with it, as one more step to undo."""
        if self.differs_from(vault):
            was = self.tools.drawing.box
            self.tools.commit(_drawing(vault, was[:2] if was.area else None))
            self.tools.selection = None

    def text(self) -> str:
        """What saving would write, or the file as it is while it is broken."""
        return self.file.broken_text or self.file.text_for(self.vault)

    def review_file(self) -> bool:
        """Drop those of the file's problems that the edits have mended. True if any changed."""
        before, self.file_problems = self.file_problems, self.file.reading.problems
        if self.file_problems and self.tools.drawing.vault.rows:
            self.file_problems = parse_vault(self.file.text_for(self.vault), self.id).problems
        return self.file_problems != before

    def errors(self, content: Content) -> list[Problem]:
        """Those of the vault itself, which keep it from being played."""
        return [_reworded(p) for p in validate(self.vault, content) if p.level == "error"]

    def problems(self, vault: Vault, content: Content) -> list[Problem]:
        """Those of the file and of `vault`, which is the drawing with any unfinished stroke."""
        vault = replace(vault, id=self.id)
        found = [*self.file_problems, *map(_reworded, validate(vault, content))]
        found = sorted(found, key=lambda problem: problem.level != "error")
        if not vault.rows:
            found = [] if self.file.fault else [error("there is nothing here; draw a room")]
        if fault := self.file.fault:
            kept = " (this is its last good version)" if self.file.vault else ""
            found.insert(0, fault._replace(message=f"the file: {fault.message}{kept}", at=None))
        return found


def _drawing(vault: Vault, near: tuple[int, int] | None = None) -> Drawing:
    """A drawing has no id, so that saving under a new one leaves undo as it is."""
    return Drawing.of(replace(vault, id=""), near)


def _reworded(problem: Problem) -> Problem:
    message = problem.message
    for typed, painted in _IN_PAINTERS_WORDS.items():
        message = re.sub(typed, painted, message)
    return problem._replace(message=message)
