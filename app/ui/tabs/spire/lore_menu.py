"""The pages of the Spire's story that have been found, to read."""

from collections.abc import Collection

from app.game.spire.lore import pages_in_order
from app.ui.dialogs import Choice, Menu
from app.ui.keymap import bind
from app.ui.look import Look
from app.ui.text import fit, line
from generation.content.model import Content

LORE_KEY = bind("spire.lore", "L", "lore", "Lore")


def lore_menu(tables: Content, look: Look, found: Collection[str], latest: str = "") -> Menu[None]:
    """The highlighted page is shown under the list. Pages still to find keep their places."""
    pages, choices = pages_in_order(tables), list[Choice[None]]()
    for page in pages:
        domain = tables.spire.domains[page.domain]
        where = (fit(domain.name, 11), look.ink(domain.colour))
        if page.id in found:
            weakness = ("a Guardian's weakness" * bool(page.weakness), "$accent")
            label = line(f"{page.number:>2} ", where, fit(page.name, 31), weakness)
            choices.append(Choice(None, label, page.text))
        else:
            label = line(f"{page.number:>2} ", where, "· · ·")
            hint = "Not yet found. Wardens, Guardians, repositories and some strangers have pages."
            choices.append(Choice(None, label, hint, enabled=False))
    known = [n for n, page in enumerate(pages) if page.id in found]
    start = next((n for n in known if pages[n].id == latest), min(known, default=0))
    return Menu(f"Lore: {len(known)} of {len(pages)} pages", choices, start=start, width=76)
