"""The vault that is open, and what the validator makes of it."""

from dataclasses import replace

from app.ui.documents.document import Document, reworded
from app.ui.tabs.vaults.starters import ROOM
from generation.authored.model import Problem, Vault, error
from generation.authored.validate import validate
from generation.content.model import Content

_IN_PAINTERS_WORDS = {
    r'add \{ door = "sealed".*': "wire it to a door, or to any tile that it should change",
    r"add \{ lever = .*": "paint a lever or a door plate, or wire it to one",
    r"needs one door and one \{ key.*": "needs one keyed door and one key; paint the other",
    r"define it in \[legend\]": "change this tile to say what it is",
    r"name what is here in \[legend\]": "change this tile to something definite",
    r"name its file throne.toml, or pass .*": 'rename it "Throne" in the library',
    r"is not on the map; draw it or remove it": "is not on the map; tidy the legend to drop it",
}


class VaultDocument(Document):
    @classmethod
    def blank(cls, id: str, name: str, with_room: bool) -> Vault:
        return Vault(id=id, name=name, tier=1, rows=ROOM if with_room else ())

    def errors(self, content: Content) -> list[Problem]:
        """Those of the vault itself, which keep it from being played."""
        return [_reworded(p) for p in validate(self.vault, content) if p.level == "error"]

    def problems(self, vault: Vault, content: Content) -> list[Problem]:
        """Those of the file and of `vault`, which is the drawing with any unfinished stroke."""
        vault = replace(vault, id=self.id)
        if not vault.rows:
            empty = [] if self.file.fault else [error("there is nothing here; draw a room")]
            return [*self.file_fault(), *empty]
        return self.with_file_problems(map(_reworded, validate(vault, content)))

    def warning_on_saving(self, content: Content) -> str | None:
        if self.errors(content):
            return "Saved, but no floor deals it until its errors are mended."
        return None


def _reworded(problem: Problem) -> Problem:
    return reworded(problem, _IN_PAINTERS_WORDS)
