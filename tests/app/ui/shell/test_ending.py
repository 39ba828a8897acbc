"""However the app ends, in a real terminal, the run is saved."""

import signal
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from app.storage.saves.save_index import read_save_index
from tests.app.ui.board.stage import run_on, shelve

pytest.importorskip("termios")

from tests.terminal import Terminal

LEAVE_FULL_SCREEN = b"\x1b[?1049l"


@contextmanager
def three_turns_in(fault):
    shelve(run_on("#####\n#@..#\n#####"))
    command = [sys.executable, "-m", "tests.app.ui.shell.faulty_app", fault, "play", "--continue"]
    with Terminal(command, size=(80, 24), cwd=Path(__file__).parents[4]) as terminal:
        terminal.until("In sight")
        terminal.type("sss")
        terminal.until("×3")
        yield terminal


def saved_turns(home):
    return [saved.header.summary.turns for saved in read_save_index(home.saves, "crawl").living]


@pytest.mark.parametrize(
    ("fault", "name"),
    [("spin", "SIGTERM"), ("spin", "SIGHUP"), ("block", "SIGTERM"), ("wait_for_ever", "SIGTERM")],
)
def test_a_stuck_app_saves_and_ends_on_a_signal(home, fault, name):
    with three_turns_in(fault) as terminal:
        terminal.type("?")
        terminal.until_printed("STUCK")
        if name == "SIGHUP":
            terminal.hang_up()
        terminal.process.send_signal(getattr(signal, name))
        status = terminal.until_exit()
        if name == "SIGTERM":
            assert status == 0
            assert LEAVE_FULL_SCREEN in terminal.output and b"Traceback" not in terminal.output
    assert saved_turns(home) == [3]


@pytest.mark.parametrize("fault", ["crash", "crash_in_a_worker", "crash_in_a_timer"])
def test_a_crash_saves_and_prints_a_short_report(home, fault):
    with three_turns_in(fault) as terminal:
        terminal.type("?")
        assert terminal.until_exit() == 1
        report = terminal.output.rpartition(LEAVE_FULL_SCREEN)[2].decode()
    assert "Your work was saved" in report and "KeyError" in report and "in crash" in report
    assert len(report) < 2000
    assert saved_turns(home) == [3]


def test_option_left_moves_a_word_and_the_second_quit_key_works(home):
    with three_turns_in("crash") as terminal:
        terminal.type("\x1b[20~")
        terminal.until("Search for commands")
        terminal.type("one three")
        terminal.until("one three")
        terminal.type("\x1bb")
        terminal.settle(quiet=0.5)
        terminal.type("two ")
        terminal.until("one two three")
        terminal.type("\x1b[21~")
        assert terminal.until_exit() == 0
    assert saved_turns(home) == [3]
