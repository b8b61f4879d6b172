"""A progress bar for work that is long enough to wait for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(label: str, total: int, *, shown: bool) -> Iterator[Callable[[int], object]]:
    """Yield a function that advances a bar on stderr by so many of `total` units."""
    if not shown:
        yield lambda _: None
        return
    from tqdm import tqdm

    layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(desc=label, total=total, bar_format=layout, leave=False, miniters=1) as bar:
        yield bar.update
