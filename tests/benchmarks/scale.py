"""2,000 tables of six with heartbeats, at a rising pace, on this disk and on a slow one."""

from tests.benchmarks.node import run_node
from tests.benchmarks.report import print_table

DISKS = {"this one": "heatcheck+beats", "2 ms": "heatcheck+beats+slowdisk"}


async def measure():
    rows = [[disk, *step.values()] for disk, name in DISKS.items() for step in run_node("scale.mjs", name)]
    print_table(["Disk", "Commands a second", "p50 ms", "p99 ms", "Share of a core", "MiB"], rows)
