"""`read` lines for a description that has none: the four named layouts, and one part by itself."""

from dataclasses import replace

from solver.core.text import InputError, _
from solver.language import checker, syntax
from solver.language.parser import parse
from solver.language.spelling import in_quotes, key_of
from solver.language.syntax import Description, Literal
from solver.language.value_kinds import List, Number, ValueKind, Word

LAYOUTS = {
    "cases": _("T; then for each case n, and n parts"),
    "single": _("n, and n parts"),
    "each": _("T; then one part a case"),
    "lines": _("One part a case, to the end"),
}
_CASES = {"cases": ["cases t"], "single": [], "each": ["cases t"], "lines": ["cases to end"]}


def _with_lines(lines: list[str], description: Description) -> Description:
    return parse("; ".join([*lines, key_of(replace(description, start=None))]))


def _unused(name: str, description: Description) -> str:
    taken = {one.name for one in checker.data_names(description)}
    while name in taken:
        name += "_"
    return name


def laid_out(description: Description, layout: str, numbers: range | None) -> Description:
    kinds = [name.kind for name in description.rule.names]
    if not all(isinstance(kind, Number) for kind in kinds):
        raise InputError(_("Say how the input is laid out, with a line such as read n; read a[n]; start a."))
    count = _unused("n", description)
    names = [_unused(name, description) for name in "xyzw"[: len(kinds)]]
    domain = f" in {numbers[0]}..{numbers[-1]}" if numbers else ""
    listed = ", ".join(names)
    if layout in ("each", "lines"):
        lines = ["read " + ", ".join(name + domain for name in names), f"start ({listed})"]
    elif len(names) == 1:
        lines = [f"read {count}", f"read {listed}[{count}]{domain}", f"parts {listed}"]
    else:
        lines = [f"read {count}", f"read ({listed})[{count}]{domain}", f"parts zip({listed})"]
    return _with_lines([*_CASES[layout], *lines], description)


def reading_one_part(description: Description) -> Description:
    """It reads what the rule's names stand for. Words have the letters that the rule mentions."""
    rule = description.rule
    nodes = syntax.inside(*(node for move in rule.moves for node in syntax.of_move(move)))
    mentioned = "".join(
        node.value for node in nodes if isinstance(node, Literal) and isinstance(node.value, str)
    )
    letters = "".join(sorted(set(mentioned) - set("\"' ")))
    letters += (
        "" if len(letters) > 1 else "01" if letters.isdigit() else ".#" if letters in (".", "#") else "ab"
    )
    names = [_unused(name.name, description) for name in rule.names]
    items = (
        _item(name, own.kind, in_quotes("".join(dict.fromkeys(letters))))
        for name, own in zip(names, rule.names, strict=True)
    )
    return _with_lines([f"read {', '.join(items)}", f"start ({', '.join(names)})"], description)


def _item(name: str, kind: ValueKind, letters: str) -> str:
    match kind:
        case Word():
            return f"{name} in word({letters}, 1..100)"
        case List(Word()):
            rows, columns = f"{name}_rows", f"{name}_columns"
            return f"{rows} in 1..9, {columns} in 1..9, {name}[{rows}] in word({letters}, {columns})"
        case List(List()):
            return f"{name}[][] in 1..100"
        case Number():
            return f"{name} in 0..10**9"
    return f"{name}[] in 1..100"
