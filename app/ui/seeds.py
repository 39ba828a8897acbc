"""Seeds for people who have none in mind, and the dialog for those who do."""

import secrets
from collections.abc import Callable

from app.ui.dialogs import Prompt

_FIRST = """amber ashen bitter black brass broken cold copper crooked deep dim drowned dusty feral
gilded grim hollow hushed iron ivory last lean lost mossy pale quiet rusted salt silver sly
sunken wild"""
_SECOND = """adder altar anvil bell briar candle crown ember fox gate hare heron hound key lantern
mask moth newt owl pike raven reed rook sexton skull spindle stair thorn toad vigil well wren"""


def random_seed() -> str:
    """Such as `amber-raven-41`: easy to say, and to type again."""
    words = (secrets.choice(words.split()) for words in (_FIRST, _SECOND))
    return f"{'-'.join(words)}-{secrets.randbelow(90) + 10}"


def seed_prompt(current: str, accept: Callable[[str], object]) -> Prompt:
    """`accept` is a generator's. The result is the seed in its normal spelling."""
    return Prompt(
        "Seed",
        'Any text will do. "daily" is today\'s, for everyone.\nLeave it empty for a random one.',
        value=current,
        check=lambda typed: str(accept(typed.strip() or random_seed())),
    )
