"""What `vault check` and `map check` share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import typer

from app.cli.options import expanded, wants_json
from app.cli.output import print_json, say
from generation.authored.library import vault_files
from generation.authored.model import Reading
from generation.errors import VaultError
from generation.words import counted, printable


def check_files(
    paths: list[Path], check: Callable[[Path], Reading], noun: str, format_name: str
) -> None:
    """Print each file's problems, and exit 1 if any has an error."""
    as_json = wants_json(format_name)
    paths = expanded(paths)
    files = [file for path in paths for file in (vault_files(path) if path.is_dir() else [path])]
    if not files:
        raise VaultError(f"{paths[0]}: there is no .toml file in this folder")
    bad = 0
    for file in files:
        reading = check(file)
        bad += not reading.ok
        if as_json:
            print_json(_report(file, reading))
        else:
            for problem in reading.problems:
                say(problem.describe(file))
    if not as_json:
        say(f"{counted(len(files), noun)} checked, {bad} with errors")
    if bad:
        raise typer.Exit(1)


def _report(file: Path, reading: Reading) -> dict[str, Any]:
    problems = [
        {"level": p.level, "message": printable(p.message), "line": p.line, "at": p.at}
        for p in reading.problems
    ]
    report = {"path": printable(file), "ok": reading.ok, "problems": problems}
    if vault := reading.vault:
        report |= {"name": vault.name, "tier": vault.tier, "rows": vault.as_drawn().rows}
    return report
