"""Helpers for driving the Vaults tab."""

from contextlib import asynccontextmanager

from app.ui.links import EditVault
from tests.app.ui.pilot import SMALL, click_tile, opened, screen_text, settle, until
from tests.generation.helpers import CLEAN_VAULT


def write(home, text=CLEAN_VAULT, name="cafe"):
    path = home.vaults / f"{name}.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


@asynccontextmanager
async def painting(path=None, size=SMALL, id=None):
    """Yields the pilot and the editor. With no path or id, the library is showing."""
    async with opened(EditVault(id=id, path=path), size) as pilot:
        yield pilot, pilot.app.tab.editor


def rows(editor):
    return editor.document.vault.rows


async def click_text(pilot, text):
    await until(pilot, text)
    lines = enumerate(screen_text(pilot.app).split("\n"))
    x, y = next((line.index(text), y) for y, line in lines if text in line)
    widget, region = pilot.app.screen.get_widget_at(x, y)
    await pilot.click(widget, offset=(x - region.x, y - region.y))
    await settle(pilot)


async def click_in_vault(pilot, editor, at, button=1):
    await click_tile(
        pilot, editor.painter.canvas, editor.painter.tools.drawing.from_vault(at), button
    )
