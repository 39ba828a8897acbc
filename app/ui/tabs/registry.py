"""The tabs, in the order of the header. A tab's code is imported when it is first shown."""

from typing import NamedTuple


class TabSpec(NamedTuple):
    name: str
    key: str
    class_path: str
    """As `module:Class`."""

    @property
    def title(self) -> str:
        return self.name.title()


TABS = [
    TabSpec("play", "f2", "app.ui.tabs.play.tab:PlayTab"),
    TabSpec("seeds", "f3", "app.ui.tabs.seeds.tab:SeedsTab"),
    TabSpec("vaults", "f4", "app.ui.tabs.vaults.tab:VaultsTab"),
    TabSpec("spire", "f5", "app.ui.tabs.spire.tab:SpireTab"),
    TabSpec("realm", "f6", "app.ui.tabs.realm.tab:RealmTab"),
    TabSpec("maps", "f7", "app.ui.tabs.maps.tab:MapsTab"),
]
