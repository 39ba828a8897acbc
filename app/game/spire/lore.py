"""The pages of the Spire's story: finding the next, and the weaknesses that some of them tell."""

from collections.abc import Collection

from app.game.spire.commands import PageFound
from app.game.spire.world import SpireWorld
from generation.content.effects import SkillDef
from generation.content.model import Content
from generation.content.spire import RANKS
from generation.content.spire_tables import LoreDef


def pages_in_order(content: Content) -> list[LoreDef]:
    return sorted(content.spire.lore.values(), key=lambda page: (page.number, page.id))


def pages_known(world: SpireWorld) -> Collection[str]:
    return {*world.setup.house.lore, *world.state.pages}


def unread_pages(world: SpireWorld) -> list[LoreDef]:
    """Those that can be found here: this Domain's, and then any that were missed below."""
    known, domain = pages_known(world), world.floor.domain
    reached = RANKS[: RANKS.index(domain) + 1]
    pages = [p for p in pages_in_order(world.content) if p.id not in known and p.domain in reached]
    return sorted(pages, key=lambda page: page.domain != domain)


def find_pages(world: SpireWorld, count: int) -> None:
    for page in unread_pages(world)[:count]:
        world.state.pages.append(page.id)
        world.emit(PageFound(page.id, page.name, bool(page.weakness)))


def known_weaknesses(world: SpireWorld) -> list[SkillDef]:
    """What the climber can use against the Guardian, if this is its hall."""
    if world.room.rank != "guardian":
        return []
    return [
        world.content.skills[page.weakness]
        for page in pages_in_order(world.content)
        if page.weakness and page.domain == world.floor.domain and page.id in pages_known(world)
    ]
