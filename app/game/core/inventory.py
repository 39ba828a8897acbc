"""The pack and what is worn."""

from typing import cast, get_args

from msgspec.structs import replace

from app.game.core.actor import Actor, Item, Place, Slot
from app.game.core.commands import Refusal
from app.game.core.context import RulesContext
from app.game.core.events import Identified, ItemHandled, PackFull
from app.game.core.stats import refresh
from app.game.core.wands import charges_left, most_charges
from generation.content.items import GEAR_KINDS, ItemDef
from generation.content.model import Content
from generation.content.runes import runed_name

SLOTS: tuple[Slot, ...] = get_args(Slot)
ITEM_LETTERS = "abcdefgmnoprvwxyzsuiqtABCDEFG"
"""None is a movement key (h, j, k, l), and the keys that open lists of items come late.

With the capitals there are enough for a full pack and all that can be worn.
"""
_RECOGNISE_DC = 20


def letter_of(actor: Actor, item: Item) -> str:
    """The key for a carried or worn item, the same for as long as the actor has it.

    When the letters run out, worn items give theirs up to the pack and have an empty one.
    """
    _assign_letters(actor)
    return item.letter


def _assign_letters(actor: Actor) -> None:
    """Letter the items that have none: a new one, or all those of a save from before letters."""
    items = [*actor.pack, *actor.gear.values()]
    taken = {item.letter for item in items}
    free = (letter for letter in ITEM_LETTERS if letter not in taken)
    for item in items:
        item.letter = item.letter or next(free, "")
    unlettered = (item for item in actor.pack if not item.letter)
    lettered_gear = (item for item in actor.gear.values() if item.letter)
    for carried, worn in zip(unlettered, lettered_gear, strict=False):
        carried.letter, worn.letter = worn.letter, ""


def item_name(content: Content, viewer: Actor, item: Item) -> str:
    name = viewer.disguises.get(item.id) or content.items[item.id].name
    name = runed_name(name, content.runes.get(item.rune))
    name += f" {item.plus:+}" if item.plus else ""
    if content.items[item.id].kind == "wand":
        name += f" [{charges_left(content, item)}/{most_charges(content, item)}]"
    return f"{name} ×{item.count}" if item.count > 1 else name


def slot_for(definition: ItemDef, actor: Actor) -> Slot | None:
    """Where the item would be worn. A ring goes on a free hand first."""
    if definition.kind == "ring" and "ring" in actor.gear and "ring2" not in actor.gear:
        return "ring2"
    return cast(Slot, definition.kind) if definition.kind in SLOTS else None


def displaced_by(content: Content, actor: Actor, definition: ItemDef) -> list[Slot]:
    """The slots that would be emptied to wear the item."""
    slots: list[Slot | None] = [slot_for(definition, actor)]
    if definition.two_handed and definition.kind == "weapon":
        slots.append("shield")
    held = actor.gear.get("weapon")
    if definition.kind == "shield" and held and content.items[held.id].two_handed:
        slots.append("weapon")
    return [slot for slot in slots if slot and slot in actor.gear]


def copy_wearing(ctx: RulesContext, actor: Actor, item: Item) -> Actor | None:
    """A copy of the actor with the item on, or None if it cannot be worn."""
    definition = ctx.content.items[item.id]
    if (slot := slot_for(definition, actor)) is None:
        return None
    copy = replace(actor, gear=dict(actor.gear))
    for emptied in displaced_by(ctx.content, actor, definition):
        del copy.gear[emptied]
    copy.gear[slot] = item
    refresh(ctx, copy)
    return copy


def wear(content: Content, actor: Actor, item: Item) -> bool:
    """Put an item on if that displaces nothing. The caller refreshes the actor."""
    definition = content.items[item.id]
    slot = slot_for(definition, actor)
    if slot is None or displaced_by(content, actor, definition):
        return False
    actor.gear[slot] = item
    return True


def _stack_for(content: Content, actor: Actor, item: Item) -> Item | None:
    if content.items[item.id].kind in GEAR_KINDS:
        return None
    return next((held for held in actor.pack if held.id == item.id), None)


def has_room_for(content: Content, actor: Actor, item: Item) -> bool:
    return (
        len(actor.pack) < content.tuning.pack_size
        or content.items[item.id].kind == "gold"
        or _stack_for(content, actor, item) is not None
    )


