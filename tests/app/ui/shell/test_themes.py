"""Text stays readable after a terminal has rounded every colour to one of its own."""

import pytest
from rich.color import Color, ColorSystem
from rich.terminal_theme import TerminalTheme

from app.ui.themes import themes_for

SYSTEMS = {
    "truecolor": ColorSystem.TRUECOLOR,
    "256": ColorSystem.EIGHT_BIT,
    "standard": ColorSystem.STANDARD,
}
NORMAL = [(170 * (n & 1), 85 * (n & 2), 170 * (n >> 2)) for n in range(8)]
LINUX_CONSOLE = TerminalTheme(
    NORMAL[0], NORMAL[7], NORMAL, [tuple(part + 85 for part in colour) for colour in NORMAL]
)


def luminance(colour, system):
    shown = Color.parse(colour).downgrade(SYSTEMS[system]).get_truecolor(LINUX_CONSOLE)
    red, green, blue = (part**2.2 for part in shown.normalized)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other, system):
    low, high = sorted(luminance(colour, system) + 0.05 for colour in (one, other))
    return high / low


@pytest.mark.parametrize("name", ["dark", "light"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_text_borders_and_the_highlight_stand_out(system, name):
    theme = themes_for(system)[name]
    named = theme.variables
    roles = ("foreground", "primary", "secondary", "accent", "success", "warning", "error")
    texts = [named["muted"], *(getattr(theme, role) for role in roles)]
    for ground in (theme.background, theme.surface, theme.panel):
        assert not [text for text in texts if contrast(text, ground, system) < 3]
        assert contrast(named["faint"], ground, system) > 1.5
    highlight = named["block-cursor-background"]
    assert contrast(named["block-cursor-foreground"], highlight, system) > 7
    assert contrast(highlight, theme.surface, system) > 1.2
