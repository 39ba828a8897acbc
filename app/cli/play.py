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
    playable_classes,
)
from app.cli.recipe_options import (
    LayoutOption,
    RecipeFlags,
    RecipeOption,
    RoomsOption,
    SizeOption,
    ThemeOption,
    TierOption,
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
    recipe: RecipeOption = None,
    layout: LayoutOption = None,
    size: SizeOption = None,
    rooms: RoomsOption = None,
    theme: ThemeOption = None,
    tier: TierOption = None,
) -> None:
    """Open the app in a new run, or in the last one."""
    from app.ui.links import Play
    from app.ui.seeds import random_seed

    game = game_named(name)
    if resume and (seed is not None or calling is not None or rolled):
        raise UsageError("--continue resumes a run as it was; leave out --seed, --class and --roll")
    flags = RecipeFlags(recipe, layout, size, rooms, theme, tier)
    flags.check_against(game, force_vault)
    folders = folders_from(vaults, content, force_vault, flags)
    if resume and flags.given():
        raise UsageError(f"--continue resumes a run as it was; leave out --{min(flags.given())}")
    sources, floors = folders.load(), None
    if not resume:
        playable_classes(game, sources.content)
    if seed is not None:
        seed = str(open_generator(game, sources).accept(seed))
    if game == "dungeon" and not resume:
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
