"""The keys that choose the hero's steps: explore, rest, travel and fight."""

from app.game.grid.ai.auto_fight import AutoFight
from app.game.grid.ai.auto_travel import AutoExplore, AutoRest, Travel, why_no_way
from app.game.grid.ai.exploring import walk
from app.game.grid.ai.stop_rules import Stopped, Warnings
from app.game.grid.view import HeroView
from app.ui.board.protocol import Board
from generation.model.geometry import Pos, manhattan


class AutoMoves:
    """One serves one visit to a floor, since it remembers what it has already stopped for."""

    def __init__(self, board: Board, view: HeroView) -> None:
        self._board, self.view = board, view
        self.warnings, self._fight = Warnings(), AutoFight()

    def explore(self) -> None:
        if not isinstance(self._board.runner.auto_move, AutoExplore):
            self._board.runner.begin(AutoExplore(self.view, self.warnings))

    def rest(self) -> None:
        self._board.runner.begin(AutoRest(self.view, self.warnings))

    def fight(self) -> None:
        if isinstance(move := self._fight.next(self.view), Stopped):
            self._board.say(move.reason)
        else:
            self._board.act(move)

    def go_to(self, to: Pos) -> None:
        """Travel, or with a hunter in sight take just the first step."""
        view = self.view
        if manhattan(view.hero.at, to) != 1 and not any(f.aware or f.at == to for f in view.foes()):
            self._board.runner.begin(Travel(view, self.warnings, to))
        elif view.terrain(to) and (move := walk(view, view.grid.tile(to))):
            self._board.act(move)
        else:
            self._board.say(why_no_way(view, to))
