"""Stages, layouts, checks and metrics of one's own, for the `dungeon` generator.

An installed package offers them through the entry point group `undercroft.plugins`.
"""

import logging
import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from generation.errors import UsageError
from generation.model.floor import Floor
from generation.model.geometry import Pos
from generation.pipeline.registry import LAYOUT_MODULES, LAYOUTS, STAGES, Layout, StageFunction
from generation.words import printable

F = TypeVar("F", bound=Callable[..., Any])

ENTRY_POINT_GROUP = "undercroft.plugins"
_NAME = re.compile(r"[a-z][a-z0-9_]*")
_LEAST_AREA_FOR_A_ROOM = 16

PluginCheck = Callable[[Floor], Iterable[str | tuple[str, Iterable[Pos]]]]
PLUGIN_CHECKS: dict[str, PluginCheck] = {}
PLUGIN_METRICS: dict[str, Callable[[Floor], float]] = {}
PLUGIN_MODULES: set[str] = set()
"""Those that registered something, which a worker process must import too."""


def register_stage(name: str) -> Callable[[StageFunction], StageFunction]:
    """Let recipes name this function of a draft and a random stream in `add_stages`."""
    import_module("generation.stages.standard")
    if name in STAGES and str(STAGES[name].__module__).startswith("generation."):
        raise UsageError(f'the stage "{name}" ships with Undercroft; choose another name')
    return _registrar(name, STAGES.__setitem__)


def register_layout(name: str) -> Callable[[StageFunction], StageFunction]:
    """Let recipes name this function as their `layout`. It digs the rooms and corridors."""

    def add(name: str, dig: StageFunction) -> None:
        LAYOUTS[name] = Layout(
            stages=((name, dig),),
            most_rooms=lambda recipe: recipe.size.area // _LEAST_AREA_FOR_A_ROOM,
            takes_vaults=False,
        )

    if name in LAYOUT_MODULES:
        raise UsageError(f'the layout "{name}" ships with Undercroft; choose another name')
    return _registrar(name, add)


def register_check(name: str) -> Callable[[PluginCheck], PluginCheck]:
    """A function of a floor that yields a message, or a message and tiles, for each fault."""
    return _registrar(name, PLUGIN_CHECKS.__setitem__)


def register_metric(name: str) -> Callable[[Callable[[Floor], float]], Callable[[Floor], float]]:
    """A function of a floor that returns a number, which sweeps can filter on."""
    return _registrar(name, PLUGIN_METRICS.__setitem__)


def _registrar(name: str, add: Callable[[str, F], None]) -> Callable[[F], F]:
    """The name must do in a seed's reroll and in a sweep's filter."""
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        raise UsageError(f'"{name}" will not do as a name; use small letters, digits and _')

    def register(function: F) -> F:
        add(name, function)
        PLUGIN_MODULES.add(getattr(function, "__module__", None) or "__main__")
        return function

    return register


def load_plugins(inherited: tuple[str, ...] | None) -> tuple[str, ...] | None:
    """Load the installed plugins, and the modules that a parent process had.

    Return what a worker must be given in turn, which is None if there are no plugins at all.
    """
    problems = _load_installed()
    if inherited is None:
        while problems:
            logging.getLogger("undercroft").warning(problems.pop(0))
            PLUGIN_MODULES.add(__name__)  # so that workers inherit something, and do not warn again
    for module in set(inherited or ()) - PLUGIN_MODULES - {"__main__"}:
        import_module(module)
    return tuple(sorted(PLUGIN_MODULES)) or None


@cache
def _load_installed() -> list[str]:
    """An entry point names a module to import, or a function to call. Return the failures."""
    from importlib.metadata import entry_points

    problems = []
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        try:
            if callable(loaded := entry.load()):
                loaded()
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            line = f'the plugin "{entry.name}" did not load ({cause}); mend or uninstall it'
            problems.append(printable(line))
    return problems
