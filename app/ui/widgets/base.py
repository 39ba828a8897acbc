"""Helpers for every widget, and the container that knows the size of the terminal."""

from functools import partial
from pathlib import Path
from typing import cast

from textual.dom import DOMNode
from textual.events import Compose, Resize
from textual.widget import Widget

from app.ui.host import Host


def studio_of(node: DOMNode) -> Host:
    return cast(Host, node.app)


def css_beside(module_file: str) -> str:
    """The `.tcss` file that is named like a module, for a class's `DEFAULT_CSS`."""
    return Path(module_file).with_suffix(".tcss").read_text(encoding="utf-8")


def free_lines_when_removed(root: Widget) -> None:
    """Call it just before removing a screen or a page, so that memory does not grow.

    A cache in Textual holds on to what the last thousand widgets drew, which is up to half a
    megabyte for a dialog. Refreshing a widget throws that away.
    """
    widgets = root.walk_children(Widget, with_self=True)
    scrollbars = [each.vertical_scrollbar for each in widgets if each.show_vertical_scrollbar]
    for widget in (*widgets, *scrollbars):
        if widget.is_running:
            widget.task.add_done_callback(partial(_drop_lines, widget))


def _drop_lines(widget: Widget, finished: object) -> None:
    widget.refresh()


class Responsive(Widget):
    """A container that has CSS classes for the terminal's size, for its stylesheet to act on.

    `-narrow` is under 80 columns and `-short` under 24 rows; `-wide` is from 110 columns and
    `-tall` from 38 rows.
    """

    DEFAULT_CSS = "Responsive { width: 1fr; height: 1fr; }"

    @property
    def studio(self) -> Host:
        return studio_of(self)

    def on_compose(self, event: Compose) -> None:
        self._set_size_classes()

    def on_resize(self, event: Resize) -> None:
        self._set_size_classes()

    def _set_size_classes(self) -> None:
        width, height = self.app.size
        self.set_class(width < 80, "-narrow").set_class(width >= 110, "-wide")
        self.set_class(height < 24, "-short").set_class(height >= 38, "-tall")

    def restyle(self) -> None:
        """Called when `studio.look` or the settings change: draw again whatever used them."""
