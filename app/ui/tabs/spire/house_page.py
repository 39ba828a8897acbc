"""The House between climbs: what it has, what it can buy, and who sets out next."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical

from app.game.core.actor import Item
from app.game.core.describe import ANY_HERO, describe_trait
from app.game.core.growth import playable_class
from app.game.core.narration import cause_phrase
from app.game.core.ranks import highest_open, rank_label
from app.game.core.run import Summary
from app.game.spire.command_handlers import GAVE_UP
from app.game.spire.heirs import Heir, candidates
from app.game.spire.house import House
from app.storage.house import HouseFile
from app.storage.saves.save_index import Damaged, Saved, SaveIndex, read_save_index
from app.ui import saves
from app.ui.board.keys import shared
from app.ui.dialogs import Choice, Menu
from app.ui.keymap import bind
from app.ui.ranks import rank_name, ranks_menu
from app.ui.seeds import random_seed, seed_prompt
from app.ui.tabs.spire.choices import Row
from app.ui.tabs.spire.house_menus import HouseMenus, stored_names
from app.ui.tabs.spire.lore_menu import LORE_KEY, lore_menu
from app.ui.tabs.spire.page import Page
from app.ui.tabs.spire.tower_picture import tower
from app.ui.text import Text, fit, line, lines, plain
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from generation.content.traits import TraitDef
from generation.errors import UndercroftError, UsageError
from generation.generator import open_generator
from generation.words import counted, listed

_HEIRS_SHOWN = 10


@dataclass
class ClimbPlan:
    """What has been chosen for the next climb."""

    calling: str = ""
    seed: str = field(default_factory=random_seed)
    kit: list[Item] = field(default_factory=list)
    heir: int = 0
    """A place among the House's candidates."""
    rank: int = 0


HouseRequest = ClimbPlan | Saved | Damaged | str
"""To set out, to open a save, or to explore a seed."""


def fate(heir: Summary) -> str:
    if heir.cause == GAVE_UP:
        return f"gave up on floor {heir.depth}"
    if heir.outcome == "died":
        return f"killed by {cause_phrase(heir.cause or 'the Spire')} on floor {heir.depth}"
    return "reached the top" if heir.outcome == "won" else f"{heir.cause} from floor {heir.depth}"


