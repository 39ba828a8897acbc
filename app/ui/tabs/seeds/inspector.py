"""What the keys and clicks do to the floor on show."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType

from app.ui.keymap import bind, moves
from app.ui.map.view import MapView
from app.ui.tabs.seeds import errands
from app.ui.tabs.seeds.exhibit import Exhibit
from app.ui.tabs.seeds.listing import Listing
from app.ui.tabs.seeds.panes import Pane
from app.ui.tabs.seeds.picture import Picture
from app.ui.tabs.seeds.timeline import Timeline
from app.ui.widgets.footer import Hint
from generation.model.geometry import Pos

_KEYS = (
    ("watch", "space", "watch", "Watch it being made"),
    ("step", "full_stop", "step(1)", "Next step"),
    ("step_back", "comma", "step(-1)", "Previous step"),
    ("stage", "pagedown,right_parenthesis", "skip(1)", "Next stage"),
    ("stage_back", "pageup,left_parenthesis", "skip(-1)", "Previous stage"),
    ("first", "home", "step(-1000000)", "First step"),
    ("last", "end", "step(1000000)", "The finished floor"),
    ("faster", "plus", "hurry(1)", "Faster"),
    ("slower", "minus", "hurry(-1)", "Slower"),
    ("look", "x", "look", "Why is this here?"),
    ("jump", "enter", "jump", "Jump to the step that made it"),
    ("overlay", "o", "overlay(1)", "Next overlay"),
    ("overlay_back", "O", "overlay(-1)", "Previous overlay"),
    ("checks", "c", "pane('checks')", "Checks"),
    ("metrics", "m", "pane('metrics')", "Metrics"),
    ("tune", "t", "pane('parameters')", "Tune the parameters"),
    ("save", "ctrl+s", "save", "Save the parameters as a file"),
    ("reset", "delete", "reset", "Drop the tuning, then a forced vault"),
    ("play", "P", "play", "Play from here"),
    ("edit", "E", "edit", "Edit the vault under the cursor"),
    ("close", "escape", "close", "Back to the plain floor"),
)


class Inspector(Exhibit):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(bind(f"seeds.{id}", *rest, priority=True) for id, *rest in _KEYS),
        *moves("move", priority=True),
    ]

    def hints(self) -> Sequence[Hint]:
        back: Hint = ("seeds.close", "Back")
        flip: Hint = ("seeds.next", "Next seed")
        if self.pane is self.parameters:
            adjust: list[Hint] = [("move.west", "Less"), ("move.east", "More")]
            return [*adjust, ("seeds.save", "Save"), ("seeds.reset", "Reset"), flip, back]
        if self.pane:
            return [("move.north", "Up"), ("move.south", "Down"), flip, "seeds.deeper", back]
        if self.timeline.playing:
            return [("seeds.watch", "Pause"), "seeds.faster", "seeds.slower", "seeds.stage", flip]
        if self.looking:
            edit: list[Hint] = [("seeds.edit", "Edit vault")] if self._vault else []
            return [("seeds.jump", "Jump to step"), *edit, "seeds.play", back]
        watch: Hint = ("seeds.watch", "Watch")
        if not self.timeline.finished:
            steps: list[Hint] = [("seeds.step_back", "Back"), ("seeds.step", "Step")]
            return [watch, *steps, "seeds.stage", "seeds.reroll", ("seeds.last", "Finish"), flip]
        more: list[Hint] = [("seeds.overlay", "Overlay"), ("seeds.look", "Why"), "seeds.reroll"]
        if (place := self.bench.place).marks:
            more.insert(0, ("seeds.reset", "Untune" if place != place.untuned else "Unforce"))
        return [watch, flip, "seeds.type", *more, "seeds.deeper", "seeds.play", "seeds.random"]

    # The timeline

    def _to_timeline(self) -> Timeline:
        """Up to date with the floor, and with the screen cleared for it."""
        self.film  # noqa: B018
        self.looking, self.pane = False, None
        self.invalidate()
        return self.timeline

    def action_watch(self) -> None:
        timeline = self._to_timeline()
        timeline.pause() if timeline.playing else timeline.play()

    def action_step(self, by: int) -> None:
        timeline = self._to_timeline()
        timeline.seek(0 if timeline.finished and by == 1 else timeline.position + by)

    def action_skip(self, by: int) -> None:
        self._to_timeline().skip(by)

    def action_hurry(self, by: int) -> None:
        self.timeline.hurry(by)
        self.invalidate()

    def on_timeline_moved(self, event: Timeline.Moved) -> None:
        if event.by_mouse:
            self._to_timeline()
        self.invalidate()

    # The cursor

    def _look_at(self, at: Pos) -> None:
        self.timeline.pause()
        self.cursor, self.looking, self.pane = self.map.clamp(at), True, None
        self.invalidate()

    def action_look(self) -> None:
        self._look_at(self.film.focus(self.timeline.position) or self.at)

    def action_move(self, dx: int, dy: int) -> None:
        if self.pane is self.parameters and dx:
            self.go(self.parameters.nudged(dx))
        elif self.pane:
            self.pane.move(dy)
            self.invalidate()
        elif self.looking:
            self._look_at((self.at[0] + dx, self.at[1] + dy))
        else:
            self.action_look()

    def action_jump(self) -> None:
        """To the latest step that touched the tile, and from there to each earlier one."""
        if not self.looking or self.pane:
            self.action_look()
            return
        causes, end = self.film.subject.explain(self.at), self.film.end
        position = self.timeline.position
        after = causes.index(position) + 1 if position in causes else 0
        self.timeline.seek([*causes, end][after])
        self.invalidate()

    def on_map_view_pressed(self, event: MapView.Pressed) -> None:
        self._look_at(event.at)

    def on_picture_clicked(self, event: Picture.Clicked) -> None:
        self._look_at(event.at)

    def on_listing_picked(self, event: Listing.Picked) -> None:
        if isinstance(event.listing, Pane):
            self.pane = event.listing
            self.arrive()
        elif self._story.positions:
            self.timeline.seek(self._story.positions[self._story.selected])
        self.invalidate()

    # The rest

    def action_overlay(self, by: int) -> None:
        names = [None, *(overlay.name for overlay in self._overlays)]
        self.timeline.seek(self.film.end)
        now = names.index(self.overlay) if self.overlay in names else 0
        self.overlay, self.pane = names[(now + by) % len(names)], None
        self.invalidate()

    def action_pane(self, name: str) -> None:
        pane = getattr(self, name)
        self.pane = None if self.pane is pane else pane
        pane.redraw()  # An arrow key may come before the next frame, and must find the rows.
        self.arrive()
        self.invalidate()

    def action_close(self) -> None:
        if self.pane or self.looking:
            self.pane, self.looking = None, False
        elif not self.timeline.finished:
            self.arrive()
        else:
            self.overlay = None
        self.invalidate()

    def action_reset(self) -> None:
        place = self.bench.place
        self.go(place.untuned if place != place.untuned else place._replace(forced=None))

    def action_save(self) -> None:
        errands.save_parameters_as(self.studio, self.bench.place)

    @property
    def _vault(self) -> str | None:
        return self.bench.subject.lens.vault_at(self.bench.subject.floor, self.at)

    def action_edit(self) -> None:
        errands.edit_vault(self.studio, self.bench.subject, self._vault)

    def action_play(self) -> None:
        self.cursor = self.cursor if self.looking else None
        errands.play_from(self.studio, self.bench.subject, self.at)
