"""A list to choose from that can be paged at any size."""

from textual.widgets import OptionList

from app.ui.keymap import bind

LIST_KEYS = (
    bind("dialog.up", "up,k,8", "shift(-1)", "Up", priority=True),
    bind("dialog.down", "down,j,2", "shift(1)", "Down", priority=True),
)
"""For a dialog whose `action_shift` moves through its list."""


class Options(OptionList):
    """Textual's own paging raises while the list has no room, or has yet to be laid out."""

    def shift(self, by: int) -> None:
        """Go to the next or the previous option that is not disabled."""
        if by > 0:
            self.action_cursor_down()
        else:
            self.action_cursor_up()

    def action_page_up(self) -> None:
        self._page(-1)

    def action_page_down(self) -> None:
        self._page(1)

    def _page(self, direction: int) -> None:
        if self.option_count:
            to = (self.highlighted or 0) + direction * max(self.size.height, 1)
            self.highlighted = max(0, min(to, self.option_count - 1))
