"""Random seeds, the next and previous seed, and the dialog that asks for one."""

import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from itertools import product

from app.ui.dialogs import Prompt
from app.ui.widgets.header import SEED_WIDTH
from generation.pipeline.seed import Seed, parse_seed

_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_ADJECTIVES = """amber ashen bitter black brass broken cold copper crooked deep dim drowned dusty
feral gilded grim hollow hushed iron ivory last lean lost mossy pale quiet rusted salt silver sly
sunken wild"""
_NOUNS = """adder altar anvil bell briar candle crown ember fox gate hare heron hound key lantern
mask moth newt owl pike raven reed rook sexton skull spindle stair thorn toad vigil well wren"""


def random_seed() -> str:
    """Such as `amber-fox-41`: easy to say, and to type again."""
    pairs = map("-".join, product(_ADJECTIVES.split(), _NOUNS.split()))
    words = secrets.choice([pair for pair in pairs if len(f"{pair}-00") <= SEED_WIDTH])
    return f"{words}-{secrets.randbelow(90) + 10}"


def daily_seed() -> str:
    return parse_seed("daily").base


def neighbour(seed: Seed, by: int) -> Seed:
    """The next or the previous seed: 42 leads to 43, a date to the next day, moth to moth-1."""
    if _DATE.fullmatch(seed.base):
        with suppress(ValueError, OverflowError):
            return Seed((date.fromisoformat(seed.base) + timedelta(days=by)).isoformat())
    stem = seed.base.rstrip("0123456789")
    digits = seed.base.removeprefix(stem)
    if not digits:
        return parse_seed(f"{stem}-1") if by > 0 else Seed(stem)
    number = max(int(digits) + by, 0)
    if not number and len(stem) > 1 and stem.endswith("-") and not stem[-2].isdigit():
        return parse_seed(stem[:-1])
    return parse_seed(f"{stem}{number:0{len(digits) if digits[0] == '0' else 1}}")


def seed_prompt(current: str, accept: Callable[[str], object]) -> Prompt:
    """`accept` is a generator's. The result is the seed in its normal spelling."""
    return Prompt(
        "Seed",
        'Any text will do. "daily" is today\'s, for everyone.\nLeave it empty for a random one.',
        value=current,
        check=lambda typed: str(accept(typed.strip() or random_seed())),
    )
