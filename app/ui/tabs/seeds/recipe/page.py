"""A recipe's keys, or its plan, beside the floor that it makes."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content

from app.storage.recipe_file import KeyPath, value_at
from app.ui.help import with_keys
from app.ui.keymap import bind, moves
from app.ui.links import EditMap
from app.ui.map.cell import TILE_WIDTH
from app.ui.map.view import MapView
from app.ui.tabs.seeds.browser import FloorBrowser
from app.ui.tabs.seeds.floor_choice import FloorChoice
from app.ui.tabs.seeds.inspector.floor_panel import verdict_label
from app.ui.tabs.seeds.page import Page
from app.ui.tabs.seeds.plan.graph_drawing import label_rooms
from app.ui.tabs.seeds.recipe.controls import CONTROL_KEYS, RecipeControls
from app.ui.tabs.seeds.recipe.draft import RecipeDraft
from app.ui.tabs.seeds.recipe.file_dialogs import ask_to_open, ask_to_save
from app.ui.tabs.seeds.tuning import recipe_in
from app.ui.text import line, plain
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from app.ui.widgets.virtual_list import VirtualList
from generation.content.recipe import Recipe
from generation.errors import UndercroftError
from generation.pipeline.seed import Seed
from generation.words import counted

_KEYS = (
    *CONTROL_KEYS,
    ("recipe.type", "i", "control('type_value')", "Type the value"),
    ("recipe.undo", "u,ctrl+z", "undo(-1)", "Undo"),
    ("recipe.open", "o", "open", "Open"),
    ("recipe.close", "escape", "close", "Inspect"),
    # These are bound on other pages too, and are rebound with them.
    ("vaults.redo", "U,ctrl+y", "undo(1)", "Redo"),
    ("seeds.save", "ctrl+s", "save", "Save as a file"),
    ("seeds.play", "P", "play", "Play from here"),
    ("seeds.map", "ctrl+g", "edit_as_map", "Edit it as a map"),
    ("seeds.zoom", "z,0", "zoom", "Zoom out to fit, or back in"),
)


class RecipePage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(bind(*key, priority=True) for key in _KEYS),
        *moves("move", priority=True),
    ]

    def __init__(self, browser: FloorBrowser) -> None:
        super().__init__(browser)
        self.draft = RecipeDraft(self._browsed_recipe(), browser.sources.content)
        self.controls = RecipeControls(
            self.draft, lambda: browser.sources, self._set, self._changed
        )
        self.keys, self.plan = self.controls.keys, self.controls.plan
        self.map = MapView(id="floor", classes="box")
        self.map.zoomed_out = self.map.has_minimap = True
        self._caption = Panel(id="caption")
        self._own: list[Recipe | None] = [browser.wanted.recipe]
        """The recipes that this page has shown, to tell them from one that a pin has brought."""
        self._refusal = ""
        self._laid_out_for: bool | None = None

    def compose(self) -> ComposeResult:
        with Horizontal(id="stage"):
            yield Vertical(self.plan.graph, self.keys, id="editors")
            yield self.map
        yield self._caption

    def _browsed_recipe(self) -> Recipe:
        return self.browser.wanted.recipe or recipe_in(self.browser.sources)

    @property
    def _shows_own_floor(self) -> bool:
        return self.browser.choice.game == "dungeon"

    @property
    def problem(self) -> str:
        problem = self._refusal or self.draft.file_problem or self.browser.problem
        return problem.removeprefix("the recipe: ")

    def hints(self) -> Sequence[Hint]:
        always: list[Hint] = [("seeds.play", "Play"), ("seeds.save", "Save")]
        more: list[Hint] = [("seeds.next", "Seed"), ("seeds.overview", "Gallery"), "recipe.close"]
        if self.controls.on_plan:
            return [*self.plan.hints(), ("recipe.side", "Recipe"), *always, "recipe.undo", *more]
        side: list[Hint] = [("recipe.side", "Plan")] * self.draft.has_plan
        onward: list[Hint] = [("seeds.map", "As map"), "seeds.export"]
        return [*side, "recipe.change", *always, *onward, *more, "recipe.open", "recipe.undo"]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if parameters == ("type_value",):
            return not self.controls.on_plan
        return action != "plan" or self.controls.on_plan

    # Keeping the floor in step

    def take_focus(self) -> None:
        super().take_focus()
        wanted = self.browser.wanted
        if wanted.game == "dungeon" and not any(wanted.recipe is each for each in self._own):
            self.draft.open(self._browsed_recipe())
        self._remake()

    def hidden(self) -> None:
        if self.browser.problem:
            self.browser.give_up()

    def follow_file(self) -> None:
        """Show what another program has saved, unless the tab has gone on to another recipe."""
        is_own = any(self.browser.wanted.recipe is each for each in self._own)
        if self.browser.wanted.game == "dungeon" and is_own and self.draft.follow_file():
            self._remake()

    def _remake(self) -> None:
        self.draft.content, self._refusal = self.browser.sources.content, ""
        self.controls.on_plan &= self.draft.has_plan
        self._show_keys()
        try:
            recipe = self.draft.recipe
        except UndercroftError as error:  # The content has lost something that it names.
            self._refusal = str(error)
            self.invalidate()
            return
        here = self.browser.wanted
        same_stages = here.game == "dungeon" and self._browsed_recipe().layout == recipe.layout
        seed = here.seed if same_stages else Seed(here.seed.base)
        shown = self.browser.choice.recipe
        self._own = [recipe, *([shown] if any(shown is each for each in self._own) else [])]
        self.plan.load(recipe.plan if self.draft.has_plan else None)
        self.go(FloorChoice("dungeon", seed, 1, recipe=recipe))
        self._own.append(self.browser.wanted.recipe)

    def _set(self, path: KeyPath, value: Any) -> None:
        try:
            self.draft.set(path, value)
        except UndercroftError as error:
            self._refusal = str(error)
            self.invalidate()
        else:
            self._remake()

    # Drawing

    def _show_keys(self) -> None:
        self.keys.show(self.draft.table, self.browser.sources, self.problem.partition(":")[0])

    def _changed(self) -> None:
        """The rows are listed at once, since the next key may come before the next frame."""
        self._show_keys()
        self.invalidate()

    def redraw(self) -> None:
        self._show_keys()
        self.keys.active, both = not self.controls.on_plan, self.is_large and self.draft.has_plan
        self.keys.display = both or not self.controls.on_plan
        self.plan.graph.display = both or self.controls.on_plan
        self.set_class(self.plan.graph.display, "-plan")
        name = self.draft.path.name if self.draft.path else "Recipe"
        self.keys.border_title = plain(name)
        self.keys.border_subtitle = (
            plain("not saved", "$warning")
            if self.draft.unsaved
            else with_keys("{recipe.open} opens another", self.studio.keymap)
        )
        self.plan.graph.set_class(self.controls.on_plan, "-chosen")
        self.keys.set_class(both and not self.controls.on_plan, "-chosen")
        if self.plan.graph.display:
            self.plan.draw(self.controls.on_plan)
        if self._shows_own_floor:
            self._draw_floor()
        self._caption.show(self._words())
        if self._laid_out_for != self.plan.graph.display:  # The map is about to change its size.
            self._laid_out_for = self.plan.graph.display
            self.call_after_refresh(self.invalidate)

    def _draw_floor(self) -> None:
        inspected = self.browser.current
        floor = inspected.floor
        rooms = (
            room for room in floor.rooms if self.controls.on_plan and room.id == self.plan.selected
        )
        room = next(rooms, None)
        cells = inspected.cells()
        width, height = self.map.size
        fits = len(cells[0]) * TILE_WIDTH <= width and len(cells) <= height
        if self.draft.has_plan and (fits or not self.map.zoomed_out):
            label_rooms(cells, floor, self.browser.look)
        self.map.show(cells, inspected.thumbnail)
        box = room and room.box
        self.map.cursor = (box.x + box.width // 2, box.y + box.height // 2) if box else None
        self.map.follow(self.map.cursor or floor.entry, margin=8)
        self.map.border_title = plain(inspected.name)
        state = line(counted(len(floor.rooms), "room"), "  ", verdict_label(inspected))
        if self.problem:
            state = plain("the last good floor", "$warning")
        self.map.border_subtitle = plain("making…", "$accent") if self.browser.busy else state

    def _words(self) -> Content:
        if self.controls.on_plan and self.plan.fault:
            return self.plan.explanation()
        if self.problem:
            return plain(f"✗ {self.problem}", "$error")
        if self.controls.on_plan:
            return self.plan.explanation()
        key, label = self.keys.row.key, self.studio.keymap.label
        value = value_at(self.draft.table, key.path)
        steps = any(key.stepped(value, by, self.browser.sources) != value for by in (-1, 1))
        arrows = f" {label('move.west')} {label('move.east')} change it." * steps
        return line((f"{key.name}  ", "bold"), key.help, (arrows, "$muted"))

    # Keys and clicks

    def action_move(self, dx: int, dy: int) -> None:
        rooms = len(self.browser.current.floor.rooms) if self._shows_own_floor else None
        self.controls.move(dx, dy, rooms)

    def action_control(self, command: str) -> None:
        getattr(self.controls, command)()

    def action_plan(self, command: str) -> None:
        getattr(self.plan, command)()

    def on_virtual_list_clicked(self, event: VirtualList.Clicked) -> None:
        self.controls.row_clicked(event.again)

    def on_map_view_pressed(self, event: MapView.Pressed) -> None:
        """A click on a room of the floor selects it in the plan."""
        if event.map is self.map and self.draft.has_plan and self._shows_own_floor:
            for room in self.browser.current.floor.rooms:
                if room.id and room.box.holds(event.at):
                    self.plan.select(room.id)

    def action_undo(self, by: int) -> None:
        if self.draft.undo(by):
            self._remake()

    def action_zoom(self) -> None:
        self.map.zoomed_out = not self.map.zoomed_out
        self.invalidate()

    def action_open(self) -> None:
        def opened() -> None:
            self.controls.on_plan = self.draft.has_plan
            self._remake()

        ask_to_open(self.studio, self.draft, opened)

    def action_save(self) -> None:
        ask_to_save(self.studio, self.draft, self._remake)

    def action_play(self) -> None:
        def play() -> None:
            inspected = self.browser.current
            link = inspected.play_link(inspected.floor.entry) if self._shows_own_floor else None
            if link and link.tab in self.studio.specs:
                self.studio.follow(link)

        self.browser.when_made(play)

    def action_edit_as_map(self) -> None:
        def edit() -> None:
            floor, sources = self.browser.current.floor, self.browser.current.generator.sources
            if self._shows_own_floor and EditMap.tab in self.studio.specs:
                self.studio.follow(EditMap(floor=floor, sources=sources, at=floor.entry))

        self.browser.when_made(edit)

    def action_close(self) -> None:
        self.finish()
