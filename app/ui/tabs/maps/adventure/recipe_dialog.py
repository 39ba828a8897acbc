"""Changes the recipe or the plan of one of an adventure's floors, beside a floor that it makes."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal

from app.storage.recipe_file import KeyPath
from app.ui.dialogs import Dialog
from app.ui.keymap import bind, moves, same_key
from app.ui.latest_job import LatestJob
from app.ui.map.floor_drawing import draw_floor
from app.ui.map.view import MapView
from app.ui.tabs.maps import keys
from app.ui.tabs.seeds.recipe.controls import CONTROL_KEYS, RecipeControls
from app.ui.tabs.seeds.recipe.draft import RecipeDraft
from app.ui.text import line, plain
from app.ui.widgets.base import studio_of
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from app.ui.widgets.virtual_list import VirtualList
from generation.content.recipe import Recipe
from generation.errors import UndercroftError
from generation.generator import Sources, open_generator
from generation.model.floor import Floor
from generation.pipeline.seed import Seed


class RecipeDialog(Dialog[None]):
    """Each change is saved at once."""

    DEFAULT_CSS = """
    RecipeDialog #frame { height: 100%; max-height: 36; }
    RecipeDialog Horizontal { height: 1fr; }
    RecipeDialog #keys { width: 30; height: 1fr; }
    RecipeDialog MapView { width: 1fr; height: 1fr; }
    RecipeDialog #graph { width: 47; max-width: 60%; border-right: solid $faint; }
    RecipeDialog #caption { height: 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *moves("move", priority=True),
        same_key(keys.ROLL, "next_seed", "Another seed"),
        same_key(keys.UNDO, "undo", "Undo"),
        *(bind(*key, priority=True) for key in CONTROL_KEYS),
    ]

    def __init__(self, recipe: Recipe, sources: Sources, depth: int) -> None:
        super().__init__(f"The recipe of floor {depth}", width=110)
        self.draft, self._sources = RecipeDraft(recipe, sources.content), sources
        self._depth, self._seed, self._problem = depth, 1, ""
        self.controls = RecipeControls(self.draft, lambda: sources, self._set, self._redraw)
        self.keys, self.plan = self.controls.keys, self.controls.plan
        self.map, self._caption = MapView(), Panel(id="caption")
        self.map.zoomed_out = True
        self._rooms_shown: int | None = None
        self._job = LatestJob(self)

    def body(self) -> ComposeResult:
        yield from (Horizontal(self.plan.graph, self.keys, self.map), self._caption)

    def hints(self) -> Sequence[Hint]:
        seed: Hint = ("maps.roll", "Another seed")
        if self.controls.on_plan:
            return [*self.plan.hints(), ("recipe.side", "Recipe"), "vaults.undo", seed]
        side: list[Hint] = [("recipe.side", "Plan")] * self.draft.has_plan
        return ["recipe.change", *side, seed, "vaults.undo"]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "plan" or self.controls.on_plan

    def on_mount(self) -> None:
        self._remake()

    def _redraw(self) -> None:
        self.keys.display, self.plan.graph.display = (
            not self.controls.on_plan,
            self.controls.on_plan,
        )
        self.keys.show(self.draft.table, self._sources, self._problem.partition(":")[0])
        key = self.keys.row.key
        about = line((f"{key.name}  ", "bold"), key.help)
        if self.controls.on_plan:
            self.plan.draw(active=True)
            about = self.plan.explanation()
        plan_explains_it = self.controls.on_plan and self.plan.fault
        wrong = self._problem and not plan_explains_it
        self._caption.show(plain(f"✗ {self._problem}", "$error") if wrong else about)
        self.refresh_bindings()

    def _remake(self) -> None:
        recipe, seed, self._problem = self.draft.recipe, Seed(str(self._seed)), ""
        self.controls.on_plan &= self.draft.has_plan
        self.plan.load(recipe.plan if self.draft.has_plan else None)
        self._redraw()
        self._job.run(
            lambda: open_generator("dungeon", self._sources, recipe).build(seed, self._depth, None),
            self._show_floor,
            self._show_problem,
        )

    def _show_floor(self, floor: Floor) -> None:
        self._rooms_shown = len(floor.rooms)
        self.map.show(draw_floor(floor, self._sources.content, studio_of(self).look))

    def _show_problem(self, problem: str) -> None:
        self._problem = problem.removeprefix("the recipe: ")
        self._redraw()

    def _set(self, path: KeyPath, value: Any) -> None:
        try:
            self.draft.set(path, value)
            self._save()
        except UndercroftError as error:
            self._show_problem(str(error))

    def _save(self) -> None:
        self.draft.write()
        self._remake()

    def action_move(self, dx: int, dy: int) -> None:
        self.controls.move(dx, dy, self._rooms_shown)

    def action_control(self, command: str) -> None:
        getattr(self.controls, command)()

    def action_plan(self, command: str) -> None:
        getattr(self.plan, command)()

    def on_virtual_list_clicked(self, event: VirtualList.Clicked) -> None:
        self.controls.row_clicked(event.again)

    def action_undo(self) -> None:
        try:
            if self.draft.undo(-1):
                self._save()
        except UndercroftError as error:
            studio_of(self).warn(str(error))

    def action_next_seed(self) -> None:
        self._seed += 1
        self._remake()
