"""The values of CSS properties, worked out: variables, and lengths with their arithmetic."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import tinycss2

Token = Any  # tinycss2 has no annotations


class Invalid(Exception):
    """A value that cannot be worked out. As in a browser, its property then counts as not set."""


@lru_cache(maxsize=4096)
def tokens_of(value: str) -> Sequence[Token]:
    return tuple(tinycss2.parse_component_value_list(value, skip_comments=True))


def words_of(value: str) -> list[str]:
    """Return the parts of a value such as "1px solid rgb(0 0 0)"."""
    return [token.serialize() for token in tokens_of(value) if token.type != "whitespace"]


def arguments_of(function: Token) -> list[list[Token]]:
    arguments: list[list[Token]] = [[]]
    for token in function.arguments:
        if token == ",":
            arguments.append([])
        elif token.type != "whitespace":
            arguments[-1].append(token)
    return arguments


def with_variables(value: str, variable: Callable[[str], str | None]) -> str:
    """Return a value with each `var()` replaced."""

    def filled(tokens: Sequence[Token]) -> str:
        return "".join(map(one, tokens))

    def one(token: Token) -> str:
        if token.type == "() block":
            return f"({filled(token.content)})"
        if token.type != "function":
            return str(token.serialize())
        if token.lower_name != "var":
            return f"{token.name}({filled(token.arguments)})"
        inside = token.arguments
        comma = inside.index(",") if "," in inside else len(inside)
        if (found := variable(filled(inside[:comma]).strip())) is not None:
            return found
        if comma == len(inside):
            raise Invalid
        return filled(inside[comma + 1 :])

    return filled(tokens_of(value)).strip() if "var(" in value else value


def pixels(value: str, units: Mapping[str, float]) -> list[float]:
    """Return each length or number in a value. `units` has the pixels of em, cqw and the like."""
    return [_amount(token, units) for token in tokens_of(value) if token.type != "whitespace"]


def simplified(value: str, units: Mapping[str, float]) -> str:
    """Return a lone `calc()` or the like as its result, if it needs no units but these."""
    if [token.type for token in tokens_of(value)] == ["function"]:
        with suppress(Invalid):
            return str(pixels(value, {})[0])
        with suppress(Invalid):
            return f"{pixels(value, units)[0]}px"
    return value


def _amount(token: Token, units: Mapping[str, float]) -> float:
    match token.type:
        case "number":
            return float(token.value)
        case "dimension" if token.lower_unit in units:
            return float(token.value * units[token.lower_unit])
        case "() block":
            return _sum([each for each in token.content if each.type != "whitespace"], units)
        case "function":
            return _call(token.lower_name, arguments_of(token), units)
    raise Invalid


def _call(name: str, arguments: list[list[Token]], units: Mapping[str, float]) -> float:
    if name == "round" and arguments[0] and arguments[0][0].type == "ident":
        name, arguments = f"round {arguments[0][0].lower_value}", arguments[1:]
    match name, [_sum(each, units) for each in arguments]:
        case "calc", [only]:
            return only
        case "min", amounts:
            return min(amounts)
        case "max", amounts:
            return max(amounts)
        case "clamp", [least, wanted, most]:
            return max(least, min(wanted, most))
        case "round up", [amount, step] if step:
            return math.ceil(amount / step) * step
        case "round down", [amount, step] if step:
            return math.floor(amount / step) * step
    raise Invalid


def _sum(tokens: Sequence[Token], units: Mapping[str, float]) -> float:
    if len(tokens) % 2 == 0:
        raise Invalid
    terms = [_amount(tokens[0], units)]
    for sign, token in zip(tokens[1::2], tokens[2::2], strict=True):
        amount = _amount(token, units)
        if sign == "*":
            terms[-1] *= amount
        elif sign == "/" and amount:
            terms[-1] /= amount
        elif sign in ("+", "-"):
            terms.append(amount if sign == "+" else -amount)
        else:
            raise Invalid
    return sum(terms)
