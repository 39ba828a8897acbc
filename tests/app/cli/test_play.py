import signal
import time

import pytest

from app.cli import run
from app.storage.saves.save_index import read_save_index
from app.ui.tabs.play.session import SAVE_EVERY
from tests.app.ui.board.stage import run_on, shelve

pytest.importorskip("termios")

from tests.terminal import UNDERCROFT, Terminal

ROOM = "#####\n#@..#\n#####"


def play(*arguments):
    return Terminal([*UNDERCROFT, "play", *arguments], size=(80, 24))


def wait(terminal, condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, terminal.text
        terminal.pause(0.05)


def saved_turns(home):
    return [saved.header.summary.turns for saved in read_save_index(home.saves, "crawl").living]


def test_the_hero_is_on_the_map_at_once_and_quitting_saves(home):
    with play("--seed", "042", "--class", "Fighter") as terminal:
        wait(terminal, lambda: "@" in terminal.text and "seed 42" in terminal.text)
        terminal.type("s\x11")
        wait(terminal, lambda: terminal.process.poll() == 0)
    assert saved_turns(home) == [1]


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_a_signal_saves_the_very_last_turn(home, name):
    shelve(run_on(ROOM))
    with play("--continue") as terminal:
        terminal.until("In sight")
        terminal.type("sss")
        terminal.until("×3")
        if name == "SIGHUP":
            terminal.hang_up()
        terminal.process.send_signal(getattr(signal, name))
        wait(terminal, lambda: terminal.process.poll() is not None)
    assert saved_turns(home) == [3]


def test_after_sigkill_the_run_continues_from_its_last_save(home):
    shelve(run_on(ROOM))
    with play("--continue") as terminal:
        terminal.until("In sight")
        terminal.type("s" * (SAVE_EVERY + 2))
        wait(terminal, lambda: saved_turns(home) == [SAVE_EVERY])
        terminal.process.kill()
    with play("--continue") as terminal:
        terminal.until(f"It is turn {SAVE_EVERY}.")


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["chess"], 2, 'no game "chess"'),
        (["--class", "figter"], 2, 'did you mean "fighter"'),
        (["--seed", " "], 2, "the seed is empty"),
        (["--seed", "1..3"], 2, "a range of seeds"),
        (["--continue", "--seed", "1"], 2, "leave out --seed"),
        (["--force-vault", "nowhere"], 2, 'no vault "nowhere"'),
        (["--content", "no-such-folder"], 1, "no such folder"),
        (["--rank", "1"], 2, "Rank 1 is not open yet. Win the usual game first."),
        (["spire", "--rank", "2"], 2, "Rank 2 is not open yet."),
        (["--rank", "gentle"], 2, "needs a terminal"),
        (["--seed", "1"], 2, "needs a terminal"),
    ],
)
def test_a_mistake_gets_one_line_and_no_screen(capsys, arguments, status, said):
    assert run(["play", *arguments]) == status
    [line] = capsys.readouterr().err.splitlines()
    assert said in line
