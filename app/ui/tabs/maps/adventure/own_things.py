"""The menu of an adventure's own monsters, items and vaults."""

from functools import partial
from operator import call
from pathlib import Path

from app.storage.adventure_draft import AdventureDraft
from app.storage.atomic import write_atomic
from app.ui.content_forms.actions import ContentActions
from app.ui.dialogs import Action, Choice, Menu
from app.ui.dialogs.picker import Picker
from app.ui.host import Host
from app.ui.links import EditVault
from app.ui.tabs.maps.adventure.story_actions import Attempt
from generation.authored.model import FILE_LIMIT
from generation.errors import UndercroftError
from generation.folder_walk import walk_toml
from generation.textfile import read_bytes


def ask_about_own_things(studio: Host, draft: AdventureDraft, attempt: Attempt) -> None:
    def saved(_: str) -> None:
        attempt(draft.reload)

    monsters, items = (ContentActions(studio, noun, saved) for noun in ("monster", "item"))
    painted = "Then paint it on a map, name it in a recipe, or make it the goal."
    choices: list[Choice[Action]] = [
        Choice(partial(monsters.new, 1), "New monster…", painted),
        Choice(monsters.edit, "Change a monster…", "One that was made for this adventure."),
        Choice(partial(items.new, 1), "New item…", painted),
        Choice(items.edit, "Change an item…", "One that was made for this adventure."),
        Choice(
            partial(_copy_vault_in, studio, draft, attempt),
            "Copy in one of my vaults…",
            "Its recipes can then deal it, and its maps can stamp it.",
        ),
    ]
    for path in walk_toml(draft.folder / "vaults").files:
        paint = partial(studio.follow, EditVault(path=path))
        choices.append(Choice(paint, f"Paint the vault {path.stem}", "In the Vaults tab."))
    text = "These go wherever the adventure goes, and reach no other game."
    studio.open(Menu("Its own things", choices, text=text, width=68), call)


def _copy_vault_in(studio: Host, draft: AdventureDraft, attempt: Attempt) -> None:
    def copy(path: Path) -> None:
        if (target := draft.folder / "vaults" / path.name).exists():
            raise UndercroftError(f"The adventure has a vault {path.stem} already.")
        write_atomic(target, read_bytes(path, FILE_LIMIT))

    if choices := [
        Choice(path, path.stem, str(path)) for path in walk_toml(studio.home.vaults).files
    ]:
        studio.open(Picker("Which vault?", choices), lambda path: attempt(partial(copy, path)))
    else:
        studio.tell("You have no vaults yet. Paint one in the Vaults tab.")
