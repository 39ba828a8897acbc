"""Helpers for driving the real app in tests."""

import asyncio
import functools
import time
from contextlib import asynccontextmanager

from textual import events
from textual.binding import Binding

from app.ui.shell.studio import Studio
from app.ui.tabs.registry import TABS

SMALL, LARGE = (80, 24), (120, 40)
SIZES = [SMALL, LARGE]
DEADLINE = 60


def in_loop(test):
    """Lets pytest run an `async def` test."""

    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


def still(home, *lines):
    """Write a settings file with animation off, so that every frame is the same each time."""
    home.settings.write_text("\n".join(["animation = false", *lines]) + "\n", encoding="utf-8")


@asynccontextmanager
async def opened(link=None, size=SMALL, **options):
    """`async with opened(Play(seed="1")) as pilot`. The app is `pilot.app`."""
    async with Studio(link, **options).run_test(size=size, notifications=True) as pilot:
        await settle(pilot)
        yield pilot


async def settle(pilot):
    """Let every widget empty its queue. Unlike a bare `pause`, it does not wait for an idle CPU."""
    for _ in range(3):
        await pilot.pause(0)


async def press(pilot, *keys):
    """Like `pilot.press`, but many times quicker."""
    for key in keys:
        pilot.app.simulate_key(key) if len(key) > 1 else pilot.app.post_message(_typed(key))
        await settle(pilot)


def _typed(character):
    name = {",": "comma", " ": "space"}.get(character, character)
    return events.Key(next(iter(Binding.make_bindings([(name, "")]))).key, character)


async def until(pilot, condition):
    """Wait for a function to return something true, or for a text to be on the screen.

    A new text shows before its widget has grown to hold it, so the layout is waited for too.
    """
    wanted = condition if callable(condition) else lambda: condition in screen_text(pilot.app)
    deadline = time.monotonic() + DEADLINE
    while not wanted():
        assert time.monotonic() < deadline, f"no {condition!r} on:\n{screen_text(pilot.app)}"
        await pilot.pause(0.01)
    await settle(pilot)


def screen_text(app):
    """What the top screen shows, as lines of plain text."""
    strips = app.screen._compositor.render_strips()
    return "\n".join(strip.text.rstrip() for strip in strips)


def toasts(app):
    return [notification.message for notification in app._notifications]


async def click_tile(pilot, map_view, at, button=1):
    await pilot.click(map_view, offset=tuple(map_view.offset_of(at)), button=button)
    await settle(pilot)


async def drag_tiles(pilot, map_view, *path):
    """Press on the first tile, move over the rest, and let go on the last."""
    offsets = [tuple(map_view.offset_of(at)) for at in path]
    await pilot.mouse_down(map_view, offset=offsets[0])
    for offset in offsets[1:]:
        await pilot.hover(map_view, offset=offset)
    await pilot.mouse_up(map_view, offset=offsets[-1])
    await settle(pilot)


def only(*names):
    """For `Studio(tabs=...)`, so that a new tab does not change every snapshot's header."""
    return [spec for spec in TABS if spec.name in names]


async def type_ahead(pilot, *keys):
    """Send keys all at once, as a quick typist on a slow line does."""
    for key in keys:
        pilot.app.post_message(_typed(key) if len(key) == 1 else events.Key(key, None))
    arrived = asyncio.Event()
    pilot.app.call_later(arrived.set)
    await asyncio.wait_for(arrived.wait(), DEADLINE)
    await settle(pilot)
