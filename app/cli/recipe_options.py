"""The options that choose and adjust the recipe of the `dungeon` generator."""

from collections.abc import Callable
from functools import wraps
from inspect import Signature, signature
from typing import Annotated, Any, NamedTuple

import typer

from generation.errors import UsageError, suggest

RecipeOption = Annotated[
    str | None,
    typer.Option("--recipe", metavar="FILE|ID", help="dungeon: a recipe file, or a recipe's id."),
]


def _option(name: str, metavar: str, about: str) -> Any:
    return typer.Option(name, metavar=metavar, help=f"dungeon: {about}.")


class RecipeFlags(NamedTuple):
    """The options, and their values. Each is None if it was left out."""

    recipe: RecipeOption = None
    layout: Annotated[str | None, _option("--layout", "L", "the layout, such as rooms")] = None
    size: Annotated[str | None, _option("--size", "WxH", "the size, such as 40x25")] = None
    rooms: Annotated[int | None, _option("--rooms", "N", "how many rooms")] = None
    theme: Annotated[str | None, _option("--theme", "T", "the palette, such as mines")] = None
    tier: Annotated[int | None, _option("--tier", "N", "the tier of monsters and loot")] = None

    def given(self) -> dict[str, str | int]:
        return {name: value for name, value in self._asdict().items() if value is not None}

    def overrides(self) -> tuple[tuple[str, str | int], ...]:
        """The recipe's keys that the flags replace, with their new values."""
        return tuple(self._replace(recipe=None).given().items())

    def check_against(self, game: str, force_vault: list[str] | None) -> None:
        """Refuse the options that `game` would ignore."""
        if game == "dungeon" and force_vault:
            raise UsageError(
                "--force-vault is for the Crawl; for a dungeon, write"
                f' vaults = ["{force_vault[0]}"] in its recipe'
            )
        if game == "dungeon" and self.layout is not None:
            _require_layout(self.layout)
        if game != "dungeon" and (names := list(self.given())):
            raise UsageError(
                f"--{names[0]} is only for the dungeon generator;"
                f" leave it out, or name dungeon in place of {game}"
            )


NO_FLAGS = RecipeFlags()


def _require_layout(word: str) -> None:
    from generation.pipeline.registry import layout_names
    from generation.plugins import load_plugins

    load_plugins(None)
    if word.casefold() not in (names := layout_names()):
        offered = [name for name in names if name != "vault"]  # That is for a boss's floor.
        raise UsageError(
            f'there is no layout "{word}"{suggest(word.casefold(), offered)};'
            f" use one of {', '.join(offered)}"
        )


def with_recipe_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command these options in place of its parameter `flags`, which receives them."""

    @wraps(command)
    def run(**given: Any) -> None:
        flags = RecipeFlags(*(given.pop(name) for name in RecipeFlags._fields))
        command(**given, flags=flags)

    parameters = [
        each
        for own in signature(command).parameters.values()
        for each in (signature(RecipeFlags).parameters.values() if own.name == "flags" else [own])
    ]
    run.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run
