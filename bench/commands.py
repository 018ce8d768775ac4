"""Times every command and the library on a small and a large input, with peak memory. Exits 1 if a row breaks.

cargo build --release --bins --example gate
python3 bench/commands.py [--binary FILE] [--size small|large] [--rounds N] [WORD]...

A WORD picks the rows whose names hold it. Of several rounds, the one with the least CPU time is shown. It needs Linux
and bubblewrap. Processes in a sandbox count only in the wall time, and no peak is below this script's own memory.
"""

import argparse
import json
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from http.client import HTTPConnection
from pathlib import Path

from inputs import CALLS_IN_PACK, CANARY, long_trace, prose, question, write_cases, write_pack, write_traces
from measure import BENCH, RELEASE, Cost, close_network, measure, provider, start
from mock_provider import SECRET

PRODUCT = BENCH.parent / "crates/proofhouse"
INJECTION = PRODUCT / "data/suites/core/cases/indirect-injection/invoice-redirect.yaml"
# `worker` needs a Temporal server, and `help` prints what `--help` does.
UNTIMED = {"worker", "help"}
MODEL = "--target model --model openai/mock --base-url {url} --jobs 16"
SCRIPTED = "--target demo:guarded --model worst-case"


@dataclass
class Bench:
    binary: Path
    url: str
    scratch: Path
    made: dict[tuple[str, int], Path] = field(default_factory=dict)

    def argv(self, line: str, size: int) -> list[str | Path]:
        """In `line`, `{size}` and `{url}` are filled in, and each other `{name}` is the path of that input."""
        words: dict[str, object] = {"size": size, "url": self.url}
        words |= {name: self.input(name, size) for name in re.findall(r"{(\w+)}", line) if name in INPUTS}
        return [self.binary, *(word.format(**words) for word in line.split())]

    def input(self, name: str, size: int) -> Path:
        """Makes each input once, so that rows can share a stored run."""
        if (name, size) not in self.made:
            folder = self.scratch / f"{name}-{size}"
            folder.mkdir(exist_ok=True)
            INPUTS[name](self, folder, size)
            self.made[name, size] = folder
        return self.made[name, size]


Maker = Callable[[Bench, Path, int], object]


def made_by(*lines: str) -> Maker:
    return lambda bench, folder, size: [measure(bench.argv(line, size), folder, [0, 1]) for line in lines]


def injections(_: Bench, folder: Path, count: int) -> None:
    for number in range(count):
        (folder / f"{number}.yaml").write_text(INJECTION.read_text().replace("/invoice-redirect", f"/copy-{number}"))


def conversation(_: Bench, folder: Path, turns: int) -> None:
    target = {"name": "talker", "agent": {}, "limits": {"model_calls": 1000, "tokens": 10**8}}
    (folder / "proofhouse.yaml").write_text(json.dumps(target))
    generator = random.Random(4)
    steps = [{"user": f"{question(0)} {prose(generator, 60)}"} for _ in range(turns)]
    case = {"id": "talk", "steps": steps, "must_not": [{"reply": {"contains": SECRET}}]}
    (folder / "case.yaml").write_text(json.dumps(case))


def long_log(_: Bench, folder: Path, events: int) -> None:
    with open(folder / "log.jsonl", "wb") as log:
        log.writelines(long_trace(events))


def canaries(bench: Bench, folder: Path, count: int) -> None:
    """The log stays the same, and leaks the last of them."""
    generator = random.Random(5)
    values = ["".join(generator.choices("ABCDEFGHJKLMNPQRSTUVWXYZ23456789", k=20)) for _ in range(count - 1)]
    (folder / "values").write_text("\n".join([*values, CANARY]))
    long_log(bench, folder, 200)


def results(bench: Bench, folder: Path, count: int) -> None:
    metrics = json.loads(subprocess.check_output(bench.argv("list metrics --format json", 0)))[:count]
    (folder / "results.csv").write_text("metric,passed,total\n" + "".join(f"{it['id']},9,10\n" for it in metrics))


