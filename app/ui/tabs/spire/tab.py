"""The Spire tab. It shows one page at a time: the House, a climb, a replay or explore mode."""

import secrets
from functools import cached_property, partial
from typing import Any

from msgspec.structs import replace
from textual.app import ComposeResult

from app.game.core.commands import Refusal, Scout
from app.game.spire.climb import Climb
from app.game.spire.commands import Arrived
from app.game.spire.heirs import candidates
from app.game.spire.house import House
from app.game.spire.relics import practice_relics
from app.game.spire.rulebook import RULEBOOK
from app.game.spire.setup import Setup
from app.storage.house import HouseFile
from app.storage.saves.replay import Replay
from app.storage.saves.run import Run
from app.storage.saves.slot import Slot
from app.ui.links import Play
from app.ui.seeds import random_seed
from app.ui.spire_map.legend import graph_key
from app.ui.tabs.game_tab import GameTab
from app.ui.tabs.playback import ReplayPage
from app.ui.tabs.spire.ending import ending_of
from app.ui.tabs.spire.explore import Explorer
from app.ui.tabs.spire.help_text import BASICS, HELP
from app.ui.tabs.spire.house_page import ClimbPlan, HousePage, HouseRequest
from app.ui.tabs.spire.replay import ClimbReplayView
from app.ui.tabs.spire.session import Session
from app.ui.text import Text
from generation.errors import UndercroftError, UsageError
from generation.generator import open_generator

_REPLAY_SPEED = 2


class SpireTab(GameTab):
    GAME, RUN = "spire", "climb"
    BASICS, HELP = BASICS, HELP

    @cached_property
    def _file(self) -> HouseFile:
        return HouseFile(self.studio.home.saves)

    @cached_property
    def _plan(self) -> ClimbPlan:
        return ClimbPlan()

    def compose(self) -> ComposeResult:
        if not self.studio.pending_link:
            self.page = self._house_page()
            yield self.page

    def help_extra(self) -> Text:
        return graph_key(self.studio.content, self.studio.look)

    # Pages

    def _house_page(self) -> HousePage:
        return HousePage(self._file, self._plan, partial(self.studio.soon, self._on_request))

    async def _go_home(self) -> None:
        if self._may_leave(self._go_home):
            await self.show_page(self._house_page())

    def _leave(self) -> None:
        self.studio.soon(self._go_home)

    async def _on_request(self, request: HouseRequest) -> None:
        match request:
            case ClimbPlan(calling, seed, rank=rank):
                await self._begin(Play(game="spire", seed=seed, calling=calling, rank=rank))
            case str(seed):
                await self._explore(seed)
            case _:
                await self._open(request)

    async def _explore(self, seed: str) -> None:
        try:
            generator = open_generator("spire", self.studio.folders.load())
            explorer = Explorer(generator, seed, partial(setattr, self, "seed"), self._leave)
        except UndercroftError as error:
            self.studio.warn(str(error))
        else:
            await self.show_page(explorer, seed)

    # Climbs

    async def _begin(self, link: Play) -> None:
        if not self._may_leave(partial(self._begin, link)):
            return
        try:
            slot = self._new_slot(self._new_run(link))
        except UndercroftError as error:
            self.studio.warn(str(error))
            await self._go_home()
            return
        if slot.run.setup.id:
            try:
                self._file.send_out(slot)
            except Refusal as refusal:
                self.studio.warn(str(refusal))
                await self._go_home()
                return
            except UndercroftError as error:
                self.studio.warn(f"The House is not saved, but play goes on. {error}")
            self._plan.seed, self._plan.kit, self._plan.heir = random_seed(), [], 0
        else:
            self.studio.tell(
                "This is a practice climb: nothing is taken from the House, or banked."
            )
        await self._play(slot)

    def _house(self) -> House:
        """An empty one if the file is damaged. The House's page reports that, and climbs go on."""
        try:
            return self._file.read()
        except UndercroftError:
            return House()

    def _new_run(self, link: Play) -> Run[Climb]:
        sources = link.sources or self.studio.folders.load()
        generator = open_generator("spire", sources)
        seed = generator.accept(link.seed or random_seed())
        practice = link.depth is not None
        content, house = sources.content, self._house()
        calling = link.calling or self._plan.calling or next(iter(content.playable("spire")), "")
        heirs = candidates(content, house)
        heir = heirs[self._plan.heir % len(heirs)]
        if not practice and calling in house.locked(content):
            name = content.classes[calling].name
            raise UsageError(f"The House has not unlocked the {name}; buy it with Knowledge")
        setup = Setup(
            seed=str(seed),
            calling=calling,
            floors=tuple(generator.run(seed)),
            content=content,
            house=replace(house, heirs=[], banked=[]),
            kit=() if practice else tuple(self._plan.kit),
            id="" if practice else secrets.token_hex(8),
            depth=link.depth or 1,
            heir="" if practice else heir.name,
            traits=practice_relics(content, str(seed), link.depth or 1)
            if practice
            else tuple(filter(None, [heir.trait])),
            rank=link.rank,
        )
        run = Run(RULEBOOK, setup)
        if link.scouted:
            run.do(Scout())
        return run

    async def _play(self, slot: Slot) -> None:
        if self._may_leave(partial(self._play, slot)):
            if slot.run.setup.id in self._house().banked:
                self.studio.warn("This climb has already ended, so it cannot be banked again.")
            self.slot, self._plan.calling = slot, slot.run.setup.calling
            await self.show_page(Session(slot, self._ended, self._leave), slot.run.setup.seed)

    def _ended(self) -> None:
        assert self.slot
        climb: Climb = self.slot.run.game
        problem = ""
        if climb.setup.id:
            try:
                self._file.bank(self.slot)
            except UndercroftError as error:
                problem = f"It will be banked when the House can next be written: {error}"
        self.studio.open(ending_of(climb, problem), self._after_run)

    def _playback(self, replay: Replay[Any]) -> ReplayPage:
        return ReplayPage(replay, ClimbReplayView(replay), Arrived, self._go_home, _REPLAY_SPEED)
