"""Finds a font for each word: a standard PDF font if it will do, or else an installed one."""

import struct
from collections.abc import Iterator
from functools import cache
from html import escape
from pathlib import Path

from reportlab import rl_config
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from generation.export.escaping import one_line

_PREFERRED = ("DejaVuSerif", "NotoSerif-Regular", "times", "Times New Roman", "DejaVuSans")
_EAST_ASIAN = {"shift_jis": "HeiseiMin-W3", "gbk": "STSong-Light", "euc_kr": "HYSMyeongJo-Medium"}


def markup(text: str) -> str:
    """The text for a Paragraph. A letter that no font has is given by its code point."""
    return " ".join(map(_word, one_line(text).split(" ")))


def _word(word: str) -> str:
    if _can_encode(word, "cp1252"):
        return escape(word)
    if font := _font_with(frozenset(word)) or _built_in_asian_font(word):
        return f'<font name="{font}">{escape(word)}</font>'
    return "".join(map(_word, word)) if len(word) > 1 else f"‹U+{ord(word):04X}›"


def _built_in_asian_font(word: str) -> str | None:
    """PDF readers bring their own fonts for Chinese, Japanese and Korean."""
    for encoding, name in _EAST_ASIAN.items():
        if _can_encode(word, encoding):
            registerFont(UnicodeCIDFont(name))
            return name
    return None


def _can_encode(word: str, encoding: str) -> bool:
    return word.encode(encoding, "ignore").decode(encoding) == word


@cache
def _font_with(letters: frozenset[str]) -> str | None:
    for font in filter(None, map(_load, _font_files())):
        if all(font.face.charToGlyph.get(ord(letter)) for letter in letters):
            registerFont(font)
            return font.fontName
    return None


@cache
def _font_files() -> list[Path]:
    def found() -> Iterator[Path]:
        for folder in (*rl_config.TTFSearchPath, "/usr/share/fonts", "/System/Library/Fonts"):
            if Path(folder).is_absolute():
                yield from Path(folder).rglob("*.[tT][tT][fFcC]")

    ranks = {stem: rank for rank, stem in enumerate(_PREFERRED)}
    # Of a family's files, the upright one tends to have the shortest name.
    return sorted(set(found()), key=lambda f: (ranks.get(f.stem, len(ranks)), len(f.stem), f))


@cache
def _load(file: Path) -> TTFont | None:
    """None for a font that is damaged, or of a kind that cannot be embedded."""
    try:
        return TTFont(f"font{_font_files().index(file)}", str(file))
    except (TTFError, OSError, struct.error, KeyError, IndexError):
        return None
