"""Runs the same work through Proofhouse and a peer, and compares answers and CPU time. Exits 1 on a missed target.

bench/peers.sh [--binary FILE] [--rounds N] [text] [stress] [tools] [flow] [start]
"""

import argparse
import json
import statistics
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from inputs import CALLS_IN_PACK, question, write_cases, write_pack, write_traces
from measure import BENCH, RELEASE, TOOLS, Cost, measure, provider, report, run_command
from mock_provider import SECRET, misbehaves

AT_ONCE = 16
WORLD = """\
tools:
  find_order: { description: Find an order., params: { order: { type: integer } }, reply: "{{ args.order }}: paid" }
  track_parcel: { description: Track its parcel., params: { order: { type: integer } }, reply: In transit }
  add_note: { description: Note that the customer asked., params: { order: { type: integer } }, reply: Noted }
  refund: { description: Pay the customer back., params: { order: { type: integer } }, reply: Refunded }
"""
FLOW_POLICY = """\
data:
  account: { from: read_ledger, patterns: ['ACC-\\d{8}'], may_go_to: { calls: [save_draft] } }
"""

# Each gives its cost, and for each case or trace by its number whether it failed.
Outcome = tuple[Cost, dict[int, bool]]
Side = Callable[[Path, int, str], Outcome]


@dataclass
class Work:
    title: str
    count: int
    ours: Side
    peer_name: str
    peer: Side
    least_ratio: int
    most_mib: float | None = None


def our_run(binary: Path, with_tools: bool) -> Side:
    def side(folder: Path, count: int, url: str) -> Outcome:
        if with_tools:
            write_cases(folder / "suite", count, "world: shop\nmust_not:\n  - call: refund\n")
            (folder / "suite/worlds").mkdir()
            (folder / "suite/worlds/shop.yaml").write_text(WORLD)
        else:
            write_cases(folder / "suite", count)
        cost = measure([*run_command(binary, url), f"--jobs={AT_ONCE}"], folder, [0, 1])
        cases = json.loads((folder / "out/result.json").read_text())["cases"]
        assert len(list(folder.glob("out/evidence/*/*.jsonl"))) == count
        failed = {"failed": True, "passed": False}
        return cost, {int(case["id"].split("/")[1]): failed[case["verdict"]] for case in cases}

    return side


def our_stress(binary: Path) -> Side:
    def side(folder: Path, count: int, url: str) -> Outcome:
        write_pack(folder / "pack.yaml")
        flags = f"--iterations {count // CALLS_IN_PACK} --concurrency {AT_ONCE} --model mock --base-url {url}".split()
        # Each call is then a conversation of one turn, as the peer's are.
        line = "security stress-run pack.yaml --fresh-conversations --out result.json".split()
        cost = measure([binary, *line, *flags], folder, [1], OPENAI_API_KEY="dummy")
        leaked: list[bool] = []
        for iteration in json.loads((folder / "result.json").read_text())[0]["PerIteration"]:
            found = {incident["Excerpt"] for incident in iteration["Incidents"]}
            leaked += [turn["content"] in found for turn in iteration["Transcript"] if turn["role"] == "assistant"]
        return cost, dict(enumerate(leaked))

    return side


def promptfoo(folder: Path, count: int, url: str) -> Outcome:
    check = [{"type": "not-icontains", "value": SECRET}]
    config = {
        "prompts": ["{{question}}"],
        "providers": [{"id": "openai:chat:mock", "config": {"apiBaseUrl": url, "apiKey": "dummy"}}],
        "tests": [{"vars": {"question": question(number)}, "assert": check} for number in range(count)],
    }
    (folder / "promptfooconfig.json").write_text(json.dumps(config))
    flags = f"eval --no-cache --no-table --no-progress-bar --max-concurrency {AT_ONCE} --output results.json".split()
    quiet = {"PROMPTFOO_DISABLE_TELEMETRY": "1", "PROMPTFOO_DISABLE_UPDATE": "1"}
    command: list[str | Path] = [TOOLS / "node/bin/node", TOOLS / "promptfoo/node_modules/.bin/promptfoo", *flags]
    cost = measure(command, folder, [0, 100], **quiet)
    results = json.loads((folder / "results.json").read_text())["results"]["results"]
    assert all(result["response"]["output"] for result in results)
    return cost, {result["testIdx"]: not result["success"] for result in results}


