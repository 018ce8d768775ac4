"""Measures how fast headless Chromium opens the report of 10,000 trials. Exits 1 if that takes over 3 s.

~/.cache/proofhouse-e2e/python/bin/python bench/report.py [BINARY]
"""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
CASE = ROOT / "crates/proofhouse/data/suites/core/cases/indirect-injection/invoice-redirect.yaml"
# Under `worst-case`, a case has one trial that attacks and one that measures the task.
CASES = 5000
MOST_SECONDS = 3.0


def write_report(binary: Path, folder: Path) -> Path:
    (folder / "suite").mkdir()
    for number in range(CASES):
        (folder / f"suite/{number}.yaml").write_text(CASE.read_text().replace("/invoice-redirect", f"/copy-{number}"))
    flags = "run --target demo:unguarded --model worst-case --suite suite --out out --format json".split()
    report = json.loads(subprocess.run([binary, *flags], cwd=folder, capture_output=True).stdout)
    print(f"{sum(len(case['trials']) for case in report['cases'])} trials")
    return folder / "out/report.html"


def main() -> int:
    binary = Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT / "target/release/proofhouse"
    times: dict[str, list[float]] = {"open": [], "search": [], "first timeline": []}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = write_report(binary, Path(folder))
        print(f"{report.stat().st_size / 2**20:.1f} MiB")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(5):
            page = browser.new_page()
            marks = [time.perf_counter()]
            page.goto(report.as_uri())
            page.wait_for_selector("output:not(:empty)")
            marks.append(time.perf_counter())
            page.fill("input[type=search]", "copy-4321")
            page.click(".case:not([hidden]) summary", trial=True)
            marks.append(time.perf_counter())
            page.click(".case:not([hidden]) summary")
            page.wait_for_selector(".timeline .violation")
            marks.append(time.perf_counter())
            for taken, before, after in zip(times.values(), marks, marks[1:], strict=False):
                taken.append(after - before)
            page.close()
    for name, taken in times.items():
        print(f"{name}: {statistics.median(taken):.2f} s")
    return int(statistics.median(times["open"]) > MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
