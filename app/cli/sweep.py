"""`undercroft sweep`"""

import sys
from contextlib import ExitStack
from dataclasses import replace
from typing import Annotated

import typer

from app.cli.options import (
    ContentOption,
    FloorsOption,
    ForceVaultOption,
    GameArgument,
    GenerationOption,
    JobsOption,
    LevelOption,
    SeedsOption,
    VaultsOption,
    game_named,
    one_of,
    sources_from,
)
from app.cli.output import warn
from app.cli.progress import Progress
from app.cli.recipe_options import NO_FLAGS, RecipeFlags, with_recipe_options
from app.cli.sweep_report import REPORTS
from app.jobs.processes import ProcessPool, usable_cores
from generation.generator import open_generator
from generation.pipeline.seed import parse_seeds
from generation.sweeps.ordered import AHEAD
from generation.sweeps.run import Sweep
from generation.words import counted

_MOST_WARNINGS = 20


@with_recipe_options
def command(
    seed: SeedsOption,
    game: GameArgument = "crawl",
    floor: FloorsOption = None,
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="FILTER", help="Such as 'depth<=3 rooms>=10 vault=ossuary'."),
    ] = None,
    jobs: JobsOption = None,
    format_: Annotated[
        str, typer.Option("--format", metavar="F", help="table, json or csv.")
    ] = "table",
    vaults: VaultsOption = None,
    content: ContentOption = None,
    force_vault: ForceVaultOption = None,
    flags: RecipeFlags = NO_FLAGS,
    level: LevelOption = 1,
    generation: GenerationOption = 0,
) -> None:
    """Make many floors, run every check, and find those that match a filter."""
    seeds, name = parse_seeds(seed), one_of(format_, list(REPORTS), "format")
    flags.check_against(game_named(game), force_vault)
    sources = sources_from(vaults, content, force_vault, flags)
    generator = open_generator(game, replace(sources, level=level, generation=generation))
    jobs = min(jobs or usable_cores(), seeds.count)
    with ExitStack() as stack:
        pool = stack.enter_context(ProcessPool(jobs)) if jobs > 1 else None
        sweep = Sweep(
            generator,
            seeds,
            floor,
            " ".join(where or ()),
            executor=pool,
            ahead=pool.ahead if pool else AHEAD,
            statistics=name == "table",
        )
        report, failures = REPORTS[name](sweep), 0
        progress = Progress(seeds.count, "seeds")
        stack.callback(progress.clear)
        for batch in sweep.batches():
            progress.clear()
            for found in batch.matches:
                report.row(found)
            for found in batch.failures[: max(_MOST_WARNINGS - failures, 0)]:
                warn(f"seed {found.seed}, floor {found.depth} failed: {', '.join(found.failed)}")
            failures += len(batch.failures)
            sys.stdout.flush()
            progress.show(sweep.tally.seeds, f", {sweep.tally.matches.total()} found")
    report.finish()
    if failures > _MOST_WARNINGS:
        warn(f"{counted(failures, 'floor')} failed a check; list them with --where failed=any")
    raise typer.Exit(1 if failures else 0)
