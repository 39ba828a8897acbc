"""The patterns that the `cyclic` layout gives its loops, read from `patterns.toml`."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from generation.content.plan import LinkDoor
from generation.content.schema import build
from generation.textfile import parse_toml

Place = Literal["goal", "short", "long", "prize"]


@dataclass(frozen=True, kw_only=True)
class LoopPart:
    """One of a loop's two ways, its goal, or its prize room."""

    door: LinkDoor | None = None
    at: Literal["start", "goal"] = "start"
    """The end of a way that has the door, or the room that a prize opens off."""
    opened_from: tuple[Place, ...] = ()
    """Where the door's key lies, or each of its levers."""
    monsters: Annotated[int, Meta(ge=0, le=3)] | None = None
    items: Annotated[int, Meta(ge=0, le=3)] = 0
    terrain: str | None = None
    """These three are for each room of the part."""


@dataclass(frozen=True, kw_only=True)
class Pattern:
    """A loop runs from a start to a goal by a short way and a long one."""

    name: str
    short: LoopPart = LoopPart()
    long: LoopPart = LoopPart()
    goal: LoopPart = LoopPart()
    prize: LoopPart | None = None
    """A dead end off the loop. Off the main loop, it holds the way down."""


@dataclass(frozen=True)
class _PatternFile:
    patterns: dict[str, Pattern] = field(default_factory=dict)


@cache
def loop_patterns() -> dict[str, Pattern]:
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    file: _PatternFile = build(_PatternFile, parse_toml(text))
    return file.patterns
