"""The phrases that floors and rooms are named and described with: `[descriptions.ID]`."""

import re
from collections.abc import Iterable
from dataclasses import field
from typing import Annotated, Literal

from msgspec import Meta

from generation.content.fields import PaletteId
from generation.frozen import Frozen

BLANK = re.compile(r"\{([^{}]*)\}")
"""A place in a phrase that is filled in, such as `{where}`."""

Phrase = Annotated[
    str, Meta(pattern=r"^\S", max_length=400, description="a phrase of 1 to 400 characters")
]
Phrases = tuple[Phrase, ...]
RoomShape = Literal["square", "oblong", "long", "round", "cross", "bent", "uneven", "cave"]


class RoomPurpose(Frozen):
    """What a room once was: a name, and a sentence that shows it."""

    name: Phrase
    text: Phrase


class PhraseTable(Frozen):
    """All the tables that suit a floor's theme are pooled, so a mod only has to add one."""

    id: str
    themes: tuple[PaletteId, ...] = ()
    """Left out, it suits every theme, and is drawn on after the theme's own tables."""

    titles: Phrases = ()
    people: Phrases = ()
    hooks: Phrases = ()
    rumours: dict[Literal["boss", "monster", "locks", "treasure"], Phrases] = field(
        default_factory=dict
    )
    """Ends the hook, by something that the floor holds."""

    places: tuple[RoomPurpose, ...] = ()
    rooms: tuple[RoomPurpose, ...] = ()
    caves: tuple[RoomPurpose, ...] = ()
    """`rooms` suit only what was built, `caves` only what was not, and `places` both."""
    epithets: Phrases = ()
    """Put before a name that the floor already has."""
    shapes: dict[RoomShape, Phrases] = field(default_factory=dict)
    details: Phrases = ()
    senses: Phrases = ()
    terrain: dict[str, Phrases] = field(default_factory=dict)
    """By a terrain's id, or `other`."""
    features: dict[str, Phrases] = field(default_factory=dict)
    """By the keys that docs/reference/content.md lists."""
    exits: dict[Literal["none", "one", "several"], Phrases] = field(default_factory=dict)

    def __post_init__(self) -> None:
        places = (*self.places, *self.rooms, *self.caves)
        _require_blanks("titles", self.titles, "person")
        _require_blanks("hooks", self.hooks, "person")
        for key in ("people", "epithets", "details", "senses"):
            _require_blanks(key, getattr(self, key))
        _require_blanks("places", (text for each in places for text in (each.name, each.text)))
        for key, blanks in (
            ("rumours", ("what", "person")),
            ("shapes", ("size", "kind")),
            ("terrain", ("what", "where")),
            ("features", ("what", "where")),
            ("exits", ("what",)),
        ):
            for name, phrases in getattr(self, key).items():
                _require_blanks(f"{key}.{name}", phrases, *blanks)


def _require_blanks(key: str, phrases: Iterable[str], *allowed: str) -> None:
    for blank in BLANK.findall("\n".join(phrases)):
        if blank not in allowed:
            cure = f"use {' or '.join(f'{{{each}}}' for each in allowed)}" if allowed else ""
            raise ValueError(f'"{key}" cannot fill in {{{blank}}}; {cure or "take it out"}')
