"""Makes users' text safe to write into XML."""

import re

from generation.words import printable


def xml_safe(text: object) -> str:
    """Replace the characters that XML cannot hold, even escaped, with `?`."""
    return re.sub("[\ufffe\uffff]", "?", printable(text))


def one_line(text: str) -> str:
    return xml_safe(" ".join(text.split()))
