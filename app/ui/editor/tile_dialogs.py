"""The dialogs that choose a thing to paint, or change one that is painted."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import call
from typing import Any

from app.game.core.item_words import describe_rune
from app.ui.dialogs import Action, Choice, Menu, Prompt
from app.ui.dialogs.checks import some_text, whole_number
from app.ui.dialogs.picker import Picker
from app.ui.editor.drawing import Tile
from app.ui.editor.palette import PaletteEntry, all_entries
from app.ui.editor.render import tileset_for
from app.ui.editor.tile_display import name_of, swatch, terrain_of
from app.ui.editor.tools import Tools
from app.ui.editor.wire_dialogs import WireDialogs
from app.ui.editor.wiring import auto_linked
from app.ui.host import Host
from app.ui.map.sprites import STANCE_WORDS
from app.ui.text import line
from generation.authored import values
from generation.authored.item_pieces import ANY_PRIZE
from generation.authored.legend import MOST_HEALTH, MOST_VOLUME, NEVER_VARIED
from generation.authored.model import GLYPHS, INSCRIPTION, THING_KINDS, Options, Piece, PieceKind
from generation.authored.validate import can_start_on
from generation.content.runes import RuneDef
from generation.words import capitalised

Take = Callable[[Tile], object]
Change = tuple[str, Action]


_MADE_IN_FORMS: tuple[PieceKind, ...] = ("monster", "item")
_MAX_CHOICES = 20
"""Of items in a chest, and of variants of a tile."""


class TileDialogs:
    def __init__(self, studio: Host, tools: Tools, changed: Callable[[], None]) -> None:
        self._studio, self._tools, self._changed = studio, tools, changed
        self.wires = WireDialogs(studio, tools, self._pick, changed)

    # Choosing

    def choose_brush(self, entry: PaletteEntry | None = None) -> None:
        """Put an entry on the brush. Given none, or a whole category, ask which."""
        if entry and not entry.category:
            self._with_inscription(self._set_brush, entry)
        elif entry and entry.category == "wired":
            self.wires.choose_brush(self._set_brush)
        elif entry:
            self._pick(
                entry.name.strip("…"), self._set_brush, lambda s: s.category == entry.category
            )
        else:
            self._pick("Paint with", self._set_brush, lambda _: True)

    def _set_brush(self, tile: Tile) -> None:
        self._tools.set_brush(tile)
        self._changed()

    def _pick(self, title: str, take: Take, wanted: Callable[[PaletteEntry], bool]) -> None:
        vault, content = self._tools.drawing.padded, self._studio.content
        tiles = tileset_for(vault, content, self._studio.look)
        entries = list(filter(wanted, all_entries(vault, content)))
        choices = [
            Choice[Action](
                partial(self._with_inscription, take, each),
                line(swatch(each.tile, tiles, content), f" {each.name}"),
                _about(each),
            )
            for each in entries
        ]
        categories = [entry.category for entry in entries]
        for noun in (noun for noun in _MADE_IN_FORMS[::-1] if noun in categories):
            place = categories.index(noun) + 1
            choices[place:place] = self._form_rows(noun, take)
        self._studio.open(Picker(title, choices), call)

    def _form_rows(self, noun: PieceKind, take: Take) -> list[Choice[Action]]:
        def run(editing: bool) -> None:
            from app.ui.content_forms.actions import ContentActions

            actions = ContentActions(self._studio, noun, lambda id: take(Tile.of(Piece(noun, id))))
            actions.edit() if editing else actions.new(self._tools.drawing.padded.tier)

        rows = {f"New {noun}…": f"Start from any {noun}, and change it in a form."}
        if self._studio.folders.own_content.is_dir():
            rows[f"Edit your {noun}…"] = "Open one that you made in its form again."
        return [
            Choice(partial(run, bool(n)), line((f"+  {label}", "$accent")), detail)
            for n, (label, detail) in enumerate(rows.items())
        ]

    def _with_inscription(self, take: Take, entry: PaletteEntry) -> None:
        if (piece := entry.tile.piece) and piece.id == INSCRIPTION:
            self._ask_for_inscription(piece, take)
        else:
            take(entry.tile)

    def _ask_for_inscription(self, piece: Piece, take: Take) -> None:
        prompt = Prompt("Inscription", "What does it say?", value=piece.text or "", check=some_text)
        self._studio.open(prompt, lambda text: take(Tile.of(piece._replace(text=text))))

    # Changing

    def change_tile(self) -> None:
        tile = self._tools.drawing.tile_at(self._tools.cursor)
        if not tile.options:
            self._pick(f'What is "{tile.glyph}"?', lambda new: self._set(new.options), _may_vary)
        elif tile.kind in NEVER_VARIED:
            self._studio.tell("Put the cursor on a thing, a wall or the floor to change it.")
        else:
            choices = [Choice(do, label) for label, do in self._changes(tile.options)]
            name = name_of(tile, self._studio.content)
            menu = Menu("Change this tile", choices, text=capitalised(name))
            self._studio.open(menu, call)

    def _changes(self, options: Options) -> Iterator[Change]:
        if len(options) == 1:
            for label, fields in _simple_changes(options[0]):
                yield label, partial(self._set, (options[0]._replace(**fields),))
            if options[0].kind == "monster" and self._tools.drawing.is_map:
                yield from self._monster_changes(options[0])
            yield from self._content_changes(options[0])
            yield from self.wires.changes(options[0], lambda piece: self._set((piece,)))
            if options[0].kind in THING_KINDS and options[0].state != "terrain":
                yield from self._terrain_changes(options[0])
        if len(options) < _MAX_CHOICES:
            add = partial(self._pick, "Or instead", lambda tile: self._set(options + tile.options))
            yield "Let a seed put something else here…", partial(add, _may_vary)
        for n, piece in enumerate(options if len(options) > 1 else ()):
            name = name_of(Tile.of(piece), self._studio.content)
            yield f"Never {name}", partial(self._set, options[:n] + options[n + 1 :])

    def _pick_id(self, category: str, then: Callable[[str], Piece]) -> None:
        self._pick(
            category.title(),
            lambda tile: self._set((then(tile.options[0].id or ""),)),
            lambda entry: entry.tile.kind == category and bool(entry.tile.options[0].id),
        )

    def _monster_changes(self, piece: Piece) -> Iterator[Change]:
        """What only a monster on a map can have."""

        def name() -> None:
            text = "Left empty, it has the name of its kind."
            prompt = Prompt("Name", text, value=piece.name or "", check=values.line)
            self._studio.open(prompt, lambda name: self._set((piece._replace(name=name or None),)))

        def health() -> None:
            kind = self._studio.content.monsters.get(piece.id or "")
            usual = str(piece.health or (kind.hp if kind else ""))
            prompt = Prompt(
                "Health", value=usual, check=partial(whole_number, least=1, most=MOST_HEALTH)
            )
            self._studio.open(prompt, lambda n: self._set((piece._replace(health=int(n)),)))

        def dropping(item: str) -> Piece:
            return piece._replace(drops=(*(piece.drops or ()), item))

        yield "Give it a name…", name
        yield "Set its health…", health
        if len(piece.drops or ()) < _MAX_CHOICES:
            yield "Have it drop an item…", partial(self._pick_id, "item", dropping)
        if piece.drops is not None:
            yield "Let it drop the usual", partial(self._set, (piece._replace(drops=None),))

    def _content_changes(self, piece: Piece) -> Iterator[Change]:
        if piece.kind in ("chest", "trader") and len(piece.items) < _MAX_CHOICES:
            filled = lambda item: piece._replace(items=(*piece.items, item), state=None)  # noqa: E731
            yield "Put an item in it…", partial(self._pick_id, "item", filled)
        elif piece.kind == "plate" and not piece.link:
            yield (
                "Choose its trap…",
                partial(self._pick_id, "trap", lambda id: piece._replace(id=id)),
            )
        elif piece.kind in ("monster", "item", "trap", "prop", "gas"):
            other = partial(self._pick_id, piece.kind, lambda id: piece._replace(id=id, rune=None))
            yield f"Make it another {piece.kind}…", other
            if runes := self._runes_for(piece):
                yield "Give it a rune or a curse…", partial(self._pick_rune, piece, runes)
            if piece.kind == "gas":
                yield "Set how far it spreads…", partial(self._ask_for_volume, piece)
        elif piece.kind == "decor":
            yield (
                "Write on it…",
                partial(self._ask_for_inscription, piece, lambda tile: self._set(tile.options)),
            )

    def _runes_for(self, piece: Piece) -> list[RuneDef]:
        content = self._studio.content
        item = content.items.get(piece.id or "") if piece.kind == "item" else None
        runes = (rune for rune in content.runes.values() if "crawl" in rune.games)
        return [rune for rune in runes if item and item.kind in rune.fits]

    def _pick_rune(self, piece: Piece, runes: list[RuneDef]) -> None:
        content = self._studio.content
        choices = [
            Choice(rune.id, rune.name + " (a curse)" * rune.curse, describe_rune(content, rune))
            for rune in runes
        ]
        menu = Menu("Rune", choices)
        self._studio.open(menu, lambda rune: self._set((piece._replace(rune=rune),)))

    def _ask_for_volume(self, piece: Piece) -> None:
        text = "How many tiles does it fill, from this one outwards?"
        prompt = Prompt(
            "Gas",
            text,
            value=str(piece.volume),
            check=partial(whole_number, least=1, most=MOST_VOLUME),
        )
        self._studio.open(prompt, lambda typed: self._set((piece._replace(volume=int(typed)),)))

    def _terrain_changes(self, piece: Piece) -> Iterator[Change]:
        def stand_on(tile: Tile) -> None:
            self._set((piece._replace(terrain=tile.options[0].id),))

        def can_hold_it(entry: PaletteEntry) -> bool:
            content = self._studio.content
            terrain = terrain_of(entry.tile.options[0], content)
            return entry.category == "terrain" and can_start_on(piece, terrain, content)

        yield "Stand it on a terrain…", partial(self._pick, "Terrain", stand_on, can_hold_it)
        if piece.terrain:
            yield "Stand it on bare floor", partial(self._set, (piece._replace(terrain=None),))

    def _set(self, options: Options) -> None:
        """The tiles of a glyph that varies, or that meant nothing, change together."""
        tools = self._tools
        drawing, tile = tools.drawing, auto_linked(tools.drawing, Tile(options), tools.cursor)
        was = drawing.tile_at(tools.cursor)
        tiles = list(drawing.padded.find(was.glyph))
        is_built_in = len(options) == 1 and options[0] in GLYPHS.values()
        together = len(was.options) != 1 or len(tiles) == 1
        if together and was.glyph not in GLYPHS and not is_built_in:
            tools.commit(drawing.defined(was.glyph, tile.options))
        else:
            tools.commit(
                drawing.painted(dict.fromkeys(tiles if together else [tools.cursor], tile))
            )
        self._changed()


def _simple_changes(piece: Piece) -> Iterator[tuple[str, dict[str, Any]]]:
    match piece.kind:
        case "monster":
            for stance, words in STANCE_WORDS.items():
                if stance != piece.state:
                    yield f"Have it {words}", {"state": stance}
        case "chest":
            yield "Unlock it" if piece.locked else "Lock it", {"locked": not piece.locked}
            yield "Disarm it" if piece.trapped else "Trap it", {"trapped": not piece.trapped}
            if piece.items:
                yield "Let the floor fill it", {"items": (), "runes": ()}
        case "item":
            label = "Let it be taken freely" if piece.prize else "Make it one of a choice of prizes"
            yield label, {"prize": None if piece.prize else ANY_PRIZE}
            if piece.rune:
                yield "Take its rune off", {"rune": None}
        case "trap" | "pit":
            label = "Hide it" if piece.state else "Leave it in plain sight"
            yield label, {"state": None if piece.state else "open"}
        case "door":
            for state in ("open", "closed", "locked"):
                if (state, None) != (piece.state, piece.link):
                    yield f"Have it {state}", {"state": state, "link": None}


def _about(entry: PaletteEntry) -> str:
    return f"{entry.category.title()}. {entry.text}" if entry.category else entry.text


def _may_vary(entry: PaletteEntry) -> bool:
    return entry.tile.kind not in NEVER_VARIED
