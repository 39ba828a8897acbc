"""What a player has met, won and been told over all their runs: `saves/journal.json`."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct
from msgspec.json import encode

from app.storage.atomic import WriteFailed, write_atomic
from app.storage.locks import locked
from app.storage.saves.migrations import JOURNAL_FORMAT
from generation.content.versions import Newer
from generation.textfile import Inaccessible, Unreadable, decode, read_bytes_if_present

FILE_LIMIT = 4 << 20


class Entries(Struct, kw_only=True):
    format: int = JOURNAL_FORMAT.newest
    monsters: dict[str, int] = {}
    """Each kind that has been seen, with the number slain."""
    items: set[str] = set()
    runes: set[str] = set()
    talents: set[str] = set()
    tips: set[str] = set()
    """Those that have been shown."""
    wins: dict[str, int] = {}
    """For each game or adventure, the highest rank at which it has been won."""

    def add(self, more: "Entries") -> None:
        for kind, slain in more.monsters.items():
            self.monsters[kind] = self.monsters.get(kind, 0) + slain
        self.items |= more.items
        self.runes |= more.runes
        self.talents |= more.talents
        self.tips |= more.tips
        for game, rank in more.wins.items():
            self.wins[game] = max(rank, self.wins.get(game, rank))

    def beyond(self, old: "Entries") -> "Entries":
        """Only what adding these to `old` would change."""
        return Entries(
            monsters={k: n for k, n in self.monsters.items() if n or k not in old.monsters},
            items=self.items - old.items,
            runes=self.runes - old.runes,
            talents=self.talents - old.talents,
            tips=self.tips - old.tips,
            wins={game: n for game, n in self.wins.items() if n > old.wins.get(game, n - 1)},
        )


class Journal:
    """Additions are kept in memory until `save`, which adds them to whatever is in the file then.

    So two copies of the app lose nothing of each other's. A damaged or newer file is reported
    once through `warn`, and never overwritten.
    """

    def __init__(self, saves: Path, warn: Callable[[str], object]) -> None:
        self.path, self._warn = saves / "journal.json", warn
        self._unsaved, self._last_problem = Entries(), ""
        self.entries = self._read() or Entries()

    def add(self, more: Entries) -> None:
        if (news := more.beyond(self.entries)) != Entries():
            self.entries.add(news)
            self._unsaved.add(news)

    def forget_tips(self) -> None:
        self.entries.tips, self._unsaved.tips = set(), set()
        self._write(keep_tips=False)

    def save(self) -> None:
        if self._unsaved != Entries():
            self._write(keep_tips=True)

    def _write(self, *, keep_tips: bool) -> None:
        try:
            with locked(self.path):
                if (stored := self._read()) is None:
                    return
                stored.add(self._unsaved)
                stored.tips = stored.tips if keep_tips else set()
                write_atomic(self.path, encode(stored, order="deterministic"))
            self.entries, self._unsaved = stored, Entries()
        except WriteFailed as error:
            self._report(str(error))

    def _read(self) -> Entries | None:
        try:
            if (data := read_bytes_if_present(self.path, FILE_LIMIT)) is None:
                return Entries()
            return JOURNAL_FORMAT.parse(decode(data).text, Entries, strict=False)
        except Unreadable as error:
            cure = "" if isinstance(error, Newer | Inaccessible) else "; mend it or move it away"
            self._report(f"{self.path}: {error}{cure}. Until then, discoveries are not kept.")
            return None

    def _report(self, problem: str) -> None:
        if problem != self._last_problem:
            self._last_problem = problem
            self._warn(problem)
