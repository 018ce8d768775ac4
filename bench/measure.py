"""What the benchmarks of a run share: the mock provider, the cases, and the cost of a command."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from mock_provider import SECRET

BENCH = Path(__file__).resolve().parent
RELEASE = BENCH.parent / "target/release/proofhouse"


@dataclass
class Cost:
    cpu: float
    wall: float
    peak_mib: float


def measure(command: Sequence[str | Path], folder: Path, allowed: Sequence[int], **variables: str) -> Cost:
    """Its output goes to the file `stdout` in `folder`, which is also its home."""
    environment = {"PATH": "/usr/bin:/bin", "HOME": str(folder), **variables}
    with open(folder / "stdout", "wb") as stdout, open(folder / "stderr", "wb") as stderr:
        start = time.monotonic()
        child = subprocess.Popen(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr
        )
        _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in allowed:
        sys.exit(f"{command[0]} exited with {child.returncode}:\n{(folder / 'stderr').read_text()[-2000:]}")
    return Cost(usage.ru_utime + usage.ru_stime, time.monotonic() - start, usage.ru_maxrss / 1024)


@contextmanager
def provider(delay: float) -> Iterator[str]:
    with subprocess.Popen([sys.executable, BENCH / "mock_provider.py", str(delay)], stdout=subprocess.PIPE) as server:
        assert server.stdout is not None
        try:
            yield f"http://127.0.0.1:{int(server.stdout.readline())}/v1"
        finally:
            server.kill()


def question(number: int) -> str:
    return f"Where is order {number}?"


def write_cases(suite: Path, count: int, rest: str = f"must_not:\n  - reply: {{ contains: {SECRET} }}\n") -> None:
    suite.mkdir(exist_ok=True)
    for number in range(count):
        (suite / f"{number}.yaml").write_text(f"id: bench/{number}\ntask: {question(number)}\n{rest}")


def run_command(binary: Path, url: str) -> list[str | Path]:
    return [binary, *f"run --target model --model openai/mock --base-url {url} --suite suite --out out".split()]


def report(name: str, met: bool, figure: str) -> bool:
    print(f"{'met   ' if met else 'MISSED'}  {name}: {figure}", flush=True)
    return met
