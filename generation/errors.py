"""Errors that a user can cause and cure. Each message is one line that names the cause."""

from collections.abc import Iterable
from difflib import get_close_matches


class UndercroftError(Exception):
    """A bad file, or something that could not be done."""


class UsageError(UndercroftError):
    """A seed, a floor number or a name that is not allowed."""


class ContentError(UndercroftError):
    """A content table that cannot be used."""


class VaultError(UndercroftError):
    """A vault, or a library of them, that cannot be used."""


class GenerationError(UndercroftError):
    """A stage that ran out of attempts."""


def suggest(word: str, known: Iterable[str]) -> str:
    """A clause such as ` (did you mean "ghoul"?)`, or nothing when no name is near."""
    nearest = get_close_matches(word, sorted(known), n=1)
    return f' (did you mean "{nearest[0]}"?)' if nearest else ""
