"""The alternatives: `peers.py NAME FILE…` prints the seconds that one took, and a figure of its own.

Only the work itself is timed. Starting, importing, reading the input and any training are not.
"""

import json
import sys
import time
from collections.abc import Callable
from statistics import mean

import numpy as np
from scipy import linalg, sparse

from inputs import CORPUS, load
from measure import THREADS

NEIGHBOURS = 6
GAMMA_A = GAMMA_I = 0.01


def timed(work: Callable, runs: int = 1) -> tuple[float, object]:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def graph(path: str) -> tuple[float, None]:
    """It ranks by dot product, so it is given unit rows. A row is its own first neighbour."""
    from sklearn.preprocessing import normalize
    from sparse_dot_topn import sp_matmul_topn

    rows = normalize(sparse.load_npz(path))
    columns = rows.T.tocsr()
    return timed(lambda: sp_matmul_topn(rows, columns, top_n=NEIGHBOURS + 1, n_threads=THREADS))[0], None


def laplacian(squares: np.ndarray) -> sparse.csr_matrix:
    count = len(squares)
    ranks = squares + np.arange(count) / count  # Ties go to the lower index.
    np.fill_diagonal(ranks, np.inf)
    nearest = np.argpartition(ranks, NEIGHBOURS, axis=1)[:, :NEIGHBOURS]
    distances = np.sqrt(np.take_along_axis(squares, nearest, axis=1)).ravel()
    weights = np.exp(-0.5 * (distances / distances[distances > 0].mean()) ** 2)
    weights = sparse.csr_matrix((weights, nearest.ravel(), np.arange(count + 1) * NEIGHBOURS), squares.shape)
    weights = weights.maximum(weights.T)
    scale = sparse.diags(np.asarray(weights.sum(axis=1)).ravel() ** -0.5)
    return sparse.eye(count) - scale @ weights @ scale


def dense_lapsvm(rows: sparse.csr_matrix, y: np.ndarray, sigma: float) -> np.ndarray:
    """One LU factorisation gives K (γ_A I + γ_I L K)⁻¹, on which Newton's steps are small."""
    lengths = np.asarray(rows.sum(axis=1, dtype=float))
    squares = lengths + lengths.T - 2 * (rows @ rows.T).toarray()
    kernel = np.exp(squares / (-2 * sigma**2))
    system = GAMMA_I * (laplacian(squares) @ kernel)
    system[np.diag_indices_from(system)] += GAMMA_A
    # The deformed kernel is symmetric, and the transpose is in the order that LAPACK wants.
    deformed = linalg.lu_solve(linalg.lu_factor(system.T, True, False), kernel[: len(y)].T)
    inside = np.arange(len(y))
    while True:
        gram = deformed[np.ix_(inside, inside)] + np.eye(len(inside))
        alpha, ones = np.linalg.solve(gram, np.c_[y[inside], np.ones(len(inside))]).T
        bias = alpha.sum() / ones.sum()
        values = deformed[:, inside] @ (alpha - bias * ones) + bias
        before, inside = inside, np.flatnonzero(y * values[: len(y)] < 1)
        if np.array_equal(before, inside):
            return values


def exact(path: str, ours: str, sigma: str) -> tuple[float, float]:
    """Also the largest difference from our decision values."""
    rows, labels = sparse.load_npz(path), np.load("labels.npy")
    seconds, values = timed(lambda: dense_lapsvm(rows, labels, float(sigma)))
    return seconds, np.abs(values - np.loadtxt(ours)).max()


def scikit(path: str) -> tuple[float, float]:
    """Also the mean length of the texts."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    known = [row for row in load(CORPUS) if "liver" in row["labels"]]
    model = make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), LinearSVC())
    model.fit([row["text"] for row in known], [row["labels"]["liver"] for row in known])
    texts = [row["text"] for row in load(path)]
    return timed(lambda: model.decision_function(texts), runs=2)[0], mean(map(len, texts))


def medspacy(path: str) -> tuple[float, None]:
    import medspacy
    from loguru import logger
    from medspacy.ner import TargetRule

    logger.remove()  # Its sentence splitter logs every token, which would be timed.
    nlp = medspacy.load()
    nlp.add_pipe("medspacy_sectionizer")
    terms = "lesion mass nodule nodules metastasis metastases cyst fungal aspergillosis halo liver lung"
    nlp.get_pipe("medspacy_target_matcher").add([TargetRule(term, "FINDING") for term in terms.split()])
    texts = [row["text"] for row in load(path)]
    nlp(texts[0])
    return timed(lambda: [[term._.is_negated for term in doc.ents] for doc in nlp.pipe(texts)])[0], None


if __name__ == "__main__":
    peers = {peer.__name__: peer for peer in (graph, exact, scikit, medspacy)}
    print(json.dumps(peers[sys.argv[1]](*sys.argv[2:])))
