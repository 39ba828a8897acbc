"""The painter's pages of text."""

import re
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

from app.ui.text import Text, health_style, line, lines, meter, plain, spread
from generation.authored.model import TIER_NAMES, Problem, Vault
from generation.content.model import Content
from generation.words import counted, listed

if TYPE_CHECKING:
    from app.jobs.impact import Impact, Touched
    from app.jobs.playtest import Tally

_MOST_LINES = 400
_MARKS = {"error": ("✗", "bold $error"), "warning": ("!", "bold $warning")}


def toml_page(text: str, fault: int | None = None) -> Text:
    """`fault` is a line to mark."""
    rows: list[Text] = []
    in_text, source = False, text.expandtabs(4).splitlines()
    for number, row in enumerate(source[:_MOST_LINES], 1):
        row = row[:_MOST_LINES]
        key = None if in_text else re.match(r"""\s*(?:"[^"]*"|[^=#\["])+(?==)""", row)
        if number == fault:
            rows.append(plain(row or " ", "bold reverse $error"))
        elif key:
            rows.append(line((key[0], "$secondary"), row[key.end() :]))
        else:
            style = {"#": "italic $muted", "[": "bold $primary"}.get(row.lstrip()[:1], "")
            rows.append(plain(row, "" if in_text else style))
        in_text ^= len(re.findall("\"{3}|'{3}", row)) % 2 == 1
    more = len(source) - _MOST_LINES
    return lines(*rows, *[plain(f"and {counted(more, 'line')} more", "$muted")] * (more > 0))


def verdict(problems: Sequence[Problem]) -> Text:
    errors = sum(problem.level == "error" for problem in problems)
    warnings = len(problems) - errors
    head = (f"✗ {counted(errors, 'error')}", "$error") if errors else ("✓ Valid", "$success")
    return line(head, (f", {counted(warnings, 'warning')}" * bool(warnings), "$warning"))


def problem_lines(problem: Problem, width: int) -> list[Text]:
    place = f"{problem.at[0]},{problem.at[1]} " if problem.at else ""
    place = place or (f"line {problem.line} " if problem.line else "")
    first, *rest = textwrap.wrap(place + problem.message[:1000], max(width - 2, 10))
    head = line(_MARKS[problem.level], " ", (first[: len(place)], "$muted"), first[len(place) :])
    return [head, *(f"  {row}" for row in rest)]


def summary(vault: Vault) -> Text:
    place = "Throne" if vault.kind == "boss" else TIER_NAMES[vault.tier - 1].title()
    weight = f" · weight {vault.weight:g}" if vault.weight != 1 else ""
    return plain(f"{place} {vault.kind} · {vault.width}×{vault.height}{weight}", "$secondary")


def bot_page(tallies: "dict[str, Tally]", content: Content, width: int) -> Text:
    rows: list[Text] = []
    bar = max(width - 18, 4)
    for calling, tally in tallies.items():
        tries, lost = len(tally.tries), tally.mean_lost
        stuck = f"stuck {tally.count('stuck')}×" if tally.count("stuck") else ""
        note = f"† {tally.killer}" if tally.killer else stuck
        name = line((content.classes[calling].name, "bold"), f" level {tally.tries[0].level}")
        lived = meter(tally.survived, tries, bar, health_style(tally.survived, tries))
        hurt = meter(min(lost, 1), 1, bar, health_style(1 - lost, 1))
        rows += [
            line(name, "  ", (note, "$muted")).truncate(width, ellipsis=True),
            spread(line(("survived    ", "$muted"), lived), f"{tally.survived}/{tries}", width),
            spread(line(("health lost ", "$muted"), hurt), f"{lost:.0%}", width),
            *[""] * (width > 40),
        ]
    about = "Health lost is the mean of all damage taken, so healing can take it past 100%."
    return lines(*rows, plain(about, "$muted"))


def impact_page(found: "Impact", pinned: int) -> Text:
    after, before = (f"{n / found.runs:.0%}" for n in (found.dealt_after, found.dealt_before))
    way = "up" if found.dealt_after > found.dealt_before else "down"
    was = f", {way} from {before}" if after != before else ", as before"
    changed = [touched for touched in found.pins if touched.depths]
    rows: list[Text] = [
        line("Dealt in ", (after, "bold $accent"), f" of runs{was}."),
        plain(f"Counted over seeds 1 to {found.runs}.", "$muted"),
        "",
    ]
    if not pinned:
        return lines(*rows, "Pin seeds in the Seeds tab, and those that an edit changes show here.")
    count = f"{len(changed)} of {counted(len(found.pins), 'pinned seed')}"
    rows.append(line("The edits since it was opened change ", (count, "bold $accent"), "."))
    return lines(*rows, *map(_touched, sorted(found.pins, key=lambda t: not t.depths)))


def _touched(touched: "Touched") -> Text:
    pin, depths, how = touched
    head = line(("● ", "$warning") if depths else ("○ ", "$muted"), (pin.seed, "bold"))
    head = line(head, f" floor {pin.depth} ", (pin.note, "italic $muted"))
    if not depths:
        return lines(head, plain(f"  {how or 'the same'}", "$muted"))
    others = [str(depth) for depth in depths if depth != pin.depth]
    also = f"; {'floors' if others[1:] else 'floor'} {listed(others)} will differ" * bool(others)
    return lines(head, f"  This floor {how or 'is the same'}{also}.")
