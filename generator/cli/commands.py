"""The five commands. Each imports only what it needs, and its docstring is its help."""

import sys
from pathlib import Path

from ..edition import Edition
from ..errors import Location


def build(content: Path, output: Path) -> None:
    """Build the site: one page for each note, and the handout."""
    from ..publish.site import build_site

    count = build_site(content, output)
    print(f"Built {count:,} page{'s' * (count != 1)}. Open {output / 'index.html'}")


def handout(content: Path, output: Path | None, answers: bool, variant: int | None) -> None:
    """Write all notes, or one, as a single file that works offline."""
    from ..publish.handout import write_handout

    written = write_handout(content, output, Edition(answers, variant or (None if answers else 1)))
    if written.left_out:
        print("Left out:", *written.left_out, sep="\n  ")
    print(f"Wrote {written.path} ({written.path.stat().st_size / 1000:,.0f} kB)")
    if written.gitignore:
        print(f"Git ignores it, through {written.gitignore}")


def trace(example: Path, json: bool) -> None:
    """Print the worked steps of an example."""
    from ..examples.page import example_file, root_of
    from ..examples.report import as_json, as_text
    from ..publish.settings import read_settings

    if example.suffix.lower() == ".md":
        raise Location(example).error(
            "this is a note, not an example", "save the lines inside its fence as a .yml file"
        )
    solved = example_file(example, read_settings(root_of(example)).library)
    print(as_json(solved) if json else as_text(solved))


def serve(content: Path, port: int) -> None:
    """Preview the site on this computer, and reload it whenever you save."""
    from ..publish.preview import Preview
    from ..publish.server import serving

    preview = Preview(content)
    with serving(preview, port) as url:
        for index, state in enumerate(preview.follow()):
            if state.error:
                print(state.error, file=sys.stderr, flush=True)
            if index == 0:
                print(f"Serving {content} at {url} (Ctrl-C stops)", flush=True)
            elif not state.error:
                print("Rebuilt", flush=True)


def new(folder: Path, source: str | None) -> None:
    """Start a site: one note, one example, one quiz and a GitHub Pages workflow."""
    from ..publish.starter import create_starter

    print(*create_starter(folder, source), sep="\n")
