"""Works out a floor's mix of terrain: the theme's, then the mood's, then the recipe's."""

from collections.abc import Mapping
from typing import NamedTuple

from generation.content.crawl import THEMES
from generation.pipeline.draft import FloorDraft
from generation.stages.odds import Table

Weights = Mapping[str, int]
_NONE: Weights = {}


class FloorMix(NamedTuple):
    """A `TerrainMix` with every key filled in."""

    features: Weights = _NONE
    feature_rooms: int = 70
    large: Weights = _NONE
    large_chance: int = 0
    props: Weights = _NONE
    prop_rooms: int = 0
    gases: Weights = _NONE
    gas_rooms: int = 0
    dark_rooms: int = 0
    moods: Weights = _NONE
    mood_chance: int = 0


def mix_of(draft: FloorDraft) -> FloorMix:
    """A key that the recipe sets is kept whatever the mood."""
    content, asked = draft.content, draft.recipe.terrain
    mixes = content.terrain_mixes
    of_theme = mixes.get(asked.mix or draft.theme) or mixes.get(THEMES[draft.recipe.tier - 1])
    layers = (of_theme, content.moods.get(draft.mood or ""), asked)
    given = {k: v for layer in layers if layer for k, v in vars(layer).items() if v is not None}
    return FloorMix(*map(given.get, FloorMix._fields, _DEFAULTS))


_DEFAULTS = FloorMix()


def table_of(weights: Weights) -> Table[str] | None:
    """None if nothing has any weight. The order of keys in a file makes no difference."""
    names = sorted(filter(weights.get, weights))
    return Table(names, map(weights.__getitem__, names)) if names else None
