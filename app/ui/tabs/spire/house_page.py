"""The House between climbs: what it has, what it can buy, and who sets out next."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical

from app.game.core.actor import Item
from app.game.core.growth import playable_class
from app.game.core.narration import cause_phrase
from app.game.core.run import Summary
from app.game.spire.command_handlers import GAVE_UP
from app.game.spire.house import House
from app.storage.house import HouseFile
from app.storage.saves.save_index import Damaged, Saved, SaveIndex, read_save_index
from app.ui import saves
from app.ui.board.keys import shared
from app.ui.dialogs import Choice, Menu
from app.ui.keymap import bind
from app.ui.seeds import random_seed, seed_prompt
from app.ui.tabs.spire.choices import Row
from app.ui.tabs.spire.house_menus import HouseMenus, stored_names
from app.ui.tabs.spire.page import Page
from app.ui.tabs.spire.tower_picture import tower
from app.ui.text import Text, fit, line, lines, plain
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from generation.errors import UndercroftError, UsageError
from generation.generator import open_generator
from generation.words import counted, listed

_HEIRS_SHOWN = 10


@dataclass
class ClimbPlan:
    """The calling, seed and kit chosen for the next climb."""

    calling: str = ""
    seed: str = field(default_factory=random_seed)
    kit: list[Item] = field(default_factory=list)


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
        bind("spire.new", "N", "new", "Begin a climb"),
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
        tables, plan, house, on_request = (
            self.studio.content,
            self._plan,
            self.house,
            self._on_request,
        )
        menus = HouseMenus(self.studio, self._file, lambda: self.house, plan.kit, self.reload)
        callings = tables.playable("spire")
        try:
            calling = callings.get(plan.calling) or playable_class(tables, "spire")
            plan.calling, refusal = calling.id, None
        except UsageError as error:
            calling, refusal = None, f"{error}."
        for saved in self._saves.living[:1]:
            yield Row("Continue", partial(on_request, saved), detail=saves.one_line(saved))
        kit = f", taking {listed(stored_names(tables, plan.kit))} from the store" * bool(plan.kit)
        detail = f"{house.next_heir(tables)} sets out{kit}."
        yield Row("Begin a climb", partial(on_request, plan), detail=detail, barred=refusal)
        if calling:
            yield Row("Calling", self._pick_calling, note=calling.name, detail=calling.text)
        yield Row("Seed", self.action_seed, note=fit(plan.seed, 20).rstrip())
        taken = f"{len(plan.kit)} of {house.carry(tables)} taken"
        yield Row("Store", menus.store, note=taken, detail="Equip the next heir, or sell.")
        upgrades, unlocks = partial(menus.improve, "gold"), partial(menus.improve, "knowledge")
        yield Row("Upgrades", upgrades, note=f"{house.treasury} gold")
        yield Row("Unlocks", unlocks, note=f"{house.knowledge} Knowledge")
        detail = "Walk any floor with everything revealed."
        yield Row("Explore", partial(on_request, plan.seed), detail=detail)
        if runs := self._others():
            yield Row("Other climbs", self.action_replay, note=str(len(runs)))
        for damaged in self._saves.damaged:
            yield Row("A damaged save", partial(on_request, damaged), detail=damaged.path.name)

    def _others(self) -> list[Saved]:
        return [*self._saves.living[1:], *self._saves.ended]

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
            yield line((f"{heir.hero} ", "bold"), (fate(heir), style))

    def _pick_calling(self) -> None:
        callings = self.studio.content.playable("spire").values()
        choices = [
            Choice(
                each.id,
                f"{each.name:<12}" + "  ".join(f"{k} {v}" for k, v in each.attributes.items()),
                each.text,
            )
            for each in callings
        ]
        self.studio.open(Menu("Calling", choices), partial(self._set, "calling"))

    def action_seed(self) -> None:
        prompt = seed_prompt(self._plan.seed, open_generator("spire").accept)
        self.studio.open(prompt, partial(self._set, "seed"))

    def _set(self, what: str, value: str) -> None:
        setattr(self._plan, what, value)
        self.choices.index = len(self._saves.living[:1])
        self.redraw()
