"""A block of text that repaints only when the text changes."""

from collections.abc import Callable

from textual.content import Content
from textual.events import Resize
from textual.geometry import Size
from textual.widget import Widget

from app.ui.text import Text, plain


class Panel(Widget):
    """Give it the class `box` for a border, on which `title` is shown."""

    def __init__(
        self,
        text: Text = "",
        *,
        title: Text = "",
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.text = plain(text)
        self._draw: Callable[[int], Text] | None = None
        self._drawn_for = Size()
        self._title = Content("")
        self.retitle(title)

    def retitle(self, title: Text) -> None:
        if not plain(title).is_same(self._title):
            self.border_title = self._title = plain(title)

    def show(self, text: Text | Callable[[int], Text]) -> None:
        """A function is given the width, now and after each resize."""
        self._draw = text if callable(text) else None
        if callable(text):
            self._drawn_for = self.size
            text = text(self._drawn_for.width)
        self._set(text)

    def on_resize(self, event: Resize) -> None:
        if self._draw:
            self.show(self._draw)

    def _set(self, text: Text) -> None:
        old, self.text = self.text, plain(text)
        if not old.is_same(self.text):
            self.refresh(layout=self._may_resize(old))

    def _may_resize(self, old: Content) -> bool:
        if self.styles.is_auto_width:
            return True
        if not self.styles.is_auto_height:
            return False
        if self.styles.text_wrap == "nowrap":
            return old.plain.count("\n") != self.text.plain.count("\n")
        return True

    def render(self) -> Content:
        """The first frame is painted before any `Resize` arrives, and must fit too."""
        if self._draw and (size := self.size) != self._drawn_for and size.width:
            return plain(self._draw(size.width))
        return self.text


class Excerpt(Panel):
    """A boxed panel that says on its border when its text runs on below."""

    def _set(self, text: Text) -> None:
        super()._set(text)
        width, height = self.size
        wraps = width and self.styles.text_wrap == "wrap"
        note = "more ↓" if wraps and self.text.get_height({}, width) > height else ""
        if note != (self.border_subtitle or ""):
            self.border_subtitle = note
