"""A game with the commands given so far: all that is needed to save it or replay it."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Generic

import msgspec
from msgspec import Raw
from msgspec.json import encode
from msgspec.structs import astuple, replace

from app.game.core.events import Event
from app.game.core.run import G, Rulebook
from app.storage.saves.rulebooks import rulebook
from app.storage.saves.savefile import (
    NULL,
    BadSave,
    Document,
    NewerSave,
    parse_commands,
    read_document,
)
from app.storage.versioned import parse
from generation.content.for_run import content_for_run
from generation.content.versions import Newer
from generation.errors import UndercroftError
from generation.textfile import Unreadable

CORRUPT_STATE_ERRORS = (
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    OverflowError,
    UndercroftError,
)
"""What the rules may raise when given values of the right types that do not fit each other."""


class HalfPlayed(UndercroftError):
    """A game that was stopped inside a command, and cannot be taken back to before it."""


class Run(Generic[G]):
    """Send every command through `do`, never straight to `game`, or it will not replay."""

    def __init__(self, book: Rulebook[G], setup: Any, state: Any | None = None) -> None:
        self.book = book
        self.setup = setup
        self.game: G = book.open(setup, state)
        self.rules = book.version
        self.commands: list[Any] = []
        self.fingerprints: list[int] = []
        self._checkpoint = NULL
        self._inside_command = False
        if state is not None:
            self.checkpoint()

    def do(self, command: Any) -> Sequence[Event]:
        self._inside_command = True  # It stays set if the command crashes or never ends.
        events = self.game.do(command)
        self.commands.append(command)
        self.fingerprints.append(self.game.fingerprint())
        self._inside_command = False
        return events

    def checkpoint(self) -> None:
        """Forget the commands so far, so that a replay starts here. For a game with no end."""
        self._checkpoint = Raw(encode(self.game.snapshot()))
        self.rules = self.book.version
        self.commands, self.fingerprints = [], []

    def rewound(self) -> G:
        """A second game, as this one stood before the first of `commands`."""
        return self.book.open(self.setup, parse(self._checkpoint, self.book.state | None))

    def document(self) -> Document:
        """The run after its last whole command. Raises `HalfPlayed` if that state is lost.

        It shares nothing live with the game, so a thread may take it.
        """
        commands = self.commands[: len(self.fingerprints)]
        game = self._played_again(commands) if self._inside_command else self.game
        return Document(
            game=self.book.name,
            rules=self.rules,
            saved=round(time.time(), 3),
            summary=game.summary(),
            setup=self._encoded_setup,
            checkpoint=self._checkpoint,
            state=Raw(encode(game.snapshot())),
            commands=Raw(encode(commands)),
            fingerprints=self.fingerprints.copy(),
        )

    def _played_again(self, commands: Sequence[Any]) -> G:
        if self.rules == self.book.version:
            with suppress(*CORRUPT_STATE_ERRORS):
                game = self.rewound()
                for command in commands:
                    game.do(command)
                if not commands or game.fingerprint() == self.fingerprints[-1]:
                    return game
        raise HalfPlayed("the game stopped in the middle of a turn, so the last save is kept")

    @cached_property
    def _encoded_setup(self) -> Raw:
        """With only this game's content: the others' would double the size of the file."""
        rest = [value for value in astuple(self.setup) if value is not self.setup.content]
        named = Raw(encode([rest, self.game.snapshot()], enc_hook=list))  # For `LazyFloors`.
        content = content_for_run(self.setup.content, self.book.name, named)
        return Raw(encode(replace(self.setup, content=content), enc_hook=list))

    @staticmethod
    def restore(document: Document, book: Rulebook[Any] | None = None) -> "Run[Any]":
        book, document = book or rulebook(document.game), document.migrated()
        setup, state = parse(document.setup, book.setup), parse(document.state, book.state)
        parse(document.checkpoint, book.state | None)
        try:
            run = Run(book, setup, state)
            run.game.summary()
        except CORRUPT_STATE_ERRORS as error:
            raise Unreadable(f"it is damaged (its parts do not fit: {error!r:.80})") from None
        run.rules = document.rules
        run.commands = parse_commands(document, book.command)
        run.fingerprints = document.fingerprints.copy()
        run._checkpoint, run._encoded_setup = (
            _compact(document.checkpoint),
            _compact(document.setup),
        )
        return run


def _compact(part: Raw) -> Raw:
    """Drops any indentation that an editor added, since every later save repeats this part."""
    return Raw(msgspec.json.format(part, indent=-1))


def load_run(path: Path, *, intact: bool = True) -> Run[Any]:
    """Read a save without locking it. `intact=False` skips the checksums, for `verify`."""
    document = read_document(path, intact=intact)
    try:
        return Run.restore(document)
    except Unreadable as error:
        require_known_rules(path, document.rules, rulebook(document.game))
        raise BadSave(f"{path}: {error}") from None


def require_known_rules(path: Path, rules: int, book: Rulebook[Any]) -> None:
    """Refuse a save from newer rules, whose extra state would be dropped on saving."""
    if rules > book.version:
        raise NewerSave(f"{path}: {Newer(f'other rules, version {rules}')}")
