"""The dialogs that say what works a wire, and what it does."""

from collections.abc import Callable, Iterator
from functools import partial

from app.ui.dialogs import Action, Choice, Menu, Prompt
from app.ui.dialogs.checks import some_text, whole_number
from app.ui.editor import wiring
from app.ui.editor.drawing import Tile
from app.ui.editor.palette import PaletteEntry
from app.ui.editor.shapes import ground_of
from app.ui.editor.tools import Tools
from app.ui.host import Host
from generation.authored.legend import BUILT_IN_TERRAIN
from generation.authored.model import Piece
from generation.authored.wire_pieces import LONGEST_MESSAGE
from generation.model.geometry import Pos
from generation.model.wiring import MOST_RADIUS, WITH_AREA

Then = Callable[[Piece], object]
Pick = Callable[[str, Callable[[Tile], object], Callable[[PaletteEntry], bool]], None]

_OUTCOMES = {
    "terrain": ("Change the terrain…", "Lay a bridge, open or close a wall, flood the floor."),
    "gas": ("Release gas…", "It fills the room, unless you say how far it reaches."),
    "monster": ("Bring a monster…", "It appears here, already hunting."),
    "wake": ("Wake the monsters", "All in the room, unless you say how far it reaches."),
    "message": ("Show a message…", "The hero reads it wherever they are."),
}
_SWITCHES = {
    "enter": ("Work a wire on entering", "Coming into this room works it. It is never seen."),
    "greeting": ("Show words on entering…", "They are shown once, and need no wire."),
}
_DOOR = {"door": ("Open a sealed door", "It needs a wall on both sides.")}
_OTHER_SWITCHES = {
    "Make it a lever": Piece("lever"),
    "Make it a plate": Piece("plate"),
    "Have entering the room work it": Piece("wired", state="enter"),
}


class WireDialogs:
    def __init__(self, studio: Host, tools: Tools, pick: Pick, changed: Callable[[], None]) -> None:
        self._studio, self._tools, self._pick, self._changed = studio, tools, pick, changed

    def choose_brush(self, take: Callable[[Tile], object]) -> None:
        text = "The hero never sees these. Each joins an idle lever, or else the nearest wire."
        self._ask("Wired", _OUTCOMES | _SWITCHES, lambda piece: take(Tile.of(piece)), text)

    def ask_what_it_does(self, first: Pos, second: Pos) -> None:
        """For a wire that was drawn to where no door could be."""

        def join(piece: Piece) -> None:
            drawing = self._tools.drawing
            end = wiring.in_wire_order(drawing, first, second)[1]
            outcome = piece._replace(terrain=ground_of(drawing.tile_at(end)))
            self._tools.commit(drawing := wiring.joined(drawing, first, second, outcome))
            if piece.state == "terrain":
                self._tools.set_brush(drawing.tile_at(end)._replace(glyph=""))
                self._studio.tell("It is on the brush, to paint more tiles on this wire.")
            self._changed()

        self._ask("What does the wire do here?", _OUTCOMES | _DOOR, join)

    def changes(self, piece: Piece, then: Then) -> Iterator[tuple[str, Action]]:
        """The rows that a piece adds to the menu of changes."""

        def instead(new: Piece) -> None:
            is_door = piece.kind == "door" and new.state == "terrain"
            then(new._replace(link=piece.link, terrain="wall" if is_door else piece.terrain))

        if piece.kind == "monster":
            link = None if piece.link else wiring.UNLINKED
            label = "Take it off its wire" if piece.link else "Have its death work a wire"
            yield label, partial(then, piece._replace(link=link))
        elif piece.link and wiring.is_switch(piece) and not wiring.is_lock(piece):
            others = ((text, p) for text, p in _OTHER_SWITCHES.items() if p.kind != piece.kind)
            yield from ((label, partial(instead, other)) for label, other in others)
        elif piece.link and wiring.is_outcome(piece) and not wiring.is_lock(piece):
            ask = partial(self._ask, "What does the wire do here?", _OUTCOMES | _DOOR, instead)
            yield "Have the wire do something else…", ask
        if piece.kind == "wired" and piece.state in ("enter", "message"):
            yield "Write its words…", partial(self._ask_for_words, piece, then)
        if piece.kind == "wired" and piece.state in WITH_AREA:
            yield "Set how far it reaches…", partial(self._ask_for_radius, piece, then)

    def _ask(
        self, title: str, rows: dict[str, tuple[str, str]], then: Then, text: str = ""
    ) -> None:
        choices = [Choice(kind, label, detail) for kind, (label, detail) in rows.items()]
        self._studio.open(Menu(title, choices, text=text), partial(self._complete, then))

    def _complete(self, then: Then, kind: str) -> None:
        piece = Piece("wired", link=wiring.UNLINKED, state=kind)
        if kind == "door":
            then(Piece("door", link=wiring.UNLINKED, state="sealed"))
        elif kind == "greeting":
            self._ask_for_words(Piece("wired", state="enter"), then)
        elif kind == "message":
            self._ask_for_words(piece, then)
        elif kind in ("terrain", "gas", "monster"):
            title = "It becomes" if kind == "terrain" else kind.title()
            self._pick(
                title,
                lambda tile: then(piece._replace(id=tile.options[0].id or tile.kind)),
                lambda entry: _can_be_named(kind, entry.tile),
            )
        else:
            then(piece)

    def _ask_for_words(self, piece: Piece, then: Then) -> None:
        check = partial(some_text, longest=LONGEST_MESSAGE)
        prompt = Prompt("Message", "What does it say?", value=piece.text or "", check=check)
        self._studio.open(prompt, lambda text: then(piece._replace(text=text)))

    def _ask_for_radius(self, piece: Piece, then: Then) -> None:
        text = "In steps: 0 is this tile alone. Left empty, it covers the room."
        check = partial(whole_number, least=0, most=MOST_RADIUS, optional=True)
        now = "" if piece.radius is None else str(piece.radius)
        self._studio.open(
            Prompt("Reach", text, value=now, check=check),
            lambda typed: then(piece._replace(radius=int(typed) if typed else None)),
        )


def _can_be_named(kind: str, tile: Tile) -> bool:
    is_plain = kind == "terrain" and tile.kind in BUILT_IN_TERRAIN
    return is_plain or (tile.kind == kind and bool(tile.options[0].id))
