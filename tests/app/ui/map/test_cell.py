import gc

from rich.color import ColorSystem
from rich.style import Style
from textual.strip import Strip

from app.ui.map.cell import style_of

MARK = (1, 2, 3)


def drawn(number):
    style = style_of((number // 256, number % 256, 0), MARK, False)
    return Strip.render_style(style, "@", ColorSystem.TRUECOLOR)


def test_styles_that_were_drawn_long_ago_are_let_go_and_draw_the_same_again():
    first = drawn(0)
    for number in range(6000):
        drawn(number)
    styles = (kept for kept in gc.get_objects() if type(kept) is Style)
    assert sum(1 for s in styles if s.bgcolor and s.bgcolor.triplet == MARK) < 1500
    assert drawn(0) == first == "\x1b[38;2;0;0;0;48;2;1;2;3m@\x1b[0m"
