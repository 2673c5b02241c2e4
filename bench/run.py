"""Times radsift beside its alternatives, and prints Markdown. See docs/speed.md."""

import argparse
import os
import re
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

from measure import RADSIFT, ROOT, Run, duration, radsift, row, script, table, verdict

CORPUS = ROOT / "examples/fictional.jsonl"
GRID = ("--gamma-a", "1,0.1,0.01,0.001,0.0001", "--gamma-i", "0,0.001,0.01,0.1,1")
SIGMA = 7
REPORTS = "reports-20000.jsonl"
TRACK = "track --today 2026-01-01"
TURNS = 4
FORMATS = {
    "JSON Lines": "jsonl",
    "CSV": "csv",
    "XLSX": "xlsx",
    "HL7 v2": "hl7",
    "FHIR, bulk": "ndjson",
    "FHIR, Bundle": "json",
    "PDF": "pdf",
    "Word": "docx",
    "RTF": "rtf",
    "HTML": "html",
    "CDA": "xml",
}


def prepare(*names: str) -> int:
    """Writes the inputs that are missing, and returns the size of the pool."""
    missing = (name for name in names if not Path(name).exists())
    return script("inputs.py", options.pool, options.reports, *missing)[1]


def classify(path: str, threads: int = 1) -> Run:
    return radsift("classify", path, "--format", "jsonl", "--threads", threads)


def rate(count: float, seconds: float) -> str:
    return f"{count / seconds:,.0f} reports/s"


def faster(work: str, ours: object, theirs: str, ratio: float, least: int, memory: tuple = ()) -> None:
    """`memory` is the megabytes that were used, and the most that may be."""
    target, met = f"{least}x faster", ratio >= least
    if memory:
        target, met = f"{target}, under {memory[1]:,} MB", met and memory[0] < memory[1]
    row(work, ours, theirs, f"{ratio:,.1f}x faster", verdict(target, met))


def slower(work: str, ours: object, theirs: str, ratio: float, most: float) -> None:
    row(work, ours, theirs, f"{ratio:.2f}x as long", verdict(f"at most {most}x", ratio <= most))


@cache
def browser() -> list[dict]:
    """The first three rows are the native rate, the wasm rate, and their ratio."""
    prepare("reports-5000.jsonl")
    return script("page.js", "--json", "--reports", "reports-5000.jsonl")[1]


def solver() -> None:
    if not options.pool:
        return print("\nThe solver is timed only with POOL.")
    table("The solver", "Work", "radsift", "Beside", "Ratio", "Target")
    size = prepare()
    prepare(f"pool-{size}.libsvm", "pool-8000.libsvm", "pool-21147.libsvm")
    fit = radsift("lapsvm", f"pool-{size}.libsvm", "--verbose")
    (graph, search), (_, (theirs, _)) = fit.stage("graph"), script("peers.py", "graph", f"pool-{size}.npz")
    peer = f"sparse_dot_topn's graph: {duration(theirs)}"
    faster(f"6-neighbour graph ({search.split(',')[0]}), {size:,} rows", duration(graph), peer, theirs / graph, 4)
    faster("A whole Gaussian LapSVM fit on those rows", fit, peer, theirs / fit.seconds, 2, (fit.megabytes, 1000))

    exact = radsift("lapsvm", "pool-8000.libsvm", "--basis", "exact", "--sigma", SIGMA, out="values.txt")
    run, (theirs, gap) = script("peers.py", "exact", "pool-8000.npz", "values.txt", SIGMA)
    peer = f"Dense NumPy: {duration(theirs)}, {run.megabytes:,.0f} MB; values within {gap:.0e}"
    faster("Exact Gaussian LapSVM, 8,000 rows", exact, peer, theirs / exact.seconds, 4, (exact.megabytes, 450))

    one, tuning = radsift("lapsvm", "pool-21147.libsvm"), radsift("lapsvm", "pool-21147.libsvm", *GRID)
    work = "Tuning: 5 x 4 folds, 5 x 5 grid, 21,147 rows, 820 labelled"
    slower(work, tuning, f"One fit: {duration(one.seconds)}", tuning.seconds / one.seconds, 5)


