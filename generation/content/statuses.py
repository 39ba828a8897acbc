"""Conditions, such as poisoned or hasted."""

from dataclasses import field
from typing import Literal

from generation.content.fields import Bonuses, Colour, Dice, Element, StatusId, Stimulus
from generation.content.triggers import Triggers
from generation.frozen import Frozen


class StatusDef(Frozen):
    id: str
    name: str
    text: str = ""
    colour: Colour = "#c8c8c8"
    harmful: bool = True
    element: Element | None = None
    """Full resistance to it keeps the condition off."""
    damage: Dice | None = None
    bonuses: Bonuses = field(default_factory=dict)
    ends_on: Literal["hurt", "attack"] | None = None
    then: StatusId | None = None
    """The condition that follows when this one runs out."""
    emits: Stimulus | None = None
    """Sent to the bearer's tile as each of its turns ends."""
    ended_by: Stimulus | None = None
    triggers: Triggers = ()
