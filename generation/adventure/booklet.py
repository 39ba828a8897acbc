"""A whole adventure as one booklet."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from generation.adventure.goal import goal_places
from generation.adventure.model import Adventure
from generation.describe.floor import describe_floor
from generation.errors import UsageError
from generation.export.handout.cover import Cover
from generation.export.handout.options import DEFAULT_OPTIONS, HandoutOptions
from generation.export.request import ExportRequest
from generation.model.floor import Floor
from generation.words import counted, listed

BOOKLET_FORMATS = ("pdf", "md")


def booklet_of(
    adventure: Adventure,
    seed: str,
    kind: str,
    player: bool = False,
    options: HandoutOptions = DEFAULT_OPTIONS,
) -> bytes:
    """The players' version has the opening and their maps, and nothing that gives the rest away."""
    if player and kind != "pdf":
        raise UsageError(f"{kind} has no players' version; only pdf has")
    story, sources = adventure.story, adventure.sources
    floors = [
        # The words on arriving take the place of a hook, which would tell another story.
        replace(describe_floor(floor, sources), hook=story.arrivals.get(floor.depth, floor.hook))
        for floor in adventure.floors(seed)
    ]
    cover = Cover(
        title=story.name,
        subtitle=f"An adventure of {counted(len(floors), 'floor')}",
        opening=story.intro,
        facts=list(_facts(adventure, floors, player)),
        ending="" if player else story.ending,
    )
    request = ExportRequest(sources, "", player, options)
    if kind == "pdf":
        from generation.export.handout.pdf import booklet

        return booklet(floors, request, story.name, cover)
    from generation.export.handout.markdown import markdown_booklet

    return markdown_booklet(floors, request, cover).encode()


def _facts(
    adventure: Adventure, floors: Sequence[Floor], player: bool
) -> Iterator[tuple[str, str]]:
    story, content = adventure.story, adventure.sources.content
    places = (
        f", on floor {floor.depth} at [{x},{y}]"
        for floor in floors
        for x, y in goal_places(floor, story.goal, content)
    )
    yield "Goal", f"{story.goal.task(content)}{'' if player else next(places, '')}."
    classes = ", ".join(content.classes[calling].name for calling in adventure.playable)
    yield "Heroes", f"{classes}{f'; level {story.level}' if story.level else ''}."
    if story.kit:
        yield "They also carry", f"{listed(content.items[item].name for item in story.kit)}."
        kit = (content.items[item] for item in dict.fromkeys(story.kit))
        yield from ((item.name, item.text) for item in kit if item.text)
    if not player:
        yield "Seed", f"{floors[0].seed}. It decides whatever the adventure leaves to chance."
