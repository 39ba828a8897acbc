"""The Spire's types and rules version, for saves and replays."""

from app.game.core.run import Rulebook
from app.game.spire.climb import Climb
from app.game.spire.commands import SpireCommand
from app.game.spire.setup import Setup
from app.game.spire.state import State

RULEBOOK = Rulebook(
    name="spire", version=2, setup=Setup, state=State, command=SpireCommand, open=Climb
)
