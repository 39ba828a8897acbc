"""Draws tiles from a mask by laying it on fixed noise, at a random place."""

from hashlib import shake_128
from math import floor

from generation.grid.bits import Mask
from generation.pipeline.rng import DeterministicRNG

_SLIDES = 1024
_LENGTH = _SLIDES + 64 * 64


def _noise(one_in: int) -> Mask:
    digits = bytes(b"01"[byte < 256 / one_in] for byte in range(256))
    return int(shake_128(bytes([one_in])).digest(_LENGTH).translate(digits), 2)


_FINEST, _FINE, _MEDIUM, _COARSE, _HALF = map(_noise, (24, 8, 4, 3, 2))


def any_index(mask: Mask, rng: DeterministicRNG) -> int:
    """The number of a random bit of `mask`. Each sieve is used unless it would leave nothing.

    This is nearly fair, and twice as quick as counting along to a bit.
    """
    slide = floor(rng.random() * _SLIDES)
    mask <<= slide
    mask = mask & _FINEST or mask
    mask = mask & _FINE or mask
    mask = mask & _MEDIUM or mask
    mask = mask & _COARSE or mask
    mask = mask & _HALF or mask
    return mask.bit_length() - 1 - slide


def sprinkled(mask: Mask, rng: DeterministicRNG) -> Mask:
    """About one in 24 of its tiles."""
    return mask & _FINEST >> rng.below(_SLIDES)
