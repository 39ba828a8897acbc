"""The ways to try a vault out: previews, a playtest, the bot, and what the edits affect."""

from functools import partial

from app.jobs.playtest_floor import depth_of, stage, starring, with_keys_at_hand
from app.ui.dialogs import Confirm
from app.ui.links import Inspect
from app.ui.seeds import neighbour, seed_prompt
from app.ui.tabs.vaults import reports
from app.ui.tabs.vaults.bench import Bench
from app.ui.tabs.vaults.side import Page
from generation.authored.library import Library
from generation.errors import UndercroftError
from generation.generator import Sources, open_generator
from generation.pipeline.seed import parse_seed


class TryingBench(Bench):
    def key(self, name: str) -> str:
        return self.studio.keymap.label(f"vaults.{name}")

    def point_at_problem(self) -> None:
        if self.problems and (at := self.problems[self.issues.index].at):
            self.easel.cancel()
            self.easel.move(self.easel.sheet.on_board(at))

    def _sources(self) -> Sources | None:
        """With the vault forced in. None, and the reason is shown, if it cannot be dealt."""
        self.easel.cancel()
        self.redraw()
        if errors := self.document.errors(self.studio.content):
            if errors[0] in self.problems:
                self.issues.go_to(self.problems.index(errors[0]))
                self.point_at_problem()
                self.redraw()
            self.studio.tell(f"Mend this first: {errors[0].message}", "warning")
            return None
        try:
            return starring(self.side.library(), self.document.vault)
        except UndercroftError as error:
            self.studio.warn(str(error))
            return None

    # The side panel

    def _turn_to(self, page: Page) -> None:
        self.side.turn_to(page)
        self.set_class(page != "floor", "-reading")
        self.show_side()

    def put_side_away(self) -> bool:
        """Stop its job, or else turn it back to the floor. False if it was there already."""
        if self.side.busy:
            self.side.stop_job()
        elif self.side.page == "floor":
            return False
        else:
            self._turn_to("floor")
        return True

    def action_toml(self) -> None:
        self._turn_to("floor" if self.side.page == "toml" else "toml")

    def action_page(self, by: int) -> None:
        scroller = self.side.scroller
        scroller.scroll_relative(y=by * max(scroller.size.height - 1, 1), animate=False)

    def action_flip_seed(self, by: int) -> None:
        try:
            self._use_seed(str(neighbour(parse_seed(self.seed), by)))
        except UndercroftError as error:
            self.studio.warn(str(error))

    def action_seed(self) -> None:
        content = self.studio.content
        accept = open_generator("crawl", Sources(content, Library(content, {}))).accept
        self.studio.open(seed_prompt(self.seed, accept), self._use_seed)

    def _use_seed(self, seed: str) -> None:
        self.seed = self.studio.tabs["vaults"].seed = seed
        self._turn_to("floor")

    # Playing

    def action_play(self) -> None:
        from app.ui.board.playtest import Playtest

        if sources := self._sources():
            try:
                staged = stage(sources, self.seed)
            except UndercroftError as error:
                self.studio.warn(str(error))
                return
            floor, title = with_keys_at_hand(staged), self.document.vault.name
            self.app.push_screen(Playtest(floor, sources.content, None, staged.start, title))

    def action_bot(self) -> None:
        from app.jobs.playtest import TRIES, trials

        if sources := self._sources():
            self.tried = self.document.vault
            self.add_class("-reading")
            self.side.start_job(
                f"The bot: {TRIES} tries a class",
                partial(trials, sources),
                lambda tallies, width: reports.bot_page(tallies, sources.content, width),
                lambda tallies: f"{len(next(iter(tallies.values())).tries)}/{TRIES}",
            )
            self.redraw()

    def action_impact(self) -> None:
        from app.jobs.impact import Versions, impact
        from app.storage.pins import Pins

        try:
            pins = Pins(self.studio.home.saves).read("crawl")
        except UndercroftError as error:
            self.studio.warn(str(error))
            pins = []
        if self._sources():
            self.tried = self.document.vault
            self.add_class("-reading")
            versions = Versions.of(self.side.library(), self.document.opened, self.tried)
            self.side.start_job(
                "Impact",
                partial(impact, versions, pins),
                lambda found, _: reports.impact_page(found, len(pins)),
                lambda found: f"{len(found.pins)}/{len(pins)} pins",
            )
            self.redraw()

    def action_inspect(self) -> None:
        """The inspector reads the files, so edits are saved first."""
        if not self._sources():
            return
        if self.document.unsaved:
            text = "The inspector shows the vault as it is saved."
            question = Confirm("Save first?", text, "Save and inspect", "Not now", default=True)
            self.studio.open(question, lambda yes: self.desk.save(self._inspect) if yes else None)
        else:
            self._inspect()

    def _inspect(self) -> None:
        vault, staged = self.document.vault, self.side.staged
        self.desk.shelf.scan()
        entry, path = self.desk.shelf.find(vault.id), self.document.file.path
        if entry and path and entry.path.resolve() == path.resolve():
            at = staged.outline.centre if staged else None
            link = Inspect(seed=self.seed, depth=depth_of(vault), at=at, force_vault=vault.id)
            self.studio.follow(link)
        else:
            self.studio.warn("This file is in no vault folder; name its folder with --vaults.")
