import math
import os
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import CancelledError

import pytest
from filelock import FileLock

from app.jobs.processes import ProcessPool
from generation.errors import UndercroftError


def test_results_come_in_order_and_so_do_errors():
    with ProcessPool(2) as pool:
        assert list(pool.results(math.isqrt, (n * n for n in range(50)))) == list(range(50))
        with pytest.raises(ValueError, match="nonnegative"):
            list(pool.results(math.isqrt, [4, -1]))


def test_stopping_ends_a_process_in_mid_task():
    pool = ProcessPool(1)
    assert pool.submit(os.getpid).result() != os.getpid()
    endless = pool.submit(time.sleep, 3600)
    pool.stop()
    assert [child.poll() is not None for child in pool._children.values()] == [True]
    with pytest.raises(CancelledError):
        endless.result()


def test_a_process_that_dies_is_reported():
    with ProcessPool(1) as pool, pytest.raises(UndercroftError, match="was ended"):
        pool.submit(os._exit, 1).result()


@pytest.mark.parametrize("python", ["no-such-python", shutil.which("false"), None])
def test_a_process_that_cannot_start_is_reported_in_one_line(monkeypatch, python):
    monkeypatch.setattr(sys, "executable", python)
    with ProcessPool(2) as pool, pytest.raises(UndercroftError, match=r"^[^\n]*could not start.*$"):
        list(pool.results(math.isqrt, range(9)))


def test_so_is_a_system_with_no_thread_to_spare(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    with ProcessPool(1) as pool, monkeypatch.context() as patch:
        patch.setattr(threading.Thread, "start", refuse)
        with pytest.raises(UndercroftError, match="could not start"):
            pool.submit(os.getpid)


def hold(path):
    """A lock that is held for as long as the process lives."""
    with FileLock(path):
        open(f"{path}.held", "w").close()  # noqa: PTH123
        time.sleep(3600)


def test_a_busy_process_does_not_outlive_a_parent_that_is_killed(tmp_path):
    lock = tmp_path / "lock"
    script = (
        "import sys; from app.jobs.processes import ProcessPool;"
        "from tests.app.jobs.test_processes import hold;"
        "ProcessPool(1).submit(hold, sys.argv[1]).result()"
    )
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen([sys.executable, "-c", script, lock], env=environment) as parent:
        while not lock.with_suffix(".held").exists():
            with pytest.raises(subprocess.TimeoutExpired):
                parent.wait(0.05)
        parent.kill()
    with FileLock(lock, timeout=60) as freed:
        assert freed.is_locked
