"""The menu of any game's ranks, with the rules of each in words."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from app.game.core.describe import ANY_HERO, describe_trait
from app.game.core.ranks import GENTLE, USUAL, rank_label, rank_rules, ranks_of
from app.ui.dialogs import Choice, Menu
from app.ui.text import Text, fit, line, lines, plain
from generation.content.fields import Game
from generation.content.model import Content
from generation.content.traits import TraitDef
from generation.words import capitalised

_USUAL = "The game as it was designed. A win opens rank 1."


def rank_name(content: Content, game: Game, rank: int) -> str:
    """Such as `gentle` or `rank 2, Outcry`."""
    rules = rank_rules(content, game, rank) if rank > USUAL else []
    return ", ".join([rank_label(rank), *(rule.name for rule in rules[-1:])])


def rule_lines(content: Content, rules: Iterable[TraitDef]) -> Iterator[Text]:
    for rule in rules:
        foes = (content.traits[id] for id in rule.foe_traits)
        theirs = [
            w for t in foes for w in describe_trait(content, t, replace(ANY_HERO, hero=False))
        ]
        words = [*describe_trait(content, rule, ANY_HERO), *["Every foe:"] * bool(theirs), *theirs]
        yield line((f"{rule.name}. ", "bold"), " ".join(words))


def ranks_menu(content: Content, game: Game, current: int, highest: int) -> Menu[int]:
    """Those above `highest` can be read about, but not chosen."""
    ranks, choices = ranks_of(content, game), []
    for below, rank in zip([GENTLE, *ranks], ranks, strict=False):
        rules = rank_rules(content, game, rank)
        own = [rule for rule in rules if rank == GENTLE or rule.level == rank]
        detail = [*rule_lines(content, own)] or [_USUAL]
        if earlier := [rule.name for rule in rules if rule not in own]:
            detail.append(plain(f"And as before: {', '.join(earlier)}.", "$muted"))
        locked = f"win {'the usual game' if below == USUAL else rank_label(below)} first"
        note = locked if rank > highest else own[0].text if own else ""
        name = rank_name(content, game, rank)
        label = line(fit(capitalised(name), 23), (note, "$muted"))
        choices.append(Choice(rank, label, lines(*detail), enabled=rank <= highest))
    start = ranks.index(current if current in ranks else USUAL)
    return Menu("How hard?", choices, start=start, width=78)
