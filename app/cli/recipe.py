"""`undercroft recipe`: the recipes that the `dungeon` generator can be given by id."""

import typer

from app.cli.options import ContentOption, FormatOption, folders_from, wants_json
from app.cli.output import print_json, say

command = typer.Typer(help="List the recipes that floors are made from.", rich_markup_mode=None)


@command.command("list")
def list_recipes(format_: FormatOption = "text", content: ContentOption = None) -> None:
    """List the ids that --recipe takes."""
    as_json = wants_json(format_)
    known = folders_from(None, content).tables().recipes.values()
    recipes = [each for each in known if each.layout != "vault"]  # That is one fixed floor.
    if as_json:
        for recipe in recipes:
            print_json({"id": recipe.id, "name": recipe.name, "layout": recipe.layout})
        return
    rows = [("id", "layout", "size", "tier", "name")]
    rows += (
        (r.id, r.layout, "to fit" if r.fits_size else str(r.size), str(r.tier), r.name)
        for r in recipes
    )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  ".join(map(str.ljust, row, widths)).rstrip())
