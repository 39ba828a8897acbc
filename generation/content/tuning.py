"""The numbers of the rules that may move for balance."""

from dataclasses import field
from typing import Any

from generation.content.fields import Count, Dice, Game, Percent, Positive
from generation.frozen import Frozen


class Tuning(Frozen):
    search_dc: Count
    """Half the depth is added, as it is to `lock_dc` and `trap_dc`."""
    lock_dc: Count
    trap_dc: Count
    pick_breaks: Percent
    pit_damage: Dice
    """Rolled once for each tier."""
    fall_damage: Dice = "2d6"
    """For a fall down a chasm. It too is rolled once for each tier."""
    lava_damage: Dice | None = None
    """Only 0.1.0 saves hold it. The rules read the damage from the terrain."""
    sight: Positive
    heal_turns: Positive
    """Turns to regain all health unaided."""
    mana_turns: Positive
    wanderer_turns: Positive
    """Turns of rest or search that draw one wandering monster."""
    momentum_xp: dict[Game, Percent] = field(default_factory=lambda: {"crawl": 10}, hash=False)
    """The extra experience for each step of momentum. A game that is left out has none."""
    momentum_turns: Positive = 80
    """Momentum is lost after this many turns without a kill."""
    pack_size: Positive
    level_xp: tuple[Count, ...]
    """The experience needed for level 2, level 3, and so on."""


def take_moved_keys(tables: dict[str, Any]) -> dict[str, Any]:
    """Take from a content file what 0.1.0 kept under `[tuning]`, and return it in today's place."""
    tuning = tables.get("tuning")
    if isinstance(tuning, dict) and "lava_damage" in tuning:
        return {"terrain": {"lava": {"damage": tuning.pop("lava_damage")}}}
    return {}
