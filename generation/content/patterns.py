"""The patterns that the `cyclic` layout gives its loops: `[patterns.ID]`."""

from typing import Annotated, Literal

from msgspec import Meta

from generation.content.fields import TerrainId, refers_to
from generation.content.plan import LinkDoor
from generation.frozen import Frozen

PatternId = Annotated[str, refers_to("patterns")]
LoopPlace = Literal["goal", "short", "long", "prize"]


class LoopPart(Frozen):
    """One of a loop's two ways, its goal, or its prize room."""

    door: LinkDoor | None = None
    at: Literal["start", "goal"] = "start"
    """The end of a way that has the door, or the room that a prize opens off."""
    opened_from: tuple[LoopPlace, ...] = ()
    """Where the door's key lies, or each of its levers."""
    monsters: Annotated[int, Meta(ge=0, le=3)] | None = None
    items: Annotated[int, Meta(ge=0, le=3)] = 0
    terrain: TerrainId | None = None
    """These three are for each room of the part."""

    def __post_init__(self) -> None:
        if self.door == "locked" and len(self.opened_from) != 1:
            raise ValueError('a locked door has one key; give it opened_from = ["goal"] or such')
        if self.door == "sealed" and not self.opened_from:
            raise ValueError('a sealed door needs a lever; give it opened_from = ["goal"] or such')
        if self.opened_from and self.door not in ("locked", "sealed"):
            raise ValueError('only a locked or sealed door is "opened_from" anywhere; take it out')
        if len(set(self.opened_from)) < len(self.opened_from):
            raise ValueError('"opened_from" names a place twice; keep one')


class Pattern(Frozen):
    """A loop runs from a start to a goal by a short way and a long one."""

    name: str
    short: LoopPart = LoopPart()
    long: LoopPart = LoopPart()
    goal: LoopPart = LoopPart()
    prize: LoopPart | None = None
    """A dead end off the loop. Off the main loop, it holds the way down."""

    def __post_init__(self) -> None:
        if self.goal.door:
            raise ValueError('the goal has no door; give one to "short" or "long", at = "goal"')
        if not self.prize and "prize" in self.short.opened_from + self.long.opened_from:
            raise ValueError("a door is opened from the prize, but there is none; add prize = {}")
