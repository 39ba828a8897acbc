"""What the `terrain` and `props` stages lay: features, the mixes of them, and moods."""

from dataclasses import field
from typing import Annotated, Literal

from msgspec import Meta

from generation.content.fields import CloudId, Percent, PropId, TerrainId, refers_to
from generation.frozen import Frozen

FeatureId = Annotated[str, refers_to("terrain_features")]
MixId = Annotated[str, refers_to("terrain_mixes")]
MoodId = Annotated[str, refers_to("moods")]
Weight = Annotated[int, Meta(ge=0, le=1000)]

FeatureShape = Literal["patch", "pool", "basin", "corners", "verge", "stream", "fence", "pillars"]


class FeatureDef(Frozen):
    """Some terrain in a shape, such as a pond or a barricade."""

    id: str
    name: str
    shape: FeatureShape = "patch"
    cover: Annotated[int, Meta(ge=5, le=90)] = 35
    """About what percentage of a room it takes."""
    terrain: TerrainId
    core: TerrainId | None = None
    """What its middle is made of, where it is wide enough to have one."""
    fringe: TerrainId | None = None
    """What lies here and there beside it, and in its place where it would cut a way."""
    bridge: TerrainId | None = None
    """What crosses the part that cannot be walked."""
    props: tuple[PropId, ...] = ()
    """One of these may stand at its edge."""

    def __post_init__(self) -> None:
        if {self.terrain, self.core, self.fringe, self.bridge} & {"stairs_up", "stairs_down"}:
            raise ValueError("a feature cannot be made of stairs")


class TerrainMix(Frozen):
    """How much of what a floor gets. A key that is left out keeps the value of the mix under it."""

    features: dict[FeatureId, Weight] | None = None
    feature_rooms: Percent | None = None
    """The features of single rooms, and the percentage of plain rooms that get one."""
    large_features: dict[FeatureId, Weight] | None = None
    large_chance: Percent | None = None
    """The features that run across several rooms, and the chance of one for every nine rooms."""
    props: dict[PropId, Weight] | None = None
    prop_rooms: Percent | None = None
    gases: dict[CloudId, Weight] | None = None
    gas_rooms: Percent | None = None
    dark_rooms: Percent | None = None
    moods: dict[MoodId, Weight] | None = None
    mood_chance: Percent | None = None


class MoodDef(TerrainMix):
    """The character of a whole floor. Its mix is laid over the floor's own."""

    id: str
    name: str
    text: str
    """Announced on arrival."""


class TerrainSettings(TerrainMix):
    """What a recipe may ask for. Its mix is laid over those of the theme and the mood."""

    mix: MixId | None = None
    """Left out, the mix that is named after the theme, or else after the tier's theme."""
    mood: MoodId | None = None
    """One that every floor has."""
    lesson_props: tuple[PropId, ...] = ()
    """One of these stands beside a lone sleeping monster, near the way up."""
    pools: dict[TerrainId, Annotated[int, Meta(ge=0, le=200)]] = field(default_factory=dict)
    """How many more patches of each terrain to lay in rooms."""
