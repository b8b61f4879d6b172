"""Other processes to share the work, as many as pay off."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ..errors import Location

if TYPE_CHECKING:
    from concurrent.futures import Executor

_WORKER_MS = {"fork": 60, "spawn": 400}  # roughly what it costs to start one


def workers_for(milliseconds: float) -> int:
    """Return how many processes this much work is worth."""
    return min(_cores(), int(milliseconds / _WORKER_MS[_method()]))


@contextmanager
def pool_of(workers: int, blamed: Location) -> Iterator["Executor"]:
    """Yield a pool. If a worker dies, the error is reported at `blamed`."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(workers, get_context(_method()), _start_worker)
    try:
        yield pool
    except BrokenExecutor:
        raise blamed.error(
            "Python ended while it read the notes",
            "look for a crash or os._exit in your algorithms, or free some memory",
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _method() -> str:
    # A fork starts at once with all modules loaded, but is safe only here, and without threads.
    return "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(usable or 1, 8)


def _start_worker() -> None:
    """End this worker quietly on Ctrl-C, and when the build that started it is killed."""
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=end_with_parent, daemon=True).start()
