"""What every part of the UI may lean on."""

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


class Responsive(Widget):
    """A container that wears the terminal's size as classes, for its stylesheet to act on.

    `-narrow` is under 80 columns and `-short` under 24 rows; `-wide` is from 110 columns and
    `-tall` from 38 rows.
    """

    DEFAULT_CSS = "Responsive { width: 1fr; height: 1fr; }"

    @property
    def studio(self) -> Host:
        return studio_of(self)

    def on_compose(self, event: Compose) -> None:
        self._wear_size()

    def on_resize(self, event: Resize) -> None:
        self._wear_size()

    def _wear_size(self) -> None:
        width, height = self.app.size
        self.set_class(width < 80, "-narrow").set_class(width >= 110, "-wide")
        self.set_class(height < 24, "-short").set_class(height >= 38, "-tall")

    def restyle(self) -> None:
        """Called when `studio.look` or the settings change: draw again whatever used them."""
