"""The style of one element: what was declared for it, and what follows from that."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property

from .colors import Color, color_of
from .values import Invalid, pixels, simplified, with_variables

_REM = 16.0
_UNITS = {"px": 1, "rem": _REM, "vh": 10}  # as in a tall window
# Those of the properties that are asked for which pass from an element to its children.
_INHERITED = ("--", "color", "fill", "font-", "line-height", "stroke", "text-anchor")


class Style:
    """Each value is worked out when it is first asked for. Elements that look alike share one."""

    def __init__(self, declared: Mapping[str, str], parent: "Style | None", room: float) -> None:
        self.declared, self._parent = declared, parent
        self.room = room  # the width of the panel that it is in
        self._values: dict[str, str | None] = {}

    @property
    def _units(self) -> dict[str, float]:
        """The units that are the same for every element of a panel, as em is not."""
        return {**_UNITS, "cqw": self.room / 100}

    def value(self, name: str) -> str | None:
        """Return a property or a variable, without `var()` in it."""
        if name not in self._values:
            self._values[name] = None  # which is what a variable that needs itself gets
            self._values[name] = self._worked_out(name)
        return self._values[name]

    def _worked_out(self, name: str) -> str | None:
        if self.declared.get(name, "inherit") != "inherit":
            try:
                value = with_variables(self.declared[name], self.value)
                # Otherwise each element that uses a variable would do its arithmetic again.
                return simplified(value, self._units) if name.startswith("--") else value
            except Invalid:
                if name.startswith("--"):
                    return None
        return self._parent.value(name) if self._parent and name.startswith(_INHERITED) else None

    def lengths(self, name: str) -> list[float]:
        """Return the lengths in a property, in pixels. There are none if it has a keyword."""
        return self.measured(self.value(name) or "", self.font_size)

    def length(self, name: str, otherwise: float = 0) -> float:
        return next(iter(self.lengths(name)), otherwise)

    def measured(self, value: str, em: float) -> list[float]:
        try:
            return pixels(value, {**self._units, "em": em})
        except Invalid:
            return []

    @cached_property
    def font_size(self) -> float:
        inherited = self._parent.font_size if self._parent else _REM
        own = self.value("font-size") if "font-size" in self.declared else None
        return next(iter(self.measured(own or "", inherited)), inherited)

    def color(self, name: str) -> Color | None:
        """Return a property's color, or None if it paints nothing."""
        value = self.value(name) or "none"
        if value == "none" or value.startswith("url("):
            return None
        if value.lower() != "currentcolor":
            with suppress(Invalid):
                return color if (color := color_of(value)).alpha else None
        # A color that cannot be read is taken for that of the text, so that nothing vanishes.
        return Color((0, 0, 0)) if name == "color" else self.color("color")

    def hex(self, name: str) -> str:
        color = self.color(name)
        return color.hex if color else "none"

    def paint(self, role: str, name: str) -> dict[str, str | float]:
        """Return the attributes that make a property's color the "fill" or the "stroke"."""
        color = self.color(name)
        if color and color.alpha < 1:
            opacity = color.alpha * self.length(f"{role}-opacity", 1)
            return {role: color.hex, f"{role}-opacity": opacity}
        return {role: self.hex(name)}

    @cached_property
    def is_hidden(self) -> bool:
        is_gone = self.value("display") == "none" or self.value("visibility") == "hidden"
        return is_gone or self.length("opacity", 1) == 0
