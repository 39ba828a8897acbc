"""What a run adds to the journal: monsters met and slain, items known, talents taken, and wins."""

from collections import Counter
from collections.abc import Sequence

from app.game.core.events import Event, Identified
from app.game.core.ranks import highest_open
from app.game.core.talents import talents_of
from app.game.crawl.game import Crawl
from app.game.grid.events import Slain
from app.storage.journal import Entries
from app.storage.saves.save_index import SaveIndex
from generation.adventure.story import CRAWL_ID
from generation.content.model import Content


def win_key(adventure_id: str) -> str:
    """The name under which the journal keeps a win."""
    return "crawl" if adventure_id == CRAWL_ID else f"adventure {adventure_id}"


def discoveries(game: Crawl, events: Sequence[Event]) -> Entries:
    """Call it after each command. A potion counts only once it is known for what it is."""
    content, hero, state, offer = game.content, game.hero, game.state, game.talent_offer()
    carried = [*hero.pack, *hero.gear.values()]
    items = {item.id for item in carried}
    for name in (event.name for event in events if isinstance(event, Identified)):
        items |= {id for id, item in content.items.items() if item.name == name}
    slain = Counter(event.kind for event in events if isinstance(event, Slain))
    talents = (*talents_of(content, hero), *(offer.options if offer else ()))
    is_fair_win = state.outcome == "won" and game.story.id and not state.scouted
    return Entries(
        monsters={monster.kind: 0 for monster in game.view.monsters()} | slain,
        items=items - hero.disguises.keys(),
        runes={item.rune for item in carried if item.rune},
        talents={talent.id for talent in talents},
        wins={win_key(game.story.id): game.setup.rank} if is_fair_win else {},
    )


def highest_open_rank(content: Content, journal: Entries, saves: SaveIndex) -> int:
    """A fair win among the past runs counts too, since it may be older than the journal."""
    runs = (saved.header.summary for saved in saves.ended)
    wins = [run.rank for run in runs if run.outcome == "won" and not (run.scouted or run.cause)]
    wins += [journal.wins["crawl"]] if "crawl" in journal.wins else []
    return highest_open(content, "crawl", max(wins, default=None))
