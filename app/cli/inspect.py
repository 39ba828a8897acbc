"""`undercroft inspect`"""

from typing import Annotated

import typer

from app.cli.options import (
    ContentOption,
    ForceVaultOption,
    GameArgument,
    SeedOption,
    VaultsOption,
    folders_from,
    game_named,
)
from app.cli.recipe_options import NO_FLAGS, RecipeFlags, with_recipe_options
from app.cli.screen import open_app
from generation.generator import open_generator


@with_recipe_options
def command(
    game: GameArgument = "crawl",
    seed: SeedOption = None,
    floor: Annotated[
        int | None, typer.Option(metavar="N", help="The floor to show. Left out, the first.")
    ] = None,
    vaults: VaultsOption = None,
    content: ContentOption = None,
    force_vault: ForceVaultOption = None,
    flags: RecipeFlags = NO_FLAGS,
) -> None:
    """Open the Seeds tab, to see how a floor was made."""
    from app.ui.links import Inspect
    from app.ui.seeds import random_seed

    flags.check_against(game_named(game), force_vault)
    folders = folders_from(vaults, content, force_vault, flags)
    generator = open_generator(game, folders.load())
    accepted = generator.accept(random_seed() if seed is None else seed)
    if floor is not None:
        generator.generate(accepted, floor)  # Refused here, before the screen is taken.
    link = Inspect(
        game=generator.game, seed=str(accepted), depth=floor, force_vault=folders.force_vault
    )
    open_app(link, folders)
