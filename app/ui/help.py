"""The help page of a tab, made from its `HELP` text and the keys as they are bound."""

import re
from collections.abc import Iterable

from textual.binding import Binding
from textual.content import Content
from textual.dom import DOMNode

from app.ui.keymap import ALL_BINDINGS, Keymap, bindings_of, label_of
from app.ui.tabs.registry import TABS
from app.ui.text import Text, fit, line, lines, plain
from app.ui.widgets.base import studio_of

_KEY = re.compile(r"\{([\w.]+)\}")


def with_keys(text: str, keymap: Keymap) -> Content:
    """Put each binding's key, highlighted, in place of its `{id}`."""
    parts = _KEY.split(text)
    return line(
        *(plain(keymap.label(p), "bold $accent") if n % 2 else p for n, p in enumerate(parts))
    )


def help_page(words: str, root: DOMNode, extra: Text) -> Content:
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
        with_keys(words.strip(), keymap),
        _table("Keys", own, keymap),
        plain(extra),
        _table("Everywhere", shared, keymap),
        plain('To change a key, add its id to [keys] in settings.toml: app.help = "f1"', "$muted"),
    ]
    return Content("\n\n").join(section for section in sections if section)


def _displayed_nodes(node: DOMNode) -> Iterable[DOMNode]:
    yield node
    for child in node.displayed_children:
        yield from _displayed_nodes(child)


def _table(heading: str, bindings: Iterable[Binding], keymap: Keymap) -> Content:
    rows = [
        line(
            (fit(" ".join(map(label_of, keymap.keys(id))), 13), "bold $accent"),
            fit(f" {label}", 35),
            (id, "$muted"),
        )
        for id, label in {b.id: b.description for b in bindings if b.id}.items()
    ]
    return lines(plain(heading, "bold $primary"), *rows) if rows else Content("")
