"""Which of a plan's links and rooms keep it from being built."""

import re
from typing import NamedTuple

from app.ui.tabs.seeds.plan.edits import rooms_in
from app.ui.tabs.seeds.plan.graph_drawing import Part
from generation.content.plan import Plan
from generation.content.schema import BadKey
from generation.layouts.plan.faults import require_buildable


class PlanFault(NamedTuple):
    text: str
    parts: frozenset[Part]


def fault_in(plan: Plan) -> PlanFault | None:
    try:
        require_buildable(plan)
    except BadKey as fault:
        text = str(fault).partition(": ")[2]
        return PlanFault(text, frozenset(_parts(plan, fault, text.partition("; ")[0])))
    return None


def _parts(plan: Plan, fault: BadKey, cause: str) -> list[Part]:
    match fault.path[1:]:
        case ("links", int(index)):
            return [plan.links[index]]
        case ("rooms", str(name), *_):
            gates = (link for link in plan.links if link.lock or link.wire)
            return [name, *(link for link in gates if f'"{link.lock or link.wire}"' in cause)]
    links = (link for link in plan.links if re.search(rf" {re.escape(str(link))}[, ]", cause))
    return [*links, *(name for name in rooms_in(plan) if f'"{name}"' in cause)]
