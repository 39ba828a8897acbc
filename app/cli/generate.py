"""`undercroft generate`"""

from dataclasses import replace

from app.cli.floor_output import (
    BattleMapOption,
    ExportFormatOption,
    FloorOutput,
    GridOption,
    OutOption,
    PaperOption,
    PixelsOption,
    PlayerOption,
)
from app.cli.options import (
    ContentOption,
    FloorsOption,
    ForceVaultOption,
    GameArgument,
    GenerationOption,
    LevelOption,
    SeedsOption,
    VaultsOption,
    game_named,
    sources_from,
)
from app.cli.recipe_options import NO_FLAGS, RecipeFlags, with_recipe_options
from generation.export.handout.options import HandoutOptions
from generation.generator import open_generator
from generation.pipeline.seed import parse_seeds


@with_recipe_options
def command(
    seed: SeedsOption,
    game: GameArgument = "crawl",
    floor: FloorsOption = None,
    format_: ExportFormatOption = None,
    out: OutOption = None,
    player: PlayerOption = False,
    paper: PaperOption = "a4",
    battle_map: BattleMapOption = False,
    grid: GridOption = True,
    pixels: PixelsOption = None,
    vaults: VaultsOption = None,
    content: ContentOption = None,
    force_vault: ForceVaultOption = None,
    flags: RecipeFlags = NO_FLAGS,
    level: LevelOption = 1,
    generation: GenerationOption = 0,
) -> None:
    """Print the floors that a seed makes, or export them."""
    seeds = parse_seeds(seed)
    options = HandoutOptions(
        paper=paper.casefold(), battle_map=battle_map, grid=grid, pixels=pixels
    )
    output = FloorOutput(format_, out, player, options)
    flags.check_against(game_named(game), force_vault)
    sources = sources_from(vaults, content, force_vault, flags)
    generator = open_generator(game, replace(sources, level=level, generation=generation))
    floors = (
        generator.generate(each, depth) for each in seeds for depth in generator.select(each, floor)
    )
    output.write(generator, floors)
