"""Stamps a vault on a map, and saves a part of a map as a vault."""

from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import count

from app.storage.vault_file import VaultFile
from app.storage.vault_index import VaultIndex
from app.ui.dialogs import Choice, Prompt
from app.ui.dialogs.picker import Picker
from app.ui.documents.form import UNTITLED
from app.ui.editor.drawing import Drawing, Tile, built_in
from app.ui.editor.reshape import Clip
from app.ui.editor.tools import Tools
from app.ui.editor.wiring import links
from app.ui.host import Host
from app.ui.tabs.maps.analysis import MapAnalysis
from app.ui.text import plain, spread
from generation.authored import values
from generation.authored.maps.details import MapRoom
from generation.authored.model import EMPTY, Piece, Vault
from generation.model.geometry import Box
from generation.words import listed

_ROW_WIDTH = 62
_ONLY_ON_MAPS = {
    "up": "stairs", "down": "stairs", "rest": "a rest point", "trader": "a trader",
    "collapsing": "cracked floor",
}  # fmt: skip


def choose_stamp(
    studio: Host, tools: Tools, analysis: MapAnalysis, then: Callable[[], None]
) -> None:
    """The chosen vault follows the cursor until it is put down. The user's own come first."""

    def take(vault: Vault) -> None:
        # With no recipe and no marks, all that is drawn is kept, and a mark would end that.
        keep = bool(analysis.kept or analysis.vault.details.recipe)
        tools.carry(stamp_of(vault, links(tools.drawing), keep))
        then()

    def order(vault: Vault) -> tuple[bool, int]:
        is_own = vault.path is not None and vault.path.is_relative_to(studio.home.vaults)
        return not is_own, abs(vault.tier - analysis.vault.tier)

    choices = [
        Choice(v, spread(v.name, plain(_facts(v), "$muted"), _ROW_WIDTH), v.notes)
        for v in sorted(analysis.sources.library.vaults.values(), key=order)
    ]
    studio.open(Picker("Stamp a vault", choices, width=_ROW_WIDTH + 7), take)


def _facts(vault: Vault) -> str:
    return f"tier {vault.tier} {vault.kind:9} {vault.width:2}×{vault.height:<2}"


def stamp_of(vault: Vault, links_in_use: Collection[str], keep: bool) -> Clip:
    """It is one room. Its wires and locks are renamed where the map has others of their name."""

    def relinked(piece: Piece) -> Piece:
        if piece.link not in links_in_use:
            return piece
        names = (f"{piece.link}{n}" for n in count(2))
        return piece._replace(link=next(name for name in names if name not in taken))

    drawing = Drawing(vault)
    taken, clip = {*links_in_use, *links(drawing)}, Clip.lifted(drawing, drawing.area)
    tiles = {
        at: t._replace(options=tuple(map(relinked, t.options))) for at, t in clip.tiles.items()
    }
    inside = drawing.area.grown(-1)
    room = MapRoom(box=inside, name=vault.name, vault=vault.id, dark=vault.dark, keep=keep)
    return clip._replace(tiles=tiles, rooms=((room, tuple(inside.tiles())),))


def save_as_vault(
    studio: Host, tools: Tools, analysis: MapAnalysis, saved: Callable[[], None]
) -> None:
    """With no selection, it is the room under the cursor."""
    from generation.authored.importers import repair_vault

    def save(name: str) -> None:
        cut, lost = vault_from(tools.drawing, box, name or UNTITLED)
        mended = repair_vault(cut, studio.content)
        vault = replace(mended.vault or cut, name=cut.name)
        path = VaultIndex(studio.home, studio.folders, studio.content).add(vault, VaultFile())
        notes = [f"Saved as {path}."]
        if left_out := [*lost, *mended.lost]:
            notes.append(f"Changed or left out: {listed(left_out)}.")
        if mended.reason:
            notes.append(f"Mend it in the Vaults tab: {mended.reason}.")
        studio.tell(" ".join(notes), "warning" if mended.reason else "information", seconds=8)
        saved()

    index = analysis.room_at(tools.cursor)
    room = None if index is None else analysis.floor.rooms[index]
    found = tools.selection or (room and room.box.grown())
    if not found or not tools.drawing.dug(box := found):
        studio.tell("Select a part of the map, or put the cursor in a room, to save it as a vault.")
        return
    text = "It is walled in and given entrances, and can then be stamped and dealt."
    name = room.name or "" if room else ""
    studio.open(Prompt("Save as a vault", text, value=name, check=values.line), save)


def vault_from(drawing: Drawing, box: Box, name: str) -> tuple[Vault, list[str]]:
    """A part of a map as a vault, and what was in it that only a map can hold."""
    tiles, lost = {}, set[str]()
    for at, tile in Clip.lifted(drawing, box).tiles.items():
        options = tuple(map(_for_a_vault, tile.options))
        if tile.kind in _ONLY_ON_MAPS:
            lost.add(_ONLY_ON_MAPS[tile.kind])
        elif any(p.name or p.health or p.drops is not None for p in tile.options):
            lost.add("a monster's own name, health and drops")
        tiles[at] = built_in(".") if tile.kind in _ONLY_ON_MAPS else Tile(options, tile.glyph)
    rows = (" " * box.width,) * box.height
    empty = Drawing(Vault(id="", name=name, tier=drawing.padded.tier, rows=rows))
    return empty.painted(tiles).vault, sorted(lost)


def _for_a_vault(piece: Piece) -> Piece:
    return piece._replace(
        link=None if piece.kind == "chest" else piece.link,
        state=None if piece.state == EMPTY else piece.state,
        tier=None, boss=None, dc=None, name=None, health=None, drops=None,
    )  # fmt: skip
