"""The vault or map that is open: its file, and the edits that the file does not hold yet."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import replace

from app.storage.vault_file import VaultFile
from app.ui.editor.drawing import Drawing
from app.ui.editor.tools import Tools
from generation.authored.model import Problem, Vault
from generation.authored.reader import parse_vault
from generation.content.model import Content


class Document(ABC):
    def __init__(self, file: VaultFile, vault: Vault) -> None:
        self.file, self.id = file, vault.id
        self.as_opened = file.vault
        """The file when it was opened, which the Impact page compares the edits with."""
        self.tools = Tools(_drawing(file.vault or vault))
        self.load(vault)
        self.file_problems = file.reading.problems
        """What the reader found, which the vault itself cannot show."""
        self._compared: tuple[Drawing, Vault, bool] | None = None

    @classmethod
    @abstractmethod
    def blank(cls, id: str, name: str, with_room: bool) -> Vault:
        """What a new file begins as or, not `with_room`, what stands for an unreadable one."""

    @property
    def vault(self) -> Vault:
        return replace(self.tools.drawing.vault, id=self.id)

    @property
    def unsaved(self) -> bool:
        """A broken file that was never readable leaves the canvas empty, and that is no edit."""
        drawing, saved, last = self.tools.drawing, self.file.vault, self._compared
        if saved is None:
            return not (self.file.fault and drawing.is_blank)
        # Comparing two large maps takes longer than drawing a stroke.
        if not (last and last[0] is drawing and last[1] is saved):
            last = self._compared = drawing, saved, self.differs_from(saved)
        return last[2]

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

    def file_fault(self) -> list[Problem]:
        """Why the file cannot be read, if it cannot."""
        if (fault := self.file.fault) is None:
            return []
        kept = " (this is its last good version)" if self.file.vault else ""
        return [fault._replace(message=f"the file: {fault.message}{kept}", at=None)]

    def with_file_problems(self, problems: Iterable[Problem]) -> list[Problem]:
        """Errors come first."""
        found = sorted([*self.file_problems, *problems], key=lambda each: each.level != "error")
        return [*self.file_fault(), *found]

    def warning_on_saving(self, content: Content) -> str | None:
        return None


def reworded(problem: Problem, wordings: Mapping[str, str]) -> Problem:
    """The validator's advice is for a text editor. `wordings` has the painter's, by pattern."""
    message = problem.message
    for pattern, wording in wordings.items():
        message = re.sub(pattern, wording, message)
    return problem._replace(message=message)


def _drawing(vault: Vault, near: tuple[int, int] | None = None) -> Drawing:
    """A drawing has no id, so that saving under a new one leaves undo as it is."""
    return Drawing.of(replace(vault, id=""), near)
