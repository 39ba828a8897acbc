"""The keys of a recipe or of a plan's room, read from their dataclasses."""

import ast
import inspect
from collections.abc import Sequence
from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import cache
from itertools import pairwise
from operator import attrgetter
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from msgspec import Meta

from app.storage.parameters import Parameter
from app.storage.recipe_file import KeyPath
from app.ui.tabs.seeds.recipe.help_texts import HELP_TEXTS
from generation.checks.registry import CHECKS
from generation.content.plan import NAMED_SIZES, RoomSize
from generation.content.recipe import VaultChoice
from generation.content.spans import LARGEST_SIDE, SMALLEST_SIDE, Size, Span
from generation.generator import Sources
from generation.model.terrain import FLOOR_ID, STAIRS_DOWN_ID, STAIRS_UP_ID, WALL_ID
from generation.pipeline.registry import STAGES, layout_names
from generation.textfile import Unreadable, parse_toml

_SIZE_STEP = 8
_FEW_ENOUGH_TO_STEP = 100


@dataclass(frozen=True)
class TableKey:
    """A value here is as TOML gives it, and None is a key that is left out."""

    path: KeyPath
    kind: Any
    """Its annotation, less `| None`."""
    default: Any = None
    help: str = ""

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def is_list(self) -> bool:
        return get_origin(self.kind) is tuple or self.kind is VaultChoice

    @property
    def _item(self) -> Any:
        """What it holds one of, or a list of."""
        return get_args(self.kind)[0] if get_origin(self.kind) is tuple else self.kind

    @property
    def _base(self) -> Any:
        return get_args(self._item)[0] if get_origin(self._item) is Annotated else self._item

    def children(self, sources: Sources) -> list["TableKey"]:
        """The keys of a table. One that is keyed by ids has a key for every id."""
        if is_dataclass(self.kind) and not hasattr(self.kind, "from_toml"):
            return keys_of(self.kind, self.path)
        if get_origin(self.kind) is dict:
            name, value = get_args(self.kind)
            ids = _known_values(name, sources)
            return [TableKey((*self.path, id), value, help=self.help) for id in ids]
        return []

    def choices(self, sources: Sources) -> list[Any]:
        """What it may be, or hold a list of. It is empty for a number or for free text."""
        if self.kind is VaultChoice or self.name == "vault":
            return sorted(id for id, v in sources.library.vaults.items() if v.kind != "boss")
        if self.kind is RoomSize:
            return list(NAMED_SIZES)
        match self.path:
            case ("layout",):
                return [name for name in layout_names() if name != "vault"]
            case ("stages" | "add_stages",):
                return list(STAGES)
            case ("checks",):
                return list(CHECKS)
            case ("plan", "rooms", _, "terrain"):
                structure = (WALL_ID, FLOOR_ID, STAIRS_UP_ID, STAIRS_DOWN_ID)
                return [id for id in _known_values(self._item, sources) if id not in structure]
        return _known_values(self._item, sources)

    def stepped(self, value: Any, by: int, sources: Sources) -> Any:
        """The next value up or down, or the same for a key that has no order."""
        now = self.default if value is None else value
        if self.kind is Size:
            sides = (side + by * _SIZE_STEP for side in now)
            return [min(max(side, SMALLEST_SIDE), LARGEST_SIDE) for side in sides]
        if self.kind in (Span, VaultChoice):
            return _stepped_count(value if self.kind is VaultChoice else now, by)
        if self.is_list:
            return value
        if choices := self.choices(sources):
            ring = [None, *choices] if self.default is None and self.name != "layout" else choices
            return ring[(ring.index(now) + by) % len(ring)] if now in ring else ring[0]
        if self._base not in (int, float):
            return value
        least, most = _meta(self.kind).ge or 0, _meta(self.kind).le or _FEW_ENOUGH_TO_STEP
        if now is None:
            return least if by > 0 else None
        if now + by < least and self.default is None:
            return None
        if self._base is float or most > 3 * _FEW_ENOUGH_TO_STEP:
            return min(max(now + by, least), most)
        return Parameter(self.name, now, int(least), int(most)).nudged(by)

    def shown(self, value: Any) -> str:
        """As one would type it."""
        if isinstance(value, bool):
            return "yes" if value else "no"
        if value is None or isinstance(value, VaultChoice):
            return ""
        if isinstance(value, dict):
            return ", ".join(f"{key} = {each!r}" for key, each in value.items())
        if not isinstance(value, (list, tuple)):
            return f"{value:g}" if isinstance(value, float) else str(value)
        if self.kind in (Size, RoomSize):
            return "{}x{}".format(*value)
        is_range = self.kind in (Span, VaultChoice) and all(type(each) is int for each in value)
        return "-".join(map(str, dict.fromkeys(value))) if is_range else ", ".join(map(str, value))

    def typed(self, text: str) -> Any:
        """The inverse of `shown`. What it cannot read is left for the loader to refuse."""
        text = text.strip()
        if not text:
            return None
        if self.kind is bool:
            return {"yes": True, "no": False}.get(text.lower(), text)
        if self.is_list and not (self.kind is VaultChoice and text[0].isdigit()):
            return text.replace(",", " ").split()
        if self._base is str:
            return text
        try:
            is_table = get_origin(self.kind) is dict
            return parse_toml(f"value = {{{text}}}" if is_table else f"value = {text}")["value"]
        except Unreadable:
            return text


