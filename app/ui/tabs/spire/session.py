"""A real climb: played by keys and clicks, saved as it goes, and banked when it ends."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.events import Click

from app.game.core.commands import ChooseTalent, Resign, Scout, Use
from app.game.core.events import Levelled, TalentChosen
from app.game.spire.challenges import Fight, Gauntlet, Offer, RelicOffer, Scene, Shop, StrengthTrial
from app.game.spire.commands import Aim, Choose, Go, PageFound, SpireCommand
from app.game.spire.lore import pages_known
from app.game.spire.option import Option
from app.game.spire.puzzles.deduction import Riddle
from app.storage.saves.slot import Slot
from app.ui.board.keys import INSPECT, shared
from app.ui.board.panels import hero_title
from app.ui.dialogs import Confirm, TextDialog, history_of
from app.ui.help import with_keys
from app.ui.key_repeat_guard import KeyRepeatGuard
from app.ui.keymap import bind
from app.ui.links import Inspect
from app.ui.map.view import MapView
from app.ui.tabs.session import Autosave, ask_to_scout, leaving_menu
from app.ui.tabs.spire.choices import Row
from app.ui.tabs.spire.climb_view import ClimbView
from app.ui.tabs.spire.graph_map import room_beyond
from app.ui.tabs.spire.lore_menu import LORE_KEY, lore_menu
from app.ui.tabs.spire.pack import ClimbersPack
from app.ui.tabs.spire.panels import sheet
from app.ui.tabs.spire.riddle_prompt import riddle_prompt, waiting_riddle
from app.ui.talents import talent_dialog
from app.ui.widgets.footer import Hint

SAVE_EVERY = 5
"""Commands."""

ROLE_KEYS = {
    "back": "play.cancel",
    "yield": "spire.yield",
    "undo": "spire.undo",
    "search": "play.search",
    "wear": "play.wear",
}
_PAD = {"8": (0, -1), "2": (0, 1), "4": (-1, 0), "6": (1, 0)}
_WELCOME = "Pick doors by number, and find a way up to the warden. {app.help} explains the rest."


class Session(ClimbView):
    BINDINGS: ClassVar[list[BindingType]] = [
        shared("cancel", "Step back, or stop looking"),
        shared("search", "Search; take a hint; sell"),
        shared("interact", "Type a riddle's answer"),
        shared("fight", "Next foe"),
        shared("look", "Look and travel"),
        shared("pack", "Pack"),
        shared("use", "Drink or read"),
        shared("wear", "Wear the better gear"),
        shared("sheet", "Character"),
        shared("messages", "Messages"),
        shared("talents", "Choose a talent"),
        LORE_KEY,
        INSPECT,
        bind(
            "spire.yield", "less_than_sign", "role('yield')", "Retreat, or give up", priority=True
        ),
        bind("spire.undo", "u,backspace", "role('undo')", "Take back, or try again", priority=True),
        bind("spire.leave", "N", "leave", "House"),
    ]

    def __init__(
        self, slot: Slot, ended: Callable[[], object], leave: Callable[[], object]
    ) -> None:
        super().__init__(slot.run.game)
        self.slot, self._ended, self._leave = slot, ended, leave
        self._autosave = Autosave(slot, SAVE_EVERY)
        self._repeat_guard = KeyRepeatGuard()
        self._has_unread_page = False

    def on_mount(self) -> None:
        if self.climb.state.turns:
            self.messages.add([f"Welcome back, {self.climb.hero.name}."])
        else:
            self.messages.add([with_keys(_WELCOME, self.studio.keymap)])

    def hints(self) -> Sequence[Hint]:
        if self.climb.state.outcome != "alive":
            return ["spire.leave", "play.messages"]
        if self.looking is not None:
            return [("spire.choose", "Go there"), ("play.cancel", "Stop looking")]
        fight = self.climb.world.fight
        aim = [("play.fight", "Next foe")] if fight and len(fight.living) > 1 else []
        look = ("play.look", "Map" if self.climb.world.challenge else "Look and travel")
        talent = [("play.talents", "Talent")] if self.climb.talent_offer() else []
        lore = ["spire.lore"] * (self._has_unread_page and not fight)
        return [
            "spire.choose",
            *talent,
            *lore,
            *aim,
            "play.pack",
            look,
            "play.sheet",
            "spire.leave",
        ]

    def do(self, command: SpireCommand) -> None:
        state = self.climb.state
        if state.outcome != "alive":
            return
        events = self.slot.run.do(command)
        self.looking = None
        found_page = any(isinstance(event, PageFound) for event in events)
        self._has_unread_page |= found_page
        self.present(events)
        if state.outcome == "alive":
            self._autosave.consider()
            grew = any(isinstance(event, Levelled | TalentChosen) for event in events)
            if grew and self.climb.talent_offer():
                self.action_talents()
        else:
            self._ended()

    # The list of choices

    def rows(self) -> list[Row]:
        rows = super().rows()
        if self.climb.world.fight and rows:
            uses = map(Use, range(len(self.climb.hero.pack)))
            deadly = any(map(self.climb.could_kill, uses))
            key = self.key_for("play.use")
            rows.insert(-1, Row("Use an item", self.action_use, key, deadly=deadly))
        if waiting_riddle(self.climb):
            rows.insert(
                0, Row("Type the answer", self.action_interact, self.key_for("play.interact"))
            )
        return rows

    def key_of(self, option: Option) -> str | None:
        return self.key_for(ROLE_KEYS[option.role]) if option.role else None

    def choose(self, option: Option) -> None:
        self._ask_if_needed(Choose(option.id), option.label, option.detail, option.asks_first)

    def _use_item(self, command: SpireCommand) -> None:
        self._ask_if_needed(command, "Use it", "", always=False)

    def _ask_if_needed(self, command: SpireCommand, label: str, detail: str, always: bool) -> None:
        """A fight's deadly choices are only marked, or a close one would ask every round."""
        deadly = not self.climb.world.fight and self.climb.could_kill(command)
        if not (deadly or always):
            self.do(command)
            return
        warning = f"\n\nIt could kill you: you have {self.climb.hero.hp} health." * deadly
        question = Confirm(label, f"{detail}{warning}".strip(), label, "Not yet")
        self.studio.open(question, lambda agreed: self.do(command) if agreed else None)

    def action_choose(self) -> None:
        self._unless_held("choose", super().action_choose)

    def action_number(self, key: str) -> None:
        if self.looking is not None and key in _PAD:
            self.action_arrow(*_PAD[key])
        else:
            self._unless_held(key, partial(super().action_number, key))

    def _unless_held(self, key: str, act: Callable[[], None]) -> None:
        """A key that ends a run of presses, or opens a list of purchases or gifts, then waits."""
        if self._repeat_guard.is_blocked(key):
            self.choices.remark("let go, then choose")
            return
        before = self.climb.world.challenge
        act()
        after = self.climb.world.challenge
        ended_repeats = isinstance(before, Fight | Gauntlet | StrengthTrial)
        if after is not before and (
            ended_repeats or isinstance(after, Shop | Offer | RelicOffer | Scene)
        ):
            self._repeat_guard.block(key)

    def action_role(self, role: str) -> None:
        if self.looking is not None:
            self.action_look()
            return
        for option in self.climb.options():
            if option.role == role:
                self.choose(option)
                return

    def action_cancel(self) -> None:
        self.action_role("back")

    def action_search(self) -> None:
        self.action_role("search")

    def action_wear(self) -> None:
        self.action_role("wear")

    def action_fight(self) -> None:
        self.action_arrow(1, 0)

    def action_arrow(self, dx: int, dy: int) -> None:
        fight = self.climb.world.fight
        if self.looking is not None:
            self.looking = room_beyond(self.climb.world.floor, self.looking, dx, dy)
            self.redraw()
        elif fight and dx:
            if len(living := fight.living) > 1:
                self.do(Aim(living[(living.index(fight.target) + dx) % len(living)].id))
        else:
            super().action_arrow(dx, dy)

    # The graph and the room's panel

    def action_look(self) -> None:
        self.looking = self.climb.world.here.room if self.looking is None else None
        self.redraw()

    def travel(self, room: int) -> None:
        self.do(Go(room))

    def on_map_view_clicked(self, event: MapView.Clicked) -> None:
        if (room := self.graph.room_at(event.at)) is not None:
            self.travel(room)

    def on_click(self, event: Click) -> None:
        at = event.get_content_offset(self.room_panel) if event.widget is self.room_panel else None
        if at and (foe := self.foe_at(at.x, at.y)):
            self.do(Aim(foe.id))

    def action_interact(self) -> None:
        if riddle := waiting_riddle(self.climb):
            self.studio.open(riddle_prompt(riddle), partial(self._spell, riddle))

    def _spell(self, riddle: Riddle, word: str) -> None:
        while any(option.id == "undo" for option in self.climb.options()):
            self.do(Choose("undo"))
        for tile in riddle.spell(word) or ():
            self.do(Choose(f"move:{tile}"))

    # Dialogs

    def action_pack(self) -> None:
        """In a fight it lists only what can be used."""
        if self.climb.world.fight:
            self.action_use()
        elif self.climb.state.outcome == "alive":
            ClimbersPack(self.climb, self.studio.look).open(self.studio, self._use_item)

    def action_use(self) -> None:
        if self.climb.state.outcome != "alive":
            return
        if menu := ClimbersPack(self.climb, self.studio.look).to_use():
            self.studio.open(menu, self._use_item)
        else:
            self.messages.add(["You have nothing to drink or read."])

    def action_talents(self) -> None:
        climb = self.climb
        if (offer := climb.talent_offer()) and climb.state.outcome == "alive":
            dialog = talent_dialog(climb.content, climb.hero, offer)
            self.studio.open(dialog, lambda talent: self.do(ChooseTalent(talent)))
        else:
            self.messages.add(["You have no talent to choose. Each level brings one."])

    def action_lore(self) -> None:
        climb, self._has_unread_page = self.climb, False
        latest = "".join(climb.state.pages[-1:])
        self.studio.open(
            lore_menu(climb.content, self.studio.look, pages_known(climb.world), latest)
        )
        self.refresh_bindings()

    def action_sheet(self) -> None:
        climb = self.climb
        self.studio.open(TextDialog(hero_title(climb.content, climb.hero), sheet(climb)))

    def action_messages(self) -> None:
        self.studio.open(history_of(self.messages))

    def action_leave(self) -> None:
        if self.climb.state.outcome != "alive":
            self._leave()
            return
        lost = "All that you carry is lost, as in death. Knowledge is kept."
        menu = leaving_menu("climb", "House", lost)
        self.studio.open(menu, lambda how: self.do(Resign()) if how == "resign" else self._leave())

    def action_inspect(self) -> None:
        ask_to_scout(self.studio, self.slot, "climb", self._inspect)

    def _inspect(self) -> None:
        self.do(Scout())
        self.slot.save()
        seed, depth = self.climb.setup.seed, self.climb.state.depth
        self.studio.follow(Inspect(game="spire", seed=seed, depth=depth))
