"""Sets a reaction off at the cursor, on a copy of the drawing, and shows the chain turn by turn."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.reactive import var
from textual.timer import Timer

from app.game.grid.reactions.chain import Frame, Reactive, Step, frames_from
from app.game.grid.reactions.surroundings import Surroundings, surroundings_of_floor
from app.ui.dialogs import Choice, Dialog, Menu
from app.ui.editor.tools import Tools
from app.ui.host import Host
from app.ui.keymap import bind
from app.ui.look import Look
from app.ui.map.cell import Cells
from app.ui.map.floor_drawing import draw_floor, palette_of
from app.ui.map.tileset import tileset
from app.ui.map.view import MapView
from app.ui.text import line, lines
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from generation.authored.maps.convert import bare_floor
from generation.content.fields import STIMULUS_NAMES, Stimulus
from generation.model.floor import Floor
from generation.model.geometry import Pos
from generation.model.terrain import TerrainMap
from generation.model.things import Gas, Monster, Prop
from generation.words import counted, listed

_SECONDS_A_TURN = 0.35
_TEXT_LINES = 4
_FRAME_ROWS = _TEXT_LINES + 5
"""The rows of the dialog that are not map."""
_NARROWEST = 64


def set_off_at_cursor(studio: Host, tools: Tools) -> None:
    """Ask what to set it off with, unless there is only one way."""
    floor = bare_floor(tools.drawing.vault, studio.content)
    left, top = tools.drawing.from_vault((0, 0))
    at = tools.cursor[0] - left, tools.cursor[1] - top
    place = surroundings_of_floor(floor, studio.content)
    outcomes: dict[Stimulus, list[str]] = {}
    for kind in _reactive_at(place, at):
        for stimulus, reaction in kind.reacts.items():
            outcomes.setdefault(stimulus, []).append(f"the {kind.name.lower()} {reaction.verb}")

    def show(stimulus: Stimulus) -> None:
        frames = [Frame(place, []), *frames_from(place, stimulus, at)]
        title = f"What {STIMULUS_NAMES.get(stimulus, stimulus)} does here"
        studio.open(ChainDialog(title, floor, frames, at, studio.look), lambda _: None)

    if not outcomes:
        studio.tell("Nothing here reacts. Put the cursor on terrain, a prop or gas.")
    elif len(outcomes) == 1:
        show(next(iter(outcomes)))
    else:
        choices = [
            Choice(
                stimulus, f"{STIMULUS_NAMES.get(stimulus, stimulus)}: {listed(said)}".capitalize()
            )
            for stimulus, said in outcomes.items()
        ]
        studio.open(Menu("Set it off with", choices), show)


def _reactive_at(place: Surroundings, at: Pos) -> Iterator[Reactive]:
    if at in place.props:
        yield place.content.props[place.props[at]]
    if at in place.clouds:
        yield place.content.clouds[place.clouds[at].id]
    yield place.terrain_at(at)


class ChainDialog(Dialog[None]):
    """The first of `frames` is the drawing as it is. It plays itself until a key steps it."""

    DEFAULT_CSS = f"ChainDialog #text {{ height: {_TEXT_LINES}; margin-top: 1; }}"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("chain.earlier", "left,h", "step(-1)", "Earlier", priority=True),
        bind("chain.later", "right,l", "step(1)", "Later", priority=True),
        bind("chain.again", "space", "again", "Again", priority=True),
    ]

    index: var[int] = var(0, init=False)

    def __init__(
        self, title: str, floor: Floor, frames: Sequence[Frame], at: Pos, look: Look
    ) -> None:
        super().__init__(title, width=max(_NARROWEST, 2 * floor.grid.width + 4))
        self._floor, self._frames, self._at, self._look = floor, frames, at, look
        self._map, self._text = MapView(), Panel(id="text")
        self._timer: Timer | None = None

    def body(self) -> ComposeResult:
        room = max(self.app.size.height - _FRAME_ROWS, 1)
        self._map.styles.height = min(self._floor.grid.height, room)
        yield from (self._map, self._text)

    def hints(self) -> Sequence[Hint]:
        return ["chain.earlier", "chain.later", "chain.again"]

    def on_mount(self) -> None:
        self.action_again()
        self.call_after_refresh(self._map.follow, self._at, self._floor.grid.height)

    def action_again(self) -> None:
        self._stop()
        self.index = 1
        if self._look.animation:
            self._timer = self.set_interval(_SECONDS_A_TURN, self._play_on)

    def action_step(self, by: int) -> None:
        self._stop()
        self.index = min(max(self.index + by, 0), len(self._frames) - 1)

    def _play_on(self) -> None:
        if self.index + 1 < len(self._frames):
            self.index += 1
        else:
            self._stop()

    def _stop(self) -> None:
        if self._timer:
            self._timer.stop()

    def watch_index(self, index: int) -> None:
        """On a turn with no reaction, the latest one is still described."""
        self._map.show(_draw_frame(self._floor, self._frames[index], self._look))
        when = f"Turn {index} of {len(self._frames) - 1}." if index else "Before it is set off."
        so_far = [step for frame in self._frames[: index + 1] for step in frame.steps]
        latest = next((f.steps for f in reversed(self._frames[: index + 1]) if f.steps), [])
        said = " ".join(dict.fromkeys(map(_sentence, latest)))
        caught = _caught(self._floor, so_far, self._frames[index].after)
        self._text.show(lines(line((when, "bold $accent"), f" {caught}"), said))


def _draw_frame(floor: Floor, frame: Frame, look: Look) -> Cells:
    """Monsters stay where they were drawn."""
    place, content = frame.after, frame.after.content
    terrain = TerrainMap.from_layers(place.grid, place.layers())
    kept = [thing for thing in floor.things if not isinstance(thing, Gas | Prop)]
    things = (*kept, *(Prop(at, name) for at, name in place.props.items()))
    now = replace(floor, terrain=terrain, rows=terrain.plain_rows(content.terrain), things=things)
    cells, tiles = draw_floor(now, content, look), tileset(palette_of(floor.theme, content), look)
    marks = {
        at: (content.clouds[cloud.id].colour, content.clouds[cloud.id].glyph)
        for at, cloud in place.clouds.items()
    }
    marks |= {at: (step.reaction.colour, "*") for step in frame.steps for at in step.area}
    for (x, y), (colour, sign) in marks.items():
        cells[y][x] = tiles.mark(cells[y][x], colour, sign)
    return cells


def _sentence(step: Step) -> str:
    return f"The {step.source.name.lower()} {step.reaction.verb}."


def _caught(floor: Floor, steps: Sequence[Step], place: Surroundings) -> str:
    monsters = [thing for thing in floor.things if isinstance(thing, Monster)]
    harmed = place.grid.union(step.area for step in steps if step.reaction.effects)
    caught = sum(monster.at in harmed for monster in monsters)
    return f"It has reached {caught} of {counted(len(monsters), 'monster')}." if monsters else ""
