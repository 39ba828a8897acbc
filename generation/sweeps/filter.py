"""Filters such as `depth<=3 rooms>=10 vault=ossuary`. They are parsed, and never evaluated."""

import operator
import re
from typing import NamedTuple

from generation.errors import UsageError, suggest
from generation.sweeps.facts import Facts, Vocabulary

ANY = "any"

_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_TERM = re.compile(
    r"""(?P<name>\w[\w-]*) \s* (?P<sign><=|>=|==|!=|<|>|=) \s*
        (?: "(?P<quoted>[^"]*)" | (?P<value>[^\s<>=!"]+) )
        (?: \s+ and \s+ (?=\S) | \s+ | $ )""",
    re.VERBOSE | re.IGNORECASE,
)
_NUMBER = r"-?[0-9]{1,15}(?:\.[0-9]{1,15})?"
_SPAN = re.compile(rf"({_NUMBER})(?:\.\.({_NUMBER}))?")


class NumberTerm(NamedTuple):
    """Such as `rooms>=10` or `walk=40..60`."""

    name: str
    sign: str
    spans: tuple[tuple[float, float], ...]

    def holds(self, facts: Facts) -> bool:
        value = facts.number(self.name)
        return value is not None and self.allows(value)

    def allows(self, value: float) -> bool:
        if self.sign in _ORDERS:
            return bool(_ORDERS[self.sign](value, self.spans[0][0]))
        return any(low <= value <= high for low, high in self.spans) != (self.sign == "!=")


class IdTerm(NamedTuple):
    """Such as `vault=ossuary` or `monster!=rat`."""

    name: str
    wanted: bool
    ids: frozenset[str] | None
    """None stands for any at all."""

    def holds(self, facts: Facts) -> bool:
        present = facts.ids(self.name)
        found = bool(present) if self.ids is None else not self.ids.isdisjoint(present)
        return found == self.wanted


class Filter(NamedTuple):
    terms: tuple[NumberTerm | IdTerm, ...]

    def matches(self, facts: Facts) -> bool:
        return all(term.holds(facts) for term in self.terms)

    def allows_depth(self, depth: int) -> bool:
        """Whether a floor at this depth could match, and so is worth making."""
        numbers = (term for term in self.terms if isinstance(term, NumberTerm))
        return all(term.allows(depth) for term in numbers if term.name == "depth")


def parse_filter(text: str, words: Vocabulary) -> Filter:
    terms: list[NumberTerm | IdTerm] = []
    rest = text.strip()
    while rest:
        if not (term := _TERM.match(rest)):
            raise UsageError(
                f'the filter cannot be read from "{rest[:40]}"; write terms such as depth<=3 with'
                f" spaces between them, using <, <=, =, !=, >= or >, and {_names(words)}"
            )
        name, values = term["name"].casefold(), (term["value"] or term["quoted"] or "").split(",")
        if name in words.kinds and not (name in words.numbers and _SPAN.fullmatch(values[0])):
            terms.append(_id_term(name, term["sign"], values, words))
        elif name in words.numbers:
            terms.append(_number_term(name, term["sign"], values))
        else:
            near = suggest(name, [*words.numbers, *words.kinds])
            raise UsageError(f'the filter has no name "{name}"{near}; use {_names(words)}')
        rest = rest[term.end() :]
    return Filter(tuple(terms))


def _names(words: Vocabulary) -> str:
    return f"one of {', '.join(dict.fromkeys([*words.numbers, *words.kinds]))}"


def _number_term(name: str, sign: str, values: list[str]) -> NumberTerm:
    found = [span for value in values if (span := _SPAN.fullmatch(value))]
    plain = len(found) == 1 and not found[0][2]
    if len(found) < len(values) or (sign in _ORDERS and not plain):
        raise UsageError(
            f'"{name}{sign}{",".join(values)}" in the filter needs a number; write {name}>=3,'
            f" {name}=3, {name}=3..5 or {name}=3,5"
        )
    for span in found:
        if span[2] and float(span[1]) > float(span[2]):
            raise UsageError(f"{name}={span[0]} runs backwards; write {name}={span[2]}..{span[1]}")
    return NumberTerm(name, sign, tuple((float(s[1]), float(s[2] or s[1])) for s in found))


def _id_term(kind: str, sign: str, values: list[str], words: Vocabulary) -> IdTerm:
    if sign in _ORDERS:
        raise UsageError(f"{kind} is not a number; write {kind}=ID or {kind}!=ID")
    known = words.kinds[kind]
    spelt = {name.casefold(): name for name in known}
    ids = [value if value in known else spelt.get(value.casefold()) for value in values]
    for value, name in zip(values, ids, strict=True):
        if name is None and value.casefold() == ANY:
            return IdTerm(kind, sign != "!=", None)
        if name is None:
            raise UsageError(
                f'{kind} cannot be "{value}"{suggest(value.casefold(), known)};'
                f" use one of {', '.join([ANY, *sorted(known)])}"
            )
    return IdTerm(kind, sign != "!=", frozenset(filter(None, ids)))
