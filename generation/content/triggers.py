"""A trigger: when something happens, if some conditions hold, then effects follow."""

from collections.abc import Iterator, Mapping
from typing import Literal, Self

from generation.content.effects import Effect
from generation.content.fields import Count, Dice, Percent, Positive, Reach
from generation.content.trigger_terms import MOMENTS, TARGETS, TESTS, Term
from generation.errors import suggest
from generation.frozen import Frozen

Period = Literal["fight", "floor", "run"]
AROUND_OWNER = ("self", "foes", "allies", "nearest")
"""The targets that are found from a trigger's owner. The rest need the other party."""


class Condition(Frozen):
    """Written as `[not] [other] TEST [VALUE]`, such as `other has stunned` or `not below 50`."""

    test: str
    value: str = ""
    other: bool = False
    """Whether it asks about the other party to the moment, and not about the trigger's owner."""
    negated: bool = False

    def __post_init__(self) -> None:
        term = _look_up(TESTS, self.test, "a test")
        if term.takes or self.value:
            _require_fit(term, self.test, self.value)

    @classmethod
    def from_toml(cls, written: object) -> Self:
        words = written.split() if isinstance(written, str) else []
        prefixes = set[str]()
        while words and words[0].lower() in {"not", "other"} - prefixes:
            prefixes.add(words.pop(0).lower())
        if len(words) not in (1, 2):
            raise ValueError('expected a condition such as "below 50" or "not other has stunned"')
        test, value = words[0].lower(), "".join(words[1:]).removesuffix("%")
        value = _spelled(_look_up(TESTS, test, "a test"), value)
        return cls(test=test, value=value, other="other" in prefixes, negated="not" in prefixes)

    def to_toml(self) -> str:
        return f"{'not ' * self.negated}{'other ' * self.other}{self.test} {self.value}".strip()

    def references(self) -> Iterator[tuple[str, str]]:
        return _references(TESTS[self.test], (self.value,))


class Trigger(Frozen):
    name: str | None = None
    """What the log calls it, in place of the name of the trait, item or condition that has it."""
    when: str
    of: tuple[str, ...] = ()
    """Narrows the moment to any of these skills, conditions, elements or other tags."""
    if_: tuple[Condition, ...] = ()
    """Written `if`. All must hold."""
    then: tuple[Effect, ...]
    to: str = "other"
    """Who the effects fall on, but for those that are `on = "self"`."""
    radius: Reach = 0
    """On a map, how far `to` reaches. At 0, `foes`, `allies` and the like are all in sight."""
    power: Dice = "0"
    """Rolled by those effects that have no dice of their own."""
    growth: Count = 0
    """`power` gains a die every this many levels."""
    share: Count = 0
    """The percentage of the moment's damage or healing that is added to `power`."""
    chance: Percent = 100
    every: Positive = 1
    """It fires on only one occasion in this many."""
    cooldown: Count = 0
    once: Period | None = None
    quiet: bool = False
    """Whether the log leaves out its name, as suits one that fires every turn."""

    def __post_init__(self) -> None:
        moment = _look_up(MOMENTS, self.when.lower(), "a moment")
        object.__setattr__(self, "when", self.when.lower())
        object.__setattr__(self, "to", self.to.lower())
        object.__setattr__(self, "of", tuple(_spelled(moment, tag) for tag in self.of))
        _look_up(TARGETS, self.to, "a target")
        for tag in self.of:
            _require_fit(moment, self.when, tag)
        if not self.then:
            raise ValueError('"then" needs at least one effect')
        if moment.solitary and any(condition.other for condition in self.if_):
            raise ValueError(f'"{self.when}" has no other party for "if" to ask about')
        is_aimed = any(effect.on == "target" for effect in self.then)
        if moment.solitary and is_aimed and self.to not in AROUND_OWNER:
            raise ValueError(f'"{self.when}" has no other party; write to = "self" or to = "foes"')

    def references(self) -> Iterator[tuple[str, str]]:
        return _references(MOMENTS[self.when], self.of)


Triggers = tuple[Trigger, ...]


def table_named_by(term: Term) -> str | None:
    """The table whose ids the term takes, if it takes ids."""
    is_table = isinstance(term.takes, str) and term.takes not in ("number", "word")
    return str(term.takes) if is_table else None


def _spelled(term: Term, value: str) -> str:
    """A fixed word may be in any letter case, and an id is kept as typed."""
    return value if table_named_by(term) else value.lower()


def _references(term: Term, values: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if table := table_named_by(term):
        yield from ((table, value) for value in values)


def _look_up(terms: Mapping[str, Term], word: str, what: str) -> Term:
    if word not in terms:
        cure = suggest(word, terms) or f"; use one of {', '.join(terms)}"
        raise ValueError(f'"{word}" is not {what}{cure}')
    return terms[word]


def _require_fit(term: Term, word: str, value: str) -> None:
    if not term.takes:
        raise ValueError(f'"{word}" takes no value, so leave out "{value}"')
    if isinstance(term.takes, tuple) and value not in term.takes:
        raise ValueError(f'"{word}" needs one of {", ".join(term.takes)}')
    if term.takes == "number" and not (value.isascii() and value.isdigit() and len(value) <= 6):
        raise ValueError(f'"{word}" needs a whole number, as in "{word} 2"')
    if not value:
        raise ValueError(f'"{word}" needs a value after it')