def add_to_pack(content: Content, actor: Actor, item: Item) -> None:
    if stack := _stack_for(content, actor, item):
        stack.count += item.count
    else:
        _assign_letters(actor)
        actor.pack.append(replace(item, letter=""))


def take(ctx: RulesContext, actor: Actor, item: Item) -> bool:
    """Pick an item up, if there is room. A lore check may identify it."""
    definition = ctx.content.items[item.id]
    if definition.kind == "gold":
        coins = item.count * ctx.rng.between(definition.price * 2 // 3, definition.price * 4 // 3)
        take_gold(ctx, actor, coins)
        return True
    name = item_name(ctx.content, actor, item)
    if not has_room_for(ctx.content, actor, item):
        ctx.emit(PackFull(name))
        return False
    first = _stack_for(ctx.content, actor, item) is None
    add_to_pack(ctx.content, actor, item)
    ctx.emit(ItemHandled("take", name))
    if first and item.id in actor.disguises and ctx.check(actor, "lore", _RECOGNISE_DC).passed:
        identify(ctx, actor, item.id)
    return True


def take_gold(ctx: RulesContext, actor: Actor, coins: int) -> None:
    actor.gold += coins
    ctx.emit(ItemHandled("take", f"{coins} gold"))


def identify(ctx: RulesContext, actor: Actor, item_id: str) -> None:
    if disguise := actor.disguises.pop(item_id, None):
        ctx.emit(Identified(disguise, ctx.content.items[item_id].name))


def pack_item(actor: Actor, index: int) -> Item:
    if not 0 <= index < len(actor.pack):
        raise Refusal("There is no such thing in your pack.")
    return actor.pack[index]


def item_at(actor: Actor, place: Place) -> Item:
    if isinstance(place, int):
        return pack_item(actor, place)
    if place not in actor.gear:
        raise Refusal("You have nothing there.")
    return actor.gear[place]


def is_curse_bound(content: Content, item: Item) -> bool:
    """Whether a curse would keep it from being taken off."""
    return bool(item.rune) and content.runes[item.rune].curse and not item.curse_lifted


def _require_unbound(content: Content, actor: Actor, slot: Slot) -> None:
    if is_curse_bound(content, item := actor.gear[slot]):
        name = item_name(content, actor, item)
        raise Refusal(f"Your {name} is cursed. It will not come off until it is enchanted.")


def remove_one(actor: Actor, index: int) -> Item:
    stack = pack_item(actor, index)
    _assign_letters(actor)
    if stack.count == 1:
        return replace(actor.pack.pop(index), letter="")
    stack.count -= 1
    return replace(stack, count=1, letter="")


def find_kind(content: Content, actor: Actor, kind: str) -> int | None:
    """The place in the pack of the first item of a kind."""
    return next(
        (n for n, item in enumerate(actor.pack) if content.items[item.id].kind == kind), None
    )


def equip(ctx: RulesContext, actor: Actor, index: int) -> None:
    definition = ctx.content.items[pack_item(actor, index).id]
    if (slot := slot_for(definition, actor)) is None:
        raise Refusal("That cannot be worn or wielded.")
    emptied = displaced_by(ctx.content, actor, definition)
    for worn in emptied:
        _require_unbound(ctx.content, actor, worn)
    if len(actor.pack) - 1 + len(emptied) > ctx.content.tuning.pack_size:
        raise Refusal("Your pack has no room for what you would take off.")
    _assign_letters(actor)
    item = actor.pack.pop(index)
    actor.pack += [actor.gear.pop(worn) for worn in emptied]
    actor.gear[slot] = item
    refresh(ctx, actor)
    ctx.emit(ItemHandled("equip", item_name(ctx.content, actor, item)))


def unequip(ctx: RulesContext, actor: Actor, slot: Slot) -> None:
    item = item_at(actor, slot)
    _require_unbound(ctx.content, actor, slot)
    if not has_room_for(ctx.content, actor, item):
        raise Refusal("Your pack is full.")
    _assign_letters(actor)
    actor.pack.append(actor.gear.pop(slot))
    refresh(ctx, actor)
    ctx.emit(ItemHandled("remove", item_name(ctx.content, actor, item)))
