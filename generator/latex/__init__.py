"""LaTeX to MathML: tokens, then macros, then rewriting, then math-core, then numbers."""

from .mathml import characters
from .page import Formula, typeset

__all__ = ["Formula", "characters", "typeset"]
