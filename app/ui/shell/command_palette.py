"""The command palette: the current tab's commands and keys, and the settings."""

from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

from textual.app import SystemCommand
from textual.await_complete import AwaitComplete
from textual.binding import BindingType
from textual.command import CommandPalette, SearchIcon
from textual.dom import DOMNode
from textual.screen import Screen

from app.storage.settings import SWITCHES
from app.ui.host import Host
from app.ui.keymap import ALL_BINDINGS, Keymap, bind
from app.ui.widgets.base import free_lines_when_removed

_UNLISTED = ("move.", "app.palette", "app.interrupt")


class Palette(CommandPalette):
    # Paging raises while the list is still filling, so these keys go to its ends instead.
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("commands.first", "pageup", "command_list('first')", "First command"),
        bind("commands.last", "pagedown", "command_list('last')", "Last command"),
    ]

    def on_mount(self) -> None:
        icon = self.query_one(SearchIcon)
        icon.icon, icon.styles.color = "›", self.app.current_theme.accent  # Textual's is an emoji.

    def dismiss(self, result: None = None) -> AwaitComplete:
        """Enter and Escape typed together would each pop a screen."""
        if self.app.screen is not self:
            return AwaitComplete()
        free_lines_when_removed(self)
        return super().dismiss(result)


def key_commands(screen: Screen[Any], keymap: Keymap) -> Iterator[SystemCommand]:
    """A command for each binding that works on this screen now."""
    active = {each.binding.id: each for each in screen.active_bindings.values() if each.enabled}
    for id, (node, binding, *_) in active.items():
        if id in ALL_BINDINGS and not id.startswith(_UNLISTED):
            run = partial(_run_action, node, binding.action)
            yield SystemCommand(binding.description, f"Key: {keymap.label(id)}", run)


def setting_commands(host: Host) -> Iterator[SystemCommand]:
    other = "light" if host.look.dark else "dark"
    yield SystemCommand(f"Theme: {other}", "Setting", partial(host.change, "theme", other))
    for key, (words, _) in SWITCHES.items():
        on = getattr(host.settings, key)
        title = f"{words}: turn {'off' if on else 'on'}"
        yield SystemCommand(title, "Setting", partial(host.change, key, not on))


async def _run_action(node: DOMNode, action: str) -> None:
    if node.is_attached:
        await node.app.run_action(action, node)
