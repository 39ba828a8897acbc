"""The tab: which floor is on the bench, and which view shows it."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.events import Paste

from app.storage.reloader import Reloader
from app.ui.dialogs import Choice, Menu
from app.ui.keymap import bind
from app.ui.links import Inspect, Link
from app.ui.seeds import neighbour, random_seed, seed_prompt
from app.ui.tabs.base import Tab
from app.ui.tabs.seeds import errands
from app.ui.tabs.seeds.bench import Bench
from app.ui.tabs.seeds.compare import Comparison
from app.ui.tabs.seeds.inspector import Inspector
from app.ui.tabs.seeds.overview import Overview
from app.ui.tabs.seeds.pins import PinList, known_pins, pin_prompt
from app.ui.tabs.seeds.subject import Place
from app.ui.tabs.seeds.sweeper import Sweeper
from app.ui.tabs.seeds.view import View
from app.ui.text import Text
from app.ui.widgets.base import css_beside
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from generation.errors import UndercroftError
from generation.generator import GAMES, open_generator
from generation.pipeline.seed import parse_seed

V = TypeVar("V", bound=View)

_POLL_SECONDS = 0.3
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
    ("overview", "v", "overview", "Overview of every floor"),
    ("compare", "equals_sign", "compare", "Compare two floors"),
    ("sweep", "w", "sweep", "Sweep and search"),
    ("pin", "f", "pin", "Pin"),
    ("pins", "b", "pins", "Pinned floors"),
    ("export", "X", "export", "Export"),
)


class SeedsTab(Tab):
    HELP = (
        "Every floor here comes from the generator that the game plays. {seeds.watch} shows it at"
        " work, and the bar under the map can be dragged. Move the cursor to ask why a tile is as"
        " it is.\n\n{seeds.reroll} keeps all that came before a stage and rolls the rest again."
        " The result is a seed like any other, with a ~ in it. To find a seed that makes what you"
        " want, sweep with {seeds.sweep}."
    )
    DEFAULT_CSS = css_beside(__file__)
    BINDINGS: ClassVar[list[BindingType]] = [
        bind(f"seeds.{id}", *rest, priority=True) for id, *rest in _KEYS
    ]

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.views: dict[type[View], View] = {}
        """Each is built when first shown. There are none until a first floor could be made."""
        self._reloader: Reloader | None = None
        self._banner = Panel(id="banner")

    def compose(self) -> ComposeResult:
        yield self._banner
        if self._open():
            yield self.view

    def _open(self) -> bool:
        try:
            self._reloader = self._reloader or Reloader(self.studio.folders)
            place = Place("crawl", parse_seed(random_seed()), 1, self.studio.folders.force_vault)
            self.bench = Bench(self._reloader.sources, place, self.studio.look)
        except UndercroftError as error:
            self._complain(f"{error}. The tab opens once that is mended.")
            return False
        self._complain("")
        self.inspector = self.views[Inspector] = Inspector(self.bench)
        self.view: View = self.inspector
        self._fresh = True
        for rejected in self._reloader.sources.library.rejected[:1]:
            self.studio.warn(f"Left out {rejected}")
        return True

    def _complain(self, problem: str) -> None:
        self._banner.display = bool(problem)
        self._banner.show(problem)

    def on_mount(self) -> None:
        self._watch = self.set_interval(_POLL_SECONDS, self._poll)

    async def _poll(self) -> None:
        """Show what another program, or the painter, has done to the files."""
        reloader = self._reloader
        if self.studio.current != self.id or (
            reloader and not await asyncio.to_thread(reloader.poll)
        ):
            return
        if self.views:
            self._renew()
        elif self._open():
            await self.mount(self.view)
            self.focus_default()
            self.shown()

    def _renew(self) -> None:
        assert self._reloader
        try:
            self.bench.renew(self._reloader.sources, self.studio.look)
            if isinstance(comparison := self.views.get(Comparison), Comparison):
                comparison.held = self.bench.make(comparison.held.place)
        except UndercroftError as error:
            self._complain(str(error))
        else:
            self._complain(self._reloader.problem)
        self.view.invalidate()

    # What the shell asks of a tab

    def restyle(self) -> None:
        if self.views:
            self._renew()

    def focus_default(self) -> None:
        if self.views:
            self.view.take_focus()

    def shown(self) -> None:
        if self.views:
            self.on_view_moved()
            self.view.invalidate()

    def hidden(self) -> None:
        if self.views:
            self.view.rest()

    def hints(self) -> Sequence[Hint]:
        return self.view.hints() if self.views and self.view.is_mounted else ()

    def help_extra(self) -> Text:
        return self.bench.subject.lens.key() if self.views else ""

    def persist(self) -> None:
        if isinstance(sweeper := self.views.get(Sweeper), Sweeper) and sweeper.pool:
            sweeper.pool.stop()

    async def follow(self, link: Link) -> None:
        if not isinstance(link, Inspect) or not self.views:
            return
        if self._reloader and (
            self._reloader.poll() or self._reloader.sources is not self.bench.sources
        ):
            self._renew()
        await self.switch(Inspector)
        if self.view.attempt(partial(self._go_to, link)):
            self.inspector.arrive(link.at)
        if self._fresh:
            self.bench.history.clear()
            self._fresh = False

    def _go_to(self, link: Inspect) -> None:
        generator, here = open_generator(link.game, self.bench.sources), self.bench.place
        seed = generator.accept(link.seed or here.seed.base)
        depth = generator.depths(seed)[0] if link.depth is None else link.depth
        # Someone back from playing a tuned floor means that floor; anyone else, the standard one.
        parameters = here.parameters if (link.game, seed) == (here.game, here.seed) else ()
        forced = link.force_vault or self.studio.folders.force_vault
        self.bench.go(
            Place(generator.game, seed, depth, forced, parameters, link.level, link.generation)
        )

    # Views

    async def switch(self, kind: type[V]) -> V:
        if type(self.view) is not kind:
            self.view.rest()
            self.view.display = False
            if kind not in self.views:
                self.views[kind] = kind(self.bench)
                self.views[kind].leave = partial(self.switch, Inspector)
                await self.mount(self.views[kind])
            self.view = self.views[kind]
            self.view.display = True
            self.view.take_focus()
            self.view.invalidate()
        assert isinstance(self.view, kind)
        return self.view

    def on_view_moved(self) -> None:
        self.seed = str(self.bench.place.seed)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.views) and not isinstance(self.view, Sweeper)

    async def action_overview(self) -> None:
        await self.switch(Inspector if isinstance(self.view, Overview) else Overview)

    async def action_sweep(self) -> None:
        await self.switch(Sweeper)

    def action_compare(self) -> None:
        menu = errands.comparison_menu(self.studio, self.bench)
        self.studio.open(menu, self._compare)

    async def _compare(self, place: Place) -> None:
        held = []
        if self.view.attempt(lambda: held.append(self.bench.make(place))):
            (await self.switch(Comparison)).held = held[0]
            self.view.invalidate()

    # Moving the bench

    def _move(self, move: Callable[[], object]) -> None:
        self._fresh = False
        self.view.attempt(move)

    def action_seed(self, text: str) -> None:
        self._move(lambda: self.bench.go_to_seed(self.bench.standard.accept(text)))

    def action_flip(self, by: int) -> None:
        self._move(lambda: self.bench.go_to_seed(neighbour(self.bench.place.seed, by)))

    def action_random(self) -> None:
        self.action_seed(random_seed())

    def action_type(self) -> None:
        prompt = seed_prompt(str(self.bench.place.seed), self.bench.standard.accept)
        self.studio.open(prompt, self.action_seed)

    def on_paste(self, event: Paste) -> None:
        if self.check_action("seed", ()):
            self.action_seed(event.text)

    def action_descend(self, by: int) -> None:
        place = self.bench.place
        depths = list(self.bench.standard.depths(place.seed))
        index = min(max(depths.index(place.depth) + by, 0), len(depths) - 1)
        self.view.go(place._replace(depth=depths[index]))

    def action_back(self) -> None:
        self._move(self.bench.back)

    def action_reroll(self) -> None:
        def ask() -> None:
            menu = errands.reroll_menu(self.bench.subject, self.inspector.stage)
            self.studio.open(menu, self._arrive)

        self._move(ask)

    def _arrive(self, place: Place) -> None:
        if self.view.go(place):
            self.inspector.arrive()

    def action_game(self) -> None:
        async def chosen(game: str) -> None:
            await self.follow(Inspect(game=game))

        choices = [Choice(game, f"The {game.title()}") for game in GAMES]
        menu = Menu("Inspect", choices, start=GAMES.index(self.bench.place.game), width=40)
        self.studio.open(menu, chosen)

    def action_pin(self) -> None:
        self.studio.open(pin_prompt(self.studio, self.bench.place))

    def action_pins(self) -> None:
        async def chosen(place: Place) -> None:
            await self.switch(Inspector)
            self._arrive(place)

        pins = PinList(known_pins(self.studio), self.studio.keymap.label("seeds.pin"))
        self.studio.open(pins, chosen)

    def action_export(self) -> None:
        from app.ui.tabs.seeds.export import ExportDialog

        self.studio.open(ExportDialog(self.bench.subject))
