"""Lab files to answers, as whole processes."""

import sys
import tempfile
from pathlib import Path
from typing import Iterator

import numpy as np

from harness import Row, benchmark, program, run, sherd
from yardsticks import plain_loop_seconds

SCIPY_FIT = """import sys, time, numpy
from scipy import stats
start = time.perf_counter()
stats.weibull_min.fit(numpy.loadtxt(sys.argv[1], skiprows=1), floc=0)
print(time.perf_counter() - start)"""


@benchmark
def calibrate() -> Iterator[Row]:
    """`sherd calibrate` on 60 strengths, with both kinds of flaw."""
    data = ["--data", "input/data/bars-3pb.csv@3pb-16", "--data", "input/data/bars-4pb.csv@4pb-3010"]
    seconds = sorted(sherd("calibrate", *data).seconds for _ in range(11))[5]
    yield Row("whole process", seconds, "s", "plain loop", plain_loop_seconds(), at_most_times=0.25)


@benchmark
def fit() -> Iterator[Row]:
    """`sherd fit` on a million rows, against NumPy and SciPy without their start-up."""
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "strengths.csv"
        np.savetxt(
            table, 400 * np.random.default_rng(1).weibull(12, 10**6), "%.3f", header="strength", comments=""
        )
        baseline = sorted(float(run(sys.executable, "-c", SCIPY_FIT, table).output) for _ in range(3))[1]
        seconds = sorted(sherd("fit", table).seconds for _ in range(7))[3]
    yield Row("whole process", seconds, "s", "SciPy", baseline, times_faster=10)


@benchmark
def coverage() -> Iterator[Row]:
    """Intervals and design stresses in 2,000 synthetic labs for each material, in per cent."""
    print(run(program("coverage"), ranks=2).output)
    yield from ()
