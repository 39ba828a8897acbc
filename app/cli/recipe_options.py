"""The options that choose and adjust the recipe of the `dungeon` generator."""

from typing import Annotated, NamedTuple

import typer

from generation.errors import UsageError

RecipeOption = Annotated[
    str | None,
    typer.Option("--recipe", metavar="FILE|ID", help="dungeon: a recipe file, or a recipe's id."),
]
LayoutOption = Annotated[
    str | None, typer.Option("--layout", metavar="L", help="dungeon: the layout, such as rooms.")
]
SizeOption = Annotated[
    str | None, typer.Option("--size", metavar="WxH", help="dungeon: the size, such as 40x25.")
]
RoomsOption = Annotated[
    int | None, typer.Option("--rooms", metavar="N", help="dungeon: how many rooms.")
]
ThemeOption = Annotated[
    str | None, typer.Option("--theme", metavar="T", help="dungeon: the palette, such as mines.")
]
TierOption = Annotated[
    int | None, typer.Option("--tier", metavar="N", help="dungeon: the tier of monsters and loot.")
]


class RecipeFlags(NamedTuple):
    """The values of those options. Each is None if it was left out."""

    recipe: str | None = None
    layout: str | None = None
    size: str | None = None
    rooms: int | None = None
    theme: str | None = None
    tier: int | None = None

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
        if game != "dungeon" and (names := list(self.given())):
            raise UsageError(
                f"--{names[0]} is only for the dungeon generator;"
                f" leave it out, or name dungeon in place of {game}"
            )
