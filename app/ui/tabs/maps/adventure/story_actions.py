"""The dialogs that change an adventure's name, words, hero and goal."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from operator import call

from app.storage.adventure_draft import AdventureDraft
from app.storage.tables import shipped_content
from app.ui.dialogs import Action, Choice, Menu, Prompt
from app.ui.dialogs.checks import whole_number
from app.ui.dialogs.picker import Picker
from app.ui.dialogs.tick_list import TickList
from app.ui.host import Host
from app.ui.tabs.maps.adventure.opening import checked_name
from app.ui.tabs.maps.adventure.words_form import WordsForm
from app.ui.text import plain, spread
from generation.adventure.manifest import MOST_KIT
from generation.adventure.story import Goal
from generation.content.creatures import MonsterDef
from generation.content.items import ItemDef

Attempt = Callable[[Callable[[], object]], None]
"""Makes a change, and shows either its result or why it failed."""


class StoryActions:
    def __init__(self, studio: Host, draft: AdventureDraft, attempt: Attempt) -> None:
        self._studio, self._draft, self._attempt = studio, draft, attempt

    def _set(self, key: str, value: object) -> None:
        self._attempt(partial(self._draft.change, **{key: value}))

    def name(self) -> None:
        prompt = Prompt("Name", value=self._draft.manifest.name, check=checked_name)
        self._studio.open(prompt, partial(self._set, "name"))

    def about(self) -> None:
        self._ask_for_words(
            "about", "About", "One line, to show beside its name on the title screen."
        )

    def intro(self) -> None:
        self._ask_for_words("intro", "Opening", "Shown before the first step.")

    def ending(self) -> None:
        self._ask_for_words("ending", "Ending", "Shown to whoever wins.")

    def _ask_for_words(self, key: str, title: str, lead: str) -> None:
        form = WordsForm(title, lead, getattr(self._draft.manifest, key))
        self._studio.open(form, partial(self._set, key))

    def level(self) -> None:
        highest = len(self._studio.content.tuning.level_xp) + 1
        check = partial(whole_number, least=1, most=highest, optional=True)
        text = f"The hero's at the start, from 1 to {highest}. Left empty, it suits floor 1."
        prompt = Prompt("Level", text, value=str(self._draft.manifest.level or ""), check=check)
        self._studio.open(prompt, lambda typed: self._set("level", int(typed) if typed else None))

    def classes(self) -> None:
        ids = {each.name: each.id for each in self._studio.content.playable("crawl").values()}
        allowed = self._draft.manifest.classes
        ticked = [name for name, id in ids.items() if id.casefold() in allowed or not allowed]

        def take(names: list[str]) -> None:
            chosen = tuple(id for name, id in ids.items() if name in names)
            self._set("classes", () if len(chosen) == len(ids) else chosen)

        self._studio.open(TickList("Classes", "Who may play it?", list(ids), ticked), take)

    def kit(self) -> None:
        kit, items = self._draft.manifest.kit, self._studio.content.items

        def without(name: str) -> tuple[str, ...]:
            return kit[: kit.index(name)] + kit[kit.index(name) + 1 :]

        def add(name: str) -> None:
            self._set("kit", (*kit, name))

        pick = partial(self._pick, "Add to the kit", self._items(), add)
        choices: list[Choice[Action]] = [Choice(pick, "Add an item…", enabled=len(kit) < MOST_KIT)]
        for name, number in Counter(kit).items():
            label = f"Take out {items[name].name if name in items else name}"
            label += f" (1 of {number})" * (number > 1)
            choices.append(Choice(partial(self._set, "kit", without(name)), label))
        text = "What the hero carries besides their class's own things."
        self._studio.open(Menu("Kit", choices, text=text), call)

    def goal(self) -> None:
        def take(key: str, name: str | None) -> None:
            self._attempt(partial(self._draft.set_goal, Goal(**{key: name})))

        content = self._studio.content
        monsters = {id: m for id, m in content.monsters.items() if "crawl" in m.games}
        items = {id: item for id, item in self._items().items() if item.kind != "gold"}
        placed = "If you have not painted it on the last floor, it is put there for you."
        choices: list[Choice[Action]] = [
            Choice(
                partial(self._pick, "Slay which?", monsters, partial(take, "slay")),
                "Slay a monster…",
                placed,
            ),
            Choice(
                partial(self._pick, "Find which?", items, partial(take, "fetch")),
                "Find an item…",
                placed,
            ),
            Choice(
                partial(take, "slay", None),
                "Take the last floor's stairs down",
                "If that floor has no stairs, slay its boss.",
            ),
        ]
        self._studio.open(Menu("Goal", choices, text="How is it won?"), call)

    def _items(self) -> dict[str, ItemDef]:
        return {
            id: item for id, item in self._studio.content.items.items() if "crawl" in item.games
        }

    def _pick(
        self, title: str, table: Mapping[str, MonsterDef | ItemDef], then: Callable[[str], None]
    ) -> None:
        """The adventure's own come first."""
        shipped = shipped_content().monsters.keys() | shipped_content().items.keys()

        def choice(entry: MonsterDef | ItemDef) -> Choice[str]:
            kind = entry.kind if isinstance(entry, ItemDef) else f"level {entry.level}"
            facts = plain(f"{'yours · ' * (entry.id not in shipped)}{kind}", "$muted")
            return Choice(entry.id, spread(entry.name, facts, 54), entry.text)

        entries = sorted(table.values(), key=lambda entry: (entry.id in shipped, entry.name))
        self._studio.open(Picker(title, list(map(choice, entries))), then)
