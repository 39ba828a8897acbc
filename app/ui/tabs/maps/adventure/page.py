"""The page for an open adventure: its outline, and what the highlighted row holds."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical

from app.jobs.adventure_check import CheckReport
from app.storage.adventure_draft import AdventureDraft
from app.ui.dialogs import Action, Choice, Menu
from app.ui.help import with_keys
from app.ui.keymap import bind, moves, same_key
from app.ui.latest_job import LatestJob
from app.ui.map.floor_drawing import draw_floor
from app.ui.map.view import MapView
from app.ui.seeds import random_seed
from app.ui.tabs.maps import keys
from app.ui.tabs.maps.adventure.check_dialog import CheckDialog, finding_text
from app.ui.tabs.maps.adventure.floor_actions import FloorActions
from app.ui.tabs.maps.adventure.outline import ADD, FLOOR, OWN, Row, is_about, rows_of
from app.ui.tabs.maps.adventure.own_things import ask_about_own_things
from app.ui.tabs.maps.adventure.sending import Sender
from app.ui.tabs.maps.adventure.story_actions import StoryActions
from app.ui.text import Text, fit, line, lines, plain, spread
from app.ui.widgets.base import Responsive, css_beside
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from app.ui.widgets.toolbar import Toolbar, ToolbarButton
from app.ui.widgets.virtual_list import VirtualList
from generation.adventure.loader import Finding, Loaded
from generation.errors import UndercroftError
from generation.model.floor import Floor

_COMMANDS = [
    same_key(keys.NEW, "add", "Add a floor"),
    same_key(keys.PLAY, "play", "Play"),
    same_key(keys.BOT, "check", "Check"),
    same_key(keys.EXPORT, "send", "Send or print"),
    same_key(keys.UNDO, "undo", "Undo"),
]


class AdventurePage(Responsive):
    """Every change is saved as it is made."""

    DEFAULT_CSS = css_beside(__file__)
    BINDINGS: ClassVar[list[BindingType]] = [
        *moves("step", priority=True),
        bind("adventure.change", "enter", "change", "Change", priority=True),
        bind("adventure.earlier", "left_square_bracket,shift+up", "move(-1)", "Move floor up"),
        bind("adventure.later", "right_square_bracket,shift+down", "move(1)", "Move floor down"),
        *_COMMANDS,
        same_key(keys.CLEAR, "remove", "Remove the floor"),
        bind("adventure.close", "escape", "close", "Maps"),
    ]

    def __init__(
        self, draft: AdventureDraft, paint: Callable[[Path], None], close: Callable[[], None]
    ) -> None:
        super().__init__()
        self.draft, self._close = draft, close
        self._story = StoryActions(self.studio, draft, self._attempt)
        self._floors = FloorActions(self.studio, draft, self._attempt, paint)
        self.loaded: Loaded | None = None
        """The files as they were last read, which is done in another thread."""
        self._pictures: dict[int, Floor | None] = {}
        self._checked: CheckReport | None = None
        self._problem, self._reader = "", LatestJob(self)
        self.rows: list[Row] = []
        self.list = VirtualList(can_focus=True, id="outline", classes="box")
        self.picture, self._about, self._notes = MapView(), Panel(id="about"), Panel(id="notes")
        self.picture.zoomed_out = True
        self._preview = Vertical(self.picture, self._about, id="preview", classes="box")
        self._commands = Toolbar(id="commands")

    def compose(self) -> ComposeResult:
        yield from (self._commands, Horizontal(self.list, self._preview), self._notes)

    def on_mount(self) -> None:
        self.restyle()
        self.list.index = [row.key in (FLOOR, ADD) for row in self.rows].index(True)

    def _show_buttons(self) -> None:
        label = self.studio.keymap.label
        self._commands.set_buttons(
            [
                ToolbarButton(label(b.id or ""), b.description, partial(self.run_action, b.action))
                for b in _COMMANDS
            ]
        )

    @property
    def row(self) -> Row:
        return self.rows[self.list.index]

    def hints(self) -> Sequence[Hint]:
        on_floor: list[Hint] = [
            ("library.play", "Play from here"),
            ("adventure.earlier", "Up"),
            ("adventure.later", "Down"),
            ("vaults.clear", "Remove"),
        ]
        is_floor = bool(self.rows) and self.row.key == FLOOR
        return ["adventure.change", *(on_floor if is_floor else ()), "adventure.close"]

    # Reading the files

    def reload(self) -> None:
        self._problem = ""
        try:
            self.draft.reload()
        except UndercroftError as error:
            self._problem = str(error)
        self._read_in_background()
        self._redraw()

    def _read_in_background(self) -> None:
        index = self.row.floor if self.rows and self.row.key == FLOOR else None
        # If it fails, `reload` has said why.
        self._reader.run(partial(self._read, index), partial(self._take, index), lambda _: None)

    def _read(self, index: int | None) -> tuple[Loaded, Floor | None]:
        loaded = self.draft.loaded()
        with suppress(UndercroftError):
            return loaded, None if index is None else self.draft.sample_floor(index)
        return loaded, None

    def _take(self, index: int | None, read: tuple[Loaded, Floor | None]) -> None:
        loaded, floor = read
        if loaded is not self.loaded:
            self.loaded, self._pictures = loaded, {}
        if index is not None:
            self._pictures[index] = floor
        self._redraw()

    @property
    def _report(self) -> CheckReport | None:
        """The last check, unless a file has changed since."""
        report, loaded = self._checked, self.loaded
        return report if report and loaded and report.adventure is loaded.adventure else None

    @property
    def findings(self) -> list[Finding]:
        found = [*(self.loaded.findings if self.loaded else ())]
        found += self._report.findings() if self._report else ()
        return sorted(found, key=lambda finding: not finding.is_error)

    # Drawing

    def restyle(self) -> None:
        self._show_buttons()
        self._redraw()

    def _redraw(self) -> None:
        manifest, findings = self.draft.manifest, self.findings
        self.rows = rows = list(rows_of(manifest, self.studio.content, self.loaded))
        self.list.fill(len(rows), lambda n, width: self._drawn(rows[n], findings, width))
        self.list.border_title = plain(manifest.name)
        self.list.border_subtitle = plain("saved as you go", "$muted")
        own = [finding for finding in findings if is_about(finding, self.row, manifest)]
        self._show_row(self.row)
        self._notes.show(self._advice([*own, *(f for f in findings if f not in own)]))
        self.refresh_bindings()

    def _drawn(self, row: Row, findings: list[Finding], width: int) -> Text:
        own = next((f for f in findings if is_about(f, row, self.draft.manifest)), None)
        note = plain("")
        if row.key == FLOOR:
            entry = self.draft.manifest.floors[row.floor]
            note = plain("map" if entry.map else self._made_by(row.floor), "$muted")
            results = self._report.floors()[row.floor :][:1] if self._report else []
            for result in (result for result in results if result.died):
                note = plain(f"{result.died} died", "bold $error" if result.is_too_hard else "")
        if own and row.key != ADD:
            note = line(note, (" ✗", "bold $error") if own.is_error else (" !", "bold $warning"))
        style = "$accent" if row.key == ADD else "" if row.is_set else "$muted"
        label = fit(plain(row.label, "bold" if row.key == FLOOR else "$secondary"), 9)
        return spread(line(label, (" ".join(row.value.split()), style)), note, width)

    def _made_by(self, index: int) -> str:
        specs = self.loaded.specs[index : index + 1] if self.loaded else ()
        layouts = (getattr(each.source, "layout", None) for each in specs if each)
        return "plan" if "plan" in layouts else "recipe"

    def _show_row(self, row: Row) -> None:
        self._preview.border_title = plain(row.value if row.key in (FLOOR, ADD) else row.label)
        self.set_class(row.key != FLOOR, "-words")
        if row.key != FLOOR:
            value = [row.value, ""] if row.is_set and row.key != ADD else []
            self._about.show(lines(*value, plain(row.help, "$muted")))
            return
        entry, floor = self.draft.manifest.floors[row.floor], self._pictures.get(row.floor)
        content = self.loaded.sources.content if self.loaded else self.studio.content
        self.picture.show(draw_floor(floor, content, self.studio.look) if floor else [])
        facts = "A map" if entry.map else "A new floor each run"
        facts += f", tier {floor.tier}." if floor else "."
        facts += " The goal is placed here." * bool(entry.place_goal and self.draft.manifest.goal)
        self._about.show(lines(plain(facts, "$secondary"), plain(entry.text, "italic")))

    def _advice(self, findings: list[Finding]) -> Text:
        """What is wrong, or else what to do next."""
        if self._problem:
            return plain(f"✗ {self._problem}", "$error")
        tips = partial(with_keys, keymap=self.studio.keymap)
        if not self.draft.manifest.floors:
            return tips(keys.ADVENTURE_FIRST_STEP)
        verdicts = self._report.verdicts() if self._report else []
        said = [*map(finding_text, findings[:6]), *verdicts]
        return lines(*said) if said else tips(keys.ADVENTURE_TIPS)

    # Commands

    def _attempt(self, change: Callable[[], object]) -> None:
        floors = len(self.draft.manifest.floors)
        try:
            change()
        except UndercroftError as error:
            self.studio.warn(str(error))
        self._redraw()
        if len(self.draft.manifest.floors) > floors:
            self.loaded = self.loaded if floors else None  # Its fault was that it had no floors.
            self.list.index = next(n for n, row in enumerate(self.rows) if row.key == ADD) - 1
        self.reload()

    def action_step(self, dx: int, dy: int) -> None:
        self.list.move(dy)
        if self.row.key == FLOOR and self.row.floor not in self._pictures:
            self._read_in_background()
        self._redraw()

    def on_virtual_list_clicked(self, event: VirtualList.Clicked) -> None:
        self.action_step(0, 0)
        if event.again or self.row.key == ADD:
            self.action_change()

    def action_change(self) -> None:
        if self.row.key == FLOOR:
            self._floor_menu(self.row.floor)
        elif self.row.key == ADD:
            self.action_add()
        elif self.row.key == OWN:
            ask_about_own_things(self.studio, self.draft, self._attempt)
        else:
            getattr(self._story, self.row.key)()

    def _floor_menu(self, index: int) -> None:
        manifest, floors = self.draft.manifest, self._floors
        entry, last = manifest.floors[index], len(manifest.floors) - 1
        place_goal = partial(self.draft.set_goal, manifest.goal, index)
        change = f"Change its {self._made_by(index)}"
        rows: list[tuple[str, Action, bool]] = [
            ("Paint it" if entry.map else change, partial(floors.open, index), True),
            ("Words on arriving…", partial(floors.arrival_words, index), True),
            ("Words on entering a room…", partial(floors.room_words, index), True),
            ("Play from here", self.action_play, True),
            ("Turn it into a map, to paint", partial(floors.turn_into_map, index), not entry.map),
            ("Place the goal here", place_goal, bool(manifest.goal) and not entry.place_goal),
            ("Move it up", partial(self.action_move, -1), index > 0),
            ("Move it down", partial(self.action_move, 1), index < last),
            ("Remove it", self.action_remove, True),
        ]
        choices = [Choice(action, label, enabled=enabled) for label, action, enabled in rows]
        self.studio.open(Menu(f"Floor {index + 1}", choices, width=44), self._attempt)

    def action_add(self) -> None:
        self._floors.add()

    def action_move(self, by: int) -> None:
        index, floors = self.row.floor, self.draft.manifest.floors
        if self.row.key == FLOOR and 0 <= index + by < len(floors):
            self.list.move(by)
            self._attempt(partial(self.draft.move_floor, index, index + by))

    def action_remove(self) -> None:
        if (row := self.row).key == FLOOR:
            self._attempt(partial(self.draft.remove_floor, row.floor))
            self.studio.tell(f"Removed {row.value}. Its file is kept, and Undo brings it back.")

    def action_undo(self) -> None:
        def undo() -> None:
            if not self.draft.undo():
                self.studio.tell("There is nothing to undo.", seconds=2)

        self._attempt(undo)

    def action_play(self) -> None:
        from app.ui.board.playtest import Playtest

        def play() -> None:
            adventure = self.draft.playable()
            floors = adventure.floors(random_seed())
            floor, content = floors[self.row.floor], adventure.sources.content
            title, made = adventure.story.name, adventure.with_floors(floors)
            self.app.push_screen(Playtest(floor, content, title=title, adventure=made))

        self._attempt(play)

    def action_check(self) -> None:
        def take(report: CheckReport) -> None:
            self._checked = report
            self._redraw()

        def check() -> None:
            adventure, findings = self.draft.playable(), self.draft.loaded().findings
            self.studio.open(CheckDialog(adventure, findings, take))

        self._attempt(check)

    def action_send(self) -> None:
        self._attempt(Sender(self, self.draft).ask)

    def action_close(self) -> None:
        self._close()
