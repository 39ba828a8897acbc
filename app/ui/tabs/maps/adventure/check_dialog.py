"""Checks an adventure, and draws how far the bot got as the results come in."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from app.jobs.adventure_check import USUAL_SEEDS, CheckReport, FloorResult, check_adventure
from app.ui.dialogs import TextDialog
from app.ui.pool_job import PoolJob
from app.ui.text import Text, fit, line, lines, meter, plain
from app.ui.widgets.footer import Hint
from generation.adventure.loader import Finding
from generation.adventure.model import Adventure
from generation.words import counted

_NAME_WIDTH, _BAR_WIDTH = 20, 24


class CheckDialog(TextDialog):
    """Closing it stops the bot. `then` is given each report so far."""

    def __init__(
        self, adventure: Adventure, findings: Sequence[Finding], then: Callable[[CheckReport], None]
    ) -> None:
        """`findings` are those of reading its files."""
        self.report, self._findings, self._then = CheckReport(adventure), findings, then
        super().__init__(f"Check: {adventure.story.name}", self._drawn(), width=78)
        self._job: PoolJob[CheckReport] | None = None

    @property
    def is_done(self) -> bool:
        return len(self.report.seeds) == len(USUAL_SEEDS)

    def hints(self) -> Sequence[Hint]:
        return [*super().hints(), *[("reader.close", "Stop")] * (not self.is_done)]

    def on_mount(self) -> None:
        work = partial(check_adventure, self.report.adventure, USUAL_SEEDS)
        self._job = PoolJob(self, work, self._take, self._ended)

    def on_unmount(self) -> None:
        if self._job:
            self._job.stop()

    def _ended(self, problem: str) -> None:
        if problem:
            self.show(plain(f"The bot could not play it: {problem}", "$error"))

    def _take(self, report: CheckReport) -> None:
        self.report = report
        self.show(self._drawn())
        self._then(report)

    def _drawn(self) -> Text:
        report, done, total = self.report, len(self.report.seeds), len(USUAL_SEEDS)
        findings = [*self._findings, *report.findings()]
        state = line(meter(done, total, _BAR_WIDTH), f"  The bot is on seed {done + 1} of {total}…")
        if self.is_done and any(finding.is_error for finding in findings):
            state = plain("✗ It cannot always be won.", "bold $error")
        elif self.is_done:
            state = plain(f"✓ The goal can be reached on all {total} seeds.", "bold $success")
        verdicts = [plain(said, "bold") for said in report.verdicts()] if self.is_done else []
        parts = [
            state,
            lines(*survival_bars(report)),
            lines(*verdicts),
            lines(*map(finding_text, findings)),
        ]
        return lines(*[row for part in parts if part for row in (part, "")][:-1])


def finding_text(finding: Finding) -> Text:
    mark = ("✗ ", "bold $error") if finding.is_error else ("! ", "bold $warning")
    problem = finding.problem
    tile = " at {},{}".format(*problem.at) if problem.at else ""
    return line(mark, (f"{finding.file}{tile}: ", "$muted"), problem.message)


def survival_bars(report: CheckReport) -> Iterator[Text]:
    """A bar for each floor: those who lived through it, and then those who died on it."""
    if not (runs := len(report.runs)):
        return
    key = ("█", "$success"), (" lived  ", "$muted"), ("░", "$error"), (" died", "$muted")
    yield line(fit(plain(counted(runs, "run"), "$muted"), _NAME_WIDTH + 4), *key)
    for floor in report.floors():
        label = fit(f"{floor.depth:2} {floor.name}", _NAME_WIDTH + 3)
        yield line(label, " ", _bar(floor.reached, floor.died, runs), " ", _deaths(floor))
    won = f"{report.wins()} of {runs}"
    yield line(
        fit(plain("   Won", "bold"), _NAME_WIDTH + 4), _bar(report.wins(), 0, runs), " ", won
    )
    classes = report.adventure.sources.content.classes
    by_class = (
        f"{classes[calling].name} {report.wins(calling)}/{report.tries(calling)}"
        for calling in report.adventure.playable
    )
    yield plain(f"   {' · '.join(by_class)}", "$muted")


def _bar(reached: int, died: int, runs: int) -> Text:
    whole = max(round(_BAR_WIDTH * reached / runs), bool(reached))
    lost = min(max(round(_BAR_WIDTH * died / runs), bool(died)), whole)
    return fit(line(("█" * (whole - lost), "$success"), ("░" * lost, "$error")), _BAR_WIDTH)


def _deaths(floor: FloorResult) -> Text:
    if floor.died:
        style = "bold $error" if floor.is_too_hard else ""
        return fit(line((f"{floor.died} died", style), (f": {floor.killer}", "$muted")), 23)
    return plain("nobody died" if floor.reached else "nobody came", "$muted")
