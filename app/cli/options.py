"""The arguments and options that several commands share."""

import os
from collections.abc import Sequence
from glob import glob
from pathlib import Path
from typing import Annotated, cast

import typer

from app.cli.output import warn
from app.storage.folders import Folders
from generation.content.fields import Game
from generation.content.model import Content
from generation.errors import UsageError, suggest
from generation.generator import GAMES, Sources

GameArgument = Annotated[str, typer.Argument(metavar="GAME", help="crawl, spire or realm.")]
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
    str | None,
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
FormatOption = Annotated[str, typer.Option("--format", metavar="F", help="text or json.")]


def one_of(word: str, allowed: Sequence[str], what: str) -> str:
    """`word` in lower case, or an error that lists what is allowed."""
    if word.casefold() not in allowed:
        raise UsageError(
            f'there is no {what} "{word}"{suggest(word.casefold(), allowed)};'
            f" use one of {', '.join(allowed)}"
        )
    return word.casefold()


def game_named(word: str) -> Game:
    return cast(Game, one_of(word, GAMES, "game"))


def class_named(word: str, game: Game, content: Content) -> str:
    known = {id.casefold(): id for id in content.playable(game)}
    return known[one_of(word.strip(), list(known), "class")]


def expanded(paths: Sequence[Path]) -> list[Path]:
    """A Windows shell leaves `*.toml` for the program to expand."""
    found = []
    for path in paths:
        matches = [] if os.path.lexists(path) else sorted(glob(str(path)))  # noqa: PTH207
        found += [Path(match) for match in matches] or [path]
    return found


def folders_from(
    vaults: list[Path] | None, content: list[Path] | None, force_vault: str | None = None
) -> Folders:
    return Folders(tuple(vaults or ()), tuple(content or ()), force_vault)


def sources_from(
    vaults: list[Path] | None = None,
    content: list[Path] | None = None,
    force_vault: str | None = None,
) -> Sources:
    """Load everything, and warn of each of the user's vaults that has to be left out."""
    sources = folders_from(vaults, content, force_vault).load()
    library = sources.library.vetted()
    for rejected in library.rejected:
        warn(f"left out {rejected}")
    return Sources(sources.content, library)
