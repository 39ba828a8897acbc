"""Opens the choice of a talent when a level is gained and the fight is over."""

from collections.abc import Callable, Sequence
from typing import Protocol, runtime_checkable

from app.game.core.commands import ChooseTalent
from app.game.core.events import Event, Levelled, TalentChosen
from app.game.core.talents import TalentOffer
from app.game.grid.events import Question
from app.ui.board.protocol import Board


@runtime_checkable
class _OffersTalents(Protocol):
    def talent_offer(self) -> TalentOffer | None: ...


class TalentPrompt:
    """A choice that has been put off opens again only by its key, or with the next level."""

    def __init__(self, board: Board, game: Callable[[], object]) -> None:
        self._board, self._game, self._is_due = board, game, False

    @property
    def offer(self) -> TalentOffer | None:
        game = self._game()
        return (
            None
            if self._board.over or not isinstance(game, _OffersTalents)
            else game.talent_offer()
        )

    def consider(self, events: Sequence[Event]) -> None:
        chose = any(isinstance(event, TalentChosen) for event in events)
        gained = any(isinstance(event, Levelled) for event in events)
        self._is_due = not self._board.over and (self._is_due or gained or chose)
        if not self._is_due or any(isinstance(event, Question) for event in events):
            return
        if chose or self._is_quiet():
            self._is_due = False
            if self.offer:
                self.open()

    def _is_quiet(self) -> bool:
        """The dialog hides the map, and so must not open over a foe or a spreading fire."""
        view = self._board.view
        burning = any(view.content.clouds[cloud.id].emits for cloud in view.clouds())
        return not (burning or any(foe.aware for foe in view.foes()))

    def open(self) -> None:
        from app.ui.talents import talent_dialog

        board, self._is_due = self._board, False
        if offer := self.offer:
            dialog = talent_dialog(board.view.content, board.view.hero, offer)
            board.studio.open(dialog, lambda talent: board.act(ChooseTalent(talent)))
        else:
            board.say("You have no talent to choose. Each level brings one.")