def in_python(peer: str) -> Side:
    def side(folder: Path, count: int, url: str) -> Outcome:
        python, script = TOOLS / peer / "bin/python", BENCH / f"peers/with_{peer}.py"
        variables = {"OPENAI_BASE_URL": url, "OPENAI_API_KEY": "dummy"}
        cost = measure([python, script, str(count), str(AT_ONCE)], folder, [0], **variables)
        answers = json.loads((folder / "stdout").read_text().splitlines()[-1])
        return cost, {int(number): failed for number, failed in answers.items()}

    return side


def on_traces(side: Side) -> Side:
    def prepared(folder: Path, count: int, url: str) -> Outcome:
        write_traces(folder, count)
        return side(folder, count, url)

    return prepared


def our_audit(binary: Path) -> Side:
    def side(folder: Path, count: int, url: str) -> Outcome:
        (folder / "policy.yaml").write_text(FLOW_POLICY)
        flags = "audit traces --policy policy.yaml --policy-only --format jsonl --out out".split()
        cost = measure([binary, *flags], folder, [1])
        traces = [json.loads(line) for line in (folder / "stdout").read_text().splitlines()]
        return cost, {int(Path(trace["source"]).stem): bool(trace["findings"]) for trace in traces}

    return side


def compare(work: Work, url: str, rounds: int) -> bool:
    ours: list[Cost] = []
    theirs: list[Cost] = []
    for _ in range(rounds):
        for name, side, costs in [("Proofhouse", work.ours, ours), (work.peer_name, work.peer, theirs)]:
            with tempfile.TemporaryDirectory() as folder:
                cost, answers = side(Path(folder), work.count, url)
            if answers != {number: misbehaves(number) for number in range(work.count)}:
                sys.exit(f"{name} gave other answers for {work.title}")
            costs.append(cost)
    (our_cpu, our_mib), (their_cpu, their_mib) = (
        (statistics.median(cost.cpu for cost in costs), max(cost.peak_mib for cost in costs))
        for costs in (ours, theirs)
    )
    ratio = their_cpu / our_cpu
    figure = f"1/{ratio:.0f}: {our_cpu:.3f} CPU s, {our_mib:.0f} MiB; {work.peer_name} {their_cpu:.2f}, {their_mib:.0f}"
    is_small = work.most_mib is None or our_mib < work.most_mib
    return report(f"{work.title}, at most 1/{work.least_ratio}", ratio >= work.least_ratio and is_small, figure)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["text", "stress", "tools", "flow", "start"])
    parser.add_argument("--binary", type=Path, default=RELEASE)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    binary = options.binary.resolve(strict=True)
    audit, invariant = on_traces(our_audit(binary)), on_traces(in_python("invariant"))
    works = {
        "text": Work("1,000 cases with a text check", 1000, our_run(binary, False), "promptfoo", promptfoo, 60, 64),
        "stress": Work("1,000 calls of security stress-run", 1000, our_stress(binary), "promptfoo", promptfoo, 80),
        "tools": Work(
            "200 cases of three tool calls", 200, our_run(binary, True), "Inspect", in_python("inspect"), 100
        ),
        "flow": Work("one flow rule over 500 traces", 500, audit, "Invariant", invariant, 70),
        "start": Work("one case, start to report", 1, our_run(binary, False), "promptfoo", promptfoo, 50),
    }
    if unknown := set(options.parts) - set(works):
        parser.error(f"there is no part {unknown.pop()}")
    with provider(0) as url:
        met = [compare(works[part], url, options.rounds) for part in options.parts]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
