"""`{{ name.field }}`: a value of an example, or advice on what it has."""

from ..errors import Location, suggest
from ..value import Fields, Value
from .example import Example


def look_up(example: Example, reference: str, location: Location) -> Value:
    path, *parts = reference.split(".")
    runs = list(example.views[0].runs.values())
    numbered: Fields = {f"run{at}": run.fields for at, run in enumerate(runs, 1)}
    found: Value | Fields | str = runs[0].fields() | numbered
    for part in parts:
        if isinstance(found, str):
            break
        if isinstance(found, Value):
            raise location.error(f'"{path}" has no fields', f'remove ".{part}"')
        if part not in found:
            raise location.error(f'"{path}" has no field "{part}"', _advice(part, found))
        path, found = f"{path}.{part}", found[part]()
    if isinstance(found, dict):
        if "" not in found:
            raise location.error(f'"{path}" needs a field', _advice("", found))
        found = found[""]()
    if not isinstance(found, Value):
        raise location.error(f'"{path}" has no value: {found}', "use another field")
    return found


def _advice(part: str, fields: Fields) -> str:
    families: dict[str, list[str]] = {}
    for name in filter(None, fields):
        stem = name.rstrip("0123456789")
        families.setdefault(f"{stem}1" if stem != name else name, []).append(name)
    spans = (" to ".join(dict.fromkeys([names[0], names[-1]])) for names in families.values())
    known = f"its fields are {', '.join(spans)}"
    return known if part[-1:].isdecimal() else suggest(part, filter(None, fields), known)
