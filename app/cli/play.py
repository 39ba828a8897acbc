"""`undercroft play`: open the app straight in a run."""

from typing import Annotated

import typer

from app.cli.options import (
    ContentOption,
    ForceVaultOption,
    GameArgument,
    SeedOption,
    VaultsOption,
    class_named,
    folders_from,
    game_named,
)
from app.cli.screen import open_app
from generation.errors import UsageError
from generation.generator import open_generator


def command(
    name: GameArgument = "crawl",
    seed: SeedOption = None,
    calling: Annotated[
        str | None, typer.Option("--class", metavar="C", help="Such as fighter or wizard.")
    ] = None,
    resume: Annotated[bool, typer.Option("--continue", help="Resume the last run.")] = False,
    rolled: Annotated[bool, typer.Option("--roll", help="Roll the hero's attributes.")] = False,
    vaults: VaultsOption = None,
    content: ContentOption = None,
    force_vault: ForceVaultOption = None,
) -> None:
    """Open the app in a new run, or in the last one."""
    from app.ui.links import Play

    game = game_named(name)
    if resume and (seed is not None or calling is not None or rolled):
        raise UsageError("--continue resumes a run as it was; leave out --seed, --class and --roll")
    folders = folders_from(vaults, content, force_vault)
    sources = folders.load()
    link = Play(
        game=game,
        seed=None if seed is None else str(open_generator(game, sources).accept(seed)),
        calling=None if calling is None else class_named(calling, game, sources.content),
        resume=resume,
        rolled=rolled,
        sources=sources,
    )

    open_app(link, folders)
