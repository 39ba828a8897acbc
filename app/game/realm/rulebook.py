"""The Realm, as saves and replays know it."""

from app.game.core.run import Rulebook
from app.game.realm.commands import RealmCommand
from app.game.realm.loop import WorldLoop
from app.game.realm.state import Setup, State

RULEBOOK = Rulebook(
    name="realm", version=1, setup=Setup, state=State, command=RealmCommand, open=WorldLoop
)
