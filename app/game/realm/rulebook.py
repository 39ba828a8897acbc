"""The Realm's types and rules version, for saves and replays."""

from app.game.core.run import Rulebook
from app.game.realm.commands import RealmCommand
from app.game.realm.loop import WorldLoop
from app.game.realm.state import Setup, State
from generation.realm.model import VERSION as GENERATOR_VERSION

_PLAY_VERSION = 4

RULEBOOK = Rulebook(
    name="realm",
    # Dungeons are made in play, so a new generator is new rules too.
    version=_PLAY_VERSION + GENERATOR_VERSION,
    setup=Setup,
    state=State,
    command=RealmCommand,
    open=WorldLoop,
)
