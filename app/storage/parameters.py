"""A generator's parameters: the whole numbers in its content table that have both bounds."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, get_args, get_type_hints

from app.storage.toml_edit import editing
from generation.content.loader import CONTENT_FORMAT, FILE_LIMIT
from generation.content.model import Content
from generation.generator import Sources
from generation.textfile import Unreadable

_MOST_STEPS = 30


class Parameter(NamedTuple):
    name: str
    value: int
    least: int
    most: int

    def nudged(self, by: int) -> int:
        """The value `by` steps away, within its bounds. A wider range has larger steps."""
        step = next((n for n in (1, 5, 10, 50) if self.most - self.least <= n * _MOST_STEPS), 100)
        return min(max(self.value + by * step, self.least), self.most)


def parameters_of(content: Content, game: str) -> list[Parameter]:
    table, found = getattr(content, game), []
    for name, hint in get_type_hints(type(table), include_extras=True).items():
        kind, *limits = get_args(hint) or [None]
        for limit in limits if kind is int else ():
            least, most = getattr(limit, "ge", None), getattr(limit, "le", None)
            if least is not None and most is not None:
                found.append(Parameter(name, getattr(table, name), least, most))
    return found


def tuned(sources: Sources, game: str, values: Mapping[str, int]) -> Sources:
    """As if a content file had set these values."""
    tables: dict[str, Any] = {game: replace(getattr(sources.content, game), **values)}
    content = replace(sources.content, **tables)
    return replace(sources, content=content, library=replace(sources.library, content=content))


def save_parameters(path: Path, game: str, values: Mapping[str, int]) -> None:
    """Set them in a content file. If it exists, whatever else it says is kept."""
    with editing(path, CONTENT_FORMAT, FILE_LIMIT) as document:
        if not isinstance(document.setdefault(game, {}), dict):
            raise Unreadable(f"its {game} is not a table; mend it, or choose another name")
        document[game].update(values)
