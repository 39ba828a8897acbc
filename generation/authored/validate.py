"""Validates vaults. A vault that passes it never makes a floor that fails a check."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import cast

from generation.authored.item_pieces import rune_errors
from generation.authored.lairs import LAIR_TIERS, lair_problems
from generation.authored.lines import with_findings
from generation.authored.model import (
    BOSS_SIZE,
    BOSS_VAULT_ID,
    GLYPHS,
    LARGEST,
    MAP_KIND,
    SMALLEST,
    Piece,
    PieceKind,
    Problem,
    Reading,
    Vault,
    error,
    warning,
)
from generation.authored.reader import read_vault
from generation.authored.shape import shape_problems
from generation.content.model import Content
from generation.content.terrain import TerrainDef
from generation.errors import suggest

MOST_MONSTERS = 3
MOST_DOORS = 3
BOSS_DOORS = range(3, 9)
FIRST_SHRINE_TIER = 3


def check_file(path: Path, content: Content) -> Reading:
    return checked(read_vault(path), content)


def checked(reading: Reading, content: Content) -> Reading:
    """The reading, with all that `validate` finds added to its problems."""
    if reading.vault is None:
        return reading
    return with_findings(reading, validate(reading.vault, content))


def validate(vault: Vault, content: Content) -> list[Problem]:
    """Errors come before warnings. It is quick enough to run on every stroke of a brush."""
    if vault.kind == MAP_KIND:
        cure = 'check it with "undercroft map check", and keep it out of a folder of vaults'
        return [error(f"this is a whole map, not a vault; {cure}", None, "kind")]
    unknown = list(unknown_glyphs(vault))
    rules = _boss_floor(vault, content) if vault.kind == "boss" else _room(vault)
    problems = [*unknown, *rules, *_pieces(vault, content), *lair_problems(vault, content)]
    if vault.width and not unknown:
        problems += shape_problems(vault, content.terrain, _boss_tiles(vault, content))
    unused = (
        warning(f'legend "{glyph}" is not on the map; draw it or remove it', None, "legend", glyph)
        for glyph in vault.legend
        if glyph not in vault.meanings
    )
    return [*problems, *crawl_objections(vault), *unused]


def crawl_can_deal(vault: Vault) -> bool:
    """Whether it is a room within the Crawl's limits. It says nothing of whether it is valid."""
    return vault.kind not in ("boss", MAP_KIND) and not crawl_objections(vault)


def crawl_objections(vault: Vault) -> list[Problem]:
    """A warning for each reason why the Crawl would never use this vault."""
    if vault.kind == "boss":
        message = (
            f'the Crawl ends on the boss floor whose id is "{BOSS_VAULT_ID}"; to use this one, name'
            f" its file {BOSS_VAULT_ID}.toml, or pass --force-vault {vault.id}"
        )
        return [] if vault.id == BOSS_VAULT_ID else [warning(message, None, "kind")]
    found = []
    if max(vault.width, vault.height) > LARGEST:
        size = f"it is {vault.width}x{vault.height}; crop it to {LARGEST}x{LARGEST}"
        found.append(warning(f"the Crawl will not deal it, as {size}"))
    for kind, most in (("monster", MOST_MONSTERS), ("door", MOST_DOORS)):
        if len(tiles := _tiles_of(vault, kind)) > most:
            count = f"it has up to {len(tiles)} {kind}s; keep {most} at most"
            found.append(warning(f"the Crawl will not deal it, as {count}", tiles[most]))
    return found


def unknown_glyphs(vault: Vault) -> Iterator[Problem]:
    for glyph in sorted(set("".join(vault.rows)) - vault.meanings.keys()):
        other = glyph.swapcase()
        near = f' (did you mean "{other}"?)' if other in vault.legend or other in GLYPHS else ""
        message = f'the glyph "{glyph}" means nothing{near}; define it in [legend]'
        yield error(message, next(vault.find(glyph)), "legend", glyph)


