"""The part of an adventure that a run freezes beside its floors and content."""

from msgspec import Struct

from generation.content.model import Content

CRAWL_ID = "crawl"


class Goal(Struct, frozen=True, omit_defaults=True):
    """With neither key, it is the last floor's stairs down, or its boss if it has no stairs."""

    slay: str | None = None
    fetch: str | None = None

    def __bool__(self) -> bool:
        return bool(self.slay or self.fetch)

    def target_name(self, content: Content) -> str:
        """Such as `the Salt Prior`."""
        if not self:
            return "the way out"
        name = (
            content.monsters[self.slay].name if self.slay else content.items[self.fetch or ""].name
        )
        return f"the {name.removeprefix('The ')}"

    def task(self, content: Content) -> str:
        """Such as `Slay the Salt Prior`."""
        if not self:
            return "Make your way to the end of the last floor"
        return f"{'Slay' if self.slay else 'Find'} {self.target_name(content)}"


class Story(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str = ""
    """Empty for a lone map or dungeon."""
    name: str = ""
    intro: str = ""
    ending: str = ""
    level: int | None = None
    """The hero's, on the first floor. Left out, it suits that floor's tier."""
    kit: tuple[str, ...] = ()
    """Items that the hero has besides those of their class."""
    goal: Goal = Goal()
    arrivals: dict[int, str] = {}
    """The words for first reaching a floor, by its depth."""

    @property
    def is_crawl(self) -> bool:
        return self.id == CRAWL_ID


THE_CRAWL = Story(id=CRAWL_ID, name="The Crawl")
