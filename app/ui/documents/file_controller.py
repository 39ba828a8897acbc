"""Opens, saves and closes vaults and maps, and asks first wherever edits could be lost."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from app.storage.atomic import WriteFailed
from app.storage.vault_drafts import Draft, Drafts, discard
from app.storage.vault_file import VaultFile, id_of
from app.storage.vault_index import VaultIndex
from app.storage.vault_trash import Trash
from app.ui.dialogs import Action, Confirm
from app.ui.documents.document import Document
from app.ui.documents.file_dialogs import RESTORABLE, ChangedFile, KeptDraft, UnsavedEdits
from app.ui.host import Host
from generation.authored.model import Vault
from generation.errors import UndercroftError
from generation.model.geometry import Pos

D = TypeVar("D", bound=Document)


class FileController(Generic[D]):
    """It holds the open document, and calls `changed` when that or its file changes."""

    def __init__(self, studio: Host, index: VaultIndex, kind: type[D], changed: Action) -> None:
        self._studio, self.index, self._kind, self._changed = studio, index, kind, changed
        maps = index.noun == "map"
        self.trash, self.drafts = Trash(studio.home, maps), Drafts(studio.home.saves, maps)
        self.document: D | None = None
        self._drafted: tuple[object, ...] = ()

    # Opening

    def open(self, path: Path) -> None:
        """A file that is not there yet begins as its kind's `blank`."""
        path = path.absolute()
        if self.document and self.document.file.path == path:
            return
        file, name = self.read(path), id_of(path).replace("_", " ").title()
        vault = file.vault or self._kind.blank(id_of(path), name, with_room=not file.fault)
        self.leave(partial(self._show, self._kind(file, vault)))

    def open_new(self, vault: Vault, cursor: Pos | None = None) -> None:
        vault = replace(vault, id=self.index.free_id(vault))
        document = self._kind(VaultFile(limit=self.index.limit), vault)
        if cursor:
            document.tools.move(cursor)
        self.leave(partial(self._show, document))

    def read(self, path: Path) -> VaultFile:
        file = VaultFile(path, limit=self.index.limit)
        file.reload()
        return file

    def _show(self, document: D | None) -> None:
        self.document = document
        self.index.scan()
        if self.note_draft():
            self.write_draft()
        self._changed()

    # Leaving

    def close(self) -> None:
        self.leave(self.discard)

    def discard(self) -> None:
        self._show(None)

    def leave(self, then: Action) -> None:
        if question := self.unsaved_question():
            self._studio.open(question, lambda save: self.save(then) if save else then())
        else:
            then()

    def unsaved_question(self) -> UnsavedEdits | None:
        if not (self.document and self.document.unsaved):
            return None
        return UnsavedEdits(self.document.vault.name)

    # Saving

    def save(self, then: Action = lambda: None) -> None:
        """`then` is called only if the vault is saved."""
        document = self.document
        if document is None or not self.check_file():
            return
        file = document.file
        if file.fault and file.path and file.path.exists():
            text = f"The file cannot be read: {file.fault.message}\n\n{RESTORABLE}"
            question = Confirm("Save over it?", text, "Save over it", "Leave it alone")
            self._studio.open(
                question,
                lambda yes: self._write(then) if yes and self._copy_to_trash(file) else None,
            )
        else:
            self._write(then)

    def _write(self, then: Action) -> None:
        assert self.document
        document, was = self.document, self.document.file.path
        path = self.index.place_for(document.file, document.vault)
        if was and path != was and not document.unsaved:
            self._studio.tell("There is no edit to save.")
            then()
            return
        try:
            document.file.save(document.vault, path)
        except WriteFailed as error:
            self._studio.warn(str(error))
            return
        document.id = id_of(path)
        document.review_file()
        if path != was:
            copied = "The original is read-only, so this is your own copy. " * bool(was)
            self._studio.tell(f"{copied}Saved as {path}", seconds=6 if was else 3)
        if warning := document.warning_on_saving(self._studio.content):
            self._studio.tell(warning, "warning")
        self.note_draft()
        self.write_draft()
        self._changed()
        then()

    def save_copy(self) -> None:
        """Go on with the edits in a new file, and leave the old one as it is."""
        if (document := self.document) and (path := self.duplicate(document.vault, document.file)):
            document.file = self.read(path)
            document.id, document.as_opened = id_of(path), None
            document.load(document.file.vault or document.vault)
            self._show(document)

    def duplicate(self, vault: Vault, like: VaultFile) -> Path | None:
        try:
            path = self.index.add(replace(vault, name=f"{vault.name} copy"), like)
        except WriteFailed as error:
            self._studio.warn(str(error))
            return None
        self._studio.tell(f"Saved a copy as {path}")
        return path

    def _copy_to_trash(self, file: VaultFile) -> bool:
        try:
            if file.path:
                self.trash.throw(file.path, keep=True)
        except WriteFailed as error:
            self._studio.warn(str(error))
            return False
        return True

    # Changes made elsewhere

    def check_file(self) -> bool:
        """Load what another editor has saved. False if the user has to be asked first."""
        if (document := self.document) is None:
            return True
        file = document.file
        unsaved, before, fault = document.unsaved, file.vault, file.fault
        if not file.reload():
            if file.fault != fault:
                self._changed()
            return True
        assert file.vault
        document.review_file()
        clash = unsaved and document.unsaved and file.vault != before
        if clash:
            self._ask_which(document, file.vault)
        elif not unsaved:
            document.load(file.vault)
        self._changed()
        return not clash

    def _ask_which(self, document: D, theirs: Vault) -> None:
        def keep(whose: str) -> None:
            if whose == "mine":
                self._copy_to_trash(document.file)
            elif whose == "theirs" or self.duplicate(document.vault, document.file):
                document.load(theirs)
            self._changed()

        self._studio.open(ChangedFile(theirs.name), keep, partial(keep, "mine"))

    # Drafts, which keep unsaved edits through a crash

    def note_draft(self) -> bool:
        """Record the unsaved edits for `write_draft`. True if the draft on disk is out of date."""
        document = self.document
        unsaved = (document.tools.drawing, document.file.data) if document else ()
        unsaved = unsaved if document and document.unsaved else ()
        if unsaved == self._drafted:
            return False
        self._drafted = unsaved
        if document and unsaved:
            self.drafts.hold(document.vault, document.file)
        else:
            self.drafts.drop()
        return True

    def write_draft(self) -> str | None:
        """Any thread may call it. Returns why it could not be written."""
        try:
            self.drafts.flush()
        except WriteFailed as error:
            return f"unsaved {self.index.noun} edits are not being kept: {error}"
        return None

    def offer_drafts(self, waiting: list[Draft | UndercroftError] | None = None) -> None:
        """Offer back, one by one, the unsaved edits of apps that ended without saving."""
        waiting = list(self.drafts.left_behind()) if waiting is None else waiting
        if not waiting:
            return
        draft, rest = waiting[0], partial(self.offer_drafts, waiting[1:])
        if isinstance(draft, UndercroftError):
            self._studio.warn(str(draft))
            rest()
            return

        def answered(restore: bool) -> None:
            if restore:
                self.leave(partial(self._restore, draft))
            else:
                discard(draft.source)
                rest()

        self._studio.open(KeptDraft(draft.vault.name), answered, rest)

    def _restore(self, draft: Draft) -> None:
        self._show(self._kind(draft.file, draft.vault))
        if not self.write_draft():
            discard(draft.source)
