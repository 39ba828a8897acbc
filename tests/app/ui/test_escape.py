import sys

import pytest

from app.ui.shell.studio import Studio
from tests.app.ui.pilot import still

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it reads the POSIX driver")


def keys_from(*reads):
    """What the app hears when the terminal delivers these. None is a pause."""
    parser, heard = sys.modules[Studio().driver_class.__module__].XTermParser(), []
    for read in (*reads, None):
        if read is None and parser._timeout_time:
            parser._timeout_time = 0
        heard += parser.tick() if read is None else parser.feed(read)
    return [event.key for event in heard]


@pytest.mark.parametrize("typed", [*"jbfN1-?. \r\t\x11", "\x1b[A", "\x1bOQ", "\x1b", "x\x1b[B"])
def test_a_key_right_after_escape_is_heard_as_itself(typed):
    alone = keys_from(typed)
    for reads in (["\x1b" + typed], ["\x1b", typed], ["\x1b", None, typed]):
        assert keys_from(*reads) == ["escape", *alone]


def test_a_sequence_that_is_cut_in_two_is_still_one_key():
    assert keys_from("\x1b", "[A", "\x1b", "OQ") == ["up", "f2"]


def test_an_alt_chord_that_the_user_has_bound_arrives_whole(home):
    still(home, "[keys]", 'play.search = "alt+s"')
    assert keys_from("\x1bs") == ["alt+s"]
    assert keys_from("\x1b", "s") == ["escape", "s"]
