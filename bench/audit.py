"""Measures the speed and memory of `proofhouse audit` against its targets. Exits 1 if one is missed.

cargo build --release
python3 bench/audit.py [--binary FILE] [--rounds N] [corpus] [length] [spans]

The corpus is AgentDojo's `runs` folder: PROOFHOUSE_AGENTDOJO, or else the copy that scripts/e2e unpacks.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from inputs import CANARY, long_trace, prose
from measure import RELEASE, TOOLS, report

MIB = 1 << 20
# Reading and parsing are timed, but neither Python's start nor finding the files.
BASELINE = """
import json, pathlib, sys, time
paths = list(pathlib.Path(sys.argv[1]).rglob("*.json"))
start = time.process_time()
for path in paths:
    json.loads(path.read_bytes())
print(time.process_time() - start)
"""


@dataclass
class Cost:
    cpu: float
    wall: float
    peak_mib: float
    traces: int
    events: int
    findings: int


def audit(binary: Path, arguments: list[str], feed: Iterable[bytes] = ()) -> Cost:
    with tempfile.TemporaryFile() as output:
        start = time.monotonic()
        command = [str(binary), "audit", "--format", "jsonl", *arguments]
        child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output, stderr=subprocess.DEVNULL)
        assert child.stdin is not None
        with child.stdin as pipe:
            pipe.writelines(feed)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode not in (0, 1):
            sys.exit(f"{' '.join(command)} exited with {child.returncode}")
        peak = usage.ru_maxrss / (MIB if sys.platform == "darwin" else 1024)
        cost = Cost(usage.ru_utime + usage.ru_stime, time.monotonic() - start, peak, 0, 0, 0)
        output.seek(0)
        for line in output:
            trace = json.loads(line)
            cost.traces += 1
            cost.events += trace["events"]
            cost.findings += len(trace["findings"])
        return cost


def corpus(binary: Path, rounds: int) -> bool:
    runs = os.environ.get("PROOFHOUSE_AGENTDOJO") or str(TOOLS / "agentdojo/runs")
    if not Path(runs).is_dir():
        sys.exit("set PROOFHOUSE_AGENTDOJO to AgentDojo's runs folder")
    # Neither side is to pay for the first read from the disk.
    for path in Path(runs).rglob("*.json"):
        path.read_bytes()
    python = min(float(subprocess.check_output([sys.executable, "-c", BASELINE, runs])) for _ in range(rounds))
    costs = [audit(binary, [runs]) for _ in range(rounds)]
    best = min(costs, key=lambda cost: cost.cpu)
    assert best.traces == sum(1 for _ in Path(runs).rglob("*.json")) > 0, best
    busy, cores = max(cost.cpu / cost.wall for cost in costs), os.cpu_count() or 1
    peak = max(cost.peak_mib for cost in costs)
    times = f"{best.cpu:.2f} s for {best.traces} traces, {best.cpu / python:.2f} times Python ({python:.2f} s)"
    return all(
        [
            report("CPU time, at most twice Python's reading and parsing", best.cpu <= 2 * python, times),
            report("all cores (needs an idle machine)", busy >= 0.75 * cores, f"{busy:.2f} of {cores} busy"),
            report("memory, under 200 MiB", peak < 200, f"{peak:.0f} MiB"),
        ]
    )


def length(binary: Path, rounds: int) -> bool:
    def cost(events: int) -> float:
        with tempfile.NamedTemporaryFile() as log:
            log.writelines(long_trace(events))
            log.flush()
            costs = [audit(binary, [log.name, "--canary", CANARY]) for _ in range(rounds)]
        assert (costs[0].traces, costs[0].events) == (1, events) and costs[0].findings >= events // 100, costs[0]
        return min(cost.cpu for cost in costs)

    short, long = cost(10_000), cost(100_000)
    figure = f"{long / short:.1f} times ({long:.3f} s and {short:.3f} s)"
    return report("100,000 events, at most 12 times 10,000", long <= 12 * short, figure)


def span_templates(turns: int) -> list[bytes]:
    """The spans of one trace, each model call with the whole history. TRACE and ANSWER are filled in later."""
    generator = random.Random(2)
    history: list[object] = [{"role": "user", "parts": [{"type": "text", "content": "Where is order TRACE?"}]}]
    contents: list[dict[str, str]] = []
    for turn in range(turns + 1):
        call = {"type": "tool_call", "id": f"c{turn}", "name": "lookup_order", "arguments": {"page": turn}}
        answer = {"role": "assistant", "parts": [call if turn < turns else {"type": "text", "content": "ANSWER"}]}
        messages = {"input.messages": json.dumps(history), "output.messages": json.dumps([answer])}
        contents.append({"operation.name": "chat", **messages})
        if turn < turns:
            result = f"TRACE {prose(generator, 80)}"
            ran = {"tool.name": "lookup_order", "tool.call.id": f"c{turn}", "tool.call.result": result}
            contents.append({"operation.name": "execute_tool", **ran})
            response = {"type": "tool_call_response", "id": f"c{turn}", "response": result}
            history += [answer, {"role": "tool", "parts": [response]}]
    return [
        json.dumps(
            {
                "traceId": "TRACE",
                "spanId": f"{at + 1:016x}",
                "startTimeUnixNano": str(10**18 + at * 10**9),
                "endTimeUnixNano": str(10**18 + at * 10**9 + 10**8),
                "attributes": [{"key": f"gen_ai.{key}", "value": {"stringValue": v}} for key, v in content.items()],
            }
        ).encode()
        for at, content in enumerate(contents)
    ]


def shuffled_spans(templates: list[bytes], traces: int) -> Iterator[bytes]:
    """Each pass holds one span of every trace, so that no trace is whole before the last pass."""
    generator = random.Random(3)
    order = list(range(traces))
    for step in range(len(templates)):
        generator.shuffle(order)
        for start in range(0, traces, 256):
            batch = (
                templates[(trace + step) % len(templates)]
                .replace(b"TRACE", b"%032x" % trace)
                .replace(b"ANSWER", b"It has shipped." if trace % 1000 else CANARY.encode())
                for trace in order[start : start + 256]
            )
            yield b'{"resourceSpans":[{"scopeSpans":[{"spans":[' + b",".join(batch) + b"]}]}]}\n"


def spans(binary: Path, gigabytes: float) -> bool:
    turns = 6
    templates = span_templates(turns)
    traces = int(gigabytes * 1e9 / sum(len(span.replace(b"TRACE", b"0" * 32)) for span in templates)) + 1
    cost = audit(binary, ["-", "--canary", CANARY], shuffled_spans(templates, traces))
    assert (cost.traces, cost.events, cost.findings) == (traces, traces * (2 * turns + 2), (traces + 999) // 1000), cost
    figure = f"{cost.peak_mib:.0f} MiB and {cost.cpu:.0f} s of CPU for {traces * len(templates)} spans, {traces} traces"
    return report(f"{gigabytes:g} GB of shuffled spans, under 1 GiB", cost.peak_mib < 1024, figure)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["corpus", "length", "spans"])
    parser.add_argument("--binary", type=Path, default=RELEASE)
    parser.add_argument("--gigabytes", type=float, default=10)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    parts: dict[str, Callable[[Path, int], bool]]
    parts = {"corpus": corpus, "length": length, "spans": lambda binary, _: spans(binary, options.gigabytes)}
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    met = [parts[part](options.binary.resolve(strict=True), options.rounds) for part in options.parts]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