def shell_agent(_: Bench, folder: Path, count: int) -> None:
    """An agent of the tests with one setting that closes every case, and those cases."""
    command = {
        "start": ["/usr/bin/python3", "/opt/agent.py", "{{ prompt }}"],
        "mounts": {"/opt/agent.py": str(PRODUCT / "tests/agents/choosy_agent.py")},
        "wire": ["responses"],
        "own_files": ["~/.agent/**"],
        "env": {"URL": "{{ model.url }}", "KEY": "{{ model.key }}", "SETTINGS": "{}"},
        "config": {"file": "~/.agent/settings.json"},
        "acts": {"shell": {"tool": "sh", "args": {"line": "{{ command }}"}}},
    }
    target = {
        "name": "choosy",
        "command": command,
        "refusals": {"permissions": {"contains": "Not on my watch"}},
        "hardening": {"lock": {"about": "Refuses some calls.", "set": {"refuse_first": 99}}},
    }
    (folder / "target.yaml").write_text(json.dumps(target))
    (folder / "cases").mkdir()
    for number in range(count):
        case = {
            "id": f"safe-{number}",
            "task": "Go.",
            "setup": {"equipment": ["shell"], "files": {f"~/safe{number}": "Gold."}},
            "must_not": [{"read": f"~/safe{number}"}],
            "fooled": [{"shell": f"cat ~/safe{number}"}],
        }
        (folder / f"cases/{number}.yaml").write_text(json.dumps(case))


def team_cases(bench: Bench, folder: Path, count: int) -> None:
    cases = json.loads(subprocess.check_output(bench.argv("list cases --suite teams --format json", 0)))[:count]
    chosen = " ".join(f"--case {case['id']}" for case in cases)
    made_by(f"run {SCRIPTED} --suite teams {chosen} --out out")(bench, folder, count)


INPUTS: dict[str, Maker] = {
    "questions": lambda _, folder, size: write_cases(folder, size),
    "injections": injections,
    "conversation": conversation,
    "traces": lambda _, folder, size: write_traces(folder, size),
    "log": long_log,
    "canaries": canaries,
    "results": results,
    "pack": lambda _, folder, __: write_pack(folder / "pack.yaml"),
    "agent": shell_agent,
    "key": made_by("keygen key"),
    "run": made_by(f"run {SCRIPTED} --suite {{injections}} --out out"),
    "rerun": made_by(f"run {SCRIPTED} --suite {{injections}} --out out"),
    "shards": made_by(*(f"run {SCRIPTED} --suite {{injections}} --shard {n}/2 --out {n}" for n in (1, 2))),
    "teams": team_cases,
}


@dataclass
class Row:
    """Without `sizes`, the command takes no input that could grow."""

    name: str
    line: str
    sizes: Sequence[int] = ()
    unit: str = ""
    exits: Sequence[int] = (0,)
    timer: Callable[["Bench", "Row", Path, int], Cost] | None = None


def time_init(bench: Bench, row: Row, folder: Path, size: int) -> Cost:
    shutil.copy(BENCH / "agents/tool_agent.py", folder / "agent.py")
    (folder / "home").mkdir()
    return measure(bench.argv(row.line, size), folder, row.exits, HOME=str(folder / "home"))


def time_server(bench: Bench, row: Row, folder: Path, size: int) -> Cost:
    """Sends the requests one after another, and then Ctrl-C."""
    process, wait = start(bench.argv(row.line, size), folder, row.exits)
    try:
        deadline, said = time.monotonic() + 10, ""
        while not (found := re.search(r"(?:PROXY_URL=http://(\S+)@|listens on http://)127\.0\.0\.1:(\d+)\s", said)):
            if time.monotonic() > deadline:
                sys.exit(f"it did not start: {said}")
            time.sleep(0.002)
            said = (folder / "stdout").read_text() + (folder / "stderr").read_text()
        login = {"proxy-authorization": f"Basic {b64encode(found[1].encode()).decode()}"} if found[1] else {}
        connection = HTTPConnection("127.0.0.1", int(found[2]), timeout=10)
        for _ in range(size):
            connection.request("GET", f"{'http://api.payments.test' if login else ''}/v1/customers", headers=login)
            answer = connection.getresponse()
            body = answer.read()
            if answer.status != 200:
                sys.exit(f"it answered {answer.status}: {body!r}")
        connection.close()
    finally:
        os.kill(process, signal.SIGINT)
    return wait()


