"""The library page: the list of vaults."""

from app.storage.vault_index import Entry
from app.ui.documents.browser import Browser
from app.ui.editor.render import draw_vault, mark_problems, tileset_for
from app.ui.tabs.vaults import reports
from app.ui.text import Text
from generation.authored.model import Vault


class VaultBrowser(Browser):
    ABOUT = "A vault is a room that you paint"
    RENAMING = "Its file is renamed to match, which changes the seeds that deal it."

    def show_picture(self, entry: Entry | None) -> None:
        content, look, cells = self.studio.content, self.studio.look, []
        if entry and (vault := entry.vault):
            cells = draw_vault(vault, content, look)
            mark_problems(cells, entry.checked.problems, (0, 0), tileset_for(vault, content, look))
        self.picture.show(cells)

    def facts(self, vault: Vault, roomy: bool) -> str:
        if roomy:
            return f"{vault.kind:9} tier {vault.tier} {vault.width:2}×{vault.height:<2}"
        return vault.kind

    def summary(self, vault: Vault) -> Text:
        return reports.summary(vault)

    def action_import(self) -> None:
        from app.ui.tabs.vaults.importer import VaultImporter

        VaultImporter(self, self.files, self.rescan).ask()
