"""Measures how a run keeps up with a slow provider, and how it grows. Exits 1 if a target is missed.

python3 bench/scale.py [--binary FILE] [--rounds N] [waits] [trials] [cases]
"""

import argparse
import math
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from inputs import write_cases
from measure import RELEASE, Cost, measure, provider, report, run_command


def run(binary: Path, url: str, cases: int, trials: int, jobs: int) -> Cost:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_cases(folder / "suite", cases)
        cost = measure([*run_command(binary, url), f"--trials={trials}", f"--jobs={jobs}"], folder, [1])
        # A line at a time: a child's peak memory starts from this process's.
        with open(folder / "out/result.json") as lines:
            verdicts = sum(bool(re.match(r' *"verdict": "(passed|failed)"', line)) for line in lines)
        assert verdicts == cases * (trials + 1) and (folder / "out/report.html").exists()
        return cost


def waits(binary: Path, rounds: int) -> bool:
    delay, cases, trials, jobs = 0.2, 1024, 10, 256
    with provider(delay) as url:
        wall = sorted(run(binary, url, cases, trials, jobs).wall for _ in range(rounds))[rounds // 2]
    ideal = math.ceil(cases * trials / jobs) * delay
    figure = f"{wall:.2f} s for {cases * trials} trials, {wall / ideal - 1:.1%} over {ideal:.1f} s"
    return report("a 200 ms provider and --jobs 256, within 15% of the ideal", wall <= 1.15 * ideal, figure)


def growth(binary: Path, rounds: int, cases: int, trials: int) -> bool:
    """The smaller run has a tenth of the trials, or of the cases where each has only one."""
    tenth = (cases, trials // 10) if trials > 1 else (cases // 10, 1)
    with provider(0) as url:
        few = sorted((run(binary, url, *tenth, 64) for _ in range(rounds)), key=lambda cost: cost.wall)[rounds // 2]
        many = run(binary, url, cases, trials, 64)
    name = f"{cases * trials} trials of {cases} cases, at most 12 times a tenth of them and under 256 MiB"
    times = f"{many.wall / few.wall:.1f} times ({many.wall:.1f} s and {few.wall:.2f} s; {many.cpu:.1f} CPU s)"
    return report(name, many.wall <= 12 * few.wall and many.peak_mib < 256, f"{times}, {many.peak_mib:.0f} MiB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parts: dict[str, Callable[[Path, int], bool]] = {
        "waits": waits,
        "trials": lambda binary, rounds: growth(binary, rounds, 1000, 100),
        "cases": lambda binary, rounds: growth(binary, rounds, 100_000, 1),
    }
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--binary", type=Path, default=RELEASE)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    met = [parts[part](options.binary.resolve(strict=True), options.rounds) for part in options.parts]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
