"""Overriding one example's keys with another's, as an author means it."""

from .spec import FIGURE, MODES, SOURCES, Layer, Setting

_PARTS_OF_SOURCE = ("columns", "names", "n", "axes")
# The ways to show an example that go together.
_COMPANIONS = ({"choices", "explore"}, {"choices", "compare"})


def overridden(base: Layer, new: Layer) -> Layer:
    """Return `base` with the keys of `new`, and without the keys that those replace."""
    kept = dict(base)

    def drop(*keys: str) -> None:
        for key in keys:
            kept.pop(key, None)

    if any(key in base for key in SOURCES) and any(key in new.keys() - base for key in SOURCES):
        drop(*SOURCES, *_PARTS_OF_SOURCE)
    if "columns" in new:
        drop("axes")
    if _given_start(new):
        drop("start", "labels", "k", "restarts")
    elif (given := _given_start(base)) and _needs_new_start(new, given.value):
        drop("start", "labels")
        kept["k"] = given
    for mode in MODES:
        if mode in new and new[mode].value:
            drop(*(other for other in MODES if {mode, other} not in _COMPANIONS))
    if "choices" in kept and isinstance(choices := kept["choices"].value, dict):
        still_open = {key: values for key, values in choices.items() if key not in new}
        kept["choices"] = Setting(still_open or None, kept["choices"].location)
    return kept | new


def inherited(base: Layer, new: Layer, keys: tuple[str, ...], *, is_file: bool) -> Layer:
    """Return what an example with the keys `new` takes `from` another.

    A file is there to be shown, so it also gives the way to show it, and its title for as long as
    that describes the run. An example on the page has been shown already, and gives neither.
    """
    shown = (*FIGURE, *MODES)
    left_out = {"id", "hidden"} if is_file else set(shown)
    if any(key not in shown for key in new):
        left_out.add("title")
    if "k" not in keys and _given_start(base):
        left_out |= {"start", "restarts"}
    taken = {key: base[key] for key in base if key in (*keys, "image") and key not in left_out}
    return overridden(taken, new)


def _given_start(layer: Layer) -> Setting | None:
    """Return the k that a layer's own centers or labels imply."""
    if labels := layer.get("labels"):
        return Setting(len({entry.word for entry in labels.value}), labels.location)
    if (start := layer.get("start")) and not isinstance(start.value, str):
        return Setting(len(start.value), start.location)
    return None


def _needs_new_start(new: Layer, k: int) -> bool:
    return (
        "start" in new
        or ("k" in new and new["k"].value != k)
        or ("restarts" in new and new["restarts"].value > 1)
    )
