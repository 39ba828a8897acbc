"""Finds a game's rules by name, and imports them only then."""

from importlib import import_module
from typing import Any

from app.game.core.run import Rulebook


def rulebook(game: str) -> Rulebook[Any]:
    book: Rulebook[Any] = import_module(f"app.game.{game}.rulebook").RULEBOOK
    return book
