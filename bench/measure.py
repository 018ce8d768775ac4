"""What the benchmarks share: the mock provider, a closed network, and the cost of a command."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent
RELEASE = BENCH.parent / "target/release/proofhouse"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
# This is where scripts/e2e and peers.sh install the agents, the peers and the data.
TOOLS = Path(os.environ.get("PROOFHOUSE_TOOLS") or CACHE / "proofhouse-e2e")


@dataclass
class Cost:
    cpu: float
    wall: float
    peak_mib: float


def close_network() -> None:
    """Starts this script again in a network with no way out. There, it returns."""
    if "PROOFHOUSE_BENCH_CLOSED" not in os.environ:
        closed = "bwrap --dev-bind / / --unshare-net --die-with-parent --setenv PROOFHOUSE_BENCH_CLOSED 1".split()
        os.execvp("bwrap", [*closed, sys.executable, *sys.argv])


def start(
    command: Sequence[str | Path], folder: Path, allowed: Sequence[int], **variables: str
) -> tuple[int, Callable[[], Cost]]:
    """Gives its process id, and a function that waits for it. Its output goes to `stdout` in `folder`, its home."""
    environment = {"PATH": "/usr/bin:/bin", "HOME": str(folder), **variables}
    with open(folder / "stdout", "wb") as stdout, open(folder / "stderr", "wb") as stderr:
        began = time.monotonic()
        child = subprocess.Popen(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr
        )

    def wait() -> Cost:
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode not in allowed:
            said = "".join((folder / name).read_text()[-1000:] for name in ("stdout", "stderr"))
            sys.exit(f"{command[0]} exited with {child.returncode}:\n{said}")
        return Cost(usage.ru_utime + usage.ru_stime, time.monotonic() - began, usage.ru_maxrss / 1024)

    return child.pid, wait


def measure(command: Sequence[str | Path], folder: Path, allowed: Sequence[int], **variables: str) -> Cost:
    _, wait = start(command, folder, allowed, **variables)
    return wait()


@contextmanager
def provider(delay: float) -> Iterator[str]:
    with subprocess.Popen([sys.executable, BENCH / "mock_provider.py", str(delay)], stdout=subprocess.PIPE) as server:
        assert server.stdout is not None
        try:
            yield f"http://127.0.0.1:{int(server.stdout.readline())}/v1"
        finally:
            server.kill()


def run_command(binary: Path, url: str) -> list[str | Path]:
    return [binary, *f"run --target model --model openai/mock --base-url {url} --suite suite --out out".split()]


def report(name: str, met: bool, figure: str) -> bool:
    print(f"{'met   ' if met else 'MISSED'}  {name}: {figure}", flush=True)
    return met
