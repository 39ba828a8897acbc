"""Asks which adventure to open, or what a new one is called."""

from collections.abc import Callable
from functools import partial
from operator import call
from pathlib import Path

from app.storage.adventure_draft import AdventureDraft, unused_path
from app.storage.adventure_files import copy_adventure
from app.storage.adventures import adventure_path, listed_adventures
from app.ui.dialogs import Action, Choice, Confirm, Menu, Prompt
from app.ui.dialogs.checks import some_text
from app.ui.host import Host
from app.ui.text import plain, spread
from app.ui.typed_paths import path_to_open
from generation.adventure.catalogue import SHIPPED, Listing, listing_of
from generation.adventure.manifest import LONGEST_NAME
from generation.errors import UndercroftError
from generation.words import counted

_WHAT_IT_IS = "An adventure is floors in order, with a goal. A friend plays it from one file."


def checked_name(typed: str) -> str:
    return some_text(typed, "a name", LONGEST_NAME)


class AdventureOpener:
    def __init__(self, studio: Host, then: Callable[[AdventureDraft], None]) -> None:
        self._studio, self._then = studio, then

    def ask(self) -> None:
        choices: list[Choice[Action]] = [
            Choice(self._ask_name, "New adventure…", "It begins empty. You add its floors."),
            *map(self._choice, sorted(listed_adventures(), key=lambda each: each.is_shipped)),
            Choice(self._ask_path, "Open a folder or a zip…", "One that is kept somewhere else."),
        ]
        self._studio.open(Menu("Adventures", choices, text=_WHAT_IT_IS, width=64), call)

    def _choice(self, listing: Listing) -> Choice[Action]:
        whose = "shipped" if listing.is_shipped else "zip" if listing.path.is_file() else "yours"
        facts = plain(f"{counted(listing.floors, 'floor')} · {whose}", "$muted")
        about = listing.problem or listing.about[:200] or listing.path.name
        return Choice(partial(self.open, listing.path), spread(listing.name, facts, 54), about)

    def _ask_name(self) -> None:
        prompt = Prompt("New adventure", "What is it called?", check=checked_name)
        self._studio.open(prompt, lambda name: self._attempt(partial(self._begin, name)))

    def _begin(self, name: str) -> AdventureDraft:
        return AdventureDraft.begin(unused_path(self._studio.home.adventures, name), name)

    def _ask_path(self) -> None:
        def check(typed: str) -> str:
            return str(adventure_path(path_to_open(typed)).absolute())

        prompt = Prompt("Open an adventure", "Type or paste its path.", check=check)
        self._studio.open(prompt, lambda path: self.open(Path(path)))

    def open(self, path: Path) -> None:
        """A zip, or a shipped adventure outside a checkout, is copied to the user's own folder."""
        if path.is_dir() and (path.parent != SHIPPED or self._studio.home.checkout):
            self._attempt(partial(AdventureDraft, path))
        elif (listing := listing_of(path)).problem:
            self._studio.warn(listing.problem)
        else:
            text = f"{listing.name} cannot be changed where it is. Work on a copy of your own?"
            question = Confirm("Make a copy?", text, "Make a copy", "Leave it", default=True)
            self._studio.open(
                question, lambda yes: self._attempt(partial(self._copy, path)) if yes else None
            )

    def _copy(self, source: Path) -> AdventureDraft:
        name = f"{listing_of(source).name[: LONGEST_NAME - 5]} copy"
        copy_adventure(source, folder := unused_path(self._studio.home.adventures, name))
        (draft := AdventureDraft(folder)).change(name=name, teaches=False)
        return draft

    def _attempt(self, make: Callable[[], AdventureDraft]) -> None:
        try:
            self._then(make())
        except UndercroftError as error:
            self._studio.warn(str(error))
