"""Undercroft's own dark and light themes."""

from textual.theme import Theme


def _variables(muted: str, faint: str, cursor: str, text: str, accent: str) -> dict[str, str]:
    return {
        "muted": muted,
        "faint": faint,
        "border": accent,
        "border-blurred": faint,
        "block-cursor-background": cursor,
        "block-cursor-foreground": text,
        "block-cursor-text-style": "bold",
        "block-cursor-blurred-background": f"{cursor} 50%",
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
THEMES = {theme.name: theme for theme in (DARK, LIGHT)}
