"""Refuses reactions that could feed each other for ever."""

from collections.abc import Mapping

from generation.content.effects import CloudDef
from generation.content.schema import BadKey
from generation.content.terrain import TerrainDef


def require_reactions_end(
    terrain: Mapping[str, TerrainDef], clouds: Mapping[str, CloudDef]
) -> None:
    """Only a cloud that emits carries a chain into the next turn, so making one must use fuel."""
    tables: dict[str, Mapping[str, TerrainDef | CloudDef]] = {"terrain": terrain, "clouds": clouds}
    for table, entries in tables.items():
        results = {
            name: {
                stimulus: (reaction.becomes or name) if table == "terrain" else reaction.cloud
                for stimulus, reaction in entry.reacts.items()
            }
            for name, entry in entries.items()
        }
        leads_to = {name: set(filter(None, each.values())) for name, each in results.items()}
        for name, entry in entries.items():
            for stimulus, reaction in entry.reacts.items():
                goes_on = (
                    reaction.cloud and reaction.cloud in clouds and clouds[reaction.cloud].emits
                )
                if goes_on and name in _reachable(results[name][stimulus], leads_to):
                    raise BadKey(
                        (table, name, "reacts", stimulus),
                        f'it could make "{reaction.cloud}" for ever; '
                        f'have it turn into something that never turns back into "{name}"',
                    )


def _reachable(start: str | None, leads_to: Mapping[str, set[str]]) -> set[str]:
    found: set[str] = set()
    fresh = {start} if start else set()
    while fresh:
        found |= fresh
        fresh = {after for name in fresh for after in leads_to.get(name, ())} - found
    return found
