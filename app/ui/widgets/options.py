"""A list to choose from that can be paged at any size."""

from textual.widgets import OptionList


class Options(OptionList):
    """Textual's own paging raises while the list has no room, or has yet to be laid out."""

    def action_page_up(self) -> None:
        self._page(-1)

    def action_page_down(self) -> None:
        self._page(1)

    def _page(self, direction: int) -> None:
        if self.option_count:
            to = (self.highlighted or 0) + direction * max(self.size.height, 1)
            self.highlighted = max(0, min(to, self.option_count - 1))
