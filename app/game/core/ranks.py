"""Ranks: a gentle game, the usual one, and harder ones that each add a rule to the one before.

A rank is a trait that the hero carries from the start. Its number is its `level`.
"""

from app.game.core.actor import Actor
from app.game.core.context import RulesContext
from app.game.core.traits import add_trait
from generation.content.fields import Game
from generation.content.model import Content
from generation.content.traits import TraitDef
from generation.errors import UsageError

GENTLE, USUAL = -1, 0


def _number(trait: TraitDef) -> int:
    return GENTLE if trait.kind == "gentle" else trait.level


def _rank_traits(content: Content, game: Game) -> list[TraitDef]:
    return sorted(content.trait_pool(game, "gentle", "rank"), key=_number)


def ranks_of(content: Content, game: Game) -> list[int]:
    """The easiest first."""
    return sorted({USUAL, *map(_number, _rank_traits(content, game))})


def rank_rules(content: Content, game: Game, rank: int) -> list[TraitDef]:
    """All that are in force at a rank, its own last."""
    numbers = (GENTLE,) if rank == GENTLE else range(1, rank + 1)
    return [trait for trait in _rank_traits(content, game) if _number(trait) in numbers]


def highest_open(content: Content, game: Game, best_win: int | None) -> int:
    """A win opens the rank above it. `best_win` is `None` for a player who has not won."""
    above = (r for r in ranks_of(content, game) if best_win is not None and r > best_win)
    return USUAL if best_win is None else next(above, ranks_of(content, game)[-1])


def require_open(rank: int, highest: int) -> None:
    if rank > highest:
        below = "the usual game" if highest == USUAL else f"on {rank_label(highest)}"
        raise UsageError(f"Rank {rank} is not open yet. Win {below} first.")


def rank_label(rank: int) -> str:
    return {GENTLE: "gentle", USUAL: "usual"}.get(rank, f"rank {rank}")


def rank_named(typed: str, content: Content, game: Game) -> int:
    """Reads the value of `--rank`."""
    ranks = {rank_label(rank).removeprefix("rank "): rank for rank in ranks_of(content, game)}
    if (rank := (ranks | {"0": USUAL}).get(typed.strip().lower())) is None:
        raise UsageError(f'"{typed}" is not a rank of this game; use {", ".join(ranks)}')
    return rank


def begin_at_rank(ctx: RulesContext, hero: Actor, game: Game, rank: int) -> None:
    for trait in rank_rules(ctx.content, game, rank):
        add_trait(ctx, hero, trait.id)


def add_foe_traits(ctx: RulesContext, hero: Actor, monster: Actor) -> None:
    """Give a new monster what the hero's traits say that every foe carries."""
    for held in hero.traits:
        for trait_id in ctx.content.traits[held].foe_traits:
            add_trait(ctx, monster, trait_id)
