"""Runs a program, times it, and prints Markdown tables.

A child's peak memory includes its parent's, so this process imports no library and holds no data.
"""

import json
import os
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RADSIFT = Path(os.environ.get("RADSIFT", ROOT / "target/release/radsift")).resolve()
THREADS = 2

# A program is run up to this often, while its runs have taken less than this many seconds.
RUNS = 5
PATIENCE = 4


@dataclass(order=True)
class Run:
    seconds: float
    megabytes: float
    messages: str

    def stage(self, name: str) -> tuple[float, str]:
        """The time and the description of a stage of `radsift lapsvm --verbose`."""
        seconds, detail = re.search(rf"^{name}: (\S+) s, (.*)", self.messages, re.MULTILINE).groups()
        return float(seconds), detail

    def __str__(self) -> str:
        return f"{duration(self.seconds)}, {self.megabytes:,.0f} MB"


def once(command: list, out: str = os.devnull, threads: int = THREADS) -> Run:
    limits = dict.fromkeys(("RAYON_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), str(threads))
    with open(out, "w") as output:
        start = time.perf_counter()
        child = subprocess.Popen(
            map(str, command), stdout=output, stderr=subprocess.PIPE, text=True, env=os.environ | limits
        )
        messages = child.stderr.read()
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{messages}")
    return Run(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6, messages)


def radsift(*args: object, out: str = os.devnull) -> Run:
    """The fastest run of the whole process: starting, reading and writing included."""
    runs = []
    while len(runs) < RUNS and sum(run.seconds for run in runs) < PATIENCE:
        runs.append(once([RADSIFT, *args], out))
    return min(runs)


def script(program: str, *args: object, threads: int = THREADS) -> tuple[Run, object]:
    """Runs a script of this folder, and returns the JSON that it prints."""
    interpreter = "node" if program.endswith(".js") else sys.executable
    run = once([interpreter, ROOT / "bench" / program, *args], "answer.json", threads)
    return run, json.loads(Path("answer.json").read_text())


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 0.995 else f"{seconds:.1f} s"


def verdict(target: str, met: bool) -> str:
    return f"{target}: {'met' if met else '**missed**'}"


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def table(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")
