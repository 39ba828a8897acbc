"""The stage that peoples a floor."""

from generation.content.creatures import MonsterDef
from generation.crawl.draft import CrawlDraft
from generation.grid.bits import Mask
from generation.grid.site import Site
from generation.model.geometry import Pos
from generation.model.things import Monster, Stance
from generation.pipeline.rng import DeterministicRNG
from generation.words import a

_SAID: dict[Stance, str] = {"asleep": "asleep", "guard": "on guard", "wander": "on the prowl"}
_NAMED: dict[str | None, Stance] = {stance: stance for stance in _SAID}
_STANCES: tuple[Stance, ...] = ("asleep", "asleep", "asleep", "guard", "guard", "wander")
_TRIES_FOR_A_WALKER = 8


def add_monsters(draft: CrawlDraft, rng: DeterministicRNG) -> None:
    """The room that the hero arrives in stays empty."""
    add_vault_monsters(draft, rng)
    random, usual = rng.random, (0.55 + 0.11 * draft.depth) * draft.tables.crowding / 100
    chance, back = usual / 3, ~draft.grid.beside(draft.passages)
    for site in draft.plain_sites:
        # One roll for each of the three monsters that a room may hold.
        count = (random() < chance) + (random() < chance) + (random() < chance)
        if count and site.index != draft.entry_room:
            _fill_room(draft, rng, site, count, site.ground & back)
    chance = draft.tables.wanderers / 100
    for corridor in draft.corridors:
        if random() < chance:
            rolls = (draft.odds.monsters.roll(rng) for _ in range(_TRIES_FOR_A_WALKER))
            walker = next((kind for kind in rolls if "stationary" not in kind.habits), None)
            if walker and (at := draft.pick(rng, draft.grid.mask(corridor.path))):
                _place(draft, walker, at, "wander", "in a corridor")


def add_vault_monsters(draft: CrawlDraft, rng: DeterministicRNG) -> None:
    for at, piece, vault in draft.spots["monster"]:
        kind = draft.content.monsters[piece.id] if piece.id else draft.odds.monsters.roll(rng)
        stance = _NAMED.get(piece.state) or ("guard" if _lies_in_wait(kind) else "asleep")
        _place(draft, kind, at, stance, f"in {vault.name}")


def _fill_room(
    draft: CrawlDraft, rng: DeterministicRNG, site: Site, count: int, back: Mask
) -> None:
    """They stand `back` from the ways in. A pack keeps together, and has the room to itself."""
    table, liked, where = draft.odds.monsters, back, f"in room {site.index}"
    kind = table.roll(rng)
    stance, is_pack = _stance(kind, rng), "pack" in kind.habits
    left = 2 if is_pack and count < 2 else count
    while at := draft.pick(rng, liked, back, site.ground):
        _place(draft, kind, at, stance, where)
        if not (left := left - 1):
            return
        if is_pack:
            liked = back & draft.grid.around(draft.grid.bit(at))
        else:
            kind = table.roll(rng)
            stance = _stance(kind, rng)


def _lies_in_wait(kind: MonsterDef) -> bool:
    return "ambush" in kind.habits or "stationary" in kind.habits


def _stance(kind: MonsterDef, rng: DeterministicRNG) -> Stance:
    if _lies_in_wait(kind):
        return "guard"
    if "sleeper" in kind.habits:
        return "asleep"
    return "wander" if "wanderer" in kind.habits else rng.choice(_STANCES)


def _place(draft: CrawlDraft, kind: MonsterDef, at: Pos, stance: Stance, where: str) -> None:
    draft.place(Monster(at, kind.id, kind.tier, kind.boss, stance))
    if draft.trace:
        origin = ", a straggler from the tier above," if kind.tier < draft.tier.number else ""
        draft.note(f"Left {a(kind.name)}{origin} {_SAID[stance]} {where}.", (at,))
