"""The names of the items on a floor, for the inspector and the exports."""

from collections.abc import Iterable

from generation.content.model import Content
from generation.content.runes import runed_name

ONE_OF_A_CHOICE = " (a prize: only one can be taken)"


def item_names(
    content: Content, ids: Iterable[str], runes: Iterable[tuple[str, str]] = ()
) -> list[str]:
    """An id that the content lacks stands for itself."""
    by_item, names = dict(runes), []
    for item_id in ids:
        item, rune = content.items.get(item_id), content.runes.get(by_item.get(item_id, ""))
        name = runed_name(item.name if item else item_id.replace("_", " "), rune)
        names.append(name + " (cursed)" * bool(rune and rune.curse))
    return names
