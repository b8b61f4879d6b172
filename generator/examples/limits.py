"""How much an example may ask for."""

from ..errors import Location

MAX_POINTS = 1_000_000
MAX_COLUMNS = 200
MAX_K = 256
MAX_REPEATS = 1_000  # of rounds, and of restarts
MAX_FILE_MB = 100
MAX_PIXELS = 50_000_000
MAX_HIERARCHY = 300
MAX_PRACTICE = 12
MAX_EXPLORE = 1_000
MAX_COMPARED = 6
MAX_COMBINATIONS = 200
MAX_RUNS = 10_000
MAX_MEDOID_WORK = 2 * 10**10  # points² × columns
MAX_WORK = 10**11  # points × columns × k × max_rounds, summed over an example's runs


def check(location: Location, amount: int, what: str, limit: int, fix: str) -> None:
    """Refuse an amount that is past its limit."""
    if amount > limit:
        raise location.error(f"{amount:,} {what} are past the limit of {limit:,}", fix)
