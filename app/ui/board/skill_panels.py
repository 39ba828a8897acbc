"""The quick slots and the talents, as a list beside the map or a bar under it."""

from collections.abc import Sequence
from functools import lru_cache

from textual.content import Content

from app.game.core.talents import talents_of
from app.game.core.trigger_sources import is_trait_spent
from app.game.grid.view import HeroView
from app.ui.board.quick_slots import QuickState, filled_slots, state_of
from app.ui.text import line, lines, packed, plain, spread

_SLOTS_IN_A_LINE = 6


def _slots(view: HeroView, keys: Sequence[str]) -> list[tuple[str, QuickState]]:
    return [(keys[n], state_of(view, quick)) for n, quick in filled_slots(view).items()]


def skill_list(view: HeroView, keys: Sequence[str], width: int) -> Content:
    """A row for each quick slot that has something in it, and then the talents."""
    rows = (_row(key, slot, width) for key, slot in _slots(view, keys))
    return lines(*rows, *talent_names(view, width))


@lru_cache(maxsize=64)
def _row(key: str, slot: QuickState, width: int) -> Content:
    style = "$success" if slot.state == "ready" else "$secondary" if slot.is_ready else "$muted"
    return spread(_slot(key, slot, slot.name), plain(slot.state, style), width)


def skill_bar(view: HeroView, keys: Sequence[str], width: int) -> Content:
    """One line, or two for many slots. The names are cut as far as they must be for all to show."""
    slots, rows = _slots(view, keys), list[Content]()
    height = 1 + (len(slots) > _SLOTS_IN_A_LINE)
    for longest in (24, 11, 9, 8, 7, 5, 4, 3, 1):
        named = ((key, slot, _shortened(slot.name, longest)) for key, slot in slots)
        cells = (_slot(key, slot, f"{name} {slot.brief}".rstrip()) for key, slot, name in named)
        if len(rows := packed(cells, width, Content("  "))) <= height:
            break
    return lines(*(rows + [Content("")] * height)[:height])


def talent_names(view: HeroView, width: int) -> list[Content]:
    """One that has fired, and cannot yet fire again, is dim and in brackets."""
    hero, names = view.hero, []
    for talent in talents_of(view.content, hero):
        is_spent = is_trait_spent(hero, talent)
        names.append(
            plain(f"({talent.name})", "$muted") if is_spent else plain(talent.name, "$secondary")
        )
    return packed(names, width, plain(" · ", "$muted"))


def _shortened(name: str, longest: int) -> str:
    return name if len(name) <= longest else name.rpartition(" ")[2][:longest]


def _slot(key: str, slot: QuickState, words: str) -> Content:
    return (
        line((key, "bold $accent"), f" {words}")
        if slot.is_ready
        else plain(f"{key} {words}", "$muted")
    )
