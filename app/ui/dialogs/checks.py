"""For a `Prompt`'s `check`: each gives what was typed, tidied, or raises a `UsageError`."""

from generation.authored import values
from generation.errors import UsageError


def whole_number(typed: str, least: int, most: int, *, optional: bool = False) -> str:
    """If it is `optional`, an empty answer is allowed, and stays empty."""
    if optional and not typed.strip():
        return ""
    try:
        return str(values.whole(typed.strip(), least, most))
    except values.BadValue:
        or_nothing = ", or nothing" if optional else ""
        raise UsageError(f"Type a whole number from {least} to {most}{or_nothing}.") from None


def some_text(typed: str, what: str = "some words", longest: int | None = None) -> str:
    text = values.line(typed)
    if not text or (longest and len(text) > longest):
        limit = f", of {longest} characters at most" if longest else ""
        raise UsageError(f"Type {what}{limit}.")
    return text
