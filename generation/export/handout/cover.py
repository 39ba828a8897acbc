"""What a booklet of several floors says before the first and after the last."""

from collections.abc import Sequence
from typing import NamedTuple


class Cover(NamedTuple):
    title: str
    subtitle: str
    opening: str
    """To read aloud."""
    facts: Sequence[tuple[str, str]]
    ending: str


def paragraphs(text: str) -> list[str]:
    return [paragraph for paragraph in text.split("\n\n") if paragraph.strip()]
