"""The Vaults tab: the list of vaults until one is opened, and then its editor."""

from pathlib import Path

from app.storage.vault_index import VaultIndex
from app.ui.documents.file_controller import FileController
from app.ui.documents.tab import DocumentTab
from app.ui.links import EditMap, EditVault, Link
from app.ui.tabs.vaults import keys
from app.ui.tabs.vaults.document import VaultDocument
from app.ui.tabs.vaults.starters import with_starter_map
from app.ui.tabs.vaults.vault_browser import VaultBrowser
from app.ui.tabs.vaults.vault_editor import VaultEditor
from generation.authored.model import MAP_FILE_LIMIT, MAP_KIND, Vault
from generation.authored.reader import read_vault
from generation.authored.writer import write_vault
from generation.errors import suggest


class VaultsTab(DocumentTab[VaultDocument]):
    BASICS, HELP = keys.BASICS, keys.HELP
    editor: VaultEditor

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        index = VaultIndex(self.studio.home, self.studio.folders, self.studio.content)
        self.files = FileController(self.studio, index, VaultDocument, self.show_document)
        self.editor = VaultEditor(self.files, self.new_vault)
        self.browser = VaultBrowser(self.files, self.new_vault, self.editor.action_play)

    def show_document(self) -> None:
        self.seed = self.editor.seed if self.files.document else None
        super().show_document()

    async def follow(self, link: Link) -> None:
        if not isinstance(link, EditVault):
            return
        if link.path and link.path.suffix.lower() != ".toml":
            from app.ui.tabs.vaults.importer import VaultImporter

            VaultImporter(self, self.files, self.browser.rescan).read(link.path)
        elif link.path and _is_map(link.path):
            self.studio.follow(EditMap(path=link.path))
        elif path := link.path or self._path_of(link.id):
            self.files.open(path)

    def _path_of(self, vault_id: str | None) -> Path | None:
        entry = self.files.index.find(vault_id) if vault_id else None
        if vault_id and not entry:
            near = suggest(vault_id, (each.id for each in self.files.index.entries))
            self.studio.warn(f'There is no vault "{vault_id}"{near}.')
        return entry.path if entry else None

    def new_vault(self, tier: int) -> None:
        from app.ui.documents.form import UNTITLED
        from app.ui.tabs.vaults.details_form import DetailsForm

        def started(vault: Vault) -> Vault:
            return with_starter_map(vault, self.studio.content)

        blank = Vault(id="", name=UNTITLED, tier=tier, rows=())
        form = DetailsForm(blank, lambda vault: write_vault(started(vault)), new=True)
        self.studio.open(form, lambda vault: self.files.open_new(started(vault)))


def _is_map(path: Path) -> bool:
    vault = read_vault(path, MAP_FILE_LIMIT).vault
    return vault is not None and vault.kind == MAP_KIND