class HousePage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("spire.continue", "c", "continue", "Continue the last climb"),
        bind("spire.new", "N", "new", "Begin a climb"),
        bind("spire.heir", "b", "heir", "Choose the heir"),
        bind("spire.rank", "g", "rank", "Choose the rank"),
        LORE_KEY,
        shared("seed", "Choose a seed"),
        shared("replay", "Other climbs, and replays"),
    ]

    def __init__(
        self, file: HouseFile, plan: ClimbPlan, on_request: Callable[[HouseRequest], object]
    ) -> None:
        super().__init__()
        self._overview = Panel(id="overview")
        self._file, self._plan, self._on_request = file, plan, on_request
        self.house, self._saves, self._problem = House(), SaveIndex(), ""

    def compose(self) -> ComposeResult:
        with Horizontal(id="top"):
            yield Vertical(self._overview, id="centre")
            yield Vertical(self.choices, id="side")

    def on_mount(self) -> None:
        self.reload()

    def reload(self) -> None:
        try:
            self.house, self._problem = self._file.read(), ""
        except UndercroftError as error:
            self.house = House()
            self._problem = f"{error}. Climbs are kept, and will be banked once it is mended."
        self._saves = read_save_index(self._file.path.parent, "spire")
        store, kit = list(self.house.store), self._plan.kit
        for item in list(kit):
            (store if item in store else kit).remove(item)
        self.redraw()

    def hints(self) -> Sequence[Hint]:
        replays: list[Hint] = ["play.replay"] if self._others() else []
        return ["spire.choose", "spire.new", ("play.seed", "Seed"), *replays, ("app.quit", "Quit")]

    def redraw(self) -> None:
        self._overview.retitle(self.padded("The House"))
        self.choices.retitle("The Spire")
        self.choices.offer(list(self._rows()))
        self._overview.show(lines(*self._summary()))

    def _rows(self) -> Iterator[Row]:
        tables, plan, house = self.studio.content, self._plan, self.house
        on_request = self._on_request
        menus = HouseMenus(self.studio, self._file, lambda: self.house, plan.kit, self.reload)
        heir = self._heir()
        locked = house.locked(tables)
        callings = {id: c for id, c in tables.playable("spire").items() if id not in locked}
        try:
            calling = callings.get(plan.calling) or playable_class(tables, "spire")
            plan.calling, refusal = calling.id, None
        except UsageError as error:
            calling, refusal = None, f"{error}."
        for saved in self._saves.living[:1]:
            key = self.key_for("spire.continue")
            yield Row("Continue", self.action_continue, key, detail=saves.one_line(saved))
        kit = f", taking {listed(stored_names(tables, plan.kit))} from the store" * bool(plan.kit)
        detail = f"{heir.name} sets out{kit}."
        key = self.key_for("spire.new")
        yield Row("Begin a climb", self.action_new, key, detail=detail, barred=refusal)
        if trait := tables.traits.get(heir.trait or ""):
            key, note = self.key_for("spire.heir"), f"{heir.name}, {trait.name}"
            yield Row("Heir", self.action_heir, key, note, self._trait_words(trait))
        if calling:
            yield Row("Calling", self._pick_calling, note=calling.name, detail=calling.text)
        yield Row("Seed", self.action_seed, self.key_for("play.seed"), fit(plan.seed, 20).rstrip())
        taken = f"{len(plan.kit)} of {house.carry(tables)} taken"
        yield Row("Store", menus.store, note=taken, detail="Equip the next heir, or sell.")
        upgrades, unlocks = partial(menus.improve, "gold"), partial(menus.improve, "knowledge")
        yield Row("Upgrades", upgrades, note=f"{house.treasury} gold")
        yield Row("Unlocks", unlocks, note=f"{house.knowledge} Knowledge")
        if house.best_win is not None:
            note = rank_name(tables, "spire", plan.rank)
            yield Row("Rank", self.action_rank, self.key_for("spire.rank"), note)
        if pages := tables.spire.lore:
            note = f"{len(pages.keys() & house.lore)} of {len(pages)} pages"
            yield Row("Lore", self.action_lore, self.key_for("spire.lore"), note)
        detail = "Walk any floor with everything revealed."
        yield Row("Explore", partial(on_request, plan.seed), detail=detail)
        if runs := self._others():
            yield Row(
                "Other climbs", self.action_replay, self.key_for("play.replay"), str(len(runs))
            )
        for damaged in self._saves.damaged:
            yield Row("A damaged save", partial(on_request, damaged), detail=damaged.path.name)

    def _others(self) -> list[Saved]:
        return [*self._saves.living[1:], *self._saves.ended]

    def action_continue(self) -> None:
        if self._saves.living:
            self._on_request(self._saves.living[0])

    def action_new(self) -> None:
        self._on_request(self._plan)

    def action_replay(self) -> None:
        if runs := self._others():
            menu = saves.runs_menu("Other climbs", runs, "An ended one is replayed.")
            self.studio.open(menu, self._on_request)

    def _summary(self) -> Iterator[Text]:
        house = self.house
        if self._problem:
            yield plain(self._problem, "$error")
        if not self.has_class("-narrow"):
            best = max((each.heir.depth for each in house.heirs), default=0)
            roomy = self.has_class("-tall") and self.has_class("-wide")
            yield from tower(self.studio.content, self.studio.look, best, roomy=roomy)
            yield ""
        yield line(
            (f"{house.treasury} gold", "bold $accent"),
            " · ",
            (f"{house.knowledge} Knowledge", "bold $secondary"),
            f" · {counted(len(house.store), 'item')}",
        )
        yield ""
        if not house.heirs:
            yield (
                "Twenty-five floors, and a Guardian on every fifth. Beat one, and you may bring"
                " your loot home. Die, and the House keeps only what you learnt."
            )
        for bequest in reversed(house.heirs[-_HEIRS_SHOWN:]):
            heir = bequest.heir
            style = "$muted" if heir.outcome == "died" else "$success"
            rank = f" at {rank_label(heir.rank)}" * bool(heir.rank)
            yield line((f"{heir.hero} ", "bold"), (fate(heir) + rank, style))

    def _heir(self) -> Heir:
        heirs = candidates(self.studio.content, self.house)
        return heirs[self._plan.heir % len(heirs)]

    def _trait_words(self, trait: TraitDef) -> str:
        return " ".join(describe_trait(self.studio.content, trait, ANY_HERO))

    def action_heir(self) -> None:
        tables, choices = self.studio.content, list[Choice[int]]()
        for index, heir in enumerate(candidates(tables, self.house)):
            if trait := tables.traits.get(heir.trait or ""):
                label = line(fit(heir.name, 12), (trait.name, "$secondary"))
                detail = lines(plain(trait.text, "italic"), self._trait_words(trait))
                choices.append(Choice(index, label, detail))
        text = "One goes. The others marry, and are not asked again."
        menu = Menu("Heir", choices, text=text, start=self._plan.heir)
        self.studio.open(menu, partial(self._set, "heir"))

    def action_rank(self) -> None:
        tables = self.studio.content
        highest = highest_open(tables, "spire", self.house.best_win)
        menu = ranks_menu(tables, "spire", self._plan.rank, highest)
        self.studio.open(menu, partial(self._set, "rank"))

    def action_lore(self) -> None:
        self.studio.open(lore_menu(self.studio.content, self.studio.look, self.house.lore))

    def _pick_calling(self) -> None:
        callings = self.studio.content.playable("spire").values()
        locked = self.house.locked(self.studio.content)
        choices = [
            Choice(
                each.id,
                f"{each.name:<12}" + "  ".join(f"{k} {v}" for k, v in each.attributes.items()),
                each.text + " Knowledge unlocks it." * (each.id in locked),
                enabled=each.id not in locked,
            )
            for each in callings
        ]
        self.studio.open(Menu("Calling", choices), partial(self._set, "calling"))

    def action_seed(self) -> None:
        prompt = seed_prompt(self._plan.seed, open_generator("spire").accept)
        self.studio.open(prompt, partial(self._set, "seed"))

    def _set(self, what: str, value: str | int) -> None:
        setattr(self._plan, what, value)
        self.choices.index = len(self._saves.living[:1])
        self.redraw()
