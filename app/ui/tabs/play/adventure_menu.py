"""Choosing an adventure from the title: a listed one, or any by its path."""

from collections.abc import Callable
from dataclasses import replace

from app.storage.adventures import listed_adventures, open_adventure
from app.ui.dialogs import Choice, Menu, Prompt
from app.ui.host import Host
from app.ui.links import Play
from app.ui.tabs.play.discoveries import win_key
from app.ui.text import fit, line, plain
from app.ui.typed_paths import path_to_open
from generation.adventure.catalogue import Listing
from generation.adventure.model import Adventure
from generation.adventure.story import CRAWL_ID
from generation.words import counted

_BY_PATH = "path"


class AdventureMenu:
    """`wanted` has the class, seed and rank that the title shows. `go` begins the run."""

    def __init__(self, studio: Host, wanted: Play, go: Callable[[Play], object]) -> None:
        self._studio, self._wanted, self._go = studio, wanted, go
        self._listings = [each for each in listed_adventures() if each.id != CRAWL_ID]

    def open(self) -> None:
        choices: list[Choice[Listing | str]] = [*map(self._choice, self._listings)]
        own = f"Or put it in {self._studio.home.adventures}, and it is listed here."
        choices.append(Choice(_BY_PATH, "Open a folder or a zip…", own))
        self._studio.open(Menu("Adventures", choices, width=72), self._chosen)

    def begin_first(self) -> None:
        """The one that teaches the game."""
        if first := next((each for each in self._listings if each.teaches), None):
            self._chosen(first)
        else:
            self.open()

    def _choice(self, listing: Listing) -> Choice[Listing | str]:
        notes = [counted(listing.floors, "floor"), *["yours"] * (not listing.is_shipped)]
        note = plain(", ".join(notes), "$muted")
        if listing.problem:
            note = plain("will not open", "$error")
        elif win_key(listing.id) in self._studio.journal.entries.wins:
            note = line(note, ("  ✓ won", "$success"))
        detail = listing.problem or listing.about
        return Choice(
            listing, line(fit(listing.name, 36), note), detail, enabled=not listing.problem
        )

    def _chosen(self, choice: Listing | str) -> None:
        if isinstance(choice, Listing):
            self._choose_class(open_adventure(choice.path))
            return
        opened: list[Adventure] = []

        def check(typed: str) -> str:
            opened.append(open_adventure(path_to_open(typed)))
            return typed

        prompt = Prompt("Open an adventure", "Type or paste its path.", check=check)
        self._studio.open(prompt, lambda _: self._choose_class(opened[-1]), self.open)

    def _choose_class(self, adventure: Adventure) -> None:
        """It asks only if the adventure's classes are not those that the title offered."""

        def begin(calling: str | None) -> None:
            self._go(replace(self._wanted, adventure=adventure, calling=calling))

        playable, classes = adventure.playable, adventure.sources.content.classes
        if len(playable) == 1:
            begin(playable[0])
        elif set(playable) == set(self._studio.content.playable("crawl")):
            begin(self._wanted.calling)
        else:
            choices = [Choice(id, classes[id].name, classes[id].text) for id in playable]
            start = next((n for n, id in enumerate(playable) if id == self._wanted.calling), 0)
            self._studio.open(Menu("Who goes down?", choices, start=start), begin)
