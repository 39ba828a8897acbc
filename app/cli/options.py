"""The arguments and options that several commands share."""

import os
from collections.abc import Sequence
from dataclasses import replace
from glob import glob
from pathlib import Path
from typing import Annotated, cast

import typer

from app.cli.output import warn
from app.cli.recipe_options import RecipeFlags
from app.storage.folders import Folders
from generation.adventure.model import Adventure, adventure_for, lone_dungeon
from generation.authored.model import Vault
from generation.content.fields import Game
from generation.content.model import Content
from generation.content.warnings import content_warnings
from generation.errors import ContentError, UsageError, suggest
from generation.generator import GENERATORS, Sources
from generation.words import counted, listed

GameArgument = Annotated[
    str,
    typer.Argument(
        metavar="GAME", help="crawl, spire, realm, or dungeon (one floor from a recipe)."
    ),
]
SeedOption = Annotated[
    str | None, typer.Option("--seed", metavar="S", help="Any text, or daily for today's date.")
]
SeedsOption = Annotated[
    str, typer.Option("--seed", metavar="S|A..B", help="A seed, or a range of numbered seeds.")
]
FloorsOption = Annotated[
    str | None,
    typer.Option("--floor", metavar="N|A..B", help="A floor or a range. Left out, every floor."),
]
VaultsOption = Annotated[
    list[Path] | None, typer.Option("--vaults", metavar="DIR", help="Add a folder of vaults.")
]
ContentOption = Annotated[
    list[Path] | None,
    typer.Option("--content", metavar="DIR", help="Add a folder of content tables."),
]
ForceVaultOption = Annotated[
    list[str] | None,  # A list, so that a second one can be refused instead of replacing the first.
    typer.Option("--force-vault", metavar="ID", help="Deal this vault on its tier's first floor."),
]
JobsOption = Annotated[
    int | None, typer.Option("--jobs", metavar="N", min=1, help="How many processes to use.")
]
LevelOption = Annotated[
    int, typer.Option("--level", metavar="L", min=1, max=1000, help="Realm: the hero's level.")
]
GenerationOption = Annotated[
    int,
    typer.Option(
        "--generation", metavar="G", min=0, help="Realm: how often dungeons have respawned."
    ),
]
MapOption = Annotated[
    Path | None, typer.Option("--map", metavar="FILE", help="Play this map, by the Crawl's rules.")
]
RankOption = Annotated[
    str | None, typer.Option("--rank", metavar="R", help='"gentle", or a harder rank from 1.')
]
AdventureOption = Annotated[
    str | None,
    typer.Option("--adventure", metavar="PATH|ID", help="Play this folder, zip or listed id."),
]
FormatOption = Annotated[str, typer.Option("--format", metavar="F", help="text or json.")]


def one_of(word: str, allowed: Sequence[str], what: str) -> str:
    """`word` in lower case, or an error that lists what is allowed."""
    if word.casefold() not in allowed:
        raise UsageError(
            f'there is no {what} "{word}"{suggest(word.casefold(), allowed)};'
            f" use one of {', '.join(allowed)}"
        )
    return word.casefold()


def wants_json(format_name: str) -> bool:
    """Reads a `FormatOption`."""
    return one_of(format_name, ("text", "json"), "format") == "json"


def game_named(word: str) -> str:
    return one_of(word, GENERATORS, "game")


def game_to_play(
    word: str, map_file: Path | None, flags: RecipeFlags, force_vault: list[str] | None
) -> str:
    """A map is played as a `dungeon`. Options that would be ignored are refused."""
    game = game_named(word)
    if map_file is None:
        flags.check_against(game, force_vault)
        return game
    if game not in ("crawl", "dungeon"):
        raise UsageError(f"a map is played by the Crawl's rules; leave out {game}")
    if unused := [*flags.given(), *(["force-vault"] if force_vault else [])]:
        raise UsageError(f"--map plays the map as it is; leave out --{unused[0]}")
    return "dungeon"


