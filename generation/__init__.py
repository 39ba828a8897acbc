"""Seed in, floor out. The names in `__all__` are the public library; see docs/library.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from generation.content.recipe_file import load_recipe
    from generation.errors import UndercroftError
    from generation.export.to_file import export_floor
    from generation.generator import load_sources, open_generator
    from generation.model.floor import Floor
    from generation.pipeline.rng import DeterministicRNG, Domain
    from generation.pipeline.runner import Retry
    from generation.pipeline.trace import Trace
    from generation.plugins import register_check, register_layout, register_metric, register_stage
    from generation.sweeps.run import sweep

__all__ = [
    "DeterministicRNG",
    "Domain",
    "Floor",
    "Retry",
    "Trace",
    "UndercroftError",
    "export_floor",
    "load_recipe",
    "load_sources",
    "open_generator",
    "register_check",
    "register_layout",
    "register_metric",
    "register_stage",
    "sweep",
]

_HOMES = {
    "DeterministicRNG": "pipeline.rng",
    "Domain": "pipeline.rng",
    "Floor": "model.floor",
    "Trace": "pipeline.trace",
    "UndercroftError": "errors",
    "load_sources": "generator",
    "open_generator": "generator",
    "load_recipe": "content.recipe_file",
    "export_floor": "export.to_file",
    "Retry": "pipeline.runner",
    "register_check": "plugins",
    "register_layout": "plugins",
    "register_metric": "plugins",
    "register_stage": "plugins",
    "sweep": "sweeps.run",
}


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> Any:
    """Each name is imported on first use, so importing one module never loads the rest."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
