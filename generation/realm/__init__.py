"""The Realm's overworld, and the dungeons behind its entrances."""

from generation.realm.generator import RealmGenerator

GENERATOR = RealmGenerator
