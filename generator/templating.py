"""The Jinja environment over the package's templates."""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING
from unicodedata import normalize
from urllib.parse import quote
from zlib import crc32

if TYPE_CHECKING:
    from jinja2 import BytecodeCache, Environment


@cache
def environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    jinja = Environment(
        loader=PackageLoader("stepnotes.templates", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_compiled_templates(),
        optimized=False,  # folding constants takes longer than it saves in one build
    )
    jinja.filters["ascii_url"] = _ascii_url
    return jinja


def _compiled_templates() -> "BytecodeCache | None":
    """Return Jinja's own cache in the user's temporary folder, which spares each command 40 ms."""
    from jinja2 import FileSystemBytecodeCache

    options = crc32(Path(__file__).read_bytes())  # Jinja notices only a change to a template
    try:
        return FileSystemBytecodeCache(pattern=f"stepnotes-{options:x}-%s")
    except (OSError, RuntimeError):  # there is no such folder, or it is someone else's
        return None


def render(template: str, /, **values: object) -> str:
    return environment().get_template(template).render(values)


def _ascii_url(url: str) -> str:
    """Return a site's address as a browser sends it. What is escaped already stays as it is."""

    # Python's "idna" codec follows older rules, by which straße.example is another host.
    def encoded(name: re.Match[str]) -> str:
        lower = normalize("NFKC", name[0]).lower()
        return lower if lower.isascii() else "xn--" + lower.encode("punycode").decode()

    scheme, _, host, path = url.split("/", 3)
    path = re.sub("%(?![0-9a-fA-F]{2})", "%25", path)
    return f"{scheme}//{re.sub('[^.:]+', encoded, host)}/" + quote(path, safe="%/:@!$&'*+,;=()")
