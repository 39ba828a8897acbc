"""The command line. Each command is a module of the same name that defines `command`."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from app.cli.output import prepare_streams, warn
from app.jobs.collector import collect_less_often
from generation.errors import UndercroftError, UsageError

COMMANDS = (
    "play",
    "inspect",
    "generate",
    "sweep",
    "vault",
    "simulate",
    "replay",
)

_INTERRUPTED = 130


def main() -> None:
    collect_less_often()
    prepare_streams()
    sys.exit(run(sys.argv[1:]))


def run(arguments: Sequence[str]) -> int:
    """Carry out a command line, and return its exit status."""
    try:
        program = typer.main.get_command(_program(arguments))
        status = program.main(arguments, prog_name="undercroft", standalone_mode=False)
        sys.stdout.flush()
    except (KeyboardInterrupt, typer.Abort):
        return _INTERRUPTED
    except (BrokenPipeError, SystemExit) as end:
        # Typer turns a closed pipe into status 1, which here would mean a failed check.
        if isinstance(end, SystemExit) and not isinstance(end.__context__, BrokenPipeError):
            raise
        # Python flushes once more as it exits, and would complain of the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except UndercroftError as error:
        warn(error)
        return 2 if isinstance(error, UsageError) else 1
    except OSError as error:
        warn(f"{error.filename}: {error.strerror}" if error.filename else error)
        return 1
    except Exception as error:
        # The parser's errors have no public class that every supported Typer shares.
        if not hasattr(error, "format_message"):
            raise
        warn(f"{' '.join(error.format_message().split())} (see --help)")
        return 2
    return status if isinstance(status, int) else 0


def _program(arguments: Sequence[str]) -> typer.Typer:
    """Only the command that was asked for is imported, so none slows another's start."""
    program = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    program.callback(invoke_without_command=True)(_root)
    named = [name for name in arguments[:1] if name in COMMANDS]
    for name in named or (COMMANDS if arguments else ()):
        command = import_module(f"app.cli.{name}").command
        if isinstance(command, typer.Typer):
            program.add_typer(command, name=name)
        else:
            program.command(name)(command)
    return program


def _root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A dungeon studio in the terminal. With no command, it opens the app."""
    if version:
        from importlib import metadata

        print(f"undercroft {metadata.version('undercroft')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        import_module("app.cli.play").open_app()
