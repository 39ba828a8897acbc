"""What a check is, for any kind of floor: a function that says what is wrong, and where."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeVar

from generation.model.geometry import Pos

S = TypeVar("S")


class Fault(NamedTuple):
    message: str
    tiles: tuple[Pos, ...] = ()
    rooms: tuple[int, ...] = ()


Check = Callable[[S], Iterable[Fault]]
"""Its docstring states the rule, for the inspector to show."""

Verdict = dict[str, list[Fault]]
"""Every check that applies, by name. An empty list is a pass."""


def run_checks(checks: dict[str, Check[S]], subject: S) -> Verdict:
    return {name: list(check(subject)) for name, check in checks.items()}


def rule_of(check: object) -> str:
    return " ".join((check.__doc__ or "").split())


def rules_of(checks: Mapping[str, object]) -> dict[str, str]:
    return {name: rule_of(check) for name, check in checks.items()}


def failed(verdict: Verdict) -> list[str]:
    return [name for name, faults in verdict.items() if faults]
