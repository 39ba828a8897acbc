"""A base for frozen dataclasses that are quick to define.

`@dataclass(frozen=True)` compiles six methods for each class as its module is imported. The app's
start defines about a hundred, and compiling theirs would take a seventh of its time.
"""

from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from typing import TYPE_CHECKING, Any, ClassVar, dataclass_transform


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(field,))
class Frozen:
    """A subclass is a dataclass, and behaves as `@dataclass(frozen=True, kw_only=True)` does.

    With `class Name(Frozen, kw_only=False)`, its fields can also be given by position.
    """

    _defaults: ClassVar[dict[str, Any]]
    _factories: ClassVar[dict[str, Callable[[], Any]]]
    _positional: ClassVar[list[str]]
    _accepted: ClassVar[set[str]]
    _required: ClassVar[set[str]]
    _compared: ClassVar[list[str]]
    _hashed: ClassVar[list[str]]

    def __init_subclass__(cls, *, kw_only: bool = True) -> None:
        super().__init_subclass__()
        own = fields(dataclass(init=False, repr=False, eq=False, kw_only=kw_only)(cls))  # type: ignore[arg-type]
        cls._defaults = {f.name: f.default for f in own if f.default is not MISSING}
        cls._factories = {
            f.name: f.default_factory for f in own if f.default_factory is not MISSING
        }
        cls._positional = [f.name for f in own if f.init and not f.kw_only]
        cls._accepted = {f.name for f in own if f.init}
        cls._required = cls._accepted - cls._defaults.keys() - cls._factories.keys()
        cls._compared = [f.name for f in own if f.compare]
        cls._hashed = [f.name for f in own if (f.compare if f.hash is None else f.hash)]

    def __init__(self, /, *in_order: Any, **by_name: Any) -> None:
        values = dict(zip(self._positional, in_order, strict=False), **by_name)
        if len(values) < len(in_order) + len(by_name):
            raise TypeError(f"{type(self).__name__} was given too many arguments, or one twice")
        if unknown := values.keys() - self._accepted:
            raise TypeError(f"{type(self).__name__} takes no argument {min(unknown)!r}")
        if missing := self._required - values.keys():
            raise TypeError(f"{type(self).__name__} needs the argument {min(missing)!r}")
        made = {name: make() for name, make in self._factories.items() if name not in values}
        vars(self).update(self._defaults | made | values)
        self.__post_init__()

    def __post_init__(self) -> None:
        """A subclass checks its values here."""

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return _values(self, self._compared) == _values(other, self._compared)

    def __hash__(self) -> int:
        return hash(_values(self, self._hashed))

    def __repr__(self) -> str:
        shown = (f"{f.name}={getattr(self, f.name)!r}" for f in fields(self) if f.repr)  # type: ignore[arg-type]
        return f"{type(self).__qualname__}({', '.join(shown)})"

    if not TYPE_CHECKING:  # A type checker that saw these would allow any attribute to be set.

        def __setattr__(self, name: str, value: object) -> None:
            raise FrozenInstanceError(f"cannot assign to field {name!r}")

        def __delattr__(self, name: str) -> None:
            raise FrozenInstanceError(f"cannot delete field {name!r}")


def _values(instance: object, names: list[str]) -> tuple[Any, ...]:
    return tuple([getattr(instance, name) for name in names])
