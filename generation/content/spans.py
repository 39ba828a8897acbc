"""Ranges and sizes, as people write them in a recipe."""

import re
from typing import NamedTuple

SMALLEST_SIDE, LARGEST_SIDE = 16, 128
_LARGEST_COUNT = 1000


def _whole_numbers(value: object, separator: str) -> list[int]:
    """From a number, a list, or text such as "40x25". It is empty if they are not all numbers."""
    parts = value if isinstance(value, (list, tuple)) else re.split(separator, str(value).lower())
    words = [str(part).strip().removesuffix(".0") for part in parts]
    return [int(word) for word in words] if all(re.fullmatch(r"\d{1,9}", w) for w in words) else []


def sides_in(value: object) -> list[int]:
    return _whole_numbers(value, "[x×]")


class Span(NamedTuple):
    """A range of whole numbers, both ends included."""

    low: int
    high: int

    @classmethod
    def from_toml(cls, value: object) -> "Span":
        numbers = _whole_numbers(value, r"\.\.|-|–")
        if len(numbers) not in (1, 2):
            raise ValueError("expected a whole number, or a range such as [12, 16]")
        low, high = numbers[0], numbers[-1]
        if low > high:
            raise ValueError(f"the range runs backwards; write [{high}, {low}]")
        if high > _LARGEST_COUNT:
            raise ValueError(f"{high} is over the limit of {_LARGEST_COUNT}")
        return cls(low, high)

    def to_toml(self) -> int | list[int]:
        return self.low if self.low == self.high else list(self)

    def holds(self, number: int) -> bool:
        return self.low <= number <= self.high

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low} to {self.high}"


class Size(NamedTuple):
    width: int
    height: int

    @classmethod
    def from_toml(cls, value: object) -> "Size":
        sides = sides_in(value)
        if len(sides) != 2:
            raise ValueError('expected a width and a height, such as [40, 25] or "40x25"')
        if not all(SMALLEST_SIDE <= side <= LARGEST_SIDE for side in sides):
            raise ValueError(f"each side must be from {SMALLEST_SIDE} to {LARGEST_SIDE}")
        return cls(*sides)

    @property
    def area(self) -> int:
        return self.width * self.height

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


class UnstatedSize(Size):
    """The size of a recipe that gives none."""
