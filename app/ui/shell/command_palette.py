"""The command palette: the current tab's commands and keys, and the settings."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from textual.app import SystemCommand
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.command import CommandPalette, SearchIcon
from textual.dom import DOMNode
from textual.screen import Screen

from app.ui.keymap import KNOWN

if TYPE_CHECKING:
    from app.ui.shell.studio import Studio

_SWITCHES = {"ascii": "Plain ASCII", "animation": "Animation", "show_rolls": "Every dice roll"}
_UNLISTED = ("move.", "app.palette", "app.interrupt")


class Palette(CommandPalette):
    # Paging raises while the list is still filling, so these keys go to its ends instead.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "command_list('first')", show=False),
        Binding("pagedown", "command_list('last')", show=False),
    ]

    def on_mount(self) -> None:
        icon = self.query_one(SearchIcon)
        icon.icon, icon.styles.color = "›", self.app.current_theme.accent  # Textual's is an emoji.

    def dismiss(self, result: None = None) -> AwaitComplete:
        """Enter and Escape typed together would each pop a screen."""
        return super().dismiss(result) if self.app.screen is self else AwaitComplete()


def palette_commands(studio: "Studio", screen: Screen[Any]) -> Iterator[SystemCommand]:
    yield from studio.tab.commands()
    active = {each.binding.id: each for each in screen.active_bindings.values() if each.enabled}
    for id, (node, binding, *_) in active.items():
        if id in KNOWN and not id.startswith(_UNLISTED):
            run = partial(_run, studio, node, binding.action)
            yield SystemCommand(binding.description, f"Key: {studio.keymap.label(id)}", run)
    other = "light" if studio.look.dark else "dark"
    yield SystemCommand(f"Theme: {other}", "Setting", partial(studio.change, "theme", other))
    for key, words in _SWITCHES.items():
        on = getattr(studio.settings, key)
        title = f"{words}: turn {'off' if on else 'on'}"
        yield SystemCommand(title, "Setting", partial(studio.change, key, not on))


async def _run(studio: "Studio", node: DOMNode, action: str) -> None:
    if node.is_attached:
        await studio.run_action(action, node)