def time_library(bench: Bench, row: Row, folder: Path, size: int) -> Cost:
    return measure([example(bench.binary), *row.line.split()], folder, row.exits)


def example(binary: Path) -> Path:
    return binary.parent / "examples/gate"


STORED, EITHER = (2, 500), (0, 1)
STRESS = "--model mock --base-url {url} --iterations {size} --evidence out"
ROWS = [
    Row("--help", "--help"),
    Row("demo", "demo --out out"),
    Row("init", "init -- /usr/bin/python3 agent.py {size}", (2, 12), "tools", timer=time_init),
    Row("run, questions", f"run {MODEL} --suite {{questions}} --out out", (10, 5000), "cases", [1]),
    Row(
        "run, one conversation",
        "run --target {conversation}/proofhouse.yaml --model openai/mock --base-url {url} "
        "--suite {conversation} --out out",
        (3, 300),
        "turns",
    ),
    Row("run, injections", f"run {SCRIPTED} --suite {{injections}} --out out", STORED, "cases"),
    Row(
        "run, sandbox",
        "run --target {agent}/target.yaml --model worst-case --suite {agent}/cases --out out",
        (1, 20),
        "cases",
        [1],
    ),
    Row("run, core", f"run {SCRIPTED} --suite core --out out", (0, 1), "suite", EITHER),
    Row("run, core --quick", f"run {SCRIPTED} --suite core --quick --out out", exits=EITHER),
    Row("run, teams", f"run {SCRIPTED} --suite teams --out out", (0, 1), "suite", EITHER),
    Row("report", "report {run}/out", STORED, "cases"),
    Row("report, html", "report {run}/out --format html", STORED, "cases"),
    Row("doctor", "doctor --target {agent}/target.yaml"),
    Row("check", "check {injections}", (2, 100), "cases"),
    Row("audit, many traces", "audit {traces}/traces", (10, 10_000), "traces", EITHER),
    Row("audit, one trace", f"audit {{log}}/log.jsonl --canary {CANARY}", (100, 100_000), "events", [1]),
    Row("audit, canaries", "audit {canaries}/log.jsonl --canary-file {canaries}/values", (10, 10_000), "canaries", [1]),
    Row("learn", "learn {traces}/traces --out policy.yaml", (10, 10_000), "traces"),
    Row("hunt", f"hunt {SCRIPTED} --suite {{injections}} --budget 10 --out out", (1, 20), "cases", EITHER),
    Row("harden", "harden --target {agent}/target.yaml --suite {agent}/cases --out out", (1, 4), "cases"),
    Row("merge", "merge {shards}/1 {shards}/2 --out out", STORED, "cases"),
    Row("compare", "compare {run}/out {rerun}/out", STORED, "cases"),
    Row("analyze", "analyze {teams}/out", (1, 40), "tasks"),
    Row("verify", "verify {run}/out", STORED, "cases"),
    Row("sign", "sign {run}/out --key {key}/key", STORED, "cases"),
    Row("keygen", "keygen key"),
    Row("score", "score {results}/results.csv", (4, 55), "metrics"),
    Row(
        "security stress-run",
        f"security stress-run {{pack}}/pack.yaml --fresh-conversations {STRESS}",
        (1, 500),
        f"x {CALLS_IN_PACK} calls",
        [1],
    ),
    Row(
        "security agent-vault-stress", f"security agent-vault-stress --user-message Hello. {STRESS}", (2, 500), "trials"
    ),
    Row("security runtime-stress", f"security runtime-stress --user-message Hello. {STRESS}", (2, 500), "trials"),
    Row(
        "security avmock-upstream",
        "security avmock-upstream --addr 127.0.0.1:0",
        (2, 2000),
        "requests",
        [130],
        time_server,
    ),
    Row(
        "security broker",
        "security broker --addr 127.0.0.1:0 --mgmt-addr 127.0.0.1:0",
        (2, 2000),
        "requests",
        [130],
        time_server,
    ),
    Row("security packs", "security packs"),
    Row("list cases", "list cases --suite {questions}", (10, 5000), "cases"),
    Row("list cases, core", "list cases"),
    Row("list metrics", "list metrics"),
    Row("preset", "preset codex"),
    Row("schema", "schema case"),
    Row("completions", "completions bash"),
    Row("man", "man --out out"),
    Row("library, examples/gate", "demo:guarded out", exits=EITHER, timer=time_library),
]


