"""The first page: continue a run, begin one, or look back at old ones."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.events import Click
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from app.game.core.growth import playable_class
from app.game.core.ranks import USUAL, rank_label
from app.storage.saves.save_index import Damaged, Saved, SaveIndex
from app.ui.dialogs import Choice, Menu
from app.ui.keymap import bind, moves
from app.ui.links import Play
from app.ui.map.view import MapView
from app.ui.ranks import ranks_menu
from app.ui.saves import one_line, runs_menu
from app.ui.seeds import daily_seed, random_seed, seed_prompt
from app.ui.tabs.play.banner import logo, picture
from app.ui.tabs.play.discoveries import highest_open_rank
from app.ui.text import fit, line, lines, plain
from app.ui.widgets.base import Responsive, css_beside
from app.ui.widgets.footer import Hint, KeyHints
from app.ui.widgets.options import Options
from app.ui.widgets.panel import Panel
from generation.errors import UsageError
from generation.generator import open_generator
from generation.words import counted

TitleChoice = Play | Saved | Damaged

_RUNS_AS_NEWCOMER = 3
_FATES = {"alive": "are", "won": "won", "died": "died", "exited": "gave up", "stuck": "stopped"}


class Title(Responsive):
    DEFAULT_CSS = css_beside(__file__)
    BINDINGS: ClassVar[list[BindingType]] = [
        *moves("steer", priority=True),
        bind("title.choose", "enter", "choose", "Choose", priority=True),
        bind("title.continue", "c", "continue", "Continue", priority=True),
        bind("title.new", "N", "new", "New run", priority=True),
        bind("title.first", "f", "first", "The first adventure", priority=True),
        bind("title.daily", "t", "daily", "Today's seed", priority=True),
        bind("title.adventures", "v", "adventures", "Adventures", priority=True),
        bind("title.bestiary", "b", "bestiary", "Bestiary", priority=True),
        bind("title.rank", "g", "rank", "Difficulty", priority=True),
        bind("title.seed", "S", "seed", "Seed", priority=True),
        bind("title.attributes", "a", "attributes", "Attributes", priority=True),
        bind("title.runs", "R", "runs", "Past runs", priority=True),
        bind("title.damaged", "d", "damaged", "Damaged saves", priority=True),
    ]

    def __init__(
        self, saves: SaveIndex, calling: str | None, go: Callable[[TitleChoice], Awaitable[None]]
    ) -> None:
        super().__init__()
        self._go = partial(self.studio.soon, go)
        self._saves, self._seed, self._rolled = saves, random_seed(), False
        self._callings = list(self.studio.content.playable("crawl").values())
        self._chosen = next((n for n, c in enumerate(self._callings) if c.id == calling), 0)
        self._logo, self._picture = Panel(id="logo"), MapView()
        self._calling = Panel(id="calling")
        self._menu, self._choices = Options(), KeyHints(self._choice_hints)
        self._journal = self.studio.journal.entries
        self._highest_rank = highest_open_rank(self.studio.content, self._journal, saves)
        last = max(saves.living + saves.ended, key=lambda each: each.header.saved, default=None)
        self._rank = min(last.header.summary.rank, self._highest_rank) if last else USUAL

    def compose(self) -> ComposeResult:
        hero = Vertical(self._calling, self._choices, id="hero", classes="box")
        hero.border_title = "Who goes down?"
        yield Vertical(self._logo, self._picture, hero, self._menu, id="card")

    def on_mount(self) -> None:
        self.restyle()

    def hints(self) -> Sequence[Hint]:
        classes: list[Hint] = [("move.east", "Next class")]
        return ["title.choose", *classes, "app.settings", ("app.quit", "Quit")]

    def _choice_hints(self) -> Sequence[Hint]:
        return [
            ("title.rank", f"Difficulty: {rank_label(self._rank)}"),
            ("title.attributes", "Ready-made" if self._rolled else "Roll attributes"),
            ("title.seed", f"Seed: {fit(self._seed, 22).plain.rstrip()}"),
        ]

    def restyle(self) -> None:
        """A mod may have been switched, and brought or taken a class."""
        look, chosen = self.studio.look, self._wanted.calling
        self._callings = list(self.studio.content.playable("crawl").values())
        self._chosen = next((n for n, c in enumerate(self._callings) if c.id == chosen), 0)
        self._logo.show(logo(look))
        self._picture.show(picture(self.studio.content, look))
        self._draw()

    def _class_text(self) -> Content:
        try:
            playable_class(self.studio.content, "crawl")
        except UsageError as error:
            return plain(str(error), "$error")
        calling = self._callings[self._chosen]
        names = [
            plain(f"▸{c.name} ", "bold $background on $primary") if c is calling else f" {c.name} "
            for c in self._callings
        ]
        scores = "  ".join(f"{name} {score}" for name, score in calling.attributes.items())
        scores = "Attributes: 4d6, less the lowest die, for each" if self._rolled else scores
        return lines(line(*names), plain(scores, "$muted"), calling.text)

    def _draw(self) -> None:
        keymap = self.studio.keymap
        self._calling.show(self._class_text())
        self._choices.update()
        highlighted = self._menu.highlighted or 0
        self._menu.set_options(
            Option(line((fit(keymap.label(f"title.{id}"), 3), "bold $accent"), words), id=id)
            for id, words in self._rows()
        )
        self._menu.highlighted = highlighted

    def _rows(self) -> Iterator[tuple[str, Content]]:
        def row(label: str, value: str, style: str = "$secondary") -> Content:
            return line(fit(label, 12), (value, style))

        saves = self._saves
        if saves.living:
            yield "continue", row("Continue", one_line(saves.living[0]))
        if saves.damaged and saves.damaged[0].fallback and not saves.living:
            yield "damaged", self._damaged_row()
        yield (
            "new",
            row("New run", f"as a {self._callings[self._chosen].name}" if self._callings else ""),
        )
        is_newcomer = len(saves.ended) < _RUNS_AS_NEWCOMER and not self._journal.wins
        if is_newcomer:
            yield "first", row("New here?", "a ten-minute adventure teaches the game", "$success")
        today = self._todays_run()
        played = f"you {_FATES[today.header.summary.outcome]}" if today else ""
        played += f" on floor {today.header.summary.depth}" if today else "the same for everyone"
        yield "daily", row("Daily", f"{daily_seed()}, {played}")
        yield "adventures", row("Adventures", "shorter stories, and your own")
        if met := len(self._journal.monsters):
            yield "bestiary", row("Bestiary", f"{counted(met, 'kind')} of monster met")
        if saves.ended or len(saves.living) > 1:
            runs = f"{len(saves.ended)} ended, {len(saves.living)} to continue"
            yield "runs", row("Past runs", runs)
        if saves.damaged and (saves.living or not saves.damaged[0].fallback):
            yield "damaged", self._damaged_row()

    def _todays_run(self) -> Saved | None:
        runs = ((each, each.header.summary) for each in self._saves.living + self._saves.ended)
        today = daily_seed()
        fair = ((each, run) for each, run in runs if not (run.adventure or run.rank))
        return next((each for each, run in fair if run.seed == today), None)

    def _damaged_row(self) -> Content:
        first, *more = self._saves.damaged
        words = counted(len(more) + 1, "save") if more else first.path.name
        return line(
            fit("Recover" if first.fallback else "Damaged", 12),
            (f"{words} will not open", "$error"),
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        saves = self._saves
        needs = {
            "continue": saves.living,
            "runs": saves.living + saves.ended,
            "damaged": saves.damaged,
        }
        return bool(needs.get(action, True))

    def action_steer(self, dx: int, dy: int) -> None:
        self._chosen = (self._chosen + dx) % max(1, len(self._callings))
        row = self._menu.get_option_index("new") if dx else (self._menu.highlighted or 0) + dy
        self._menu.highlighted = row % self._menu.option_count
        self._draw()

    def on_click(self, event: Click) -> None:
        if event.widget is self._calling and (at := event.get_content_offset(self._calling)):
            end = 0
            for index, calling in enumerate(self._callings):
                start, end = end, end + len(calling.name) + 2
                if at.y == 0 and start <= at.x < end:
                    self.action_steer(index - self._chosen, 0)

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        await self.run_action(str(event.option.id))

    async def action_choose(self) -> None:
        await self.run_action(str(self._menu.get_option_at_index(self._menu.highlighted or 0).id))

    @property
    def _wanted(self) -> Play:
        calling = self._callings[self._chosen].id if self._callings else None
        return Play(seed=self._seed, calling=calling, rolled=self._rolled, rank=self._rank)

    def action_new(self) -> None:
        self._go(self._wanted)

    def action_daily(self) -> None:
        """Everyone meets it on the same terms. One that has been begun is continued."""
        today = self._todays_run()
        fresh = Play(seed=daily_seed(), calling=self._wanted.calling)
        self._go(today if today and not today.header.ended else fresh)

    def action_first(self) -> None:
        from app.ui.tabs.play.adventure_menu import AdventureMenu

        AdventureMenu(self.studio, self._wanted, self._go).begin_first()

    def action_adventures(self) -> None:
        from app.ui.tabs.play.adventure_menu import AdventureMenu

        AdventureMenu(self.studio, self._wanted, self._go).open()

    def action_bestiary(self) -> None:
        from app.ui.tabs.play.bestiary import Bestiary

        self.studio.open(Bestiary())

    def action_rank(self) -> None:
        menu = ranks_menu(self.studio.content, "crawl", self._rank, self._highest_rank)
        self.studio.open(menu, self._set_rank)

    def _set_rank(self, rank: int) -> None:
        self._rank = rank
        self._point_at_new_run()

    def _point_at_new_run(self) -> None:
        self._menu.highlighted = self._menu.get_option_index("new")
        self._draw()

    def action_continue(self) -> None:
        self._go(self._saves.living[0])

    def action_seed(self) -> None:
        self.studio.open(seed_prompt(self._seed, open_generator("crawl").accept), self._set_seed)

    def _set_seed(self, seed: str) -> None:
        self._seed = seed
        self._point_at_new_run()

    def action_attributes(self) -> None:
        self._rolled = not self._rolled
        self._draw()

    def action_runs(self) -> None:
        ended = sorted(self._saves.ended, key=_standing)
        self.studio.open(runs_menu("Past runs", self._saves.living + ended), self._go)

    def action_damaged(self) -> None:
        damaged = self._saves.damaged
        if len(damaged) == 1:
            self._go(damaged[0])
            return
        choices = [Choice(each, each.path.name, each.problem) for each in damaged]
        menu = Menu("Saves that will not open", choices, width=72)
        self.studio.open(menu, self._go)


def _standing(saved: Saved) -> tuple[bool, int]:
    """A run begun on a deep floor scores for its depth, and must not top the fair ones."""
    return saved.header.summary.scouted, -saved.header.summary.score