def _tiles_of(vault: Vault, *kinds: str) -> list[tuple[int, int]]:
    """Every tile that holds one of these kinds in some variant, in reading order. A monster that
    a wire brings counts.
    """
    glyphs = (
        glyph
        for glyph, options in vault.meanings.items()
        if any(p.kind in kinds or (p.kind == "wired" and p.state in kinds) for p in options)
    )
    return sorted((at for glyph in glyphs for at in vault.find(glyph)), key=lambda at: at[::-1])


def _boss_tiles(vault: Vault, content: Content) -> list[tuple[int, int]]:
    return [
        at
        for glyph, (piece, *_) in vault.meanings.items()
        if piece.kind == "monster" and (kind := content.monsters.get(piece.id or "")) and kind.boss
        for at in vault.find(glyph)
    ]


def _room(vault: Vault) -> Iterator[Problem]:
    if min(vault.width, vault.height) < SMALLEST:
        size = f"{vault.width}x{vault.height}"
        yield error(f"the map is {size}; a vault is {SMALLEST}x{SMALLEST} at least")
    for at in _tiles_of(vault, "up", "down")[:1]:
        yield error("only a boss floor has stairs; remove them", at)


def _boss_floor(vault: Vault, content: Content) -> Iterator[Problem]:
    if (vault.width, vault.height) != (BOSS_SIZE, BOSS_SIZE):
        yield error(
            f"the map is {vault.width}x{vault.height}, and a boss floor is"
            f" {BOSS_SIZE}x{BOSS_SIZE}; draw wall out to its edges"
        )
    for at in _tiles_of(vault, "entrance", "down")[:1]:
        yield error("a boss floor has no entrance and no stairs down; remove this", at)
    if len(_tiles_of(vault, "up")) != 1:
        yield error("a boss floor is entered by its stairs up; draw exactly one <")
    if (doors := len(_tiles_of(vault, "door"))) not in BOSS_DOORS:
        yield error(f"it has {doors} doors; give it {BOSS_DOORS[0]} to {BOSS_DOORS[-1]}")
    pieces = [piece for options in vault.meanings.values() for piece in options]
    bosses = {monster.id for monster in content.monsters.values() if monster.boss}
    for wanted, found in (
        ("a secret wall", _tiles_of(vault, "secret")),
        ("a chest", _tiles_of(vault, "chest")),
        ("a shrine", _tiles_of(vault, "shrine")),
        ("a trap", any(p.kind in ("pit", "trap", "plate") and not p.link for p in pieces)),
        ("a boss", any(p.kind == "monster" and p.id in bosses for p in pieces)),
    ):
        if not found:
            yield error(f"a boss floor needs {wanted}; add one")
    for glyph, (piece, *others) in vault.meanings.items():
        if others or (piece.kind in ("monster", "item", "chest") and not (piece.id or piece.items)):
            message = "a boss floor is the same for every seed; name what is here in [legend]"
            yield error(message, next(vault.find(glyph)))


def _pieces(vault: Vault, content: Content) -> Iterator[Problem]:
    for glyph, options in vault.meanings.items():
        key = ("legend", glyph) if glyph in vault.legend else ()
        for message in dict.fromkeys(m for p in options for m in _piece_errors(p, vault, content)):
            yield error(message, next(vault.find(glyph)), *key)


def _piece_errors(piece: Piece, vault: Vault, content: Content) -> Iterator[str]:
    """Why a piece does not belong in this vault."""
    tier = vault.content_tier
    landmark = "shrine" if tier >= FIRST_SHRINE_TIER else "fountain"
    if piece.kind in ("fountain", "shrine") and piece.kind != landmark:
        yield f"tier {tier} has no {piece.kind}s; use a {landmark}"
    for item in (*piece.items, *([piece.id] if piece.kind == "item" and piece.id else ())):
        yield from _item(item, tier, content)
    yield from rune_errors(piece, content)
    if piece.terrain:
        yield from _terrain_under_a_thing(piece, piece.terrain, content)
    if piece.kind == "wired":
        # What a wire lays, releases or brings is held to the rules for one that is drawn.
        piece = Piece(cast(PieceKind, piece.state), piece.id)
        if piece.kind == "monster" and (kind := content.monsters.get(piece.id or "")) and kind.boss:
            yield f'a wire cannot bring the boss "{kind.id}"; draw it, and have the wire wake it'
    yield from _id_errors(piece, vault, content)


