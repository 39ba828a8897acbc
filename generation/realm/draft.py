"""A dungeon in the making."""

from generation.content.model import Content
from generation.grid.atlas import atlas_of
from generation.grid.bits import Mask
from generation.grid.draft import GridDraft
from generation.grid.site import Site
from generation.pipeline.seed import Seed
from generation.realm.model import VERSION, Entrance, Instance, difficulty_of


class DungeonDraft(GridDraft[Instance]):
    def __init__(
        self,
        seed: Seed,
        content: Content,
        library: str,
        entrance: Entrance,
        level: int,
        generation: int,
    ) -> None:
        self.template = content.realm.templates[entrance.template]
        super().__init__(atlas_of(self.template.size, self.template.size))
        self.seed, self.content, self.library = seed, content, library
        self.entrance, self.level, self.generation = entrance, level, generation
        self.tier = entrance.tier
        self.difficulty = difficulty_of(entrance, level, generation, content.realm)
        self.closets: list[Mask] = []

    def having(self, *roles: str) -> list[Site]:
        return [site for site in self.sites if site.role in roles]

    def ground_of(self, *roles: str) -> Mask:
        return sum(site.ground for site in self.having(*roles))

    def freeze(self) -> Instance:
        return Instance(
            seed=str(self.seed),
            depth=self.entrance.id,
            tier=self.tier,
            theme=self.template.palette,
            generator=VERSION,
            library=self.library,
            rows=self.rows(),
            entry=self.entry or (0, 0),
            rooms=self.rooms(),
            corridors=tuple(self.corridors),
            things=tuple(self.things),
            entrance=self.entrance.id,
            template=self.template.id,
            level=self.level,
            generation=self.generation,
            difficulty=self.difficulty,
        )