def screening() -> None:
    table("Screening", "Work", "radsift", "Beside", "Ratio", "Target")
    sets = {"written": "model-written reports"} | ({"reports": Path(options.reports).name} if options.reports else {})
    for kind, name in sets.items():
        # scikit-learn has nothing to start, so fewer reports give its rate.
        many, few = f"{kind}-20000.jsonl", f"{kind}-5000.jsonl"
        prepare(many, few)
        track = (*TRACK.split(), many, "--format", "jsonl", "--threads", 1)
        # They take turns, so that a busy moment of the machine does not decide a ratio.
        turns = [
            (classify(many), radsift(*track), script("peers.py", "scikit", few, threads=1)[1]) for _ in range(TURNS)
        ]
        screened, tracked, (seconds, length) = map(min, zip(*turns, strict=True))
        ours = screened.seconds / 20_000
        work, theirs = f"`classify`, one thread, {name} of {length:,.0f} characters", seconds / 5000
        faster(work, rate(1, ours), f"scikit-learn, one condition: {rate(1, theirs)}", theirs / ours, 3)
        ratio = tracked.seconds / screened.seconds
        slower("`track` on 20,000 of those", tracked, f"`classify`: {screened}", ratio, 1.3)
    prepare("reports-100.jsonl")
    _, (theirs, _) = script("peers.py", "medspacy", "reports-100.jsonl", threads=1)
    faster("`classify` on the last", rate(1, ours), f"medspaCy: {rate(100, theirs)}", theirs / 100 / ours, 300)
    native, wasm, ratio = (entry["value"] for entry in browser()[:3])
    peer = f"Native, one thread: {rate(native, 1)}"
    slower("The wasm core in Chromium, results included", rate(wasm, 1), peer, ratio, 2)


def basis() -> None:
    table("The small basis", "Labelled set", "Conditions", "γ_I", "Exact", "Basis", "Target")
    for name, conditions, gamma, exact, small in script("basis.py", options.pool, *options.labelled)[1]:
        target = verdict("at most 0.01 less", small >= exact - 0.01)
        row(name, conditions, gamma, f"{exact:.3f}", f"{small:.3f}", target)


def scale() -> None:
    table("Scale", "Work", "Smaller", "Larger", "Time for each row")

    def grow(work: str, name: str, counts: tuple[int, int], run: Callable[[str], Run]) -> None:
        cells, paces = [], []
        for count in counts:
            prepare(name.format(count))
            done = run(name.format(count))
            recall = f", graph {done.stage('graph')[1].split(',')[0]}" if "graph: " in done.messages else ""
            cells.append(f"{count:,}: {done}{recall}")
            paces.append(done.seconds / count)
        row(work, *cells, f"{paces[1] / paces[0]:.2f}x")

    train = ("train", "--condition", "liver", "--labelled", CORPUS, "--out", "scale.radsift", "--unlabelled")
    grow("`train`, unlabelled reports", "pool-{}.jsonl", (200_000, 800_000), lambda path: radsift(*train, path))
    grow("`lapsvm`, rows", "pool-{}.libsvm", (200_000, 800_000), lambda path: radsift("lapsvm", path, "--verbose"))
    grow("`classify`, full reports", "reports-{}.jsonl", (20_000, 400_000), lambda path: classify(path, 2))
    one, two = classify(REPORTS, 1), classify(REPORTS, 2)
    row("`classify`, threads", f"1: {one}", f"2: {two}", f"{two.seconds / one.seconds:.2f}x")


def readers() -> None:
    table("The readers", "Format", "1 report", "2,000 reports", "Beside JSON Lines", "1 report of 1 MB")
    sizes = ("written-1", "written-2000", "joined-800")
    prepare(*(f"{size}.{extension}" for size in sizes for extension in FORMATS.values()))
    runs = {name: [classify(f"{size}.{extension}") for size in sizes] for name, extension in FORMATS.items()}
    for name, (one, many, long) in runs.items():
        row(name, one, many, f"{many.seconds / runs['JSON Lines'][1].seconds:.1f}x as long", long)


