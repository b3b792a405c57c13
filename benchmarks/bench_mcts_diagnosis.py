"""`diagnose` on Monte Carlo searches. The first row has five right designs with parts drawn at
random, with which the diagnosis was developed. The others have programs/monte-carlo/unseen.toml:
model-written and model-labelled without sight of its code, and not tuned to.
Times are CPU time.

`python bench_mcts_diagnosis.py [-v] [FILE ...]` takes other files, and with -v lists each miss.
"""

import sys
from pathlib import Path

import bench_diagnosis
from table import Row, report

sys.path.insert(0, str(Path(__file__).parents[1]))

from gamesearch import mcts
from gamesearch.checks import diagnose
from tests.diagnosis.monte_carlo import loaded, right_searches

FILES = [Path(__file__).parent / "programs" / "monte-carlo" / "unseen.toml"]


def rows(files=FILES, verbose=False, count=100):
    written = list(bench_diagnosis.rows(files, verbose))
    right = [diagnose(loaded(source), like=mcts) for source in right_searches(count, seed=2)]
    accused = sum(not found.ok for found in right)
    yield Row("Generated right programs accused", f"{accused} of {count}", "", "", "0", not accused)
    yield from written


if __name__ == "__main__":
    given = [each for each in sys.argv[1:] if each != "-v"]
    sys.exit(report(rows(given or FILES, "-v" in sys.argv)))
