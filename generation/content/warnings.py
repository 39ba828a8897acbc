"""Content that loads, but that can never be met or used. Each warning names the key."""

from collections.abc import Iterator
from typing import get_args

from generation.content.fields import Game
from generation.content.model import Content
from generation.content.realm import PRIZED


def content_warnings(content: Content) -> list[str]:
    return [*_unplayable_games(content), *_idle_items(content), *_unreachable_prizes(content)]


def _unplayable_games(content: Content) -> Iterator[str]:
    for game in get_args(Game):
        if not content.playable(game):
            yield f'classes: none can play the {game.title()}; add "{game}" to the games of one'


def _idle_items(content: Content) -> Iterator[str]:
    for item in content.items.values():
        if item.kind in ("potion", "scroll") and not item.effects:
            yield f'items.{item.id}: it has no "effects", so using it does nothing'


def _unreachable_prizes(content: Content) -> Iterator[str]:
    """A boss holds back a prize of a higher tier than its dungeon, unless it has no other."""
    for template in content.realm.templates.values():
        prizes = [content.items[name] for name in template.boss_loot]
        needs = {item.id: min(item.tiers, default=1) for item in prizes if item.rarity in PRIZED}
        drops_any = min(needs.values()) > min(template.tiers)
        for name, tier in needs.items():
            if tier > max(template.tiers) and not drops_any:
                yield (
                    f'realm.templates.{template.id}.boss_loot: "{name}" needs tier {tier}, which'
                    " this dungeon never has, so it cannot drop; lower the item's tiers"
                )
