"""The help of a tab: its own pages of text, and the keys as they are bound."""

import re
from collections.abc import Iterable

from textual.binding import Binding
from textual.content import Content
from textual.dom import DOMNode

from app.ui.dialogs import TextDialog
from app.ui.keymap import ALL_BINDINGS, Keymap, bindings_of
from app.ui.tabs.registry import TABS
from app.ui.text import Text, fit, line, lines, plain
from app.ui.widgets.base import studio_of

_KEY = re.compile(r"\{([\w.]+)\}")
_REBINDING = "{app.settings} opens the settings, where any key can be changed."


def with_keys(text: str, keymap: Keymap) -> Content:
    """Put each binding's key, highlighted, in place of its `{id}`."""
    parts = _KEY.split(text)
    return line(
        *(plain(keymap.label(p), "bold $accent") if n % 2 else p for n, p in enumerate(parts))
    )


def help_dialog(
    title: str, root: DOMNode, words: str, legend: Text, basics: str = ""
) -> TextDialog:
    """It opens on `basics`, if there are any. The keys are those of `root` and all inside it.

    `basics` keeps its lines, and `words` only its paragraphs.
    """
    from app.ui.dialogs.pages import PagedText

    keymap = studio_of(root).keymap
    pages = {
        "Basics": with_keys(basics.strip("\n"), keymap),
        "More" if basics else "About": with_keys(_unwrapped(words), keymap),
        "Keys": _keys(root),
        "Symbols": plain(legend),
    }
    return PagedText(f"Help: {title}", {name: text for name, text in pages.items() if text})


def _unwrapped(text: str) -> str:
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in text.split("\n\n"))


def _keys(root: DOMNode) -> Content:
    order = list(ALL_BINDINGS)
    own = [
        binding
        for node in _displayed_nodes(root)
        for binding in sorted(bindings_of(node), key=lambda each: order.index(each.id or ""))
    ]
    studio = studio_of(root)
    keymap, absent = studio.keymap, {f"app.{t.name}" for t in TABS if t.name not in studio.specs}
    shared = [binding for binding in bindings_of(root.app) if binding.id not in absent]
    sections = [
        with_keys(_REBINDING, keymap),
        _table("Here", own, keymap),
        _table("Everywhere", shared, keymap),
    ]
    return Content("\n\n").join(section for section in sections if section)


def _displayed_nodes(node: DOMNode) -> Iterable[DOMNode]:
    yield node
    for child in node.displayed_children:
        yield from _displayed_nodes(child)


def _table(heading: str, bindings: Iterable[Binding], keymap: Keymap) -> Content:
    rows = [
        line((fit(keymap.labels(id), 18), "bold $accent"), f" {label}")
        for id, label in {b.id: b.description for b in bindings if b.id}.items()
    ]
    return lines(plain(heading, "bold $primary"), *rows) if rows else Content("")
