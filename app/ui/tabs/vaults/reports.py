"""The side panel's pages of text: the TOML, the bot's results and the impact of an edit."""

import re
from typing import TYPE_CHECKING

from app.ui.text import Text, health_style, line, lines, meter, plain, spread
from generation.authored.model import TIER_NAMES, Vault
from generation.content.model import Content
from generation.words import counted, listed

if TYPE_CHECKING:
    from app.jobs.impact import Impact, PinChange
    from app.jobs.playtest import ClassResults

_MAX_LINES = 400


def toml_page(text: str, fault: int | None = None) -> Text:
    """`fault` is a line to mark."""
    rows: list[Text] = []
    in_text, source = False, text.expandtabs(4).splitlines()
    for number, row in enumerate(source[:_MAX_LINES], 1):
        row = row[:_MAX_LINES]
        key = None if in_text else re.match(r"""\s*(?:"[^"]*"|[^=#\["])+(?==)""", row)
        if number == fault:
            rows.append(plain(row or " ", "bold reverse $error"))
        elif key:
            rows.append(line((key[0], "$secondary"), row[key.end() :]))
        else:
            style = {"#": "italic $muted", "[": "bold $primary"}.get(row.lstrip()[:1], "")
            rows.append(plain(row, "" if in_text else style))
        in_text ^= len(re.findall("\"{3}|'{3}", row)) % 2 == 1
    more = len(source) - _MAX_LINES
    return lines(*rows, *[plain(f"and {counted(more, 'line')} more", "$muted")] * (more > 0))


def summary(vault: Vault) -> Text:
    place = "Throne" if vault.kind == "boss" else TIER_NAMES[vault.tier - 1].title()
    weight = f" · weight {vault.weight:g}" if vault.weight != 1 else ""
    return plain(f"{place} {vault.kind} · {vault.width}×{vault.height}{weight}", "$secondary")


def bot_page(by_class: "dict[str, ClassResults]", content: Content, width: int) -> Text:
    rows: list[Text] = []
    bar = max(width - 18, 4)
    for calling, results in by_class.items():
        tries, lost = len(results.tries), results.mean_lost
        stuck = f"stuck {results.count('stuck')}×" if results.count("stuck") else ""
        note = f"† {results.killer}" if results.killer else stuck
        name = line((content.classes[calling].name, "bold"), f" level {results.tries[0].level}")
        lived = meter(results.survived, tries, bar, health_style(results.survived, tries))
        hurt = meter(min(lost, 1), 1, bar, health_style(1 - lost, 1))
        rows += [
            line(name, "  ", (note, "$muted")).truncate(width, ellipsis=True),
            spread(line(("survived    ", "$muted"), lived), f"{results.survived}/{tries}", width),
            spread(line(("health lost ", "$muted"), hurt), f"{lost:.0%}", width),
            *[""] * (width > 40),
        ]
    about = "Health lost is the mean of all damage taken, so healing can take it past 100%."
    return lines(*rows, plain(about, "$muted"))


def impact_page(found: "Impact", pinned: int) -> Text:
    after, before = (f"{n / found.runs:.0%}" for n in (found.dealt_after, found.dealt_before))
    way = "up" if found.dealt_after > found.dealt_before else "down"
    was = f", {way} from {before}" if after != before else ", as before"
    changed = [change for change in found.pins if change.depths]
    rows: list[Text] = [
        line("Dealt in ", (after, "bold $accent"), f" of runs{was}."),
        plain(f"Counted over seeds 1 to {found.runs}.", "$muted"),
        "",
    ]
    if not pinned:
        return lines(*rows, "Pin seeds in the Seeds tab, and those that an edit changes show here.")
    count = f"{len(changed)} of {counted(len(found.pins), 'pinned seed')}"
    rows.append(line("The edits since it was opened change ", (count, "bold $accent"), "."))
    return lines(*rows, *map(_pin_change, sorted(found.pins, key=lambda t: not t.depths)))


def _pin_change(change: "PinChange") -> Text:
    pin, depths, how = change
    head = line(("● ", "$warning") if depths else ("○ ", "$muted"), (pin.seed, "bold"))
    head = line(head, f" floor {pin.depth} ", (pin.note, "italic $muted"))
    if not depths:
        return lines(head, plain(f"  {how or 'the same'}", "$muted"))
    others = [str(depth) for depth in depths if depth != pin.depth]
    also = f"; {'floors' if others[1:] else 'floor'} {listed(others)} will differ" * bool(others)
    floor = "The pin keeps its floor. The seed's floor" if pin.floor_id else "This floor"
    return lines(head, f"  {floor} {how or 'is the same'}{also}.")
