"""`python -m stepnotes` is the `stepnotes` command."""

import sys

from .cli import main

if __name__ == "__main__":
    sys.exit(main())
