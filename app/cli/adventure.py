"""`undercroft adventure`"""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.floor_output import PaperOption
from app.cli.options import FormatOption, JobsOption, wants_json
from app.cli.output import print_json, say, warn
from app.cli.progress import Progress
from app.storage.adventure_files import pack, write_starter
from app.storage.adventures import adventure_path, is_the_crawl, listed_adventures, open_adventure
from app.storage.atomic import write_atomic
from app.storage.tables import shipped_content
from generation.adventure.loader import AdventureError, Finding, read_adventure
from generation.adventure.manifest import LONGEST_NAME
from generation.adventure.model import Adventure
from generation.authored.model import error
from generation.errors import UsageError
from generation.export.handout.options import HandoutOptions
from generation.pipeline.seed import parse_seeds
from generation.words import capitalised, printable

if TYPE_CHECKING:
    from app.jobs.adventure_check import CheckReport

command = typer.Typer(help="Make, check and pack adventures.", rich_markup_mode=None)

NameArgument = Annotated[
    str, typer.Argument(metavar="PATH|ID", help="A folder, a zip, or a listed id.")
]


@command.command("new")
def new_adventure(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or an empty folder.")],
) -> None:
    """Write a small adventure that works, to change into your own."""
    words = printable(folder.absolute().name).replace("_", " ").replace("-", " ").split()
    name = " ".join(map(capitalised, words))[:LONGEST_NAME]
    write_starter(folder, name or "Untitled")
    where = f'"{folder}"' if " " in str(folder) else folder
    say(f"Wrote {folder}. Play it with: undercroft play --adventure {where}")
    say(f"Change it with: undercroft adventure edit {where}")


@command.command("list")
def list_adventures(format_: FormatOption = "text") -> None:
    """List the shipped adventures, and those in your adventures folder."""
    as_json = wants_json(format_)
    listings = listed_adventures()
    width = max((len(listing.id) for listing in listings), default=0)
    for each in listings:
        if each.problem:
            warn(f"left out {each.problem}")
        elif as_json:
            facts = {"id": each.id, "name": each.name, "floors": each.floors}
            print_json(facts | {"path": printable(each.path), "shipped": each.is_shipped})
        else:
            floors = f"{each.floors:3} floor{'s' if each.floors != 1 else ' '}"
            say(f"{each.id:{width}}  {floors}  {each.name}")


@command.command("check")
def check(
    name: NameArgument,
    seed: Annotated[str, typer.Option(metavar="S|A..B", help="The seeds to try.")] = "1..5",
    jobs: JobsOption = None,
    format_: FormatOption = "text",
) -> None:
    """Name every fault, prove that the goal can be reached, and have the bot play each class."""
    from app.cli.adventure_report import report_json, report_lines

    as_json = wants_json(format_)
    path = Path(name) if is_the_crawl(name) else adventure_path(name)
    try:
        adventure, findings = _read(path)
    except AdventureError as fault:
        if not as_json:
            raise
        adventure, findings = None, [Finding("", error(str(fault).removeprefix(f"{path}: ")))]
    report = _run_check(adventure, seed, jobs) if adventure else None
    findings += report.findings() if report else ()
    if as_json:
        print_json(report_json(path, findings, report))
    else:
        for line in report_lines(findings, report):
            say(line)
    if any(finding.is_error for finding in findings):
        raise typer.Exit(1)


def _read(path: Path) -> tuple[Adventure | None, list[Finding]]:
    if is_the_crawl(path):
        return open_adventure(path), []
    loaded = read_adventure(path, shipped_content())
    return loaded.adventure, list(loaded.findings)


def _run_check(adventure: Adventure, seed: str, jobs: int | None) -> "CheckReport":
    from app.jobs.adventure_check import check_adventure
    from app.jobs.processes import ProcessPool, usable_cores

    seeds = parse_seeds(seed)
    adventure.accept(next(iter(seeds)))
    jobs, progress = min(jobs or usable_cores(), seeds.count), Progress(seeds.count, "seeds")
    with ExitStack() as stack:
        stack.callback(progress.clear)
        pool = stack.enter_context(ProcessPool(jobs)) if jobs > 1 else None
        for report in check_adventure(adventure, map(str, seeds), pool):
            progress.show(len(report.seeds))
    return report


@command.command("pack")
def pack_adventure(
    name: Annotated[str, typer.Argument(metavar="DIR", help="The adventure's folder.")],
    out: Annotated[Path, typer.Option(metavar="FILE.zip", help="The file to write.")],
) -> None:
    """Pack an adventure as one file to send. The same folder gives the same bytes."""
    pack(adventure_path(name), out)
    say(f"Wrote {out}")


@command.command("export")
def export_adventure(
    name: NameArgument,
    out: Annotated[Path, typer.Option(metavar="FILE", help="A .pdf or an .md file.")],
    format_: Annotated[
        str | None, typer.Option("--format", metavar="F", help="pdf or md, if --out does not say.")
    ] = None,
    seed: Annotated[str, typer.Option(metavar="S", help="It decides the recipes' floors.")] = "1",
    player: Annotated[bool, typer.Option("--player", help="pdf: only the players' maps.")] = False,
    paper: PaperOption = "a4",
) -> None:
    """Write the whole adventure as one booklet, to run at a table."""
    from generation.adventure.booklet import BOOKLET_FORMATS, booklet_of

    kind = (format_ or out.suffix[1:]).casefold().replace("markdown", "md")
    if kind not in BOOKLET_FORMATS:
        raise UsageError("a booklet is a pdf or an md; end --out with one, or add --format")
    options = HandoutOptions(paper=paper.casefold())
    write_atomic(out, booklet_of(open_adventure(name), seed, kind, player, options))
    say(f"Wrote {out}")


@command.command("edit")
def edit_adventure(name: NameArgument) -> None:
    """Open the app on an adventure, in the Maps tab."""
    from app.cli.screen import open_app
    from app.ui.links import EditMap

    open_app(EditMap(adventure=Path(os.path.abspath(adventure_path(name)))))  # noqa: PTH100
