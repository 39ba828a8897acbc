"""The health bar across the top of the screen, while a boss is in sight."""

from textual.content import Content

from app.game.grid.state import Creature
from app.game.grid.view import HeroView
from app.ui.look import Look
from app.ui.text import line, plain

_SHORTEST_BAR = 8


def boss_in_sight(view: HeroView) -> Creature | None:
    return next((foe for foe in view.foes() if view.content.monsters[foe.kind].boss), None)


def boss_bar(view: HeroView, boss: Creature, look: Look, width: int) -> Content:
    """A notch marks the health at which each phase to come begins."""
    kind = view.content.monsters[boss.kind]
    name = line((boss.name, f"bold {look.ink(kind.colour)}"), " ")
    figures = plain(f" {boss.hp}/{boss.max_hp}", "bold")
    notes = [plain(f"{view.intent(boss)}!", "bold $error")] if boss.windup else []
    notes += [plain(view.intent(boss), "$muted")] * (not boss.aware)
    statuses = (view.content.statuses[status.id] for status in boss.statuses)
    notes += [plain(status.name, look.ink(status.colour)) for status in statuses]
    # The bar keeps one length whatever the notes say, so that it moves only with health.
    length = max(_SHORTEST_BAR, (width - name.cell_length) * 9 // 20)
    filled = max(1, min(length * boss.hp // boss.max_hp, length))
    cells = [("█", "$error")] * filled + [("░", "$faint")] * (length - filled)
    for phase in kind.phases[boss.phase :]:
        cells[min(length * phase.below // 100, length - 1)] = ("│", "bold $warning")
    return line(name, *cells, figures, "  ", plain(" · ", "$muted").join(notes))
