"""Run the benchmarks, on Linux: `python tests/benchmarks/run.py [PART...]`. It does its own set-up."""

import os
import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[2])

from server.run import ROOT, hand_over
from tests.run import npm_install, set_up

set_up()
npm_install("peers", ROOT / "tests/benchmarks/peers")
os.chdir(ROOT)
hand_over("-m", "tests.benchmarks", *sys.argv[1:])
