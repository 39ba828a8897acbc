"""Runes, which give one piece of gear a rule of its own."""

from dataclasses import dataclass, field

from generation.content.fields import Bonuses, Game
from generation.content.triggers import Triggers


@dataclass(frozen=True, kw_only=True)
class RuneDef:
    id: str
    name: str
    text: str = ""
    games: tuple[Game, ...] = ("crawl",)
    bonuses: Bonuses = field(default_factory=dict)
    triggers: Triggers = ()
