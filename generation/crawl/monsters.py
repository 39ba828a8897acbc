"""The stage that peoples a floor."""

from generation.content.creatures import MonsterDef
from generation.crawl.draft import CrawlDraft
from generation.geometry import Pos
from generation.grid.bits import Mask
from generation.grid.draft import Site
from generation.rng import DeterministicRNG
from generation.things import Monster, Stance
from generation.vault.validate import MOST_MONSTERS
from generation.words import a

_SAID: dict[Stance, str] = {"asleep": "asleep", "guard": "on guard", "wander": "on the prowl"}
_NAMED: dict[str | None, Stance] = {stance: stance for stance in _SAID}
_STANCES: tuple[Stance, ...] = ("asleep", "asleep", "asleep", "guard", "guard", "wander")
_TRIES_FOR_A_WALKER = 8
_STRAGGLING = (2, 0.7, 0.2)
"""By floor of the tier. Stragglers soften the step down into a new one, then thin out."""


def add_monsters(draft: CrawlDraft, rng: DeterministicRNG) -> None:
    """The room that the hero arrives in stays empty."""
    add_vault_monsters(draft, rng)
    usual = (0.55 + 0.11 * draft.depth) * draft.tables.crowding / 100
    chances = [usual / MOST_MONSTERS] * MOST_MONSTERS
    doorsteps = draft.grid.beside(draft.passages)
    for site in draft.plain_sites:
        if site.index != draft.entry_room and (count := sum(map(rng.chance, chances))):
            _fill_room(draft, rng, site, count, site.ground & ~doorsteps)
    for corridor in draft.corridors:
        if rng.below(100) < draft.tables.wanderers:
            rolls = (_roll(draft, rng) for _ in range(_TRIES_FOR_A_WALKER))
            walker = next((kind for kind in rolls if "stationary" not in kind.habits), None)
            if walker and (at := draft.pick(rng, draft.grid.mask(corridor.path))):
                _place(draft, walker, at, "wander", "in a corridor")


def add_vault_monsters(draft: CrawlDraft, rng: DeterministicRNG) -> None:
    for at, piece, vault in draft.spots_for("monster"):
        kind = draft.content.monsters[piece.id] if piece.id else _roll(draft, rng)
        stance = _NAMED.get(piece.state) or ("guard" if _lies_in_wait(kind) else "asleep")
        _place(draft, kind, at, stance, f"in {vault.name}")


def _fill_room(
    draft: CrawlDraft, rng: DeterministicRNG, site: Site, count: int, back: Mask
) -> None:
    """They stand `back` from the ways in. A pack keeps together, and has the room to itself."""
    grid, leader = draft.grid, _roll(draft, rng)
    if "pack" in leader.habits:
        band = [(leader, _stance(leader, rng))] * max(count, 2)
    else:
        kinds = [leader] + [_roll(draft, rng) for _ in range(count - 1)]
        band = [(kind, _stance(kind, rng)) for kind in kinds]
    liked = back
    for kind, stance in band:
        if at := draft.pick(rng, liked, back, site.ground):
            _place(draft, kind, at, stance, f"in room {site.index}")
            if "pack" in leader.habits:
                liked = back & grid.around(grid.bit(at))


def _roll(draft: CrawlDraft, rng: DeterministicRNG) -> MonsterDef:
    odds = draft.odds
    percent = draft.tables.stragglers * _STRAGGLING[draft.depth - draft.tier.depths.start]
    straggles = odds.stragglers.entries and rng.random() * 100 < percent
    return (odds.stragglers if straggles else odds.monsters).roll(rng)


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
