"""`undercroft replay`: watch a saved run, or check that it plays out the same."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.output import say
from app.cli.screen import open_app
from generation.errors import UndercroftError
from generation.words import counted


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A save, or a recorded run.")],
    check: Annotated[
        bool, typer.Option("--verify", help="Run its commands again, and compare.")
    ] = False,
) -> None:
    """Watch a run again, or verify it."""
    from app.storage.saves.replay import Diverged, OtherRules, Replay, verify
    from app.storage.saves.run import load_run
    from app.storage.saves.save_index import fallback_of
    from app.storage.saves.savefile import BadSave, NewerSave, read_document

    try:
        run = load_run(file, intact=not check)
    except BadSave as error:
        if fallback := fallback_of(file):
            raise BadSave(f"{error}; try the save before it, {fallback.path}") from None
        if isinstance(error, NewerSave):
            raise
        raise BadSave(f"{error}; name a run from saves/, or from simulate --record") from None
    try:
        (verify if check else Replay)(run)
    except (Diverged, OtherRules) as error:
        raise UndercroftError(f"{file}: {error}") from None
    if check:
        read_document(file)  # A change that no command happened to meet is still damage.
        summary = run.game.summary()
        say(
            f"{file}: verified: {counted(len(run.commands), 'command')},"
            f" {counted(summary.turns, 'turn')},"
            f" {summary.outcome} at depth {summary.depth}"
        )
        return

    from app.ui.links import Watch

    open_app(Watch(game=run.book.name, path=file))
