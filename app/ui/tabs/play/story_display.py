"""The words of a run: how it opens, an adventure's floors and rooms, and a boss on first sight."""

from collections.abc import Iterator, Sequence

from app.game.core.events import Event
from app.game.crawl.game import Crawl
from app.game.grid.events import StoryTold
from app.ui.board.boss_bar import boss_in_sight
from app.ui.board.event_display import headline
from app.ui.dialogs import TextDialog
from app.ui.text import Text, line, lines, plain
from generation.words import capitalised

_LONGEST_IN_LOG = 150
"""Characters. More would not fit beside the turn's other messages."""
_WIDTH = 66


class _Page(TextDialog):
    LAST_HINT = "reader.close", "Go on"


def opening_line(game: Crawl) -> str:
    story, start = game.story, f"The way up falls in behind you, {game.hero.name}."
    if story.goal or (story.id and not story.is_crawl):
        return f"{start} {story.goal.task(game.content)}."
    if not story.is_crawl:
        return f"{start} Find the stairs down to win."
    if game.state.depth == 1:
        return f"{start} {capitalised(game.last_boss)} waits below." if game.last_boss else start
    return f"You begin on floor {game.state.depth}, {game.hero.name}, armed to suit it."


def intro_page(game: Crawl) -> TextDialog | None:
    story = game.story
    if not (story.id and (story.intro or game.opening)) or story.is_crawl:
        return None
    task = plain(f"{story.goal.task(game.content)}.", "bold $accent")
    parts = [*filter(None, [story.intro.strip()]), task, *map(_paragraph, game.opening)]
    return _page(story.name, parts)


def has_words(game: Crawl, events: Sequence[Event]) -> bool:
    """Whether an adventure's author has something to say. A generated room's words do not count."""
    return bool(game.story.id) and any(isinstance(event, StoryTold) for event in events)


def words_page(game: Crawl, events: Sequence[Event]) -> TextDialog | None:
    """A floor's words have a page to themselves, and so have a room's if they are long."""
    told = [event for event in events if isinstance(event, StoryTold)] if game.story.id else []
    if any(t.about == "floor" for t in told) or sum(len(t.text) for t in told) > _LONGEST_IN_LOG:
        parts = [told[0].text.strip(), *map(_paragraph, told[1:])]
        return _page(told[0].title or game.place, parts)
    return None


def ending_page(game: Crawl) -> TextDialog | None:
    is_told = game.state.outcome == "won" and game.story.ending
    return _page(game.story.name, [game.story.ending.strip()]) if is_told else None


def _paragraph(told: StoryTold) -> Text:
    return line((f"{told.title}. " * bool(told.title), "bold"), told.text.strip())


def _page(title: str, parts: Sequence[Text]) -> TextDialog:
    return _Page(title, lines(*(row for part in parts for row in ("", part))), width=_WIDTH)


def boss_introduction(game: Crawl, introduced: set[str]) -> Iterator[Text]:
    """Its own text tells how to fight it. `introduced` holds the kinds already told of."""
    if (boss := boss_in_sight(game.view)) and boss.kind not in introduced:
        introduced.add(boss.kind)
        text = game.content.monsters[boss.kind].text
        yield headline(line((f"{boss.name}. ", "$error"), (text, "$warning")))
