"""Traits: the named sets of triggers, bonuses and skills that a hero or a monster can carry."""

from dataclasses import field
from typing import Literal

from generation.content.fields import (
    Bonuses,
    ClassId,
    Colour,
    Count,
    Game,
    Positive,
    SkillId,
    TraitId,
)
from generation.content.triggers import Triggers
from generation.frozen import Frozen

TraitKind = Literal[
    "talent", "path", "relic", "heir", "elite", "modifier", "rule", "gentle", "rank"
]


class TraitDef(Frozen):
    id: str
    name: str
    text: str = ""
    """Flavour. What it does is described from its data."""
    kind: TraitKind = "talent"
    games: tuple[Game, ...] = ("crawl",)
    colour: Colour = "#e8e0c8"
    triggers: Triggers = ()
    bonuses: Bonuses = field(default_factory=dict)
    skills: tuple[SkillId, ...] = ()
    foe_traits: tuple[TraitId, ...] = ()
    """Every monster that is made while the hero has this trait carries these."""

    classes: tuple[ClassId, ...] = ()
    """Those to whom it is offered. Left out, it is offered to all."""
    level: Positive = 1
    """The first level at which it is offered. For a rank, its number."""
    needs: tuple[TraitId, ...] = ()
    """It is offered only to a hero who has one of these, such as a path."""
    weight: Count = 10
    """How often it is offered. At 0 it never is."""
    themes: tuple[str, ...] = ()
    """Free words, such as "fire". Traits that share one go well together."""
    worth: Count = 5
    """How much a bot wants it, from 0 to 10."""
