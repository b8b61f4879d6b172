"""Running, timing and weighing commands, and printing the figures."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import TypeVar

import psutil

ROOT = Path(__file__).resolve().parents[1]
INSTALLS = ROOT / "build" / "bench"
# As for their users, Python keeps its bytecode and Hugo its compiled KaTeX.
ENVIRONMENT = os.environ | {
    "PYTHONDONTWRITEBYTECODE": "",
    "HUGO_CACHEDIR": str(INSTALLS / "hugo-cache"),
}
Command = Sequence[str | Path]
Verdict = tuple[str, str, str, str]  # the measure, the result, the target, and met or missed
Key = TypeVar("Key")


@dataclass(frozen=True)
class Options:
    alone: bool
    runs: int
    seed: int

    @property
    def few_runs(self) -> int:
        """The runs behind a median in the sections that would otherwise take minutes."""
        return min(self.runs, 3)


def run(command: Command, folder: Path, faulty: bool = False) -> str:
    """Return what a command prints. On `faulty` notes it may exit with 1: return its messages."""
    done = subprocess.run(command, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True)
    reported = faulty and done.returncode == 1 and "Traceback" not in done.stderr
    said = done.stdout + done.stderr
    require(reported or not done.returncode, f"{' '.join(map(str, command))}\n{said}")
    return said if faulty else done.stdout


def require(holds: object, fault: str) -> None:
    if not holds:
        raise SystemExit(f"The benchmark stopped: {fault}")


def clear(folder: Path) -> None:
    for name in ("site", ".cache"):
        if (folder / name).exists():
            shutil.rmtree(folder / name)


def cold(command: Command, folder: Path, faulty: bool = False) -> Callable[[], float]:
    """Return a trial that times the whole process, with no output or cache from before."""

    def trial() -> float:
        clear(folder)
        start = time.perf_counter()
        run(command, folder, faulty)
        return time.perf_counter() - start

    return trial


def race(
    trials: Mapping[Key, Callable[[], float]], runs: int, warm_ups: int = 1
) -> dict[Key, float]:
    """Return each trial's median. They take turns, so that a busy spell slows them alike."""
    rounds = [{key: trial() for key, trial in trials.items()} for _ in range(warm_ups + runs)]
    return {key: median(times[key] for times in rounds[warm_ups:]) for key in trials}


def peak_memory(command: Command, folder: Path) -> int:
    """Return the most bytes that a command and its workers hold at once, shared pages once."""
    clear(folder)
    peak = 0
    main = psutil.Popen(command, cwd=folder, env=ENVIRONMENT, stdout=subprocess.DEVNULL)
    while main.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [main, *main.children(recursive=True)]
            peak = max(peak, sum(member.memory_full_info().pss for member in family))
        time.sleep(0.01)
    require(main.returncode == 0 and peak, "the run that measures memory failed")
    return peak


def site_size(folder: Path) -> int:
    return sum(path.stat().st_size for path in (folder / "site").rglob("*") if path.is_file())


def at_most(measure: str, value: float, limit: float, unit: str) -> Verdict:
    result = f"{value:,.1f}" if value >= 1 else f"{value:.2g}"
    outcome = "met" if value <= limit else "**missed**"
    return measure, result + unit, f"at most {limit:,}{unit}", outcome


def faster(measure: str, times: Mapping[str, float], factor: float, peer: str = "") -> Verdict:
    """Compare stepnotes with one peer, or else with the fastest."""
    ours = times["stepnotes"]
    peer = peer or min(times.keys() - {"stepnotes"}, key=times.__getitem__, default="")
    if peer not in times:
        return measure, f"{ours:.3f} s", f"{factor}×", "not compared"
    ratio = times[peer] / ours
    result = f"{ratio:.2f}× {peer} ({ours:.3f} s against {times[peer]:.3f} s)"
    return measure, result, f"{factor}×", "met" if ratio >= factor else "**missed**"


def table(title: str, head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = [f"| {' | '.join(row)} |" for row in (head, *rows)]
    lines.insert(1, "|---" * len(head) + "|")
    print(f"### {title}\n", *lines, "", sep="\n", flush=True)
