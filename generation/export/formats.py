"""The table of formats.

Each is a module of the same name. One that holds any number of floors defines
`render(generator, floors)`, which yields text. The rest define `files(floor, request)`, which
returns each file's name and bytes.
"""

from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from generation.errors import UsageError
from generation.export.handout.options import HandoutOptions
from generation.export.request import ExportRequest
from generation.generator import Generator, Sources
from generation.words import listed

_TILES = ("crawl", "realm", "instance", "dungeon")
_DUNGEONS = ("crawl", "instance", "dungeon")
_GRAPHS = ("spire",)


class Format(NamedTuple):
    """One value of `generate --format`."""

    name: str
    about: str
    extensions: tuple[str, ...]
    """The file extensions that imply this format, the usual one first."""
    kinds: tuple[str, ...] = _TILES + _GRAPHS
    """The kinds of floor that it can hold."""
    streams: bool = False
    """Whether one file holds any number of floors."""
    player: bool = False
    """Whether it has a players' version."""
    module: str = ""
    """Its module in this package, if that is not named after it."""


FORMATS = {
    each.name: each
    for each in (
        Format("text", "to read and diff", (".txt", ".text", ""), streams=True),
        Format("json", "for scripts", (".json", ".jsonl", ".ndjson"), streams=True),
        Format("png", "a map to print or share", (".png",), player=True),
        Format("svg", "the same map, at any size", (".svg",), player=True),
        Format("tiled", "a Tiled map with its tileset", (".tmj",), _TILES),
        Format("tmx", "the same Tiled map, as XML", (".tmx",), _TILES),
        Format(
            "uvtt", "for a virtual tabletop", (".uvtt", ".dd2vtt", ".df2vtt"), _TILES, player=True
        ),
        Format("map", "a map to edit and play", (".toml",), _DUNGEONS),
        Format(
            "pdf",
            "a booklet to run a game from",
            (".pdf",),
            _DUNGEONS,
            player=True,
            module="handout.pdf",
        ),
        Format(
            "md",
            "the room key, as text",
            (".md", ".markdown"),
            _DUNGEONS,
            module="handout.markdown",
        ),
        Format(
            "image",
            "the bare map, for Roll20 or Owlbear",
            (".png",),
            _TILES,
            player=True,
            module="handout.image",
        ),
        Format("graphml", "for graph tools", (".graphml",), _GRAPHS),
        Format("dot", "for Graphviz", (".dot", ".gv"), _GRAPHS),
    )
}


def format_for(path: Path | None) -> Format:
    extension = path.suffix.lower() if path else ""
    for each in FORMATS.values():
        if extension in each.extensions:
            return each
    raise UsageError(
        f"{path}: no format goes by {extension}; add --format with one of {', '.join(FORMATS)}"
    )


def formats_for(floor: Any) -> list[Format]:
    return [each for each in FORMATS.values() if floor.kind in each.kinds]


def require_players_version(chosen: Format) -> None:
    if not chosen.player:
        others = listed(each.name for each in FORMATS.values() if each.player)
        raise UsageError(f"{chosen.name} has no players' version; only {others} have")


def require_options_apply(chosen: Format, options: HandoutOptions) -> None:
    if chosen.name != "pdf" and (options.paper != "a4" or options.battle_map):
        raise UsageError(f"--paper and --battle-map are for --format pdf, not {chosen.name}")
    if chosen.name != "image" and (options.pixels or not options.grid):
        raise UsageError(f"--pixels and --no-grid are for --format image, not {chosen.name}")


def _described(floor: Any, sources: Sources, read_aloud: bool = True) -> Any:
    from generation.describe.floor import describe_floor

    return describe_floor(floor, sources, read_aloud)


def render(chosen: Format, generator: Generator[Any], floors: Iterable[Any]) -> Iterator[str]:
    """The file, in pieces, so that a long range of seeds streams out."""
    if chosen.name == "json":
        floors = (_described(floor, generator.sources) for floor in floors)
    pieces: Iterator[str] = import_module(f"{__package__}.{chosen.name}").render(generator, floors)
    return pieces


def files_of(chosen: Format, floor: Any, request: ExportRequest) -> dict[str, bytes]:
    """The name and bytes of each file that one floor is exported as."""
    if floor.kind not in chosen.kinds:
        holds = {_GRAPHS: "the Spire's graphs", _TILES: "maps of tiles"}.get(
            chosen.kinds, "dungeons"
        )
        others = ", ".join(each.name for each in formats_for(floor))
        raise UsageError(f"{chosen.name} holds only {holds}; for this game use one of {others}")
    # A one-page map has no room for the text to read aloud, and in a map file it goes stale.
    floor = _described(floor, request.sources, read_aloud=chosen.name not in ("png", "svg", "map"))
    if request.player:
        require_players_version(chosen)
        floor = import_module(f"{__package__}.player_view").for_players(floor)
    module = import_module(f"{__package__}.{chosen.module or chosen.name}")
    files: dict[str, bytes] = module.files(floor, request)
    return files
