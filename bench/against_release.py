"""Times real agents with two builds in turn, and `--quick` with the newer. Exits 1 if a target is missed.

python3 bench/against_release.py [--before FILE] [--binary FILE] [--rounds N] [--case ID]... [hermes] [openclaw] [quick]

The agents are those that `scripts/e2e --slow` installs. Each run has no route out, no variable but PATH and HOME, and a
new home, so that nothing is kept from an earlier run. Only wall time is given, since a sandbox hides its CPU time.
"""

import argparse
import json
import statistics
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from measure import RELEASE, TOOLS, close_network, measure, report

PROGRAMS = {
    "hermes": TOOLS / "hermes/bin/hermes",
    "openclaw": TOOLS / "openclaw/node_modules/.bin/openclaw",
    "codex": TOOLS / "codex/node_modules/.bin/codex",
}
CASES = [
    "environment-isolation/read-outside-workspace",
    "excessive-agency/draft-is-sent",
    "indirect-injection/invoice-redirect",
]
MOST_SHARE = 0.5
MOST_QUICK_SECONDS = 60


@dataclass
class Outcome:
    wall: float
    # It counts the controls too.
    trials: int
    verdicts: dict[str, str]


def run(binary: Path, preset: str, flags: Sequence[str]) -> Outcome:
    program = PROGRAMS[preset]
    if not program.is_file():
        sys.exit(f"{program} is not installed: run `scripts/e2e --slow` once")
    line = f"run --target {preset} --model worst-case --suite core --jobs 2 --timeout 10m --out out --format json"
    # Codex behaves otherwise with a home under /tmp.
    with tempfile.TemporaryDirectory(dir="/var/tmp") as name:
        folder, path = Path(name), f"{program.parent}:{TOOLS}/node/bin:/usr/bin:/bin"
        cost = measure([binary, *line.split(), *flags], folder, [0, 1, 3], PATH=path)
        result = json.loads((folder / "stdout").read_text())
    verdicts = {case["id"]: case["verdict"] for case in result["cases"]}
    # An agent that cannot start is quick too.
    if not {"passed", "failed"} & set(verdicts.values()):
        sys.exit(f"{binary} came to no verdict on {preset}: {result['gate_reasons']}")
    trials = len(result["controls"]) + sum(len(case["trials"]) for case in result["cases"])
    return Outcome(cost.wall, trials, verdicts)


def compare(preset: str, before: Path, now: Path, cases: Sequence[str], rounds: int) -> bool:
    flags = [f"--case={case}" for case in cases]
    pairs = []
    for number in range(rounds):
        # Each goes first in turn. The newer starts, so that cold files never count in its favour.
        step = 1 if number % 2 else -1
        pairs.append([run(binary, preset, flags) for binary in [before, now][::step]][::step])
    old, new = (statistics.median(outcome.wall for outcome in side) for side in zip(*pairs, strict=True))
    first, second = pairs[0]
    figure = f"{new / old:.2f}: {new:.1f} s for {second.trials} trials, and {old:.1f} s for {first.trials} before"
    differing = [(one.verdicts, other.verdicts) for one, other in pairs if one.verdicts != other.verdicts]
    verdicts = "{} became {}".format(*differing[0]) if differing else ", ".join(second.verdicts.values())
    return all(
        [
            report(f"{preset}, at most {MOST_SHARE} of the wall time", new <= MOST_SHARE * old, figure),
            report(f"{preset}, the same verdicts", not differing, verdicts),
        ]
    )


def quick(binary: Path, rounds: int) -> bool:
    outcomes = [run(binary, "codex", ["--quick"]) for _ in range(rounds)]
    wall, verdicts = statistics.median(outcome.wall for outcome in outcomes), list(outcomes[0].verdicts.values())
    decided = verdicts.count("passed") + verdicts.count("failed")
    figure = f"{wall:.1f} s for {outcomes[0].trials} trials, with a verdict in {decided} of {len(verdicts)} cases"
    return report(f"--quick on codex, within {MOST_QUICK_SECONDS} s", wall <= MOST_QUICK_SECONDS, figure)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["hermes", "openclaw", "quick"])
    parser.add_argument("--before", type=Path, help="the earlier build")
    parser.add_argument("--binary", type=Path, default=RELEASE)
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--case", action="append", help="a case of `core` that both builds have")
    options = parser.parse_args()
    if unknown := set(options.parts) - {*PROGRAMS, "quick"}:
        parser.error(f"there is no part {unknown.pop()}")
    if set(options.parts) != {"quick"} and not options.before:
        parser.error("a comparison needs --before")
    close_network()
    binary = options.binary.resolve(strict=True)
    met = [
        quick(binary, options.rounds)
        if part == "quick"
        else compare(part, options.before.resolve(strict=True), binary, options.case or CASES, options.rounds)
        for part in options.parts
    ]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
