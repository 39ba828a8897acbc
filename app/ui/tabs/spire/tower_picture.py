"""The picture of the tower on the House's page, marked up to the highest floor reached."""

from collections.abc import Iterator
from textwrap import wrap

from textual.content import Content

from app.ui.look import Look
from app.ui.text import Text, line, plain
from generation.content.model import Content as Tables
from generation.content.spire import RANKS
from generation.spire.model import DOMAIN_FLOORS

_WIDEST_WORDS = 40


def tower(tables: Tables, look: Look, best: int, *, roomy: bool) -> Iterator[Content]:
    scale = 2 if roomy else 1
    width = 2 * scale * len(RANKS) + 3
    for tier, rank in reversed(list(enumerate(RANKS))):
        domain, first = tables.spire.domains[rank], tier * DOMAIN_FLOORS + 1
        ink, half = look.ink(domain.colour), scale * (len(RANKS) - tier)
        floors = "".join("●" if first + n <= best else "○" for n in range(DOMAIN_FLOORS))
        wall, title = "█" * (2 * half + 1), plain(f"{floors} {domain.name}", ink)
        if tier == len(RANKS) - 1:
            yield from (plain(tip.center(width), ink) for tip in ("▄", "▄█▄")[:scale])
        storeys: list[tuple[str, Text]] = [(wall, title), (wall, "")]
        if roomy:
            guardian = tables.monsters[domain.guardian].name
            first_words, more, *_ = *wrap(domain.text, _WIDEST_WORDS, max_lines=2), "", ""
            storeys[1:] = [
                ("██" + "▀█" * (half - 1) + "█", f"Floor {first + DOMAIN_FLOORS - 1}: {guardian}"),
                (wall, plain(first_words, "$muted")),
                (wall, plain(more, "$muted")),
            ]
        for stone, words in storeys:
            yield line((stone.center(width), ink), " ", words)
