"""Runs the checks that a plugin has registered."""

from collections.abc import Mapping

from generation.checks.base import Fault, Verdict
from generation.model.floor import Floor
from generation.plugins import OWN_CHECKS, OwnCheck


def own_faults(floor: Floor, checks: Mapping[str, OwnCheck] = OWN_CHECKS) -> Verdict:
    return {
        name: [
            Fault(found) if isinstance(found, str) else Fault(found[0], tuple(found[1]))
            for found in check(floor) or ()
        ]
        for name, check in checks.items()
    }
