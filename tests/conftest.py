import gc
import os
import sys

import pytest

from app.jobs.garbage_collection import collect_less_often
from app.storage.home import HOME_VARIABLE, find_home


def pytest_configure():
    # By default, the garbage collector takes a quarter of the time of the screens' tests.
    collect_less_often()
    # Without bytecode, each process that a test starts would spend a second compiling the app.
    sys.dont_write_bytecode = False
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_finish():
    """What is loaded by now is never garbage, so it need not be scanned again."""
    gc.freeze()


def pytest_sessionfinish():
    """Otherwise the last garbage collections take so long that xdist interrupts its workers."""
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test has an empty home of its own, and a terminal with colour."""
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path_factory.mktemp("home")))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return find_home()
