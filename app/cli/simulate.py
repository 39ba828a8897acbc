"""`undercroft simulate`: have a bot play, and report how it went."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from app.cli.options import (
    AdventureOption,
    ContentOption,
    ForceVaultOption,
    FormatOption,
    GameArgument,
    JobsOption,
    MapOption,
    RankOption,
    VaultsOption,
    class_named,
    folders_from,
    game_to_play,
    named_adventure,
    one_of,
    playable_classes,
    rank_from,
    sources_from,
    usual_adventure,
)
from app.cli.output import print_json, say
from app.cli.progress import Progress
from app.cli.recipe_options import NO_FLAGS, RecipeFlags, with_recipe_options
from generation.errors import UsageError
from generation.generator import open_generator
from generation.pipeline.seed import parse_seeds


@with_recipe_options
def command(
    name: GameArgument = "crawl",
    seed: Annotated[
        str | None,
        typer.Option(
            metavar="S|A..B", help="A seed, or a range. A map or an adventure needs none."
        ),
    ] = None,
    map_file: MapOption = None,
    adventure_name: AdventureOption = None,
    calling: Annotated[
        str | None, typer.Option("--class", metavar="C", help='A class, or "all" for each in turn.')
    ] = None,
    bot: Annotated[
        str | None, typer.Option(metavar="B", help="Another bot, such as the Crawl's masher.")
    ] = None,
    rank: RankOption = None,
    ticks: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Stop each run after this many turns.")
    ] = None,
    events: Annotated[bool, typer.Option("--events", help="Print what happens.")] = False,
    record: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each run here, for replay.")
    ] = None,
    jobs: JobsOption = None,
    format_: FormatOption = "text",
    vaults: VaultsOption = None,
    content: ContentOption = None,
    force_vault: ForceVaultOption = None,
    flags: RecipeFlags = NO_FLAGS,
) -> None:
    """Have a bot play runs. Exits 1 if it was ever stuck."""
    from app.jobs.processes import usable_cores
    from app.jobs.simulate.base import SimulationOptions, simulator
    from app.jobs.simulate.batch import play_all
    from app.jobs.simulate.summary import SimulationSummary

    game = game_to_play(name, map_file, flags, force_vault)
    if seed is None and map_file is None and adventure_name is None:
        raise UsageError("--seed is missing; add one, such as --seed 1..10")
    seeds = parse_seeds("1" if seed is None else seed)
    as_json = one_of(format_, ("text", "table", "json"), "format") == "json"
    adventure = named_adventure(
        adventure_name, game, map_file, folders_from(vaults, content, force_vault)
    )
    sources = (
        adventure.sources
        if adventure
        else sources_from(vaults, content, force_vault, flags, to_play=game, map_file=map_file)
    )
    adventure = adventure or usual_adventure(game, map_file, sources)
    game_simulator = simulator(game)
    callings = list(adventure.playable) if adventure else playable_classes(game, sources.content)
    (adventure or open_generator(game, sources)).accept(next(iter(seeds)))
    if calling is None:
        callings = callings[:1]
    elif calling.casefold() != "all":
        callings = [class_named(calling, callings)]
    bot = one_of(bot or game_simulator.bots[0], game_simulator.bots, "bot")
    options = SimulationOptions(
        game=game,
        sources=sources,
        bot=bot,
        rank=rank_from(rank, game, sources.content),
        ticks=ticks,
        events=events,
        record=record,
        adventure=adventure,
    )
    total, summary = seeds.count * len(callings), SimulationSummary(bot == "random-talents")
    runs = ((str(each), played) for each in seeds for played in callings)
    results = play_all(options, runs, min(jobs or usable_cores(), total))
    progress = Progress(total, "runs")
    with ExitStack() as stack:
        stack.callback(progress.clear)
        stack.callback(results.close)
        for done, (result, reports) in enumerate(results, 1):
            progress.clear()
            summary.add(result)
            for report in reports:
                if as_json:
                    print_json({**report, "seed": result.seed})
                else:
                    say("  ".join(f"{key}={value}" for key, value in report.items()))
            if as_json and not events:
                print_json(result)
            progress.show(done)
    for row in () if as_json else summary.lines():
        say(row)
    if any(counts["stuck"] for counts in summary.outcomes.values()):
        raise typer.Exit(1)
