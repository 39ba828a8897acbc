"""Runs the checks that a plugin has registered."""

from collections.abc import Mapping

from generation.checks.base import Fault, Verdict
from generation.model.floor import Floor
from generation.plugins import PLUGIN_CHECKS, PluginCheck


def plugin_faults(floor: Floor, checks: Mapping[str, PluginCheck] = PLUGIN_CHECKS) -> Verdict:
    return {
        name: [
            Fault(found) if isinstance(found, str) else Fault(found[0], tuple(found[1]))
            for found in check(floor) or ()
        ]
        for name, check in checks.items()
    }
