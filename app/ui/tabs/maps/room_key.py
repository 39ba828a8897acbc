"""The panel beside the canvas: the map's rooms in the order of its key."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.reactive import var

from app.ui.tabs.maps.analysis import MapAnalysis
from app.ui.text import Text, line, plain, spread
from app.ui.widgets.panel import Panel
from app.ui.widgets.virtual_list import VirtualList
from generation.model.geometry import Pos


class RoomKey(Vertical):
    DEFAULT_CSS = """
    RoomKey VirtualList { height: 1fr; }
    RoomKey #words {
        height: auto; min-height: 45%; max-height: 75%;
        padding: 0 1; border-top: solid $faint; color: $muted;
    }
    """

    analysis: var[MapAnalysis | None] = var(None, init=False)
    room: var[int | None] = var(None, init=False)
    """The index of the one under the cursor."""

    def __init__(self, go_to: Callable[[Pos, bool], None]) -> None:
        """`go_to` is given a tile of the room that is clicked, and whether it was current."""
        super().__init__(classes="box")
        self.border_title, self._go_to = "Rooms", go_to
        self._list, self._words = VirtualList(), Panel(id="words")
        self._order: list[int] = []

    def compose(self) -> ComposeResult:
        yield from (self._list, self._words)

    def watch_analysis(self, analysis: MapAnalysis | None) -> None:
        def row(n: int, width: int) -> Text:
            assert analysis
            room, is_kept = (
                analysis.floor.rooms[order[n]],
                analysis.rooms.rooms[order[n]].entry.keep,
            )
            name = line((f"{room.number:>2} ", "$muted"), room.name or "")
            return spread(name, plain("kept", "$success"), width) if is_kept else name

        order = self._order = analysis.in_key_order() if analysis else []
        self._list.fill(len(order), row, empty=plain(" None is drawn yet.", "$muted"))
        self.watch_room(self.room)

    def watch_room(self, index: int | None) -> None:
        self._list.active = index in self._order
        if self.analysis and index is not None and index in self._order:
            self._list.index = self._order.index(index)
            self._words.show(self.analysis.floor.rooms[index].text or "")
        else:
            self._words.show(self.analysis.floor.hook if self.analysis and self._order else "")

    def on_virtual_list_clicked(self, event: VirtualList.Clicked) -> None:
        event.stop()
        if self.analysis:
            self._go_to(self.analysis.middle_of(self._order[event.index]), event.again)
