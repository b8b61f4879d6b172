"""LaTeX to MathML: tokens, then macros, then rewriting, then math-core, then numbers."""

from .mathml import as_text, characters
from .page import Formula, Typesetter, typeset

__all__ = ["Formula", "Typesetter", "as_text", "characters", "typeset"]