def _id_errors(piece: Piece, vault: Vault, content: Content) -> Iterator[str]:
    tier = vault.content_tier
    if not piece.id:
        return
    if piece.kind == "terrain":
        if piece.id not in content.terrain:
            yield unknown_id("terrain", piece.id, content.terrain)
    elif piece.kind == "monster":
        yield from _monster(piece.id, tier, vault.kind == "boss", content)
    elif piece.kind in ("trap", "plate"):
        allowed = [trap.id for trap in content.trap_pool("crawl", tier)]
        if piece.id not in content.traps:
            yield unknown_id("trap", piece.id, content.traps)
        elif piece.id not in allowed:
            yield f'the trap "{piece.id}" is not of tier {tier}; use one of {", ".join(allowed)}'
    else:
        known: dict[str, Collection[str]] = {
            "decor": content.decor,
            "prop": content.props,
            "gas": content.clouds,
        }
        if piece.kind in known and piece.id not in known[piece.kind]:
            yield unknown_id(piece.kind, piece.id, known[piece.kind])


def _terrain_under_a_thing(piece: Piece, name: str, content: Content) -> Iterator[str]:
    if (terrain := content.terrain.get(name)) is None:
        yield unknown_id("terrain", name, content.terrain)
    elif not can_start_on(piece, terrain, content):
        if terrain.walkable:
            yield f'"{name}" can burn or melt away; only a monster or gas may be on it'
        elif piece.kind == "monster" and not terrain.blocks_sight:
            able = "swims or flies" if terrain.swimmable else "flies"
            yield f'only a monster that {able} can start on "{name}"; name one that does'
        else:
            yield f'nothing can stand on "{name}"; name a terrain that can be walked'


def can_start_on(piece: Piece, terrain: TerrainDef, content: Content) -> bool:
    """Whether this thing may be placed on this terrain."""
    if piece.kind == "wired":
        return terrain.walkable or piece.state == "terrain"
    if terrain.walkable:
        return not terrain.fragile or piece.kind in ("monster", "gas")
    monster = content.monsters.get(piece.id or "") if piece.kind == "monster" else None
    if monster is None or terrain.blocks_sight:
        return False
    swims = terrain.swimmable and monster.bonuses.get("swims")
    return bool(swims or monster.bonuses.get("flying"))


def _monster(name: str, tier: int, boss_floor: bool, content: Content) -> Iterator[str]:
    monster = content.monsters.get(name)
    if monster is None or "crawl" not in monster.games:
        known = (other.id for other in content.monsters.values() if "crawl" in other.games)
        yield unknown_id("monster", name, known)
    elif monster.unique:
        yield f'"{name}" is a unique, which the Crawl deals once in a run; name another monster'
    elif monster.boss and not boss_floor and monster.tier not in LAIR_TIERS:
        yield f'"{name}" is a boss, and belongs on a boss floor; name another monster'
    elif monster.boss and not boss_floor and monster.tier != tier:
        yield f'"{name}" is a boss of tier {monster.tier}; give its lair that tier'
    elif monster.tier not in (tier, tier - 1) and not monster.boss:
        pool = ", ".join(other.id for other in content.monster_pool("crawl", tier))
        yield f'"{name}" is of tier {monster.tier}, not {tier}; use one of {pool}'


def _item(name: str, tier: int, content: Content) -> Iterator[str]:
    item = content.items.get(name)
    if item is None or "crawl" not in item.games:
        yield unknown_id("item", name, (i.id for i in content.items.values() if "crawl" in i.games))
    elif item.tiers and min(item.tiers) > tier + 1:
        yield f'"{name}" is of tier {min(item.tiers)}; name an item of tier {tier + 1} at most'


ADDED_BY_A_MOD = "; if a mod adds it, name its folder with --content"


def unknown_id(kind: str, name: str, known: Iterable[str]) -> str:
    near = suggest(name, known)
    return f'there is no {kind} "{name}"{near}{ADDED_BY_A_MOD}'
