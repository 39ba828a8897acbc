"""The dialogs about saves, which are the same for every game."""

import time
from collections.abc import Sequence
from pathlib import Path

from textual.content import Content

from app.game.core.ranks import rank_label
from app.game.core.run import Summary
from app.storage.saves.save_index import Damaged, Saved, fallback_of
from app.storage.saves.savefile import BadSave
from app.storage.saves.slot import Slot
from app.ui.dialogs import Choice, Confirm, Menu
from app.ui.host import Host
from app.ui.text import fit, line, lines
from generation.errors import UndercroftError

_OUTCOME_STYLES = {"won": "bold $success", "died": "$error"}


def warn_on_failed_writes(studio: Host, slot: Slot) -> Slot:
    """Have a slot tell the user when it cannot write."""
    slot.on_problem = lambda problem: studio.warn(f"Not saved, but play goes on. {problem}")
    return slot


async def resume(studio: Host, path: Path) -> Slot | None:
    """Claim a save, or name what is wrong with it and offer its fallback. Use it in a worker."""
    try:
        return warn_on_failed_writes(studio, Slot.resume(path))
    except BadSave as error:
        return await offer_fallback(studio, Damaged(path, str(error), fallback_of(path)))
    except UndercroftError as error:
        studio.warn(str(error))
        return None


async def offer_fallback(studio: Host, damaged: Damaged) -> Slot | None:
    """Say what is wrong with a save, and offer the one before it. Use it in a worker."""
    if damaged.path == studio.home.saves:
        studio.warn(damaged.problem)
        return None
    path, title = damaged.path, "This save cannot be opened"
    explanation = lines(
        line((path.name, "bold"), f"{damaged.problem.removeprefix(str(path))}."),
        line("It has been left as it is, in ", (str(path.parent), "$muted")),
        "",
    )
    if not damaged.fallback:
        advice = (
            "It has no fallback. Put back a copy if you have one, or move it out of that folder."
        )
        await studio.ask(Menu[None](title, [], text=lines(explanation, advice)))
        return None
    text = lines(explanation, "Its fallback, the save before it:", one_line(damaged.fallback))
    if await studio.ask(
        Confirm(title, text, "Continue from the fallback", "Not now", default=True)
    ):
        return await resume(studio, damaged.fallback.path)
    return None


def one_line(saved: Saved) -> str:
    run = saved.header.summary
    return ", ".join([_who(run), f"floor {run.depth}", f"turn {run.turns}", *_kind_of(run)])


def _kind_of(run: Summary) -> list[str]:
    return [*filter(None, [run.adventure]), *[rank_label(run.rank)] * bool(run.rank)]


def runs_menu(title: str, runs: Sequence[Saved], text: str = "") -> Menu[Saved]:
    heading = f"    {'Hero':<22}{'Floor':>5}{'Turns':>7}{'Score':>7}  Fate"
    choices = [Choice(saved, _row(saved.header.summary), _detail(saved)) for saved in runs]
    lead = lines(*([text, ""] if text else []), line((heading, "$muted")))
    return Menu(title, choices, text=lead, width=78)


def _who(run: Summary) -> str:
    return f"{run.hero}, {run.calling.title()} {run.level}"


def _row(run: Summary) -> Content:
    fate = run.cause if run.outcome == "died" and run.cause else run.outcome
    return line(
        fit(_who(run), 22),
        f"{run.depth:>5}{run.turns:>7}{run.score:>7}  ",
        (fate, _OUTCOME_STYLES.get(run.outcome, "")),
    )


def _detail(saved: Saved) -> Content:
    run = saved.header.summary
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(saved.header.saved))
    facts = [f"Seed {run.seed}", when, *_kind_of(run), *["scouted"] * run.scouted]
    return lines(" · ".join(facts), line((saved.path.name, "$muted")))
