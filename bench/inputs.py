"""Writes the benchmark's inputs into the current folder: `inputs.py POOL NAME…`.

A name is KIND-COUNT.EXTENSION. The kinds are `pool` (the pool's texts), `reports` (the example
corpus, repeated) and `labelled` (its first rows, with their labels). A `.libsvm` file holds binary
bags of words, and comes with the same matrix as `.npz` for the peers.
"""

import csv
import gzip
import json
import random
import re
import sys
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from measure import ROOT

CORPUS = ROOT / "examples/fictional.jsonl"
LABELS = 820


def load(path: str | Path) -> list[dict]:
    with (gzip.open if str(path).endswith(".gz") else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def extended(texts: list[str], count: int) -> list[str]:
    """Past the end of the pool, a text is the first half of one random text and the second of another."""
    halves = []
    for words in map(str.split, texts if count > len(texts) else []):
        halves.append((" ".join(words[: len(words) // 2]), " ".join(words[len(words) // 2 :])))
    pick = random.Random(0).choice
    return texts[:count] + [f"{pick(halves)[0]} {pick(halves)[1]}" for _ in range(count - len(texts))]


def bags(texts: list[str]) -> sparse.csr_matrix:
    return CountVectorizer(binary=True, dtype=np.float32).fit_transform(texts).sorted_indices()


def write_libsvm(path: str | Path, matrix: sparse.csr_matrix, labels: list[int]) -> None:
    """Rows past the end of `labels` are unlabelled."""
    entries = np.array([f"{column + 1}:1" for column in range(matrix.shape[1])], dtype=object)
    with open(path, "w") as out:
        for index, columns in enumerate(np.split(matrix.indices, matrix.indptr[1:-1])):
            out.write(f"{labels[index] if index < len(labels) else 0} {' '.join(entries[columns])}\n")


def label(text: str) -> int:
    """Any learnable rule will do for timing: here, a lesion and an organ in one text."""
    found = re.search("mass|lesion|tumou?r|metasta", text) and re.search("liver|hepat|lung|pulmon", text)
    return 1 if found else -1


def write(path: Path, pool: list[str]) -> None:
    kind, count = path.stem.split("-")
    count = int(count)
    if kind == "labelled":
        rows = load(CORPUS)[:count]
    else:
        reports = islice(cycle(row["text"] for row in load(CORPUS)), count)
        texts = extended(pool, count) if kind == "pool" else reports
        rows = ({"id": f"r{index}", "text": text} for index, text in enumerate(texts))

    if path.suffix == ".libsvm":
        matrix, labels = bags(texts), [label(text) for text in texts[:LABELS]]
        write_libsvm(path, matrix, labels)
        sparse.save_npz(path.with_suffix(".npz"), matrix, compressed=False)
        np.save("labels.npy", labels)
        return
    with path.open("w", encoding="utf-8", newline="") as out:
        if path.suffix == ".csv":
            writer = csv.DictWriter(out, ["id", "text"])
            writer.writeheader()
            writer.writerows(rows)
        else:
            out.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


if __name__ == "__main__":
    pool = [row["text"] for row in load(sys.argv[1])]
    for name in sys.argv[2:]:
        write(Path(name), pool)
    print(len(pool))
