"""What each place in a stored file may hold, and whether today's code still takes all of it."""

from collections.abc import Iterator
from math import inf

import msgspec
from msgspec import inspect as types

from app.game.spire.house import House
from app.storage.journal import Entries
from app.storage.pinned_floor import PinnedFloorFile
from app.storage.pins import PinsFile
from app.storage.saves.rulebooks import rulebook
from app.storage.saves.savefile import Document
from app.storage.vault_drafts import DraftFile
from generation.content.model import Content
from generation.generator import GAMES

ABSENT = "absent"


def stored_shapes():
    roots = {"content": Content, "save": Document, "house": House, "journal": Entries}
    roots |= {"pins": PinsFile, "pinned_floor": PinnedFloorFile, "draft": DraftFile}
    for game in GAMES:
        book = rulebook(game)
        roots |= {f"{game}.{part}": getattr(book, part) for part in ("setup", "state", "command")}
    return shapes_of(roots)


def shapes_of(roots):
    """From each place, such as `house.store[].id`, to the forms that it takes."""
    shapes = {}
    for name, kind in roots.items():
        for place, form in _forms(name, types.type_info(kind)):
            shapes.setdefault(place, []).append(form)
    return shapes


def breaks(old, new):
    """Each way in which a file of the old shape would be refused, or would lose something."""
    for place, forms in old.items():
        if place not in new:
            yield f"{place} is no longer read"
        elif lost := [form for form in forms if not any(_covers(f, form) for f in new[place])]:
            yield f"{place} no longer takes {', '.join(lost)}"
    for place in new.keys() - old.keys():
        owner, _, name = place.rpartition(".")
        optional = any(form.startswith(ABSENT) for form in new[place])
        if owner in old and name.isidentifier() and not optional:
            yield f"{place} is new, and needs a default"


def is_within(old, new):
    """Whether all that `old` says is in `new`, which may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


def _covers(new, old):
    if new == old or (old == ABSENT and new.startswith(ABSENT)):
        return True
    if not new.startswith("number ") or not old.startswith("number "):
        return False
    (least, most), (old_least, old_most) = (map(float, f.split()[1:3]) for f in (new, old))
    whole_only = new.endswith("whole") and not old.endswith("whole")
    return least <= old_least and old_most <= most and not whole_only


def _forms(place, kind) -> Iterator[tuple[str, str]]:
    match kind:
        case types.Metadata():
            yield from _forms(place, kind.type)
        case types.UnionType():
            for member in kind.types:
                yield from _forms(place, member)
        case types.DataclassType() if kind.cls is Content and place != "content":
            yield place, "content"
        case types.StructType() | types.DataclassType():
            yield from _fields(place, kind)
        case types.NamedTupleType():
            yield from _row(place, [field.type for field in kind.fields])
        case types.TupleType():
            yield from _row(place, kind.item_types)
        case types.CollectionType():
            yield place, "list"
            yield from _forms(f"{place}[]", kind.item_type)
        case types.DictType():
            yield place, "table"
            yield from _forms(f"{place}{{key}}", kind.key_type)
            yield from _forms(f"{place}{{}}", kind.value_type)
        case _:
            yield from ((place, form) for form in _scalar(kind))


def _scalar(kind):
    match kind:
        case types.LiteralType():
            return map(repr, kind.values)
        case types.EnumType():
            return [repr(member.value) for member in kind.cls]
        case types.IntType() | types.FloatType():
            least, most = -inf if kind.ge is None else kind.ge, inf if kind.le is None else kind.le
            return [f"number {least} {most}{' whole' * isinstance(kind, types.IntType)}"]
        case types.StrType(pattern=str(pattern)):
            return [f"str {pattern}"]
    return [type(kind).__name__.removesuffix("Type").lower()]


def _row(place, kinds):
    yield place, f"row of {len(kinds)}"
    for index, kind in enumerate(kinds):
        yield from _forms(f"{place}[{index}]", kind)


def _fields(place, kind):
    if tag := getattr(kind, "tag", None):
        yield place, f"{kind.tag_field} {tag}"
        place = f"{place}<{tag}>"
    yield place, "object"
    omits = isinstance(kind, types.StructType) and kind.cls.__struct_config__.omit_defaults
    for field in kind.fields:
        here = f"{place}.{field.encode_name}"
        yield from _forms(here, field.type)
        if omits and field.default is not msgspec.NODEFAULT:
            # A default that is never written is part of the format.
            yield here, f"{ABSENT} for {msgspec.json.encode(field.default).decode()}"
        elif not field.required:
            yield here, ABSENT
