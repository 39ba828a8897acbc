"""`undercroft play`: open the app straight in a run."""

from typing import Annotated

import typer

from app.cli.options import (
    ContentOption,
    ForceVaultOption,
    GameArgument,
    SeedOption,
    VaultsOption,
    one_of,
)
from app.storage.folders import Folders
from generation.content.model import Content
from generation.errors import UsageError
from generation.generator import games, open_generator

ClassOption = Annotated[
    str | None, typer.Option("--class", metavar="C", help="Such as fighter or wizard.")
]


def command(
    game: GameArgument = "crawl",
    seed: SeedOption = None,
    calling: ClassOption = None,
    resume: Annotated[bool, typer.Option("--continue", help="Resume the last run.")] = False,
    rolled: Annotated[bool, typer.Option("--roll", help="Roll the hero's attributes.")] = False,
    vaults: VaultsOption = None,
    content: ContentOption = None,
    force_vault: ForceVaultOption = None,
) -> None:
    """Open the app in a new run, or in the last one."""
    from app.ui.links import Play

    game = one_of(game, games(), "game")
    if resume and (seed is not None or calling is not None or rolled):
        raise UsageError("--continue resumes a run as it was; leave out --seed, --class and --roll")
    folders = Folders(tuple(vaults or ()), tuple(content or ()), force_vault)
    sources = folders.load()
    link = Play(
        game=game,
        seed=None if seed is None else str(open_generator(game, sources).accept(seed)),
        calling=None if calling is None else class_named(calling, game, sources.content),
        resume=resume,
        rolled=rolled,
        sources=sources,
    )

    from app.ui.launch import launch

    raise typer.Exit(launch(link, folders))


def open_app() -> None:
    from app.ui.launch import launch

    raise typer.Exit(launch())


def class_named(word: str, game: str, content: Content) -> str:
    known = {id.casefold(): id for id, calling in content.classes.items() if game in calling.games}
    return known[one_of(word.strip(), list(known), "class")]
