"""One figure as a page of its own."""

from pathlib import Path

from ..algorithms.run import Run
from ..edition import Edition
from ..errors import Location
from ..examples.example import Example, View
from ..examples.figure import figure_of
from ..notes.captions import Captions
from ..templating import render
from . import assets


def figure_page(run: Run, title: str, opening: int | None) -> str:
    """Return the player of one run, with all that it needs inside."""
    captions = Captions({}, Location(Path(title)))
    example = Example(views=(View({"": run}),))
    figure = figure_of(
        example, key="f", title=None, edition=Edition(), words=captions, opening=opening
    )
    characters = frozenset(captions.math_characters)
    features = {"figures", *figure.needs, *(["math"] if characters else [])}
    return render(
        "figure-page.html",
        title=title,
        inside=figure.inside,
        style=assets.inline_fonts(characters, figure.inside) + assets.style(features),
        script=assets.script(features),
        early_script=assets.joined_script("store.js", "early.js"),
    )
