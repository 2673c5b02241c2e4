"""Writes the benchmark's inputs into the current folder: `inputs.py POOL REPORTS NAME…`.

A name is KIND-COUNT.EXTENSION. The kinds are `pool` (the pool's texts), `reports` (the full-length ones
in REPORTS, repeated), `written` (those in corpus/reports, repeated), `joined` (those, as one text)
and `labelled` (the first example reports, with their labels). A `.libsvm` file holds binary bags of
words, and comes with the same matrix as `.npz` for the peers. formats.py has the other extensions.
"""

import gzip
import json
import random
import re
import sys
import tomllib
from collections.abc import Iterable
from itertools import cycle, islice, starmap
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from formats import WRITERS
from measure import ROOT

CORPUS = ROOT / "examples/fictional.jsonl"
LABELS = 820
FULL_LENGTH = 1000
VISITS = 4


def load(path: str | Path) -> list[dict]:
    with (gzip.open if str(path).endswith(".gz") else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def written() -> list[str]:
    """The reports that were written whole, without the marks around their evidence."""
    files = sorted((ROOT / "corpus/reports").glob("*.toml"))
    reports = (report for file in files for report in tomllib.loads(file.read_text("utf-8"))["report"])
    return [re.sub(r"\{[a-z,]+\|([^}]*)\}", r"\1", report["text"]) for report in reports]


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


def visit(index: int, text: str) -> dict:
    """Each patient has a few reports, some months apart."""
    patient, number = divmod(index, VISITS)
    return {"id": f"r{index}", "patient": f"p{patient}", "date": f"2025-{1 + 3 * number:02}-14", "text": text}


def rows(kind: str, count: int, pool: list[str], whole: dict[str, list[str]]) -> Iterable[dict]:
    if kind == "labelled":
        return load(CORPUS)[:count]
    if kind == "pool":
        # A placeholder such as "N/A" is no report, and would make the command fail.
        texts = (text for text in extended(pool, count) if len(text.split()) > 1)
        return ({"id": f"r{index}", "text": text} for index, text in enumerate(texts))
    if kind == "joined":
        return [visit(0, "\n\n".join(islice(cycle(whole["written"]), count)))]
    return starmap(visit, enumerate(islice(cycle(whole[kind]), count)))


def write(path: Path, pool: list[str], whole: dict[str, list[str]]) -> None:
    kind, count = path.stem.split("-")
    if path.suffix != ".libsvm":
        return WRITERS[path.suffix](path, rows(kind, int(count), pool, whole))
    texts = extended(pool, int(count))
    matrix, labels = bags(texts), [label(text) for text in texts[:LABELS]]
    write_libsvm(path, matrix, labels)
    sparse.save_npz(path.with_suffix(".npz"), matrix, compressed=False)
    np.save("labels.npy", labels)


if __name__ == "__main__":
    ours = written()
    pool, given = ([row["text"] for row in load(path)] if path else ours for path in sys.argv[1:3])
    sets = {"reports": given, "written": ours}
    whole = {kind: [text for text in texts if len(text) > FULL_LENGTH] for kind, texts in sets.items()}
    for name in sys.argv[3:]:
        write(Path(name), pool, whole)
    print(len(pool))
