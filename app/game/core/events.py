"""What happened, as data. The log, the animation and the morgue are all made from these."""

from msgspec import Struct


class Event(Struct, frozen=True):
    pass