def commands() -> None:
    table("Every command", "Command", "Small input", "Time, memory", "Large input", "Time, memory")
    prepare("reports-1.jsonl", REPORTS, "labelled-100.jsonl")
    prepare("pool-1000.jsonl", "pool-20000.jsonl", "pool-1000.libsvm", "pool-21147.libsvm")
    reports = {"1 report": ["reports-1.jsonl"], "20,000 reports": [REPORTS]}
    labelled = {"100 labelled": ["labelled-100.jsonl"], "780 labelled": [CORPUS]}
    pools = {
        "100 labelled, 1,000 not": ["--labelled", "labelled-100.jsonl", "--unlabelled", "pool-1000.jsonl"],
        "780 labelled, 20,000 not": ["--labelled", CORPUS, "--unlabelled", "pool-20000.jsonl"],
    }
    Path("stock.txt").write_text("\n\n".join(f"This is stock paragraph {n} of our template." for n in range(1000)))
    rows = {"1,000 rows": ["pool-1000.libsvm"], "21,147 rows": ["pool-21147.libsvm"]}
    for command, inputs in (
        ("classify", reports),
        ("classify --format csv", reports),
        ("classify --why", reports),
        ("classify --stock stock.txt", reports),
        (TRACK, reports),
        ("annotate --format jsonl", reports),
        ("train -c fungal -o m.radsift", pools),
        ("train -c fungal -o m.radsift --method svm", pools),
        ("train --from fungal -o m.radsift --labelled", labelled),
        ("suggest -c fungal", pools),
        ("evaluate -c fungal", labelled),
        ("evaluate -c fungal --method=svm", labelled),
        ("teach -c fungal -o m.course --labelled", labelled),
        ("lapsvm", rows),
        ("lapsvm --linear --gamma-a 1", rows),
        ("inspect", {"5 models": [], "their words": ["--words"]}),
        ("bundle -m m.radsift -o page.html", {"1 model": ["--page", ROOT / "dist/radsift.html"]}),
        ("completions", {"bash": ["bash"]}),
    ):
        cells = [cell for name, args in inputs.items() for cell in (name, radsift(*command.split(), *args))]
        row(f"`{command}`", *cells, *[""] * (4 - len(cells)))


def page() -> None:
    table("The page's targets", "Work", "Measured", "Target")
    for entry in browser()[3:]:
        if target := entry["target"]:
            most = float(re.search(r"\d[\d.]*", target.replace(",", ""))[0])
            row(entry["work"], f"{entry['value']} {entry['unit']}", verdict(target, entry["value"] <= most))


def actions() -> None:
    table("The page's other actions", "Work", "Measured")
    for entry in browser()[3:]:
        if not entry["target"]:
            row(entry["work"], f"{entry['value']} {entry['unit']}")


if __name__ == "__main__":
    usual = (screening, page, solver, readers, commands, actions)
    sections = {section.__name__: section for section in (*usual, basis, scale)}
    parser = argparse.ArgumentParser(description=__doc__)
    for name, what in (("pool", "short texts"), ("reports", "whole reports")):
        about = f"JSON Lines of {what}, in a `text` field; may be gzipped"
        parser.add_argument(f"--{name}", type=lambda path: path and os.path.abspath(path), default="", help=about)
    parser.add_argument("--labelled", type=os.path.abspath, nargs="+", default=[CORPUS], help="sets for `basis`")
    parser.add_argument("--only", nargs="+", choices=sections, default=[section.__name__ for section in usual])
    options = parser.parse_args()
    if "basis" in options.only and not options.pool:
        parser.error("`basis` needs --pool")
    os.environ["RADSIFT"] = str(RADSIFT)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in options.only:
            sections[name]()
