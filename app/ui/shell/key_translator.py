"""Turns what terminals and keyboard layouts send into the keys that bindings expect."""

import unicodedata
from collections.abc import Callable

from textual.events import Key

from app.ui.keymap import Keymap

_NUMBER_PAD = {
    "add": ("plus", "+"),
    "subtract": ("minus", "-"),
    "multiply": ("asterisk", "*"),
    "divide": ("slash", "/"),
    "decimal": ("full_stop", "."),
    "separator": ("comma", ","),
    "equal": ("equals_sign", "="),
}
"""The Kitty keyboard protocol has its own names for these."""
_WORD_MOVES = {
    "alt+left": "ctrl+left",
    "alt+b": "ctrl+left",
    "alt+right": "ctrl+right",
    "alt+f": "ctrl+right",
}
_LAYOUT_HINT = "Commands are on Latin letters. Switch your keyboard layout, or use the arrow keys."


class KeyTranslator:
    def __init__(self, keymap: Keymap, tell: Callable[[str], object]) -> None:
        self._keymap, self._tell = keymap, tell
        self._hinted = False

    def translate(self, event: Key, *, typing: bool) -> list[Key]:
        """`typing` is whether a text box has the focus. A key that the user has bound is kept."""
        key, character = event.key, event.character
        if key in self._keymap.user_keys:
            return [event]
        if key in _NUMBER_PAD:
            return [Key(*_NUMBER_PAD[key])]
        if key.startswith("alt+"):
            if typing:
                return [Key(_WORD_MOVES.get(key, key), None)]
            if character and character.isalnum():
                # Most terminals send Alt+X as Esc and then X, so Textual takes a quick pair for it.
                return [Key("escape", None), Key(character, character)]
        if not (typing or self._hinted) and character and _is_non_latin_letter(character):
            self._hinted = True
            self._tell(_LAYOUT_HINT)
        return [event]


def _is_non_latin_letter(character: str) -> bool:
    return character.isalpha() and not unicodedata.name(character[0], "").startswith("LATIN")
