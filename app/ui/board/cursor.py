"""The cursor on the map, which looks at a tile or aims at one."""

from app.game.grid.commands import Move
from app.ui.board.aim import Aim, PropAim
from app.ui.board.item_menus import ItemAction
from app.ui.board.protocol import Board
from app.ui.text import lines, plain
from generation.model.geometry import Direction, Pos, step


class Cursor:
    def __init__(self, board: Board) -> None:
        self._board = board
        self.aim: Aim | None = None
        """What it is aiming. With none, it only looks."""
        self._last_target: int | None = None
        self._is_steered = False
        """Whether the player has moved it from where the aim began."""

    @property
    def at(self) -> Pos | None:
        return self._board.map.cursor

    def look(self) -> None:
        """Start on the nearest thing of interest."""
        board = self._board
        board.runner.halt()
        near = (at for at in board.points_of_interest() if at in board.view.visible)
        self.move(next(near, board.view.hero.at))

    def cancel(self) -> None:
        self._board.runner.halt()
        self.aim = None
        self._board.messages.preview(None)
        self._board.point(None)

    def carry_out(self, action: ItemAction) -> None:
        """Do it, or begin to aim it. Asking for the same aim again confirms the target."""
        board, view = self._board, self._board.view
        if isinstance(action, Aim) and self.aim and self.at and action.name == self.aim.name:
            self._confirm_by_habit(self.aim, self.at)
            return
        self.cancel()
        if not isinstance(action, Aim):
            board.act(action)
        elif not (targets := action.targets(view)) and (
            action.lands or action.reach.shape == "bolt"
        ):
            board.say(action.why_no_target(view))
        elif not board.over:
            again = [f.at for f in view.foes() if f.id == self._last_target and f.at in targets]
            again *= not action.only_reacts and action.reach.shape != "ball"
            self.aim = action
            self.move((*again, *targets, view.hero.at)[0])
            self._is_steered = False

    def _confirm_by_habit(self, aim: Aim, at: Pos) -> None:
        """A key is often pressed twice without a look, so a rash shot waits for Enter."""
        board, view = self._board, self._board.view
        chain = aim.own_chain(view, at) if aim.allows(view, at) else None
        if chain and chain.endangers(view.hero):
            warning = "That would catch you too."
        elif chain and (ally := aim.ally_in_the_way(view, at)):
            warning = f"The {ally.name.lower()}, on your side, is in the way."
        elif chain and not self._is_steered and aim.misses_every_foe(view, at):
            warning = "That would reach no foe."
        else:
            self.choose(at)
            return
        warning += f" {board.studio.keymap.label('play.confirm')} does it anyway."
        caption = aim.caption(view, at, chain, board.studio.look)
        board.messages.preview(lines(plain(warning, "bold $warning"), *filter(None, [caption])))

    def move(self, at: Pos) -> None:
        board, aim, view = self._board, self.aim, self._board.view
        self._is_steered = True
        at = aim.at if isinstance(aim, PropAim) else board.map.clamp(at)
        chain = aim.own_chain(view, at) if aim and aim.allows(view, at) else None
        caption = aim.caption(view, at, chain, board.studio.look) if aim and chain else None
        board.messages.preview(caption)
        board.point(at, aim.highlights(view, at, chain) if aim else ())

    def step(self, way: Direction) -> None:
        if isinstance(self.aim, PropAim):
            self._step_by_prop(self.aim, way)
        elif self.at:
            at_arms_length = self.aim and self.aim.reach.range == 1
            self.move(step(self._board.view.hero.at if at_arms_length else self.at, way))

    def _step_by_prop(self, aim: PropAim, way: Direction) -> None:
        """Pushing on does it, unless that would hurt: the key may merely be held down."""
        view = self._board.view
        if way != view.hero.facing:
            self.cancel()
            self._board.act(Move(way))
        elif not aim.chain(view, aim.at).endangers(view.hero):
            self.choose(aim.at)

    def go_to_next(self) -> None:
        """The next target or thing of interest. At a prop, the other way of moving it."""
        board, aim = self._board, self.aim
        if isinstance(aim, PropAim):
            self.carry_out(PropAim.of(aim.at, aim.other_way))
            return
        spots = list(dict.fromkeys(aim.targets(board.view) if aim else board.points_of_interest()))
        if spots:
            self.move(spots[(spots.index(self.at) + 1) % len(spots) if self.at in spots else 0])

    def choose(self, at: Pos) -> None:
        """Let fly at the tile, or walk to it."""
        board, aim, view = self._board, self.aim, self._board.view
        if aim and not aim.allows(view, at):
            board.say("That is out of reach. Move the cursor to a tinted tile.")
            return
        self.cancel()
        if aim:
            self._last_target = next((foe.id for foe in view.foes() if foe.at == at), None)
            board.act(aim.command(at))
        elif at != board.view.hero.at and not board.over:
            board.go_to(at)
