"""The conformance suite at length: many seeded random models on each backend, against brute force.

python -m benchmarks.conformance [MODELS] [BACKEND...]

The default and textbook backends get every model, and each optional one gets every hundredth. A
solver may abort its process or never end, so the models are run in children, which are replaced
when that happens.
"""

import faulthandler
import subprocess
import sys
from collections import Counter
from importlib import import_module

from benchmarks.harness import ROOT
from bothways import backends
from bothways.core.errors import Unsupported

SECONDS = 20  # for one model
SHARE = 100


def outcome(backend: str, seed: int) -> str:
    pair, made = import_module("random_models").long_run_model(seed)
    if made.model.validate():
        return "invalid"
    expected, first, found = made.solutions(), seed % 7 == 0, list[tuple[int, ...]]()
    try:
        backends.load(backend)(made.model, range(len(made.domains)), first)(found.append)
    except Unsupported:
        return "unsupported"
    except Exception as error:
        return f"aborted ({error!r})"
    if first and len(found) == min(1, len(expected)) and set(found) <= set(expected):
        return "right"
    return "right" if sorted(found) == expected and not first else f"wrong ({' and '.join(pair)})"


def child(backend: str, seeds: range) -> None:
    sys.path.append(str(ROOT / "tests"))
    for seed in seeds:
        faulthandler.dump_traceback_later(SECONDS, exit=True)
        print("outcome:", outcome(backend, seed), flush=True)


def run(backend: str, seeds: range) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    while seeds:
        code = f"from benchmarks.conformance import child; child({backend!r}, {seeds!r})"
        done = subprocess.run(
            [sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True
        )
        lines = [line[9:] for line in done.stdout.splitlines() if line.startswith("outcome: ")]
        assert "Traceback" not in done.stderr, done.stderr
        if len(lines) < len(seeds):
            lines.append("aborted")
        for seed, line in zip(seeds, lines):
            outcomes[line.split()[0]] += 1
            if line.startswith(("wrong", "aborted")):
                print(f"{backend}, seed {seed}: {line}", flush=True)
        seeds = seeds[len(lines) :]
    return outcomes


if __name__ == "__main__":
    models = int(sys.argv[1]) if sys.argv[1:] else 100_000
    for name in sys.argv[2:] or backends.installed():
        is_quick = name in backends.DEFAULT or backends.capabilities(name).height is not None
        step = 1 if is_quick else SHARE + 1  # which still meets every kind
        print(f"{name}: {dict(run(name, range(0, models, step)))}", flush=True)
