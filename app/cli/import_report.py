"""Saves what `vault import` and `map import` read, and reports on each source map."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import typer

from app.cli.options import expanded, wants_json
from app.cli.output import print_json, say, warn
from generation.errors import UsageError, VaultError
from generation.words import counted, printable

if TYPE_CHECKING:
    from app.jobs.imports import ImportFolder
    from generation.authored.importers import Converted

ReadFile = Callable[[Path], Iterable["Converted"]]


class _Outcome(NamedTuple):
    """What became of one map: the file that it was saved as, or why it was skipped."""

    name: str
    path: Path | None = None
    reason: str | None = None
    lost: tuple[str, ...] = ()
    fault: str | None = None
    """A line for standard error, if the source file is bad."""


def import_files(files: list[Path], out: Path, read: ReadFile, noun: str, format_: str) -> None:
    """No existing file is overwritten. It exits 1 if a source file is bad."""
    from app.jobs.imports import ImportFolder

    report = _print_json if wants_json(format_) else _print_text
    if out.exists() and not out.is_dir():
        raise UsageError(f"{out}: it is a file; give --out a folder")
    folder = ImportFolder(out)
    imported = skipped = faults = 0
    for file in expanded(files):
        for outcome in _import(file, folder, read):
            report(file, outcome)
            imported += outcome.path is not None
            skipped += outcome.path is None
            if outcome.fault:
                faults += 1
                warn(outcome.fault)
    if report is _print_text:
        say(f"{counted(imported, noun)} imported, {skipped} skipped")
    if faults:
        raise typer.Exit(1)


def _import(file: Path, folder: "ImportFolder", read: ReadFile) -> Iterator[_Outcome]:
    try:
        maps = read(file)
    except VaultError as error:
        yield _Outcome(file.stem, reason=str(error).removeprefix(f"{file}: "), fault=str(error))
        return
    for name, vault, reason, lost, damaged in maps:
        if reason or not vault:
            yield _Outcome(name, reason=reason, fault=f"{file}: {name}: {reason}" * damaged)
        elif copy := folder.earlier_copy(vault):
            yield _Outcome(name, reason=f"it is already imported, as {copy}")
        else:
            yield _Outcome(name, folder.save(vault), lost=lost)


def _print_json(file: Path, outcome: _Outcome) -> None:
    result = (
        {"status": "imported", "path": printable(outcome.path)}
        if outcome.path
        else {"status": "skipped", "reason": printable(outcome.reason)}
    )
    source = {"source": printable(file), "name": printable(outcome.name)}
    print_json({**source, **result, "lost": outcome.lost})


def _print_text(file: Path, outcome: _Outcome) -> None:
    if outcome.path:
        say(f"imported  {outcome.name} -> {outcome.path}")
        for loss in outcome.lost:
            say(f"          - {loss}")
    elif not outcome.fault:
        say(f"skipped   {outcome.name} ({file.name}): {outcome.reason}")
