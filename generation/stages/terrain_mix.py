"""Works out a floor's mix of terrain: the theme's, then the mood's, then the recipe's."""

from functools import lru_cache
from typing import Any, NamedTuple

from generation.content.crawl import THEMES
from generation.content.model import Content
from generation.content.terrain_settings import TerrainMix
from generation.pipeline.draft import FloorDraft
from generation.stages.odds import Table


class FloorMix(NamedTuple):
    """A `TerrainMix` with every number filled in, and a table of ids for each set of weights."""

    features: Table[str] | None = None
    feature_rooms: int = 66
    large_features: Table[str] | None = None
    large_chance: int = 0
    props: Table[str] | None = None
    prop_rooms: int = 0
    gases: Table[str] | None = None
    gas_rooms: int = 0
    dark_rooms: int = 0
    moods: Table[str] | None = None
    mood_chance: int = 0


def mix_of(draft: FloorDraft) -> FloorMix:
    """A key that the recipe sets is kept whatever the mood."""
    asked = draft.recipe.terrain
    usual = _usual_mix(draft.content, asked.mix or draft.theme, draft.recipe.tier, draft.mood)
    return _overlaid(usual, asked)


@lru_cache(maxsize=128)
def _usual_mix(content: Content, name: str, tier: int, mood: str | None) -> FloorMix:
    mixes, mix = content.terrain_mixes, FloorMix()
    for layer in (mixes.get(name) or mixes.get(THEMES[tier - 1]), content.moods.get(mood or "")):
        mix = _overlaid(mix, layer) if layer else mix
    return mix


def _overlaid(mix: FloorMix, layer: TerrainMix) -> FloorMix:
    given: dict[str, Any] = {
        key: _table_of(value) if isinstance(value, dict) else value
        for key in FloorMix._fields
        if (value := getattr(layer, key)) is not None
    }
    return mix._replace(**given) if given else mix


def _table_of(weights: dict[str, int]) -> Table[str] | None:
    """None if nothing has any weight. The order of keys in a file makes no difference."""
    names = sorted(name for name, weight in weights.items() if weight)
    return Table(names, (weights[name] for name in names)) if names else None
