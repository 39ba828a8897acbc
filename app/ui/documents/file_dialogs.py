"""The questions that are asked wherever edits could be lost."""

from typing import ClassVar

from textual.binding import BindingType

from app.ui.dialogs import Choice, Menu, answer

RESTORABLE = "The file's version can be restored from the library."


class UnsavedEdits(Menu[bool]):
    """Its result is whether to save them."""

    BINDINGS: ClassVar[list[BindingType]] = [
        answer("unsaved.save", "s", "Save them"),
        answer("unsaved.discard", "d", "Discard them"),
        answer("unsaved.stay", "g", "Go on editing"),
    ]

    def __init__(self, name: str) -> None:
        choices = [
            Choice(True, "Save them", binding="unsaved.save"),
            Choice(False, "Discard them", binding="unsaved.discard"),
            Choice[bool](None, "Go on editing", binding="unsaved.stay"),
        ]
        super().__init__("Unsaved edits", choices, text=f"{name} has edits that are not saved.")


class ChangedFile(Menu[str]):
    """Its result is whose version to keep."""

    BINDINGS: ClassVar[list[BindingType]] = [
        answer("conflict.mine", "m", "Keep my edits"),
        answer("conflict.theirs", "t", "Take the file's"),
        answer("conflict.both", "b", "Keep both"),
    ]

    def __init__(self, name: str) -> None:
        choices = [
            Choice("mine", "Keep my edits", RESTORABLE, "conflict.mine"),
            Choice("theirs", "Take the file's", "Undo brings your edits back.", "conflict.theirs"),
            Choice("both", "Keep both", "Your edits are saved as a copy.", "conflict.both"),
        ]
        text = f"{name} was changed in another editor, and you have unsaved edits."
        super().__init__("The file has changed", choices, text=text)


class KeptDraft(Menu[bool]):
    """Its result is whether to restore it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        answer("draft.restore", "r", "Bring them back"),
        answer("draft.discard", "d", "Discard them"),
        answer("draft.later", "l", "Ask me next time"),
    ]

    def __init__(self, name: str) -> None:
        choices = [
            Choice(True, "Bring them back", binding="draft.restore"),
            Choice(False, "Discard them", binding="draft.discard"),
            Choice[bool](None, "Ask me next time", binding="draft.later"),
        ]
        text = f"Undercroft closed while {name} had unsaved edits."
        super().__init__("Unsaved edits were kept", choices, text=text)
