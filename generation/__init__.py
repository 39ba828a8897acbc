"""Seed in, floor out. The names in `__all__` are the public library; see docs/formats.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from generation.errors import UndercroftError
    from generation.generator import load_sources, open_generator
    from generation.model.floor import Floor
    from generation.pipeline.rng import DeterministicRNG, Domain
    from generation.pipeline.trace import Trace
    from generation.sweeps.run import sweep

__all__ = [
    "DeterministicRNG",
    "Domain",
    "Floor",
    "Trace",
    "UndercroftError",
    "load_sources",
    "open_generator",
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
    "sweep": "sweeps.run",
}


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> Any:
    """Each name is imported on first use, so importing one module never loads the rest."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
