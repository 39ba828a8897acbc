"""The keys that use what the hero has: skills, the bow and the pack."""

from functools import partial

from app.game.core.commands import Equip
from app.game.core.skills import why_unusable
from app.game.grid.aiming import AIMED, reach_of
from app.game.grid.casting import is_leap
from app.game.grid.commands import Cast, Fire
from app.ui.board import sheet
from app.ui.board.aim import ShotAim, SkillAim
from app.ui.board.cursor import Cursor
from app.ui.board.item_menus import ItemAction
from app.ui.board.protocol import Board
from app.ui.board.quick_slots import filled_slots, fix_slots, pack_index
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
        if (index := pack_index(view, quick)) is None:
            board.say("You have none of those left.")
        elif quick.verb != "drink" or not self._is_key_held():
            uses = board.runner.item_menus.uses(index, view.content.items[quick.id])
            is_throw = quick.verb == "throw"
            if use := next(
                (u.value for u in uses if (u.binding == "item.throw") == is_throw), None
            ):
                self._cursor.carry_out(use)

    def _is_key_held(self) -> bool:
        """A key that is held down must not drink a whole stack."""
        key = self._board.studio.key_streak.key
        is_held = self._held_key.is_blocked(key)
        self._held_key.block(key)
        return is_held

    def use_skill(self, skill_id: str) -> None:
        view = self._board.view
        skill = view.content.skills[skill_id]
        if reason := why_unusable(view.hero, skill):
            self._board.say(reason)
            return
        command, text = partial(Cast, skill.id), sheet.skill_text(view, skill).plain
        lands = skill.shape == "tile" and is_leap(skill)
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
        waits = skill.shape in AIMED or aim.own_chain(view, view.hero.at).links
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
        self._offer(
            self._board.runner.item_menus.to_use(), "You have nothing to drink, read or zap."
        )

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
