"""Kinds of terrain. Code asks for these properties, and never for a terrain by name."""

from dataclasses import field
from typing import Annotated, Any

from msgspec import Meta

from generation.content.effects import Effect, Reactions
from generation.content.fields import (
    Colour,
    Dice,
    Element,
    Flag,
    Glyph,
    Reach,
    Stimulus,
    is_two_columns,
)
from generation.frozen import Frozen


class TerrainDef(Frozen):
    id: str
    name: str
    text: str = ""
    extra: dict[str, Any] = field(default_factory=dict, hash=False)
    """Free keys, such as the name of a sprite, which exports carry."""
    glyph: Glyph
    """Stands for it in text and in JSON. On a floor where it is taken, another is chosen."""

    walkable: bool = True
    """Whether it is a safe way through, which checks and automatic moves may rely on."""
    enterable: bool = False
    """Whether a creature can go in, or be pushed in, although it is not `walkable`."""
    fragile: bool = False
    """Whether it can burn or melt from under a walker, so that it may never be the only way."""
    swimmable: bool = False
    """Whether a monster that `swims` lurks in it. No other can attack from it."""
    falls: bool = False
    """Whether whoever goes in falls to the floor below."""
    slippery: bool = False
    """Whether whatever is shoved onto it slides on."""
    hides: bool = False
    loud: bool = False
    ignored_by: Flag | None = None
    """A creature with this flag is not slowed or harmed by it, as if it flew."""
    emits: Stimulus | None = None
    """Sent to the cloud, the prop or the creature that is in it."""
    reacts: Reactions = field(default_factory=dict, hash=False)
    cost: Annotated[int, Meta(ge=1, le=10)] = 1
    """The turns that a step onto it takes."""
    blocks_sight: bool = False
    light: Reach = 0
    """How many tiles its glow reaches."""
    damage: Dice | None = None
    element: Element = "blunt"
    effects: tuple[Effect, ...] = ()
    """The damage and the effects fall on whoever ends a turn in it, unless they fly."""

    colour: Colour | None = None
    """Of its characters. Left out, it is drawn as the palette's floor, or wall."""
    background: Colour | None = None
    patterns: tuple[str, ...] = ()
    """Each tile is drawn with one of these pairs of characters. In ASCII it is `glyph` twice."""

    def __post_init__(self) -> None:
        if not all(map(is_two_columns, self.patterns)):
            raise ValueError('"patterns" needs entries of two narrow characters each')

    @property
    def passable(self) -> bool:
        """Whether a creature can be in it at all."""
        return self.walkable or self.enterable

    @property
    def harmful(self) -> bool:
        on_entry = self.reacts.get("enter")
        return bool(self.damage or self.effects or (on_entry and on_entry.effects))

    @property
    def airy(self) -> bool:
        """Whether shots, blasts and gas go through it or over it."""
        return self.passable or not self.blocks_sight
