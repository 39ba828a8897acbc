"""Helpers for driving the real app in tests."""

import asyncio
import functools
import time
from contextlib import asynccontextmanager, suppress
from weakref import WeakKeyDictionary

from rich.cells import set_cell_size
from rich.segment import Segment
from textual import events
from textual.binding import Binding
from textual.errors import NoWidget
from textual.notifications import Notify
from textual.strip import Strip

from app.ui.shell.studio import Studio
from app.ui.tabs.registry import TABS

SMALL, LARGE = (80, 24), (120, 40)
SIZES = [SMALL, LARGE]
DEADLINE = 60
_TOASTS = WeakKeyDictionary()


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
    app = Studio(link, **options)
    told = _TOASTS[app] = []

    def note_toast(message):
        if isinstance(message, Notify):
            told.append(message.notification.message)

    async with app.run_test(size=size, notifications=True, message_hook=note_toast) as pilot:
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
    screen = app.screen
    width, height = screen.size
    rows = [" " * width] * height
    for place, widget in sorted(placed_widgets(screen), key=lambda each: each[0].order):
        shown = place.visible_region.intersection(screen.size.region)
        strips = widget.render_lines(shown.translate(-place.region.offset)) if shown else []
        for y, strip in enumerate(strips, shown.y):
            left, _, right = Strip([Segment(rows[y])]).divide([shown.x, shown.right, width])
            rows[y] = left.text + set_cell_size(strip.text, shown.width) + right.text
    return "\n".join(row.rstrip() for row in rows)


def placed_widgets(screen):
    for widget in screen.walk_children(with_self=True):
        with suppress(NoWidget):
            if widget.visible:
                yield screen.find_widget(widget), widget


def toasts(app):
    """Every toast so far, of an app that was `opened`."""
    return list(_TOASTS[app])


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