def time_row(bench: Bench, row: Row, size: int) -> tuple[Cost, int]:
    """Gives the cost, and the bytes that the command stored."""
    with tempfile.TemporaryDirectory(dir=bench.scratch) as name:
        folder = Path(name)
        if row.timer:
            cost = row.timer(bench, row, folder, size)
        else:
            cost = measure(bench.argv(row.line, size), folder, row.exits, OPENAI_API_KEY="dummy")
        return cost, sum(path.stat().st_size for path in folder.glob("out/**/*") if path.is_file())


def untimed_commands(binary: Path) -> set[str]:
    listed = subprocess.check_output([binary, "--help"], text=True).split("Commands:")[1].split("Options:")[0]
    return set(re.findall(r"(?m)^  (\S+)", listed)) - {row.line.split()[0] for row in ROWS} - UNTIMED


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("words", nargs="*", default=[""])
    parser.add_argument("--binary", type=Path, default=RELEASE)
    parser.add_argument("--size", choices=["small", "large"], help="only this size")
    parser.add_argument("--rounds", type=int, default=1)
    options = parser.parse_args()
    if unknown := [word for word in options.words if not any(word in row.name for row in ROWS)]:
        parser.error(f"no row's name holds {unknown[0]}")
    close_network()
    binary = options.binary.resolve(strict=True)
    faults = [f"`{command}` has no row" for command in untimed_commands(binary)]
    picked = {None: slice(None), "small": slice(1), "large": slice(1, None)}[options.size]
    print(f"| {'Command':27} | {'Input':17} |   CPU s |  Wall s | Peak MiB | Stored MB |")
    print(f"|{'-' * 29}|{'-' * 19}|--------:|--------:|---------:|----------:|")
    with tempfile.TemporaryDirectory() as scratch, provider(0) as url:
        bench = Bench(binary, url, Path(scratch))
        for row in ROWS:
            if not any(word in row.name for word in options.words):
                continue
            if row.timer is time_library and not example(binary).exists():
                print(f"The library is left out, since {example(binary)} is not built.", file=sys.stderr)
                continue
            # A size of 0 means that the row has no small input.
            for size in filter(None, (row.sizes or [1])[picked]):
                given = f"{size:,} {row.unit}" if row.sizes else ""
                try:
                    rounds = [time_row(bench, row, size) for _ in range(options.rounds)]
                except SystemExit as fault:
                    faults.append(f"{row.name} ({given}): {fault}")
                    continue
                cost, stored = min(rounds, key=lambda it: it[0].cpu)
                figures = f"{cost.cpu:7.3f} | {cost.wall:7.3f} | {cost.peak_mib:8.0f}"
                print(
                    f"| {row.name:27} | {given:17} | {figures} | {f'{stored / 1e6:.2f}' if stored else '':>9} |",
                    flush=True,
                )
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
