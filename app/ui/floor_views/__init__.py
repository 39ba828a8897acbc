"""How the Seeds tab shows each game. The module `app.ui.floor_views.<game>` names its `LENS`."""

from importlib import import_module
from typing import Any

from app.ui.floor_views.base import Lens
from app.ui.look import Look
from generation.generator import Generator


def floor_view_for(generator: Generator[Any], look: Look) -> Lens[Any]:
    lens: Lens[Any] = import_module(f"{__name__}.{generator.game}").LENS(generator, look)
    return lens
