"""Macro-F1 of the default basis and of the exact kernel: `basis.py POOL FILE…` prints a JSON list.

For each condition of each labelled file, the labels of a random half (820 at most) are shown, and
the other rows are scored. Rows of the pool are added, so that the basis cannot cover everything.
"""

import json
import random
import sys
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score

from inputs import LABELS, bags, load, write_libsvm
from measure import RADSIFT, once

SPLITS = 3
UNLABELLED = 2000
GAMMA_I = (0, 0.001)


def scores(rows: list[dict], condition: str, pool: list[str], seed: int) -> list[list[float]]:
    """For each γ_I: the exact kernel's macro-F1, then the basis's."""
    rows = [row for row in rows if condition in row["labels"]]
    random.Random(seed).shuffle(rows)
    truth = np.array([row["labels"][condition] for row in rows])
    shown = min(LABELS, len(rows) // 2)
    texts = [row["text"] for row in rows] + pool
    write_libsvm("basis.libsvm", bags(texts), [1 if known else -1 for known in truth[:shown]])

    def score(*options: object) -> float:
        once([RADSIFT, "lapsvm", "basis.libsvm", *options], "values.txt")
        return f1_score(truth[shown:], np.loadtxt("values.txt")[shown : len(rows)] > 0, average="macro")

    exact = ("--basis", "exact", "--solver", "cg")
    return [[score("--gamma-i", gamma, *exact), score("--gamma-i", gamma)] for gamma in GAMMA_I]


if __name__ == "__main__":
    pool = [row["text"] for row in load(sys.argv[1])[:UNLABELLED]]
    results = []
    for path in map(Path, sys.argv[2:]):
        rows = load(path)
        conditions = sorted({condition for row in rows for condition in row["labels"]})
        found = [scores(rows, condition, pool, seed) for condition in conditions for seed in range(SPLITS)]
        means = np.mean(found, axis=0)
        results += [[path.stem, len(conditions), gamma, *pair] for gamma, pair in zip(GAMMA_I, means, strict=True)]
    print(json.dumps(results))
