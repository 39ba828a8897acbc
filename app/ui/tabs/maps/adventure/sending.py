"""Packs an adventure as a zip, or writes it as a booklet."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual.widget import Widget

from app.storage.adventure_draft import SAMPLE_SEED, AdventureDraft
from app.storage.adventure_files import pack
from app.storage.atomic import write_atomic
from app.ui.dialogs import Choice, Confirm, Menu, Prompt
from app.ui.downloads import deliver_export
from app.ui.typed_paths import path_from
from app.ui.widgets.base import studio_of
from generation.adventure.booklet import booklet_of
from generation.errors import UndercroftError


class _Kind(NamedTuple):
    label: str
    detail: str
    extension: str
    player: bool = False


_KINDS = (
    _Kind("One zip, for a friend to play", "They open it from the title screen.", "zip"),
    _Kind("A PDF booklet", "Every map, with its key, to run at a table.", "pdf"),
    _Kind("A PDF for the players", "The opening, and maps with no secrets.", "pdf", player=True),
    _Kind("A Markdown booklet", "The same as the PDF, as text.", "md"),
)


class Sender:
    def __init__(self, page: Widget, draft: AdventureDraft) -> None:
        self._page, self._studio, self._draft = page, studio_of(page), draft

    def ask(self) -> None:
        """Raises if the adventure has a fault."""
        self._draft.playable()
        choices = [Choice(kind, kind.label, kind.detail) for kind in _KINDS]
        self._studio.open(Menu("Send or print", choices), self._ask_path)

    def _ask_path(self, kind: _Kind) -> None:
        name = f"{self._draft.folder.name}{'-player' * kind.player}.{kind.extension}"

        def check(typed: str) -> str:
            path = path_from(typed)
            path = path / name if path.is_dir() else path
            return str(path) + f".{kind.extension}" * (path.suffix.lower()[1:] != kind.extension)

        prompt = Prompt(kind.label, "The file to write:", value=name, check=check)
        self._studio.open(prompt, lambda typed: self._confirm(kind, Path(typed)))

    def _confirm(self, kind: _Kind, path: Path) -> None:
        start = partial(self._page.run_worker, partial(self._send, kind, path), thread=True)
        if path.exists() and not self._page.app.is_web:
            question = Confirm("Replace it?", f"{path} exists.", "Replace it", "Leave it alone")
            self._studio.open(question, lambda yes: yes and start())
        else:
            start()

    def _send(self, kind: _Kind, path: Path) -> None:
        try:
            report = deliver_export(self._page.app, path, partial(self._write, kind))
        except UndercroftError as error:
            self._studio.warn(str(error))
        else:
            self._studio.tell(report, seconds=8)

    def _write(self, kind: _Kind, path: Path) -> list[Path]:
        if kind.extension == "zip":
            pack(self._draft.folder, path)
        else:
            adventure = self._draft.playable()
            write_atomic(path, booklet_of(adventure, SAMPLE_SEED, kind.extension, kind.player))
        return [path]
