"""How the Seeds tab shows each game. The module `app.ui.lenses.<game>` names its `LENS`."""

from importlib import import_module
from typing import Any

from app.ui.lenses.base import Lens
from app.ui.look import Look
from generation.generator import Generator


def lens_for(generator: Generator[Any], look: Look) -> Lens[Any]:
    lens: Lens[Any] = import_module(f"{__name__}.{generator.game}").LENS(generator, look)
    return lens
