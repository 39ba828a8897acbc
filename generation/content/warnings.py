"""Content that loads, but that can never be met or used. Each warning names the key."""

from collections.abc import Iterator
from typing import get_args

from generation.content.fields import Game
from generation.content.model import Content


def content_warnings(content: Content) -> list[str]:
    return [*_unplayable_games(content), *_idle_items(content)]


def _unplayable_games(content: Content) -> Iterator[str]:
    for game in get_args(Game):
        if not content.playable(game):
            yield f'classes: none can play the {game.title()}; add "{game}" to the games of one'


def _idle_items(content: Content) -> Iterator[str]:
    for item in content.items.values():
        if item.kind in ("potion", "scroll") and not item.effects:
            yield f'items.{item.id}: it has no "effects", so using it does nothing'
