"""The Seeds tab: the keys that choose a floor, and which page shows it."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.events import Paste

from app.storage.home import find_home
from app.storage.pins import Pin
from app.storage.recipe_file import recipe_folder
from app.storage.reloader import Reloader
from app.ui.dialogs import Choice, Menu
from app.ui.documents.file_dialogs import UnsavedEdits
from app.ui.export_dialog import ExportDialog
from app.ui.keymap import bind
from app.ui.latest_job import LatestJob
from app.ui.links import Inspect, Link
from app.ui.seeds import neighbour, random_seed, seed_prompt
from app.ui.tabs.base import Tab
from app.ui.tabs.seeds import dialogs
from app.ui.tabs.seeds.browser import FloorBrowser
from app.ui.tabs.seeds.compare_page import ComparePage
from app.ui.tabs.seeds.floor_choice import FloorChoice
from app.ui.tabs.seeds.gallery_page import GalleryPage
from app.ui.tabs.seeds.help_text import BASICS, HELP
from app.ui.tabs.seeds.inspected_floor import InspectedFloor
from app.ui.tabs.seeds.inspector.page import InspectorPage
from app.ui.tabs.seeds.overview_page import OverviewPage
from app.ui.tabs.seeds.page import Page
from app.ui.tabs.seeds.pins import PinList, choice_for_pin, known_pins, pin_prompt
from app.ui.tabs.seeds.recipe.file_dialogs import ask_to_save
from app.ui.tabs.seeds.recipe.page import RecipePage
from app.ui.tabs.seeds.sweep.page import SweepPage
from app.ui.text import Text
from app.ui.widgets.base import css_beside
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from generation.content.warnings import content_warnings
from generation.errors import UndercroftError
from generation.generator import GENERATORS, open_generator
from generation.pipeline.seed import parse_seed

P = TypeVar("P", bound=Page)
T = TypeVar("T")

_POLL_SECONDS = 0.3
_GAME_NAMES = {"dungeon": "A dungeon of your own design"}
_KEYS = (
    ("next", "n", "flip(1)", "Next seed"),
    ("previous", "p", "flip(-1)", "Previous seed"),
    ("type", "S", "type", "Seed"),
    ("random", "N", "random", "Random"),
    ("daily", "d", "seed('daily')", "Today's seed"),
    ("deeper", "greater_than_sign", "descend(1)", "Deeper"),
    ("higher", "less_than_sign", "descend(-1)", "Higher"),
    ("reroll", "ctrl+r", "reroll", "Reroll"),
    ("back", "u", "back", "The floor seen before"),
    ("game", "g", "game", "Another game"),
    ("overview", "v", "overview", "Every floor, or a dozen seeds"),
    ("compare", "equals_sign", "compare", "Compare two floors"),
    ("sweep", "w", "sweep", "Sweep and search"),
    ("pin", "f", "pin", "Pin"),
    ("pins", "b", "pins", "Pinned floors"),
    ("export", "X", "export", "Export"),
)


class SeedsTab(Tab):
    BASICS, HELP = BASICS, HELP
    DEFAULT_CSS = css_beside(__file__)
    BINDINGS: ClassVar[list[BindingType]] = [
        bind(f"seeds.{id}", *rest, priority=True) for id, *rest in _KEYS
    ]

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.pages: dict[type[Page], Page] = {}
        """Each is built when first shown. There are none until a first floor could be made."""
        self._reloader: Reloader | None = None
        self._banner = Panel(id="banner")
        self._recipe_folder = recipe_folder(find_home())
        self._other_floor_job = LatestJob(self)
        """Makes a floor to compare with, or sees whether a pin's seed still gives its floor."""

    def compose(self) -> ComposeResult:
        yield self._banner
        if self._open():
            yield self.page

    def _open(self) -> bool:
        try:
            self._reloader = self._reloader or Reloader(self.studio.folders)
            choice = FloorChoice(
                "crawl", parse_seed(random_seed()), 1, self.studio.folders.force_vault
            )
            self.browser = FloorBrowser(
                self._reloader.sources, choice, self.studio.look, LatestJob(self), self._floor_made
            )
        except UndercroftError as error:
            self._show_problem(f"{error}. The tab opens once that is mended.")
            return False
        self._show_problem("")
        self.inspector = self.pages[InspectorPage] = InspectorPage(self.browser, self._edit_recipe)
        self.page: Page = self.inspector
        self._untouched = True
        """Whether it is still on its first, random floor, which is not worth going back to."""
        for rejected in self._reloader.sources.library.rejected[:1]:
            self.studio.warn(f"Left out {rejected}")
        for warning in content_warnings(self._reloader.sources.content)[:3]:
            self.studio.tell(warning, "warning")
        return True

    def _floor_made(self) -> None:
        if self.browser.problem and not isinstance(self.page, RecipePage):
            self.studio.warn(self.browser.problem)
            self.browser.give_up()
        self.on_page_moved()
        self.page.invalidate()

    def _show_problem(self, problem: str) -> None:
        self._banner.display = bool(problem)
        self._banner.show(problem)

    def on_mount(self) -> None:
        self._watch = self.set_interval(_POLL_SECONDS, self._poll)

    async def _poll(self) -> None:
        """Show what another program, or the painter, has done to the files."""
        reloader = self._reloader
        if self.studio.current == self.id and (page := self._recipe_page):
            page.follow_file()
        if self.studio.current != self.id or (
            reloader and not await asyncio.to_thread(reloader.poll)
        ):
            return
        if self.pages:
            self._reload()
        elif self._open():
            await self.mount(self.page)
            self.focus_default()
            self.shown()

    def _reload(self) -> None:
        assert self._reloader
        try:
            self.browser.reload(self._reloader.sources, self.studio.look)
            if isinstance(comparison := self.pages.get(ComparePage), ComparePage):
                comparison.held = self.browser.make(comparison.held.choice)
        except UndercroftError as error:
            self._show_problem(str(error))
        else:
            self._show_problem(self._reloader.problem)
        self.page.invalidate()

    # What the shell asks of a tab

    def restyle(self) -> None:
        if self.pages:
            self._reload()

    def focus_default(self) -> None:
        if self.pages:
            self.page.take_focus()

    def shown(self) -> None:
        if self.pages:
            self.on_page_moved()
            self.page.invalidate()

    def hidden(self) -> None:
        if self.pages:
            self.page.hidden()

    def hints(self) -> Sequence[Hint]:
        return self.page.hints() if self.pages and self.page.is_mounted else ()

    def help_extra(self) -> Text:
        return self.browser.current.view.key() if self.pages else ""

    async def may_quit(self) -> bool:
        if not (self._recipe_page and self._recipe_page.draft.unsaved):
            return True
        draft = self._recipe_page.draft
        await self.studio.show_tab(self.id or "")
        save = await self.studio.ask(UnsavedEdits("The recipe"))
        if save:
            ask_to_save(self.studio, draft, then=lambda: self.studio.soon(self.app.action_quit))
        elif save is False:
            draft.discard()
        return not draft.unsaved

    def persist(self) -> str | None:
        if isinstance(sweep := self.pages.get(SweepPage), SweepPage):
            sweep.stop()
        if self._recipe_page and self._recipe_page.draft.unsaved:
            try:
                self._recipe_page.draft.save_copy_in(self._recipe_folder)
            except (UndercroftError, OSError) as error:
                return str(error)
        return None

    async def follow(self, link: Link) -> None:
        if not isinstance(link, Inspect) or not self.pages:
            return
        if self._reloader and (
            self._reloader.poll() or self._reloader.sources is not self.browser.sources
        ):
            self._reload()
        await self.switch(InspectorPage)
        if self.page.attempt(partial(self._go_to, link)):
            self.browser.when_made(partial(self.inspector.panel.show_finished, link.at))
        self._untouched = False

    def _go_to(self, link: Inspect) -> None:
        here, sources = self.browser.choice, self.browser.sources
        recipe = here.unpinned.recipe if link.game == here.game else None
        generator = open_generator(link.game, replace(sources, recipe=recipe or sources.recipe))
        seed = generator.accept(link.seed or here.seed.base)
        depth = generator.depths(seed)[0] if link.depth is None else link.depth
        # Someone back from playing a tuned floor means that floor; anyone else, the standard one.
        parameters = here.parameters if (link.game, seed) == (here.game, here.seed) else ()
        forced = link.force_vault or self.studio.folders.force_vault
        choice = FloorChoice(
            generator.game, seed, depth, forced, parameters, link.level, link.generation, recipe
        )
        self.browser.go(choice, remember=not self._untouched)

    # Pages

    async def switch(self, kind: type[P]) -> P:
        if type(self.page) is not kind:
            self.page.hidden()
            self.page.display = False
            if kind not in self.pages:
                self.pages[kind] = kind(self.browser)
                await self.mount(self.pages[kind])
            from_recipe = isinstance(self.page, RecipePage) and kind is GalleryPage
            self.page = self.pages[kind]
            self.page.leave = partial(self.switch, RecipePage if from_recipe else InspectorPage)
            self.page.display = True
            self.page.take_focus()
            self.page.invalidate()
        assert isinstance(self.page, kind)
        return self.page

    @property
    def _recipe_page(self) -> RecipePage | None:
        page = self.pages.get(RecipePage)
        return page if isinstance(page, RecipePage) else None

    async def _edit_recipe(self, save: bool = False) -> None:
        self._untouched = False
        page = await self.switch(RecipePage)
        if save:
            page.action_save()

    def on_page_moved(self) -> None:
        self.seed = str(self.browser.wanted.seed)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not self.pages or isinstance(self.page, SweepPage):
            return False
        if self.browser.changing_game and action not in ("flip", "seed", "random", "game"):
            return False
        return not (isinstance(self.page, RecipePage) and action in ("back", "descend"))

    async def action_overview(self) -> None:
        if isinstance(self.page, OverviewPage | GalleryPage):
            self.page.finish()
        else:
            await self.switch(
                GalleryPage if self.browser.wanted.game == "dungeon" else OverviewPage
            )

    async def action_sweep(self) -> None:
        await self.switch(SweepPage)

    def action_compare(self) -> None:
        menu = dialogs.comparison_menu(self.studio, self.browser)
        self.studio.open(menu, self._compare)

    def _compare(self, other: FloorChoice | Pin) -> None:
        async def hold(inspected: InspectedFloor) -> None:
            (await self.switch(ComparePage)).held = inspected
            self.page.invalidate()

        self._run_for_floor(other, self._floor_for, partial(self.studio.soon, hold))

    def _run_for_floor(
        self,
        chosen: FloorChoice | Pin,
        work: Callable[[FloorChoice | Pin], T],
        then: Callable[[T], object],
    ) -> None:
        """Call `work`, on a thread if the floor is a recipe's, since that may be large."""
        if chosen.game == "dungeon":
            self._other_floor_job.run(partial(work, chosen), then, self.studio.warn)
        else:
            self.page.attempt(lambda: then(work(chosen)))

    def _floor_for(self, chosen: FloorChoice | Pin) -> InspectedFloor:
        choice = self._choice_for(chosen)
        return self.browser.current if choice == self.browser.choice else self.browser.make(choice)

    def _choice_for(self, chosen: FloorChoice | Pin) -> FloorChoice:
        if isinstance(chosen, Pin):
            return choice_for_pin(self.studio, self.browser, chosen)
        return chosen

    # Choosing a floor

    def _move(self, move: Callable[[], object]) -> None:
        self._untouched = False
        self.page.attempt(move)

    def action_seed(self, text: str) -> None:
        self._move(lambda: self.browser.go_to_seed(self.browser.standard_generator.accept(text)))

    def action_flip(self, by: int) -> None:
        def flip() -> None:
            seed = self.browser.wanted.seed
            for _ in range(self.page.SEED_STEP):
                seed = neighbour(seed, by)
            self.browser.go_to_seed(seed)

        self._move(flip)

    def action_random(self) -> None:
        self.action_seed(random_seed())

    def action_type(self) -> None:
        prompt = seed_prompt(str(self.browser.choice.seed), self.browser.standard_generator.accept)
        self.studio.open(prompt, self.action_seed)

    def on_paste(self, event: Paste) -> None:
        if self.check_action("seed", ()):
            self.action_seed(event.text)

    def action_descend(self, by: int) -> None:
        choice = self.browser.choice
        depths = self.browser.depths
        beyond = [depth for depth in depths[::by] if (depth - choice.depth) * by > 0]
        if beyond:
            self.page.go(choice.changed(depth=beyond[0]))

    def action_back(self) -> None:
        self._move(self.browser.back)

    def action_reroll(self) -> None:
        def ask() -> None:
            menu = dialogs.reroll_menu(self.browser.current, self.inspector.panel.stage)
            self.studio.open(menu, self._jump_to)

        self._move(ask)

    def _jump_to(self, chosen: FloorChoice | Pin) -> None:
        def go(choice: FloorChoice) -> None:
            if self.page.go(choice):
                self.browser.when_made(self.inspector.panel.show_finished)

        self._run_for_floor(chosen, self._choice_for, go)

    def action_game(self) -> None:
        async def chosen(game: str) -> None:
            await (self._edit_recipe() if game == "dungeon" else self.follow(Inspect(game=game)))

        choices = [
            Choice(game, _GAME_NAMES.get(game, f"The {game.title()}")) for game in GENERATORS
        ]
        menu = Menu("Inspect", choices, start=GENERATORS.index(self.browser.choice.game), width=40)
        self.studio.open(menu, chosen)

    def action_pin(self) -> None:
        self.studio.open(pin_prompt(self.studio, self.browser.current))

    def action_pins(self) -> None:
        async def chosen(pin: Pin) -> None:
            await self.switch(InspectorPage)
            self._jump_to(pin)

        pins = PinList(known_pins(self.studio), self.studio.keymap.label("seeds.pin"))
        self.studio.open(pins, chosen)

    def action_export(self) -> None:
        def export() -> None:
            inspected, choice = self.browser.current, self.browser.choice
            own = choice.game == "dungeon"
            what, first = ("this dungeon", "pdf") if own else (f"floor {choice.depth}", "")
            title = " · ".join([f"Export {what}", *inspected.marks])
            self.studio.open(ExportDialog(title, inspected.generator, inspected.floor, first=first))

        self.browser.when_made(export)
