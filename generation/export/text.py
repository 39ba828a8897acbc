"""Floors as text to read and diff, with a blank line between them."""

from collections.abc import Iterable, Iterator
from typing import Any

from generation.export.provenance import non_default_settings
from generation.generator import Generator


def render(generator: Generator[Any], floors: Iterable[Any]) -> Iterator[str]:
    for index, floor in enumerate(floors):
        gap = "\n" if index else ""
        heading, _, drawing = generator.text(floor).partition("\n")
        yield gap + "\n".join(
            [heading, *non_default_settings(floor, generator.sources), drawing, ""]
        )
