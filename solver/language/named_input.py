"""Input in LeetCode's manner, such as `piles = [2,7,9], k = 3`, which is read by its names."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from solver.core.text import Code, InputError, _
from solver.language import checker
from solver.language.layouts import Layout
from solver.language.spelling import item_spelled
from solver.language.syntax import Edges, Item, Name, Node, Read

_NAMED = re.compile(r"""(?<![\w.])([^\W\d]\w{0,30})\s{0,9}=\s{0,9}(?=[-0-9\["])""")
_OUTPUT = re.compile(r"(?im)\boutput\s{0,9}:[ \t]{0,9}([^\n]*?)(?=\s+explanation\b|$)")


class Example(NamedTuple):
    text: str
    """As a judge would give one case."""
    output: str | None


def example_in(text: str, layout: Layout) -> Example | None:
    """The first example, unless the text names no values."""
    output = _OUTPUT.search(text)
    given = _values_in(text[: output.start() if output else None].replace("“", '"').replace("”", '"'))
    if not given:
        return None
    values = _by_item(given, layout)
    lines = (
        " ".join(word for item in step.blocks for word in _words(item, values))
        for step in layout.steps
        if isinstance(step, Read)
    )
    return Example("\n".join(lines), output and re.sub(r'[][,"]', " ", output[1]))


def _values_in(text: str) -> dict[str, Any]:
    values: dict[str, Any] = {}
    at = 0
    while (found := _NAMED.search(text, at)) and found[1].lower() not in values:
        try:
            values[found[1].lower()], at = json.JSONDecoder().raw_decode(text, found.end())
        except (ValueError, RecursionError):
            raise InputError(
                _("I cannot read the value of {name}. Is a bracket or a quote missing?", name=Code(found[1]))
            ) from None
    return values


def _by_item(given: Mapping[str, Any], layout: Layout) -> dict[str, Any]:
    """Lengths need not be given. Where the names differ from the description's, they are taken in order."""
    names = [name.name for item in layout.items for name in item.names]
    missing = [name for name in names if name not in given and name not in layout.counts]
    spare = [value for name, value in given.items() if name not in names]
    values = dict(given)
    if len(spare) == len(missing):
        values.update(zip(missing, spare, strict=True))
    for item in layout.items:
        value = values.get(item.names[0].name)
        if isinstance(item.domain, Edges) and isinstance(value, list):
            sizes = [len(value) + 1] if item.domain.count is None else [None, len(value)]
        else:
            sizes = list(_lengths(value))
        for measure, size in zip(checker.measures_of(item), sizes, strict=False):
            if isinstance(measure, Name) and size is not None:
                values.setdefault(measure.name, size)
    if absent := [name for name in names if name not in values]:
        raise InputError(
            _("The input does not give {name}, which the description reads.", name=Code(absent[0]))
        )
    return values


def _lengths(value: Any) -> list[int | None]:
    lengths: list[int | None] = []
    while isinstance(value, list | str) and len(lengths) < 3:
        lengths.append(len(value))
        value = value[0] if isinstance(value, list) and value else None
    return lengths


def _words(item: Item, values: Mapping[str, Any]) -> list[str]:
    columns = [values[name.name] for name in item.columns]
    try:
        if len(columns) > 1:
            return _listed(item.sizes, [list(row) for row in zip(*columns, strict=True)], inner=1)
        return _listed(item.sizes, columns[0], inner=2 if isinstance(item.domain, Edges) else 0)
    except (TypeError, ValueError):
        raise InputError(
            _(
                "The value of {name} does not fit {item}.",
                name=Code(item.names[0].name),
                item=Code(item_spelled(item)),
            )
        ) from None


def _listed(sizes: Sequence[Node | None], value: Any, inner: int) -> list[str]:
    """`inner` is how many levels of plain lists lie below the sizes."""
    if not (sizes or inner):
        if isinstance(value, list):  # a row of single letters
            return ["".join(value)]
        return [value if isinstance(value, str) else f"{value:d}"]
    if not isinstance(value, list):
        raise TypeError
    own_length = [str(len(value))] if sizes and sizes[0] is None else []
    below = inner if sizes else inner - 1
    return [*own_length, *(word for one in value for word in _listed(sizes[1:], one, below))]
