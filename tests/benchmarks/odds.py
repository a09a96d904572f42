"""The odds of a Push for every published pattern, from its highest Heat: worked out afresh, and again."""

import time
from statistics import median

from msgspec.structs import replace

from heatcheck.engine.state import Identity, Table
from heatcheck.rulesets.salvage_union import foresight
from heatcheck.rulesets.salvage_union.build import build
from heatcheck_protocol.salvage_union import MechSpec
from tests.benchmarks.published import PATTERNS
from tests.benchmarks.report import print_table


def odds_ms(mech, table, *, afresh):
    for function in vars(foresight).values():
        if afresh and hasattr(function, "cache_clear"):
            function.cache_clear()
    began = time.perf_counter()
    assert foresight.foresee_push(mech, table).odds
    return (time.perf_counter() - began) * 1000


async def measure():
    table, who = Table(), Identity(id="mech", name="", owners=(), visibility="open", actor="")
    mechs = [build(MechSpec(**pattern), who, table) for pattern in PATTERNS]
    mechs = [replace(mech, heat=mech.base_capacity - 2) for mech in mechs]
    rows = []
    for name, afresh in (("Afresh", True), ("Again", False)):
        times = [median(odds_ms(mech, table, afresh=afresh) for _ in range(5)) for mech in mechs]
        rows.append([name, median(times), max(times)])
    print_table([f"Odds of {len(mechs)} patterns, ms", "Median", "Slowest"], rows)
