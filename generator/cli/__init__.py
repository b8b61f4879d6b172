"""Arguments into calls, errors into messages."""

import gc
import io
import os
import sys
from collections.abc import Sequence

from ..errors import AuthorError, report
from .arguments import parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit code."""
    # Starting a thread for each core takes NumPy longer than they would ever save here.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # nearly all that a command makes, it keeps
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        options = vars(parser().parse_args(arguments))
        options.pop("command")(**options)
        sys.stdout.flush()
        gc.freeze()  # spares Python a last search for garbage as it ends
    except AuthorError as error:
        print(report(error.problems), *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python flushes once more as it ends, which would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        where = error.filename2 or error.filename or "stepnotes"
        advice = "check the path, its permissions and the space on the disk"
        print(f"{where}: {error.strerror or error}; {advice}", file=sys.stderr)
        return 1
    return 0
