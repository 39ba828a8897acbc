"""The command line. Each command is a module of the same name that defines `command`."""

import sys
from collections.abc import Sequence
from importlib import import_module

import typer

from app.cli.output import is_closed_pipe, prepare_streams, silence_output, warn
from app.jobs.garbage_collection import collect_less_often
from generation.errors import UndercroftError, UsageError

COMMANDS = (
    "play",
    "inspect",
    "generate",
    "sweep",
    "vault",
    "map",
    "recipe",
    "adventure",
    "simulate",
    "replay",
    "serve",
)

_INTERRUPTED = 130


def main() -> None:
    collect_less_often()
    prepare_streams()
    sys.exit(run(sys.argv[1:]))


def run(arguments: Sequence[str]) -> int:
    """Carry out a command line, and return its exit status."""
    try:
        program = typer.main.get_command(program_for(arguments))
        status = program.main(arguments, prog_name="undercroft", standalone_mode=False)
        sys.stdout.flush()
    except (KeyboardInterrupt, typer.Abort):
        return _INTERRUPTED
    except UndercroftError as error:
        warn(error)
        return 2 if isinstance(error, UsageError) else 1
    except (OSError, SystemExit) as end:
        # Typer turns a closed pipe into status 1, which here would mean a failed check.
        if is_closed_pipe(end if isinstance(end, OSError) else end.__context__):
            silence_output()
            return 0
        if isinstance(end, SystemExit):
            raise
        warn(f"{end.filename}: {end.strerror}" if end.filename else end)
        return 1
    except Exception as error:
        # The parser's errors have no public class that every supported Typer shares.
        if not hasattr(error, "format_message"):
            raise
        warn(f"{' '.join(error.format_message().split())} (see --help)")
        return 2
    return status if isinstance(status, int) else 0


def program_for(arguments: Sequence[str]) -> typer.Typer:
    """Only the command that was asked for is imported, so none slows another's start."""
    from app.cli.root import root  # It brings the content's classes, so it waits for `main`.

    program = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    program.callback(invoke_without_command=True)(root)
    named = [name for name in arguments[:1] if name in COMMANDS]
    for name in named or (COMMANDS if arguments else ()):
        command = import_module(f"app.cli.{name}").command
        if isinstance(command, typer.Typer):
            program.add_typer(command, name=name)
        else:
            program.command(name)(command)
    return program