def _stepped_count(now: Any, by: int) -> Any:
    """A number or a range. Below 0 it is left out, and a list of names stays."""
    if now is None:
        return 0 if by > 0 else None
    ends = list(now) if isinstance(now, (list, tuple)) else [now]
    if not all(isinstance(end, int) for end in ends):
        return now
    return [end + by for end in ends] if ends[0] + by >= 0 else None


def _meta(kind: Any) -> Meta:
    return get_args(kind)[-1] if get_origin(kind) is Annotated else Meta()


def _known_values(kind: Any, sources: Sources) -> list[Any]:
    if kind is bool:
        return [False, True]
    if get_origin(kind) is Literal:
        return list(get_args(kind))
    table = (_meta(kind).extra or {}).get("refers_to")
    return list(attrgetter(table)(sources.content)) if table else []


def keys_of(table: Any, path: KeyPath = ()) -> list[TableKey]:
    """One for each field of a dataclass that a person may set."""
    hints, keys = _hints(table), []
    for field in fields(table):
        kind, where = hints[field.name], (*path, field.name)
        if get_origin(kind) in (Union, UnionType) and NoneType in get_args(kind):
            kind = get_args(kind)[0]
        default = None if field.default is MISSING else field.default
        help = HELP_TEXTS.get(".".join(_as_in_help(where))) or _docstrings(table).get(
            field.name, ""
        )
        if "internal" not in field.metadata:
            keys.append(TableKey(where, kind, default, help))
    return keys


def _as_in_help(path: KeyPath) -> KeyPath:
    """The keys of every room of a plan mean the same."""
    return ("room", path[-1]) if path[:2] == ("plan", "rooms") else path


@cache
def _hints(table: type) -> dict[str, Any]:
    return get_type_hints(table, include_extras=True)


@cache
def _docstrings(table: type) -> dict[str, str]:
    """The string below each field, which Python itself does not keep."""
    found = {}
    for kind in reversed([kind for kind in table.__mro__ if is_dataclass(kind)]):
        body: Sequence[ast.stmt] = _classes_in(inspect.getmodule(kind))[kind.__name__].body
        for field, below in pairwise(body):
            match field, below:
                case ast.AnnAssign(target=ast.Name(id)), ast.Expr(ast.Constant(str(text))):
                    found[id] = " ".join(text.replace("`", "").split())
    return found


@cache
def _classes_in(module: Any) -> dict[str, ast.ClassDef]:
    body = ast.parse(inspect.getsource(module)).body
    return {node.name: node for node in body if isinstance(node, ast.ClassDef)}
