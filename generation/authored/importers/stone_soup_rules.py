"""The headers that rewrite a Stone Soup grid: `SUBST`, `NSUBST`, `SHUFFLE` and `CLEAR`."""

import re
from collections.abc import Callable, Iterator

from generation.pipeline.rng import DeterministicRNG

Choices = list[tuple[str, int]]
"""Options, each with its weight."""
Rewrite = Callable[[str, str, DeterministicRNG], str]
"""Takes the grid as one string, and one rule."""

USUAL_WEIGHT = 10


def split_rule(rule: str) -> tuple[str, bool, str]:
    """Its key glyphs, whether one roll serves them all, and the rest. A key may be `=` or `:`."""
    rule = rule.strip()
    if not (separator := re.search("[=:]", rule[1:])):
        return "", False, ""
    keys = rule[: separator.end()]
    return "".join(keys.split()), separator[0] == ":", rule[separator.end() + 1 :].strip()


def rolls(choices: Choices, once: bool, rng: DeterministicRNG) -> Iterator[str]:
    """An endless run of weighted picks. With `once`, the first pick is repeated."""
    options, weights = zip(*choices, strict=True)
    rolled = rng.weighted(options, weights)
    while True:
        yield rolled
        if not once and len(options) > 1:
            rolled = rng.weighted(options, weights)


def _glyph_choices(text: str) -> Choices:
    weights: dict[str, int] = {}
    for word in text.split():
        weighted = re.fullmatch("(.):([0-9]{1,9})", word)
        found = [(weighted[1], int(weighted[2]))] if weighted else [(g, USUAL_WEIGHT) for g in word]
        for glyph, weight in found:
            weights[glyph] = weights.get(glyph, 0) + weight
    return list(weights.items())


def _subst(grid: str, rule: str, rng: DeterministicRNG) -> str:
    keys, once, text = split_rule(rule)
    if not (choices := _glyph_choices(text)):
        return grid
    rolled, wanted = rolls(choices, once, rng), set(keys)
    return "".join(next(rolled) if glyph in wanted else glyph for glyph in grid)


def _nsubst(grid: str, rule: str, rng: DeterministicRNG) -> str:
    keys, _, text = split_rule(rule)
    glyphs, parts, wanted = list(grid), text.split("/"), set(keys)
    left = rng.shuffled(index for index, glyph in enumerate(grid) if glyph in wanted)
    for number, part in enumerate(parts, 1):
        counted = re.fullmatch(r"(\*|[0-9]{1,9})\s*([=:])(.*)", part.strip())
        usual = "*" if number == len(parts) else "1"
        count, separator, rest = counted.groups() if counted else (usual, "=", part)
        if choices := _glyph_choices(rest):
            rolled = rolls(choices, separator == ":", rng)
            for _ in range(len(left) if count == "*" else min(int(count), len(left))):
                glyphs[left.pop()] = next(rolled)
    return "".join(glyphs)


def _shuffle(grid: str, rule: str, rng: DeterministicRNG) -> str:
    rule = "".join(rule.split())
    blocks = rule.split("/") if "/" in rule else list(rule)
    if len(set(map(len, blocks))) != 1:
        return grid
    # A glyph that is listed twice has two chances to be drawn, and is itself replaced once.
    pairs = zip("".join(blocks)[::-1], "".join(rng.shuffled(blocks))[::-1], strict=True)
    return grid.translate({ord(old): new for old, new in pairs})


def _clear(grid: str, rule: str, rng: DeterministicRNG) -> str:
    return grid.translate(dict.fromkeys(map(ord, rule), " "))


def _subvault(grid: str, rule: str, rng: DeterministicRNG) -> str:
    return grid.translate(dict.fromkeys(map(ord, split_rule(rule)[0]), "."))


REWRITES: dict[str, Rewrite] = {
    "SUBST": _subst,
    "NSUBST": _nsubst,
    "SHUFFLE": _shuffle,
    "CLEAR": _clear,
    "SUBVAULT": _subvault,
}
