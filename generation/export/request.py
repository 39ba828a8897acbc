"""What a format's module is given besides the floor."""

from typing import NamedTuple

from generation.export.handout.options import DEFAULT_OPTIONS, HandoutOptions
from generation.generator import Sources


class ExportRequest(NamedTuple):
    sources: Sources
    name: str
    """The name of the file to write. A format may add more files, named after it."""
    player: bool = False
    """Whether to make the players' version, which leaves out what is hidden."""
    options: HandoutOptions = DEFAULT_OPTIONS
