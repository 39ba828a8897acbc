"""What `adventure check` prints."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from app.jobs.adventure_check import CheckReport
from generation.adventure.loader import Finding
from generation.words import counted, printable


def report_lines(findings: Sequence[Finding], report: CheckReport | None) -> Iterator[str]:
    yield from map(str, findings)
    errors = sum(finding.is_error for finding in findings)
    if report and report.runs:
        yield from [""] * bool(findings)
        yield from _bot_lines(report)
    proved = f"; the goal can be reached on {counted(len(report.seeds), 'seed')}" if report else ""
    warnings = counted(len(findings) - errors, "warning")
    yield f"{counted(errors, 'error')}, {warnings}{proved * (not errors)}"


def _bot_lines(report: CheckReport) -> Iterator[str]:
    floors = report.floors()
    width = max(len(floor.name) for floor in floors)
    yield f"floor  {'':{width}}  reached  died  most often to"
    for f in floors:
        yield f"{f.depth:5}  {f.name:{width}}  {f.reached:7}  {f.died:4}  {f.killer or ''}".rstrip()
    classes = (f"{c} {report.wins(c)}/{report.tries(c)}" for c in report.adventure.playable)
    runs = counted(len(report.runs), "run")
    yield f"The bot won {report.wins()} of {runs}: {', '.join(classes)}."
    yield from report.verdicts()


def report_json(
    path: Path, findings: Sequence[Finding], report: CheckReport | None
) -> dict[str, Any]:
    problems = [
        {
            "level": problem.level,
            "file": file,
            "key": printable(".".join(problem.key)) or None,
            "message": printable(problem.message),
            "line": problem.line,
            "at": problem.at,
        }
        for file, problem in findings
    ]
    is_ok = not any(finding.is_error for finding in findings)
    found: dict[str, Any] = {"path": printable(path), "ok": is_ok, "problems": problems}
    if report:
        found |= {
            "seeds": [result.seed for result in report.seeds],
            "floors": [floor._asdict() for floor in report.floors()],
            "classes": {
                calling: {"runs": report.tries(calling), "won": report.wins(calling)}
                for calling in report.adventure.playable
            },
        }
    return found
