"""`undercroft play`: open the app straight in a run."""

from typing import Annotated

import typer

from app.cli.options import (
    AdventureOption,
    ContentOption,
    ForceVaultOption,
    GameArgument,
    MapOption,
    RankOption,
    SeedOption,
    VaultsOption,
    class_named,
    folders_from,
    game_to_play,
    named_adventure,
    playable_classes,
    rank_from,
    usual_adventure,
)
from app.cli.output import warn
from app.cli.recipe_options import NO_FLAGS, RecipeFlags, with_recipe_options
from app.cli.screen import open_app
from app.storage.home import find_home
from generation.content.model import Content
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
    rank: RankOption = None,
    map_file: MapOption = None,
    adventure_name: AdventureOption = None,
    vaults: VaultsOption = None,
    content: ContentOption = None,
    force_vault: ForceVaultOption = None,
    flags: RecipeFlags = NO_FLAGS,
) -> None:
    """Open the app in a new run, or in the last one."""
    from app.game.core.ranks import USUAL, require_open
    from app.ui.links import Play

    game = game_to_play(name, map_file, flags, force_vault)
    if resume and (seed is not None or calling is not None or rolled):
        raise UsageError("--continue resumes a run as it was; leave out --seed, --class and --roll")
    folders = folders_from(vaults, content, force_vault, flags)
    what = ["map"] * bool(map_file) + ["adventure"] * (adventure_name is not None)
    what += ["rank"] * (rank is not None)
    if resume and (unused := [*flags.given(), *what]):
        raise UsageError(f"--continue resumes a run as it was; leave out --{unused[0]}")
    adventure = named_adventure(adventure_name, game, map_file, folders)
    sources = adventure.sources if adventure else folders.for_map(map_file).load()
    if not resume:
        classes = adventure.playable if adventure else playable_classes(game, sources.content)
        calling = calling if calling is None else class_named(calling, classes)
        adventure = adventure or usual_adventure(game, map_file, sources)
    if seed is not None:
        seed = str((adventure or open_generator(game, sources)).accept(seed))
    if adventure and not adventure.story.is_crawl:
        from app.ui.seeds import random_seed

        # Made here, so that a recipe that cannot be met is refused before the screen opens.
        seed = seed or random_seed()
        adventure = adventure.with_floors(adventure.floors(seed))
    link = Play(
        game=game,
        seed=seed,
        calling=calling,
        resume=resume,
        rolled=rolled,
        rank=rank_from(rank, game, sources.content),
        sources=sources,
        adventure=adventure,
    )
    if link.rank > USUAL:
        require_open(link.rank, _highest_open_rank(game, sources.content))
    open_app(link, folders)


def _highest_open_rank(game: str, content: Content) -> int:
    from app.game.core.ranks import highest_open
    from app.storage.house import HouseFile
    from app.storage.journal import Journal
    from app.storage.saves.save_index import read_save_index
    from app.ui.tabs.play.discoveries import highest_open_rank

    saves = find_home().saves
    if game == "spire":
        return highest_open(content, "spire", HouseFile(saves).read().best_win)
    journal = Journal(saves, warn)
    return highest_open_rank(content, journal.entries, read_save_index(saves, "crawl"))
