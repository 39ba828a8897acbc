"""The dialogs that choose a thing to paint, or change one that is painted."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from app.ui.dialogs import Choice, Menu, Prompt
from app.ui.tabs.vaults.paint.easel import Easel
from app.ui.tabs.vaults.paint.sheet import Ink
from app.ui.tabs.vaults.paint.wiring import tied
from app.ui.tabs.vaults.picker import Picker
from app.ui.tabs.vaults.picture import tiles_for
from app.ui.tabs.vaults.pieces import STANCES, name_of, swatch
from app.ui.tabs.vaults.supplies import Supply, everything
from app.ui.text import line
from generation.authored import values
from generation.authored.model import GLYPHS, INSCRIPTION, Options, Piece
from generation.errors import UsageError

if TYPE_CHECKING:
    from app.ui.shell.studio import Studio

Take = Callable[[Ink], object]
Change = tuple[str, Callable[[], object]]

_FIXED = ("rock", "entrance", "up", "down")
_MOST = 20
"""Of items in a chest, and of variants of a tile."""


class Fitter:
    def __init__(self, studio: "Studio", easel: Easel, changed: Callable[[], None]) -> None:
        self._studio, self._easel, self._changed = studio, easel, changed

    # Choosing

    def dip(self, supply: Supply | None = None) -> None:
        """Put a supply on the brush. With none, or one that stands for a shelf, ask which."""
        if supply and not supply.shelf:
            self._complete(self._dipped, supply)
        elif supply:
            self._pick(supply.name.strip("…"), self._dipped, lambda s: s.shelf == supply.shelf)
        else:
            self._pick("Paint with", self._dipped, lambda _: True)

    def _dipped(self, ink: Ink) -> None:
        self._easel.dip(ink)
        self._changed()

    def _pick(self, title: str, take: Take, wanted: Callable[[Supply], bool]) -> None:
        vault, content = self._easel.sheet.board, self._studio.content
        tiles = tiles_for(vault, content, self._studio.look)
        choices = [
            Choice(each, line(swatch(each.ink, tiles, content), f" {each.name}"), _about(each))
            for each in filter(wanted, everything(vault, content))
        ]
        self._studio.open(Picker(title, choices), partial(self._complete, take))

    def _complete(self, take: Take, supply: Supply) -> None:
        if (piece := supply.ink.piece) and piece.id == INSCRIPTION:
            self._inscribe(piece, take)
        else:
            take(supply.ink)

    def _inscribe(self, piece: Piece, take: Take) -> None:
        prompt = Prompt("Inscription", "What does it say?", value=piece.text or "", check=_words)
        self._studio.open(prompt, lambda text: take(Ink.of(piece._replace(text=text))))

    # Changing

    def change(self) -> None:
        ink = self._easel.sheet.ink_at(self._easel.cursor)
        if not ink.options:
            self._pick(f'What is "{ink.glyph}"?', lambda new: self._set(new.options), _may_vary)
        elif ink.kind in _FIXED:
            self._studio.tell("Put the cursor on a thing, a wall or the floor to change it.")
        else:
            choices = [Choice(do, label) for label, do in self._changes(ink.options)]
            name = name_of(ink, self._studio.content)
            menu = Menu("Change this tile", choices, text=name[0].upper() + name[1:])
            self._studio.open(menu, lambda do: do())

    def _changes(self, options: Options) -> Iterator[Change]:
        if len(options) == 1:
            for label, fields in _alternatives(options[0]):
                yield label, partial(self._set, (options[0]._replace(**fields),))
            yield from self._fillings(options[0])
        if len(options) < _MOST:
            add = partial(self._pick, "Or instead", lambda ink: self._set(options + ink.options))
            yield "Let a seed put something else here…", partial(add, _may_vary)
        for n, piece in enumerate(options if len(options) > 1 else ()):
            name = name_of(Ink.of(piece), self._studio.content)
            yield f"Never {name}", partial(self._set, options[:n] + options[n + 1 :])

    def _fillings(self, piece: Piece) -> Iterator[Change]:
        def named(shelf: str, then: Callable[[str], Piece]) -> None:
            self._pick(
                shelf.title(),
                lambda ink: self._set((then(ink.options[0].id or ""),)),
                lambda supply: supply.ink.kind == shelf and bool(supply.ink.options[0].id),
            )

        if piece.kind == "chest" and len(piece.items) < _MOST:
            filled = lambda item: piece._replace(items=(*piece.items, item))  # noqa: E731
            yield "Put an item in it…", partial(named, "item", filled)
        elif piece.kind == "plate" and not piece.link:
            yield "Choose its trap…", partial(named, "trap", lambda id: piece._replace(id=id))
        elif piece.kind in ("monster", "item", "trap"):
            other = partial(named, piece.kind, lambda id: piece._replace(id=id))
            yield f"Make it another {piece.kind}…", other
        elif piece.kind == "decor":
            yield "Write on it…", partial(self._inscribe, piece, lambda ink: self._set(ink.options))

    def _set(self, options: Options) -> None:
        """The tiles of a glyph that varies, or that meant nothing, change together."""
        easel = self._easel
        sheet, ink = easel.sheet, tied(easel.sheet, Ink(options))
        was = sheet.ink_at(easel.cursor)
        tiles = list(sheet.board.find(was.glyph))
        is_built_in = len(options) == 1 and options[0] in GLYPHS.values()
        together = len(was.options) != 1 or len(tiles) == 1
        if together and was.glyph not in GLYPHS and not is_built_in:
            easel.commit(sheet.defined(was.glyph, ink.options))
        else:
            easel.commit(sheet.painted(dict.fromkeys(tiles if together else [easel.cursor], ink)))
        self._changed()


def _alternatives(piece: Piece) -> Iterator[tuple[str, dict[str, Any]]]:
    match piece.kind:
        case "monster":
            for stance, words in STANCES.items():
                if stance != piece.state:
                    yield f"Have it {words}", {"state": stance}
        case "chest":
            yield "Unlock it" if piece.locked else "Lock it", {"locked": not piece.locked}
            yield "Disarm it" if piece.trapped else "Trap it", {"trapped": not piece.trapped}
            if piece.items:
                yield "Let the floor fill it", {"items": ()}
        case "trap" | "pit":
            label = "Hide it" if piece.state else "Leave it in plain sight"
            yield label, {"state": None if piece.state else "open"}
        case "door":
            for state in ("open", "closed", "locked"):
                if (state, None) != (piece.state, piece.link):
                    yield f"Have it {state}", {"state": state, "link": None}


def _about(supply: Supply) -> str:
    return f"{supply.shelf.title()}. {supply.text}" if supply.shelf else supply.text


def _may_vary(supply: Supply) -> bool:
    return supply.ink.kind not in _FIXED


def _words(typed: str) -> str:
    if not (text := values.line(typed)):
        raise UsageError("Type some words.")
    return text
