"""Undercroft's own dark and light themes."""

from dataclasses import replace

from textual.theme import Theme


def _variables(
    muted: str, faint: str, cursor: str, text: str, accent: str, blurred: str = "50%"
) -> dict[str, str]:
    return {
        "muted": muted,
        "faint": faint,
        "border": accent,
        "border-blurred": faint,
        "block-cursor-background": cursor,
        "block-cursor-foreground": text,
        "block-cursor-text-style": "bold",
        "block-cursor-blurred-background": f"{cursor} {blurred}",
        "scrollbar": faint,
        "scrollbar-hover": muted,
        "scrollbar-active": accent,
    }


DARK = Theme(
    name="dark",
    dark=True,
    background="#0c0c10",
    surface="#15151c",
    panel="#1d1d26",
    foreground="#d9d4c7",
    primary="#e0a85a",
    secondary="#74a8e8",
    accent="#f2c66d",
    success="#86c673",
    warning="#ecb04e",
    error="#ee6a5e",
    variables=_variables("#8f8c88", "#42424e", "#453820", "#fff3d6", "#e0a85a"),
)
LIGHT = Theme(
    name="light",
    dark=False,
    background="#f3eddf",
    surface="#fbf7ec",
    panel="#e4dbc6",
    foreground="#2b2722",
    primary="#92560f",
    secondary="#23599f",
    accent="#8f4f00",
    success="#2c7029",
    warning="#996000",
    error="#b3261e",
    variables=_variables("#6b655b", "#b5ab96", "#ecd29a", "#1d1710", "#92560f"),
)


# A terminal with fewer colours rounds each to the nearest that it has, and neighbours run together.
# These use only colours that it has.
_DARK_256 = replace(
    DARK,
    background="#080808",
    surface="#121212",
    panel="#262626",
    variables=_variables("#949494", "#4e4e4e", "#444444", "#ffffd7", "#d7af5f", blurred="100%"),
)
_LIGHT_256 = replace(
    LIGHT,
    background="#eeeeee",
    surface="#ffffff",
    panel="#dadada",
    foreground="#262626",
    primary="#875f00",
    accent="#870000",
    success="#005f00",
    warning="#875f00",
    error="#af0000",
    variables=_variables("#585858", "#a8a8a8", "#ffd787", "#121212", "#875f00", blurred="100%"),
)
_DARK_16 = replace(
    DARK,
    background="#000000",
    surface="#000000",
    panel="#000000",
    foreground="#ffffff",
    primary="#ffff55",
    secondary="#55ffff",
    accent="#ffff55",
    success="#55ff55",
    warning="#ffff55",
    error="#ff5555",
    variables=_variables("#aaaaaa", "#555555", "#0000aa", "#ffffff", "#ffff55", blurred="100%"),
)
_LIGHT_16 = replace(
    LIGHT,
    background="#ffffff",
    surface="#ffffff",
    panel="#ffffff",
    foreground="#000000",
    primary="#0000aa",
    secondary="#0000aa",
    accent="#0000aa",
    success="#00aa00",
    warning="#aa00aa",
    error="#aa0000",
    variables=_variables("#555555", "#555555", "#55ffff", "#000000", "#0000aa", blurred="100%"),
)


def themes_for(colour_system: str | None) -> dict[str, Theme]:
    """The two themes by name, for one of Rich's colour systems."""
    by_system = {"truecolor": (DARK, LIGHT), "256": (_DARK_256, _LIGHT_256)}
    return {
        theme.name: theme for theme in by_system.get(colour_system or "", (_DARK_16, _LIGHT_16))
    }
