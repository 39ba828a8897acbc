"""The checks that a recipe may name. Add one with `register_check`."""

from collections.abc import Callable
from typing import NamedTuple

from generation.checks.base import Check, Verdict, rule_of
from generation.checks.survey import RecipeSurvey
from generation.content.recipe import Recipe

FloorCheck = Check[RecipeSurvey]
Checks = dict[str, list[FloorCheck]]
UNIVERSAL = ("size", "connected", "keys", "placement", "terrain")
"""Every floor meets these, whatever its recipe lists."""


class _Part(NamedTuple):
    check: FloorCheck
    applies: Callable[[Recipe], bool]


CHECKS: dict[str, list[_Part]] = {}
"""One name may stand for several functions, each for the recipes that it applies to."""


def register_check(
    name: str, when: Callable[[Recipe], bool] = lambda _: True
) -> Callable[[FloorCheck], FloorCheck]:
    """The function yields a `Fault` for each thing that is wrong. Its docstring states the rule."""

    def register(check: FloorCheck) -> FloorCheck:
        CHECKS.setdefault(name, []).append(_Part(check, when))
        return check

    return register


def has_stage(*names: str) -> Callable[[Recipe], bool]:
    """Whether a recipe runs any of these stages."""
    return lambda recipe: not set(names).isdisjoint(recipe.stages)


def checks_for(recipe: Recipe) -> Checks:
    """A recipe that lists its checks gets those. Any other gets all that apply to it."""
    found = {}
    for name, parts in CHECKS.items():
        if recipe.checks is None or name in recipe.checks or name in UNIVERSAL:
            applying = [part.check for part in parts if part.applies(recipe)]
            if applying or (recipe.checks and name in recipe.checks):
                found[name] = applying or [parts[0].check]
    return found


def rules_for(recipe: Recipe) -> dict[str, str]:
    return {name: " ".join(map(rule_of, parts)) for name, parts in checks_for(recipe).items()}


def check_floor(survey: RecipeSurvey, checks: Checks | None = None) -> Verdict:
    """Whoever checks many floors of a recipe can keep its `checks_for`, and pass them in."""
    verdict: Verdict = {}
    for name, parts in (checks or checks_for(survey.recipe)).items():
        verdict[name] = []
        for check in parts:
            verdict[name] += check(survey)
    return verdict