def named_adventure(
    name: str | None, game: str, map_file: Path | None, folders: Folders
) -> Adventure | None:
    """What `--adventure` names, unless that is the Crawl. Options that it ignores are refused."""
    if name is None:
        return None
    if game != "crawl":
        raise UsageError(
            f"--adventure says what to play; leave out {'--map' if map_file else game}"
        )
    from app.storage.adventures import is_the_crawl, open_adventure

    if is_the_crawl(name):
        return None
    if folders.vaults or folders.content or folders.force_vault:
        raise UsageError(
            "an adventure has its own vaults and content;"
            " leave out --vaults, --content and --force-vault"
        )
    return open_adventure(name)


def usual_adventure(game: str, map_file: Path | None, sources: Sources) -> Adventure | None:
    """The Crawl, a dungeon or a map. The other games have no adventures."""
    if map_file:
        return lone_dungeon(sources, map_from(map_file, sources.content))
    return adventure_for(game, sources) if game in ("crawl", "dungeon") else None


def map_from(path: Path, content: Content, needs_way_in: bool = True) -> Vault:
    """Its first error is raised, and its warnings are counted."""
    from generation.authored.maps.check import load_map

    if path.is_dir() or path.suffix.lower() == ".zip":
        raise UsageError(f"{path}: a map is one .toml file; an adventure is named by --adventure")
    vault, warnings = load_map(path, content, needs_way_in)
    if warnings and needs_way_in:
        count = counted(len(warnings), "warning")
        warn(f'{warnings[0].describe(path)} ({count}; see "undercroft map check")')
    return vault


def _rules_of(game: str) -> Game:
    """A dungeon is played by the Crawl's rules."""
    return cast(Game, "crawl" if game == "dungeon" else game)


def playable_classes(game: str, content: Content) -> list[str]:
    """The ids of the classes that can play `game`. It is an error if there are none."""
    from app.game.core.growth import playable_class

    rules = _rules_of(game)
    try:
        playable_class(content, rules)
    except UsageError as error:  # The content is at fault here, and not the command line.
        raise ContentError(str(error)) from None
    return list(content.playable(rules))


def rank_from(typed: str | None, game: str, content: Content) -> int:
    from app.game.core.ranks import USUAL, rank_named

    rules = _rules_of(game)
    return USUAL if typed is None else rank_named(typed, content, rules)


def class_named(word: str, classes: Sequence[str]) -> str:
    known = {id.casefold(): id for id in classes}
    return known[one_of(word.strip(), list(known), "class")]


def expanded(paths: Sequence[Path]) -> list[Path]:
    """The paths with wildcards such as `*.toml` expanded, which a Windows shell does not do."""
    found = []
    for path in paths:
        matches = [] if os.path.lexists(path) else sorted(glob(str(path)))  # noqa: PTH207
        found += [Path(match) for match in matches] or [path]
    return found


def folders_from(
    vaults: list[Path] | None,
    content: list[Path] | None,
    force_vault: list[str] | None = None,
    recipe: RecipeFlags | None = None,
) -> Folders:
    forced, recipe = list(dict.fromkeys(force_vault or ())), recipe or RecipeFlags()
    if len(forced) > 1:
        raise UsageError(f"--force-vault takes one vault, but was given {listed(forced)}; keep one")
    return Folders(
        vaults=tuple(vaults or ()),
        content=tuple(content or ()),
        force_vault=forced[0] if forced else None,
        recipe=recipe.recipe,
        recipe_overrides=recipe.overrides(),
    )


def sources_from(
    vaults: list[Path] | None = None,
    content: list[Path] | None = None,
    force_vault: list[str] | None = None,
    recipe: RecipeFlags | None = None,
    to_play: str | None = None,
    map_file: Path | None = None,
) -> Sources:
    """Load everything, and warn of vaults that are left out and of content that is never met.

    Content in which no class can play the game `to_play` is refused, with no warning before.
    """
    sources = folders_from(vaults, content, force_vault, recipe).for_map(map_file).load()
    if to_play:
        playable_classes(to_play, sources.content)
    library = sources.library.vetted()
    for rejected in library.rejected:
        warn(f"left out {rejected}")
    for remark in content_warnings(sources.content) if content else ():
        warn(remark)
    return replace(sources, library=library)
