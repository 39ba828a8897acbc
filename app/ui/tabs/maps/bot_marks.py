"""Has the bot play a map on other processes, and marks where it was hurt and where it died."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from textual.widget import Widget

from app.jobs.map_playtest import TRIES, MapResults, run_bot_on_map
from app.ui.floor_views.base import Overlay
from app.ui.map.cell import Cells
from app.ui.map.highlight import ALARM, GOLD, badge, wash_by_share
from app.ui.pool_job import PoolJob
from app.ui.widgets.base import studio_of
from generation.authored.model import Vault

BOT = "bot"
"""The name of its overlay."""


class BotJob:
    """It starts at once, and calls `changed` on the widget's thread with each new result."""

    def __init__(self, owner: Widget, vault: Vault, changed: Callable[[], None]) -> None:
        self.vault, self._studio, self._changed = vault, studio_of(owner), changed
        self.results: MapResults | None = None
        work = partial(run_bot_on_map, vault, self._studio.content)
        self._job = PoolJob(owner, work, self._take, self._ended)

    def _take(self, results: MapResults) -> None:
        self.results = results
        self._changed()

    def _ended(self, problem: str) -> None:
        if problem:
            self._studio.warn(f"The bot could not play it: {problem}")

    def stop(self) -> None:
        self._job.stop()

    def overlay(self, vault: Vault) -> Overlay:
        """`vault` is the map as it is now."""
        results, stale = self.results, " The map has changed since." * (vault != self.vault)
        if results is None:
            return Overlay(BOT, lambda _: "The bot is playing it…")
        return Overlay(BOT, lambda cells: mark_results(cells, results) + stale)


def mark_results(cells: Cells, results: MapResults) -> str:
    """Returns what the marks mean."""
    hurt, died, stuck = results.hurt, results.ended("died"), results.ended("stuck")
    runs = results.runs
    wash_by_share(cells, hurt, (GOLD, ALARM))
    for sign, colour, places in (("?", GOLD, stuck), ("†", ALARM, died)):
        for at, times in places.items():
            badge(cells, at, f"{sign}{min(times, 9)}", colour)
    causes = Counter(run.cause for run in runs if run.outcome == "died").most_common(1)
    more = " so far" * (len(runs) < TRIES * len(results.classes))
    return " ".join(
        [
            f"The bot survived {len(runs) - died.total()} of {len(runs)} tries{more}.",
            "Shading is where it was hurt, red (!) the most." if hurt else "It was never hurt.",
            *(f"† is where it died, most often by {cause}." for cause, _ in causes),
            *["? is where it was stuck."] * bool(stuck),
        ]
    )
