"""Reading what `cases` and `read` say of the input."""

import re

from solver.core.text import _
from solver.language import syntax
from solver.language.expressions import Expressions
from solver.language.syntax import Apply, Counted, Edges, Item, Letters, Name, Node, Numbers, Until
from solver.language.tokens import Sort

_ORDERS = {"distinct": "distinct", "rising": "rising", "increasing": "rising", "sorted": "sorted"}
_SHAPES = ("tree", "graph", "digraph", "dag")


class Items:
    def __init__(self, expressions: Expressions) -> None:
        self._expressions = expressions
        self._source = expressions.source

    def cases(self) -> Counted | Until:
        source = self._source
        if source.sees("to", "until") and source.sees("end", "eof", ahead=1):
            source.take()
            source.take()
            return Until([])
        if source.skips("until"):
            return Until(self._closing_numbers())
        if source.peek().sort is not Sort.NAME:
            raise source.fault(_("expected cases T, cases to end, or cases until 0 0"))
        return Counted(self._expressions.name(), self._numbers("") if source.skips("in") else Numbers())

    def _closing_numbers(self) -> list[int]:
        source = self._source
        numbers: list[int] = []
        while source.peek(source.sees("-")).sort is Sort.NUMBER and len(numbers) < 8:
            sign = -1 if source.skips("-") else 1
            numbers.append(sign * int(source.take().text.partition("e")[0][:18]))
        if not numbers:
            raise source.fault(_("expected cases T, cases to end, or cases until 0 0"))
        return numbers

    def items(self) -> list[Item]:
        """There are several for columns with their own domains, as in (u in 1..n, c in word)[m]."""
        source, expressions = self._source, self._expressions
        if source.sees("("):
            with expressions.bracketed("()"):
                columns = expressions.several(self._column)
        else:
            columns = [(expressions.name(), None)]
        names = [name for name, _domain in columns]
        sizes = []
        while source.sees("["):
            with expressions.bracketed("[]"):
                sizes.append(None if source.sees("]") else expressions.expression())
        item = Item(names, sizes, self._domain() if source.skips("in") else Numbers())
        expressions.declared.update(name.name for name in names)
        most_sizes = {Numbers: 2, Letters: 1, Edges: 0}[type(item.domain)]
        if len(sizes) > most_sizes or (
            len(names) > 1 and (len(sizes) != 1 or isinstance(item.domain, Edges))
        ):
            raise source.fault(_("expected an item such as n, a[n], a[n][m] or (x, y)[n]"), names[0].place)
        following = source.peek()
        if (
            following.sort is Sort.NAME
            and source.sees(",", "in", "[", ";", "", ahead=1)
            and "\n" not in following.gap
        ):
            self._check_is_a_head()
        if not any(domain for _name, domain in columns):
            return [item]
        row = [Item([name], sizes, domain or item.domain) for name, domain in columns]
        if len(sizes) != 1 or sizes[0] is None or any(isinstance(one.domain, Edges) for one in row):
            raise source.fault(
                _("expected numbers and words on n lines, as in (x in 1..9, c in word)[n]"), names[0].place
            )
        for one in row:
            one.row = row
        return row

    def _column(self) -> tuple[Name, Numbers | Letters | Edges | None]:
        return self._expressions.name(), self._domain() if self._source.skips("in") else None

    def _check_is_a_head(self) -> None:
        """A name after an item begins the rule, or else lacks its comma."""
        source = self._source
        line = source.text[source.peek().place :].split("\n")[0].split(";")[0]
        if "->" not in line and "→" not in line:
            raise source.fault(_("expected a comma between the items of a line, as in read n, m"))

    def _domain(self) -> Numbers | Letters | Edges:
        source = self._source
        word = "" if source.peek().text in self._expressions.declared else source.peek().text
        if word in _ORDERS:
            source.take()
            return self._numbers(_ORDERS[word])
        if word in ("word", "string"):
            source.take()
            return self._letters() if source.sees("(") and not source.peek().gap else Letters()
        if word in _SHAPES:
            place = source.take().place
            sizes = self._expressions.arguments()
            if len(sizes) != (1 if word == "tree" else 2):
                raise source.fault(_("expected tree(n), or graph(n, m) with n vertices and m edges"), place)
            return Edges(word, *sizes)
        return self._numbers("")

    def _numbers(self, order: str) -> Numbers:
        place = self._source.peek().place
        if ends := _ends_of(self._expressions.value()):
            return Numbers(*ends, order)
        wanted = _(
            'expected a range such as 1..10^9, letters such as word("01", n), or a graph such as tree(n)'
        )
        raise self._source.fault(wanted, place)

    def _letters(self) -> Letters:
        source = self._source
        place = source.peek().place
        given = self._expressions.arguments()
        letters = Letters()
        if given and isinstance(first := given[0], syntax.Literal) and isinstance(first.value, str):
            letters.alphabet = _spelled_out(first.value)
            given = given[1:]
        if len(given) > 1 or letters.alphabet == "":
            raise source.fault(
                _('expected the letters in quotes and then the length, as in word("01", n)'), place
            )
        if given:
            letters.shortest, letters.longest = _ends_of(given[0]) or (given[0], given[0])
        return letters


def _ends_of(node: Node) -> tuple[Node, Node] | None:
    if isinstance(node, Apply) and node.operator == syntax.RANGE:
        return node.operands[0], node.operands[1]
    return None


def _spelled_out(alphabet: str) -> str:
    """
    >>> _spelled_out("a-e0-2"), _spelled_out("+-.")
    ('abcde012', '+-.')
    """

    def stretch(found: re.Match[str]) -> str:
        return "".join(map(chr, range(ord(found[0][0]), ord(found[0][-1]) + 1))) or found[0]

    letters = re.sub(r"[a-z](?:-|\.\.)[a-z]|[A-Z](?:-|\.\.)[A-Z]|[0-9](?:-|\.\.)[0-9]", stretch, alphabet)
    return "".join(dict.fromkeys("".join(letters.split())))
