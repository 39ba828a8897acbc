"""The dialogs that the tabs share. Escape closes any of them, with the result `None`."""

from app.ui.dialogs.base import Dialog
from app.ui.dialogs.menu import ROW_LETTERS, Action, Choice, Confirm, Menu, answer
from app.ui.dialogs.prompt import Prompt
from app.ui.dialogs.reader import TextDialog, history_of

__all__ = [
    "ROW_LETTERS",
    "Action",
    "Choice",
    "Confirm",
    "Dialog",
    "Menu",
    "Prompt",
    "TextDialog",
    "answer",
    "history_of",
]
