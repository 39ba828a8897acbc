"""The layouts and stages that a recipe may name. Add a stage with `register_stage`."""

from collections.abc import Callable, Sequence
from importlib import import_module

from generation.content.recipe import Recipe
from generation.frozen import Frozen
from generation.pipeline.draft import FloorDraft
from generation.pipeline.rng import DeterministicRNG

StageFunction = Callable[[FloorDraft, DeterministicRNG], None]


class Layout(Frozen):
    """A way to turn solid rock into rooms and the corridors between them."""

    stages: Sequence[tuple[str, StageFunction]]
    """Each with its name. They give the draft its `room_count` rooms, its `vaults` among them."""
    most_rooms: Callable[[Recipe], int]
    area_for_a_room: int = 100
    """It decides the number of rooms when a recipe does not."""
    refuse: Callable[[Recipe], None] = lambda _: None
    """Raises `BadKey` for a recipe that this layout cannot meet."""
    complete: Callable[[Recipe], Recipe] = lambda recipe: recipe
    """Fills in what this layout makes of the keys that a recipe leaves out."""
    takes_vaults: bool = True
    door_density: int | None = None
    """The percentage of corridors that get a door, if the usual count does not suit it."""


STAGES: dict[str, StageFunction] = {}
LAYOUTS: dict[str, Layout] = {}
"""Those that are loaded or registered so far. Ask `layout_named` for one."""
LAYOUT_MODULES = {
    "rooms": "rooms.layout",
    "caves": "caves.layout",
    "accretion": "accretion.layout",
    "maze": "maze.layout",
    "cyclic": "cyclic.layout",
    "plan": "plan.layout",
    "vault": "whole_vault",
}
"""The module under `generation.layouts` that holds each shipped `LAYOUT`. It loads on first use."""


def register_stage(name: str) -> Callable[[StageFunction], StageFunction]:
    """Let recipes name this function in `stages`. If it raises `Retry`, the layout starts over."""

    def register(function: StageFunction) -> StageFunction:
        STAGES[name] = function
        return function

    return register


def layout_names() -> list[str]:
    return list(LAYOUT_MODULES | LAYOUTS)


def layout_named(name: str) -> Layout:
    if name not in LAYOUTS:
        LAYOUTS[name] = import_module(f"generation.layouts.{LAYOUT_MODULES[name]}").LAYOUT
    return LAYOUTS[name]
