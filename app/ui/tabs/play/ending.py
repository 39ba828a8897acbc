"""The end screen of a run of the Crawl."""

from collections.abc import Sequence
from pathlib import Path

from app.game.core.ranks import GENTLE, highest_open
from app.game.crawl.game import Crawl
from app.game.crawl.morgue import epitaph
from app.ui.board.panels import hero_title
from app.ui.ranks import rank_name
from app.ui.tabs.ending import Ending
from app.ui.text import Text, plain

_HEADINGS = {"won": "Victory", "died": "You have died"}
_LAST_BLOWS = 3
_AFTER_AN_ADVENTURE = "The twelve floors of the Crawl are next, or make your own in Maps."


def ending_of(game: Crawl, morgue: str, path: Path | None, log: Sequence[str]) -> Ending:
    from app.ui.talents import build_line

    summary = game.summary()
    notes = [build] if (build := build_line(game.content, game.hero)) else []
    notes += [plain("\n".join(log[-_LAST_BLOWS:]), "italic")] if log else []
    notes += _rank_opened(game)
    if summary.outcome == "won" and not game.story.is_crawl:
        notes.append(plain(_AFTER_AN_ADVENTURE, "$accent"))
    notes += [plain(f"saves/morgue/{path.name}", "$muted")] if path else []
    return Ending(
        _HEADINGS.get(summary.outcome, "The run is over"),
        summary,
        who=hero_title(game.content, game.hero),
        fate=epitaph(game),
        figures={"slain": sum(game.state.kills.values()), "gold": game.hero.gold},
        notes=notes,
        morgue=morgue,
    )


def _rank_opened(game: Crawl) -> list[Text]:
    rank, state = game.setup.rank, game.state
    if state.outcome != "won" or state.scouted or not game.story.is_crawl:
        return []
    if rank == GENTLE:
        return [plain("Now for the usual game.", "bold $accent")]
    above = highest_open(game.content, "crawl", rank)
    opened = f"This win opens {rank_name(game.content, 'crawl', above)}."
    return [plain(opened, "bold $accent")] * (above > rank)
