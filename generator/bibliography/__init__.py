"""BibTeX to works: a file's entries, then their fields, then their wording."""

from .read import Bibliography, read_bibliography
from .work import Work

__all__ = ["Bibliography", "Work", "read_bibliography"]
