"""The keys that use what the hero has: skills, the bow and the pack."""

from functools import partial
from typing import cast

from app.game.core.commands import Equip
from app.game.core.skills import why_unusable
from app.game.grid.aiming import AIMED, reach_of
from app.game.grid.casting import leaps
from app.game.grid.commands import Cast, Fire
from app.ui.board import sheet
from app.ui.board.aim import ShotAim, SkillAim
from app.ui.board.cursor import Cursor
from app.ui.board.item_menus import ItemAction
from app.ui.board.protocol import Board
from app.ui.board.quick_slots import Quick, filled_slots, fix_slots, pack_index
from app.ui.dialogs import Menu
from app.ui.key_repeat_guard import KeyRepeatGuard

_NO_BOW = "You have no bow or sling in use. If you carry one, wield it from the pack."


class HeroActions:
    """Each ends in a command, in an aim for the cursor, or in a line that says why not."""

    def __init__(self, board: Board, cursor: Cursor) -> None:
        self._board, self._cursor = board, cursor
        self._held_key = KeyRepeatGuard()

    def use_slot(self, slot: int) -> None:
        board, view = self._board, self._board.view
        if board.over or (quick := filled_slots(view).get(slot)) is None:
            return
        if quick.verb == "skill":
            self.use_skill(quick.id)
            return
        fix_slots(view)
        key = board.studio.key_streak.key
        if (index := pack_index(view, quick)) is None:
            board.say("You have none of those left.")
        elif quick.verb != "drink":
            self._cursor.carry_out(self._item_action(quick, index))
        elif not self._held_key.is_blocked(key):  # A held key must not empty the stack.
            self._held_key.block(key)
            self._cursor.carry_out(self._item_action(quick, index))

    def _item_action(self, quick: Quick, index: int) -> ItemAction:
        """As the item's own menu would do it."""
        uses = self._board.runner.item_menus.uses(index, self._board.view.content.items[quick.id])
        wanted = (use for use in uses if (use.binding == "item.throw") == (quick.verb == "throw"))
        return cast(ItemAction, next(wanted).value)

    def use_skill(self, skill_id: str) -> None:
        view = self._board.view
        skill = view.content.skills[skill_id]
        if reason := why_unusable(view.hero, skill):
            self._board.say(reason)
            return
        command, text = partial(Cast, skill.id), sheet.skill_text(view, skill).plain
        lands = skill.shape == "tile" and leaps(skill)
        aim = SkillAim(
            skill.name,
            reach_of(skill),
            skill.colour,
            command,
            text,
            lands,
            skill.effects,
            skill=skill,
        )
        # One that needs no target still waits to be confirmed if it would set something off.
        waits = skill.shape in AIMED or aim.chain(view, view.hero.at).links
        self._cursor.carry_out(aim if waits else Cast(skill.id))

    def choose_skill(self) -> None:
        self._board.studio.open(sheet.skills_menu(self._board.view), self.use_skill)

    def fire(self) -> None:
        if bow := self._board.view.bow:
            self._cursor.carry_out(ShotAim("Fire", bow, "#e8d8a0", Fire))
        else:
            self._board.say(_NO_BOW)

    def open_pack(self) -> None:
        self._board.runner.item_menus.open(self._board.studio, self._cursor.carry_out)

    def wear(self) -> None:
        """The newest first, since the log has just named it."""
        if places := self._board.runner.item_menus.upgrades().values():
            self._board.act(Equip(max(places)))
        else:
            self._board.say("Nothing in your pack is plainly better than what you wear.")

    def use_item(self) -> None:
        self._offer(self._board.runner.item_menus.to_use(), "You have nothing to drink or read.")

    def throw(self) -> None:
        cursor = self._cursor
        if cursor.aim and cursor.aim.name == "Throw":
            cursor.carry_out(cursor.aim)
        elif not cursor.at:
            self._offer(self._board.runner.item_menus.to_throw(), "You have no potion to throw.")

    def _offer(self, menu: Menu[ItemAction] | None, otherwise: str) -> None:
        if menu:
            self._board.studio.open(menu, self._cursor.carry_out)
        else:
            self._board.say(otherwise)
