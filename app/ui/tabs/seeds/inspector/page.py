"""The inspector's keys and clicks."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from app.ui.keymap import bind, moves
from app.ui.links import EditMap, EditVault
from app.ui.map.picture import Picture
from app.ui.map.view import MapView
from app.ui.tabs.seeds import dialogs
from app.ui.tabs.seeds.browser import FloorBrowser
from app.ui.tabs.seeds.inspector.floor_panel import FloorPanel
from app.ui.tabs.seeds.inspector.panes import Pane
from app.ui.tabs.seeds.inspector.timeline import Timeline
from app.ui.tabs.seeds.page import Page
from app.ui.widgets.footer import Hint
from app.ui.widgets.virtual_list import VirtualList
from generation.model.floor import Floor
from generation.model.geometry import Pos

_KEYS = (
    ("watch", "space", "watch", "Watch it being made"),
    ("step", "full_stop", "step(1)", "Next step"),
    ("step_back", "comma", "step(-1)", "Previous step"),
    ("stage", "pagedown,right_parenthesis", "skip(1)", "Next stage"),
    ("stage_back", "pageup,left_parenthesis", "skip(-1)", "Previous stage"),
    ("first", "home", "step(-1000000)", "First step"),
    ("last", "end", "step(1000000)", "The finished floor"),
    ("faster", "plus", "speed(1)", "Faster"),
    ("slower", "minus", "speed(-1)", "Slower"),
    ("look", "x", "look", "Why is this here?"),
    ("jump", "enter", "jump", "Jump to the step that made it"),
    ("overlay", "o", "overlay(1)", "Next overlay"),
    ("overlay_back", "O", "overlay(-1)", "Previous overlay"),
    ("zoom", "z,0", "zoom", "Zoom out to fit, or back in"),
    ("checks", "c", "pane('checks')", "Checks"),
    ("metrics", "m", "pane('metrics')", "Metrics"),
    ("tune", "t", "pane('parameters')", "Tune the parameters, or the recipe"),
    ("save", "ctrl+s", "save", "Save as a file"),
    ("reset", "delete", "reset", "Drop the tuning, then a forced vault"),
    ("play", "P", "play", "Play from here"),
    ("edit", "E", "edit", "Edit the vault under the cursor"),
    ("map", "ctrl+g", "edit_as_map", "Edit it as a map"),
    ("close", "escape", "close", "Back to the plain floor"),
)


class InspectorPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(bind(f"seeds.{id}", *rest, priority=True) for id, *rest in _KEYS),
        *moves("move", priority=True),
    ]

    def __init__(self, browser: FloorBrowser, edit_recipe: Callable[..., object]) -> None:
        """`edit_recipe` opens the recipe's page and, if it is given True, saves the recipe."""
        super().__init__(browser)
        self.edit_recipe = edit_recipe
        self.panel = FloorPanel(browser, on_stale=self.invalidate)

    def compose(self) -> ComposeResult:
        yield self.panel

    def redraw(self) -> None:
        self.panel.redraw(self.is_large)

    def hidden(self) -> None:
        self.panel.timeline.pause()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self.browser.changing_game or (action, *parameters) == ("pane", "parameters")

    def hints(self) -> Sequence[Hint]:
        back: Hint = ("seeds.close", "Back")
        flip: Hint = ("seeds.next", "Next seed")
        if self.browser.changing_game:
            return [flip, ("seeds.tune", "Recipe"), "seeds.game"]
        if self.panel.pane is self.panel.parameters:
            adjust: list[Hint] = [("move.west", "Less"), ("move.east", "More")]
            return [*adjust, ("seeds.save", "Save"), ("seeds.reset", "Reset"), flip, back]
        if self.panel.pane:
            return [("move.north", "Up"), ("move.south", "Down"), flip, "seeds.deeper", back]
        if self.panel.timeline.playing:
            return [("seeds.watch", "Pause"), "seeds.faster", "seeds.slower", "seeds.stage", flip]
        if self.panel.looking:
            edit: list[Hint] = [("seeds.edit", "Edit vault")] if self._vault else []
            return [("seeds.jump", "Jump to step"), *edit, "seeds.play", back]
        watch: Hint = ("seeds.watch", "Watch")
        if not self.panel.timeline.finished:
            steps: list[Hint] = [("seeds.step_back", "Back"), ("seeds.step", "Step")]
            return [watch, *steps, "seeds.stage", "seeds.reroll", ("seeds.last", "Finish"), flip]
        more: list[Hint] = [("seeds.overlay", "Overlay"), ("seeds.look", "Why"), "seeds.reroll"]
        if (choice := self.browser.choice) != choice.untuned or choice.forced:
            more.insert(0, ("seeds.reset", "Untune" if choice != choice.untuned else "Unforce"))
        if len(self.browser.depths) > 1:
            more.append("seeds.deeper")
        as_map: Hint = ("seeds.map", "As map")
        if choice.game == "dungeon":
            more[:0] = [
                ("seeds.tune", "Recipe"),
                ("seeds.play", "Play"),
                as_map,
                ("seeds.zoom", "Zoom"),
            ]
        elif isinstance(self.browser.current.floor, Floor) and EditMap.tab in self.studio.specs:
            more.insert(2, as_map)
        return [watch, flip, "seeds.type", *more, "seeds.play", "seeds.random"]

    # The timeline

    def _to_timeline(self) -> Timeline:
        """The timeline of the current floor, with the cursor and any pane put away."""
        self.panel.looking, self.panel.pane = False, None
        self.invalidate()
        return self.panel.timeline

    def _on_timeline(self, action: Callable[[Timeline], object]) -> None:
        self.panel.when_traced(lambda: action(self._to_timeline()))

    def action_watch(self) -> None:
        self._on_timeline(
            lambda timeline: timeline.pause() if timeline.playing else timeline.play()
        )

    def action_step(self, by: int) -> None:
        def step(timeline: Timeline) -> None:
            timeline.seek(0 if timeline.finished and by == 1 else timeline.position + by)

        self._on_timeline(step)

    def action_skip(self, by: int) -> None:
        self._on_timeline(lambda timeline: timeline.skip(by))

    def action_speed(self, by: int) -> None:
        self.panel.timeline.change_speed(by)
        self.invalidate()

    def on_timeline_moved(self, event: Timeline.Moved) -> None:
        if self.panel.frames.pending:
            self.panel.timeline.seek(self.panel.frames.end)
        if event.by_mouse:
            self._to_timeline()
        self.invalidate()

    # The cursor

    def _look_at(self, at: Pos) -> None:
        self.panel.timeline.pause()
        self.panel.cursor, self.panel.looking, self.panel.pane = (
            self.panel.map.clamp(at),
            True,
            None,
        )
        self.invalidate()

    def action_look(self) -> None:
        self._look_at(self.panel.frames.focus(self.panel.timeline.position) or self.panel.at)

    def action_move(self, dx: int, dy: int) -> None:
        if self.panel.pane is self.panel.parameters and dx:
            self.go(self.panel.parameters.nudged(dx))
        elif self.panel.pane:
            self.panel.pane.move(dy)
            self.invalidate()
        elif self.panel.looking:
            self._look_at((self.panel.at[0] + dx, self.panel.at[1] + dy))
        else:
            self.action_look()

    def action_jump(self) -> None:
        """To the latest step that touched the tile, and from there to each earlier one."""
        if not self.panel.looking or self.panel.pane:
            self.action_look()
            return
        causes, end = self.panel.frames.inspected.explain(self.panel.at), self.panel.frames.end
        position = self.panel.timeline.position
        after = causes.index(position) + 1 if position in causes else 0
        self.panel.timeline.seek([*causes, end][after])
        self.invalidate()

    def on_map_view_pressed(self, event: MapView.Pressed) -> None:
        self._look_at(event.at)

    def on_map_view_jumped(self, event: MapView.Jumped) -> None:
        self._look_at(event.at)

    def action_zoom(self) -> None:
        self.panel.map.zoomed_out = not self.panel.map.zoomed_out
        self.invalidate()

    def on_picture_clicked(self, event: Picture.Clicked) -> None:
        self._look_at(event.at)

    def on_virtual_list_clicked(self, event: VirtualList.Clicked) -> None:
        if isinstance(event.list, Pane):
            self.panel.pane = event.list
            self.panel.show_finished()
        elif not self.panel.frames.pending:
            self.panel.timeline.seek(self.panel.step_list.positions[event.index])
        self.invalidate()

    # Overlays, panes, and links to other tabs

    def action_overlay(self, by: int) -> None:
        names = [None, *(overlay.name for overlay in self.panel.overlays)]
        self.panel.timeline.seek(self.panel.frames.end)
        now = names.index(self.panel.overlay) if self.panel.overlay in names else 0
        self.panel.overlay, self.panel.pane = names[(now + by) % len(names)], None
        self.invalidate()

    def action_pane(self, name: str) -> None:
        if name == "parameters" and self.browser.wanted.game == "dungeon":
            self.studio.soon(self.edit_recipe)
            return
        pane = getattr(self.panel, name)
        self.panel.pane = None if self.panel.pane is pane else pane
        pane.redraw()  # An arrow key may come before the next frame, and must find the rows.
        self.panel.show_finished()
        self.invalidate()

    def action_close(self) -> None:
        if self.panel.pane or self.panel.looking:
            self.panel.pane, self.panel.looking = None, False
        elif not self.panel.timeline.finished:
            self.panel.show_finished()
        else:
            self.panel.overlay = None
        self.invalidate()

    def action_reset(self) -> None:
        choice = self.browser.choice
        self.go(choice.untuned if choice != choice.untuned else choice.changed(forced=None))

    def action_save(self) -> None:
        if self.browser.wanted.game == "dungeon":
            self.studio.soon(self.edit_recipe, True)
        else:
            dialogs.save_parameters_as(self.studio, self.browser.choice)

    @property
    def _vault(self) -> str | None:
        return self.browser.current.view.vault_at(self.browser.current.floor, self.panel.at)

    def action_edit(self) -> None:
        if self._vault in self.browser.sources.library.vaults:
            self.studio.follow(EditVault(id=self._vault))
        else:
            self.studio.tell("There is no vault under the cursor.")

    def action_edit_as_map(self) -> None:
        floor, sources = self.browser.current.floor, self.browser.current.generator.sources
        if isinstance(floor, Floor) and EditMap.tab in self.studio.specs:
            self.studio.follow(EditMap(floor=floor, sources=sources, at=self.panel.at))
        else:
            self.studio.tell("Only a dungeon's floor can be edited as a map.")

    def action_play(self) -> None:
        panel, inspected = self.panel, self.browser.current
        panel.cursor = panel.cursor if panel.looking else None
        link = inspected.play_link(panel.at)
        if not link or link.tab not in self.studio.specs:
            self.studio.tell("This floor cannot be played from here.")
            return
        self.studio.follow(link)
        if inspected.view.starts_anywhere and (link.start or inspected.floor.entry) != panel.at:
            where = "on the nearest one that is" if link.start else "at the entry"
            self.studio.tell(f"That tile is not bare and open to the entry, so you begin {where}.")
