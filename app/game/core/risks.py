"""Which effects are a price to whoever uses them: a shrine's cost, or a bad potion."""

from app.game.core.actor import Actor
from generation.content.effects import Effect
from generation.content.items import ItemDef
from generation.content.model import Content


def is_a_cost(content: Content, effect: Effect) -> bool:
    """Whether the effect is bad for a user who is its target."""
    if effect.status:
        return content.statuses[effect.status].harmful
    if effect.cloud:
        cloud = content.clouds[effect.cloud]
        return bool(cloud.effects) and cloud.affects == "all"
    if effect.kind in ("raise", "gold", "enchant"):
        return effect.amount < 0
    return effect.kind in ("damage", "curse", "summon", "alarm")


def harms_user(content: Content, item: ItemDef) -> bool:
    """If it is drunk or read, and not thrown."""
    return item.affects != "foes" and any(is_a_cost(content, each) for each in item.effects)


def unknown_odds(content: Content, actor: Actor, kind: str) -> tuple[int, int]:
    """Of the unidentified items of this kind that can be found: the harmful ones, and all."""
    unknown = [content.items[item_id] for item_id in actor.disguises]
    alike = [item for item in unknown if item.kind == kind and item.weight]
    return sum(harms_user(content, item) for item in alike), len(alike)
