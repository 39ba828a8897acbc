"""What a game asks the builder for."""

from collections.abc import Callable, Sequence

from generation.authored.model import Vault
from generation.content.items import ItemDef
from generation.content.model import Content
from generation.content.recipe import Recipe
from generation.frozen import Frozen
from generation.model.floor import Floor
from generation.pipeline.seed import Seed


class FloorRequest(Frozen, kw_only=False):
    """Everything that decides one floor."""

    recipe: Recipe
    seed: Seed
    depth: int
    content: Content
    new_floor: Callable[..., Floor]
    """Makes the finished floor, adding what only its game knows, such as its `kind`."""
    find_vaults: Callable[[Recipe], Sequence[Vault]] = lambda _: ()
    """The vaults that a recipe names, or else all that it may be dealt."""
    dealt: Sequence[Vault] = ()
    """Vaults that the game has already chosen. They stand in for the recipe's `vaults`."""
    unique: str | None = None
    """A monster that the game has chosen for one of the plain rooms."""
    is_dealt: Callable[[ItemDef], bool] | None = None
    """In a game that deals its gear over a run, whether this floor may hold one of a piece."""
    goal_monster: str | None = None
    """A monster that must not be picked to lurk in a pool."""
    stream_seed: Seed | None = None
    """What to key the random streams on, if not `seed`."""

    @property
    def has_fixed_vaults(self) -> bool:
        return bool(self.dealt or self.recipe.vaults.named)
