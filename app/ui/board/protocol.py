"""What the play view offers to the objects that it is made of."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from app.game.core.run import Command
from app.game.grid.view import HeroView
from app.ui.board.chain_display import PreviewLog
from app.ui.board.command_runner import CommandRunner
from app.ui.board.map_overlay import Highlight
from app.ui.host import Host
from app.ui.map.view import MapView
from generation.model.geometry import Pos


class Board(Protocol):
    """`PlayView`, where each of these is described."""

    over: bool
    map: MapView
    messages: PreviewLog
    runner: CommandRunner

    @property
    def view(self) -> HeroView: ...

    @property
    def studio(self) -> Host: ...

    def act(self, command: Command) -> None: ...

    def say(self, remark: str) -> None: ...

    def redraw(self) -> None: ...

    def go_to(self, to: Pos) -> None: ...

    def point(self, at: Pos | None, highlights: Sequence[Highlight] = ()) -> None: ...

    def points_of_interest(self) -> Iterable[Pos]: ...
