"""`undercroft play`: open the app straight in a run."""

from typing import Annotated

import typer

from app.cli.options import (
    ContentOption,
    ForceVaultOption,
    GameArgument,
    MapOption,
    SeedOption,
    VaultsOption,
    class_named,
    folders_from,
    game_to_play,
    map_from,
    playable_classes,
)
from app.cli.recipe_options import NO_FLAGS, RecipeFlags, with_recipe_options
from app.cli.screen import open_app
from generation.errors import UsageError
from generation.generator import open_generator


@with_recipe_options
def command(
    name: GameArgument = "crawl",
    seed: SeedOption = None,
    calling: Annotated[
        str | None, typer.Option("--class", metavar="C", help="Such as fighter or wizard.")
    ] = None,
    resume: Annotated[bool, typer.Option("--continue", help="Resume the last run.")] = False,
    rolled: Annotated[bool, typer.Option("--roll", help="Roll the hero's attributes.")] = False,
    map_file: MapOption = None,
    vaults: VaultsOption = None,
    content: ContentOption = None,
    force_vault: ForceVaultOption = None,
    flags: RecipeFlags = NO_FLAGS,
) -> None:
    """Open the app in a new run, or in the last one."""
    from app.ui.links import Play
    from app.ui.seeds import random_seed

    game = game_to_play(name, map_file, flags, force_vault)
    if resume and (seed is not None or calling is not None or rolled):
        raise UsageError("--continue resumes a run as it was; leave out --seed, --class and --roll")
    folders = folders_from(vaults, content, force_vault, flags)
    if resume and (unused := [*flags.given(), *(["map"] if map_file else [])]):
        raise UsageError(f"--continue resumes a run as it was; leave out --{unused[0]}")
    sources, floors = folders.load(), None
    if not resume:
        playable_classes(game, sources.content)
    if seed is not None:
        seed = str(open_generator(game, sources).accept(seed))
    if map_file:
        from generation.authored.maps.convert import floor_from_map

        floors = (floor_from_map(map_from(map_file, sources.content), sources.content, seed),)
        seed = seed or random_seed()
    elif game == "dungeon" and not resume:
        # Made here, so that a recipe that cannot be met is refused before the screen opens.
        seed = seed or random_seed()
        floors = tuple(open_generator(game, sources).run(seed))
    link = Play(
        game=game,
        seed=seed,
        calling=None if calling is None else class_named(calling, game, sources.content),
        resume=resume,
        rolled=rolled,
        sources=sources,
        floors=floors,
    )

    open_app(link, folders)
