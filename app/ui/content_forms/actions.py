"""From a picker's "New monster…" to the saved entry: choose a start, fill the form, write it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from app.storage.own_content import own_entries, save_entry, unused_id
from app.ui.content_forms.entry_fields import monster_skills
from app.ui.content_forms.form import ContentForm, Entry
from app.ui.content_forms.lists import new_row
from app.ui.dialogs import Action, Choice
from app.ui.dialogs.picker import Picker
from app.ui.host import Host
from app.ui.text import plain, spread
from generation.content.creatures import MonsterDef
from generation.content.effects import SkillDef
from generation.errors import UndercroftError

_DRAFT_ID = "new-entry"
_WIDTH = 60


class ContentActions:
    """`noun` is `monster`, `item` or `skill`. `saved` is given the id, once the content has it."""

    def __init__(self, studio: Host, noun: str, saved: Callable[[str], object]) -> None:
        self._studio, self._noun, self._table, self._saved = studio, noun, f"{noun}s", saved

    @property
    def _entries(self) -> dict[str, Entry]:
        entries: dict[str, Entry] = getattr(self._studio.content, self._table)
        return entries

    def new(self, tier: int) -> None:
        """Those of this tier are offered first, and its ordinary monsters before its bosses."""

        def place(entry: Entry) -> tuple[int, ...]:
            if isinstance(entry, MonsterDef):
                return abs(entry.tier - tier), entry.boss or entry.unique, entry.level
            return ()

        ordered = sorted(self._examples(), key=place)
        self._choose(f"New {self._noun}: start from", ordered, self._copy)

    def _examples(self) -> list[Entry]:
        if self._noun == "skill":
            return [*monster_skills(self._studio.content)]
        return [each for each in self._entries.values() if "crawl" in getattr(each, "games", ())]

    def edit(self) -> None:
        own = own_entries(self._studio.folders.own_content, self._table)
        entries = [entry for id, entry in self._entries.items() if id in own]
        if entries:
            self._choose(f"Edit your {self._noun}", entries, lambda old: self._open_form(old, old))
        else:
            self._studio.tell(f'You have made no {self._noun} here. Choose "New {self._noun}…".')

    def _choose(self, title: str, entries: Iterable[Entry], then: Callable[[Entry], None]) -> None:
        choices = [
            Choice(each, spread(each.name, plain(_facts(each), "$muted"), _WIDTH - 7), each.text)
            for each in entries
        ]
        self._studio.open(Picker(title, choices, width=_WIDTH), then)

    def _copy(self, example: Entry) -> None:
        """The copy appears only where it is painted, so that no seed's floor changes."""
        start = replace(example, id=_DRAFT_ID)
        if isinstance(start, SkillDef):
            self._open_form(replace(start, cost=0))
            return
        start = replace(start, games=("crawl",), extra={})
        if isinstance(start, MonsterDef):
            self._open_form(replace(start, weight=0, unique=False, rumour="", always_drops=()))
        else:
            self._open_form(replace(start, tiers=(), weight=start.weight or 10))

    def _open_form(self, start: Entry, old: Entry | None = None) -> None:
        title = f"{'Edit' if old else 'New'} {self._noun}"
        form = ContentForm(title, self._studio, start, self._skill_choices)
        self._studio.open(form, partial(self._save, old))

    def _skill_choices(self, saved: Callable[[str], None]) -> list[Choice[Action]]:
        skills = ContentActions(self._studio, "skill", saved)
        return [
            Choice(partial(skills.new, 1), new_row("New skill…"), "Start from any monster's."),
            Choice(skills.edit, new_row("Edit a skill of your own…")),
        ]

    def _save(self, old: Entry | None, entry: Entry) -> None:
        """If it cannot be written, the form opens again with nothing lost."""
        studio, folder = self._studio, self._studio.folders.own_content
        named = entry if old else replace(entry, id=unused_id(entry.name, self._entries))
        try:
            path = save_entry(folder, self._table, named, old)
        except UndercroftError as error:
            studio.warn(str(error))
            self._open_form(entry, old)
            return
        try:
            studio.use_content(studio.folders.tables())
        except UndercroftError as error:
            studio.warn(f"{entry.name} is saved in {path}, but cannot be loaded yet. {error}")
            return
        if named.id in self._entries:
            studio.tell(f"{entry.name} is saved in {Path(*path.parts[-3:])}.")
            self._saved(named.id)
        else:
            studio.tell(
                f"{entry.name} is saved in {path}. Switch that mod on in the settings.", "warning"
            )


def _facts(entry: Entry) -> str:
    if isinstance(entry, MonsterDef):
        return f"level {entry.level:2}, {entry.hp:3} health"
    return entry.shape if isinstance(entry, SkillDef) else entry.kind
