"""Reading a description: its clauses, and the moves of its rule.

>>> print(key_of(parse("read N\\nstart n\\nN → n − k² for k in 1…isqrt(n)\\nsay Yes | No")))
read n; start n; n -> n-k**2 for k in 1..isqrt(n); say Yes | No
"""

import re
from itertools import chain

from solver.core.text import AboutARule, Code, NotationError, TooLarge, _
from solver.language import checker, syntax
from solver.language.expressions import Expressions
from solver.language.items import Items
from solver.language.spelling import key_of
from solver.language.syntax import Apply, Description, Let, Move, Name, Node, Print, Read, Rule, Start, Where
from solver.language.tokens import Sort, Source
from solver.language.value_kinds import NUMBER, WORD, List, ValueKind

MAX_RULE, MAX_DESCRIPTION, MAX_TYPED = 400, 1200, 4000
"""Characters. The first two do not count spaces."""
MAX_NAMES, MAX_ANSWER = 8, 40
_ONE_CASE = _(
    "expected cases above every read, since all the read lines make one case. For queries after some data, read "
    "them as a list and print for each"
)
KEYWORDS = ("cases", "read", "let", "where", "start", "parts", "stuck", "loops", "say", "print")

_ANSWER = re.compile(r"""[^\S\n]*+(?:"([^"\n]*)"|'([^'\n]*)'(?!\w)|([^|;\n]*))[^\S\n]*+""")
_NEXT_CLAUSE = re.compile(
    r"(?i)\s(?:stuck (?:wins|draws|loses)|loops draw|(?:read|let|where|start|parts|print|cases) \S"
    r"|(?:word )?\w+(?:\[])*(?: ?, ?(?:word )?\w+(?:\[])*)* ?(?:->|→))"
)
"""Where an answer ends, if the line breaks have been lost."""


def parse(typed: str) -> Description:
    if len(typed) > MAX_TYPED:
        raise _too_long()
    source = Source(typed)
    description = _Parser(source).description()
    checker.check(description, source)
    length = len(key_of(description).replace(" ", "").replace("==", "="))
    if length > (MAX_RULE if checker.is_a_plain_rule(description) else MAX_DESCRIPTION):
        raise _too_long()
    return description


def parse_formula(typed: str) -> tuple[Node, Source]:
    """One expression, which has yet to be checked."""
    if len(typed) > MAX_RULE:
        raise _too_long()
    source = Source(typed)
    expressions = Expressions(source)
    formula = expressions.expression()
    if source.peek().sort is not Sort.END:
        raise source.fault(_("expected one formula, such as n%3 != 0"))
    return formula, source


def _too_long() -> TooLarge:
    limits = _(
        "A rule may have at most {limit} characters, and a description {more}, not counting spaces.",
        limit=MAX_RULE,
        more=MAX_DESCRIPTION,
    )
    return TooLarge(AboutARule(*limits))


class _Parser:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._expressions = Expressions(source)
        self._items = Items(self._expressions)
        self._rule = Rule([], [])
        self._found = Description(self._rule)
        self._seen: set[str] = set()
        self._is_in_the_rule = False
        self._is_read_before_cases = False

    def description(self) -> Description:
        source = self._source
        while source.peek().sort is not Sort.END:
            if source.skips(";") or (source.sees(".") and source.peek(1).sort is Sort.END and source.take()):
                continue
            if self._sees_a_head():
                self._head()
            elif self._sees_a_keyword():
                self._clause()
            elif self._is_in_the_rule:
                self._rule.moves.append(self._move())
            else:
                raise self._no_clause()
            self._end_of_clause()
        if not self._rule.moves:
            raise source.fault(
                _("expected a rule: a part's name, an arrow, and what it can become, as in n -> n-1")
            )
        return self._found

    def _no_clause(self) -> NotationError:
        source = self._source
        if not self._seen:
            if source.peek().sort is Sort.NAME:
                source.take()
            return source.fault(_("expected the part's name and an arrow first, as in n -> n-1"))
        return source.fault(
            _("expected a rule such as n -> n-1, or one of {names}", names=Code(" ".join(KEYWORDS)))
        )

    def _sees_a_keyword(self) -> bool:
        source = self._source
        word = source.peek().text
        if not source.sees(*KEYWORDS):
            return False
        rest = re.split(r"[;\n]", source.text[source.peek().place :].lower())[0]
        is_a_name = word in self._expressions.declared or re.search(rf"\bfor {word} in\b", rest)
        return not (self._is_in_the_rule and is_a_name)

    def _sees_a_head(self) -> bool:
        """Names with their marks, and then an arrow."""
        source = self._source
        ahead = int(source.sees("("))
        while source.peek(ahead).sort is Sort.NAME:
            ahead += 1 + (source.sees("word", ahead=ahead) and source.peek(ahead + 1).sort is Sort.NAME)
            while source.sees("[", ahead=ahead) and source.sees("]", ahead=ahead + 1):
                ahead += 2
            if not source.sees(",", ahead=ahead) or ahead > 40:
                return source.sees("->", ahead=ahead + source.sees(")", ahead=ahead))
            ahead += 1
        return False

    def _end_of_clause(self) -> None:
        """Where Discord has turned the line breaks into spaces, a clause ends once nothing can continue it."""
        source = self._source
        token = source.peek()
        if source.sees(",") and self._is_in_the_rule:
            source.take()
            if self._sees_a_head():
                return
            raise source.fault(
                _(
                    "expected ; between moves, round brackets round the numbers of one part, "
                    "or square ones round a split"
                ),
                token.place,
            )
        if token.sort is Sort.END or source.sees(";") or "\n" in token.gap:
            return
        if source.sees(".") and source.peek(1).sort is Sort.END:
            return
        is_another_move = self._is_in_the_rule and (
            source.sees("(", "[", "win", "lose", "draw")
            or (token.text in self._expressions.declared and source.sees(*"+-*/%[", ahead=1))
        )
        if token.gap and (self._sees_a_keyword() or self._sees_a_head() or is_another_move):
            return
        if source.sees("->"):
            raise source.fault(
                _("expected the names and the arrow only once, and then moves with ; between them")
            )
        if source.sees("else"):
            raise source.fault(_("expected ; and a second move with the opposite if"))
        raise self._expressions.unexpected("for if ;" if self._is_in_the_rule else ";")

    def _head(self) -> None:
        source = self._source
        place = source.peek().place
        is_bracketed = source.skips("(")
        names = self._expressions.several(self._marked_name)
        if is_bracketed:
            source.expect(")")
        source.expect("->")
        if len(names) > MAX_NAMES:
            raise source.fault(_("expected at most {n} names", n=MAX_NAMES), names[MAX_NAMES].place)
        if self._rule.names and [name.name for name in names] != [name.name for name in self._rule.names]:
            raise source.fault(
                _("expected the same names as before, since a description has one rule"), place
            )
        self._rule.names = self._rule.names or names
        self._expressions.declared.update(name.name for name in names)
        self._seen.add("->")
        self._is_in_the_rule = True
        self._rule.moves.append(self._move())

    def _marked_name(self) -> Name:
        source = self._source
        is_a_word = source.sees("word") and source.peek(1).sort is Sort.NAME and source.take()
        name = self._expressions.name()
        kind: ValueKind = WORD if is_a_word else NUMBER
        is_marked = bool(is_a_word) or source.sees("[")
        while source.skips("["):
            source.expect("]")
            kind = List(kind)
        if is_marked:
            name.kind = kind
        return name

    def _move(self) -> Move:
        source, expressions = self._source, self._expressions
        move = Move(expressions.expression(), [])
        while True:
            if source.sees(";", ",") and source.sees("if", "for", ahead=1) and not self._is_hidden(ahead=1):
                source.take()
            if clause := expressions.clause():
                move.clauses.append(clause)
            elif move.gain is None and not self._is_hidden() and source.skips("gain"):
                move.gain = expressions.expression()
            elif move.label is None and not self._is_hidden() and source.skips("as"):
                move.label = expressions.expression()
            else:
                return move

    def _is_hidden(self, ahead: int = 0) -> bool:
        """A name that is spelled as a keyword may begin the next move."""
        token = self._source.peek(ahead)
        return token.text in self._expressions.declared and (bool(ahead) or "\n" in token.gap)

    def _clause(self) -> None:
        source, expressions, found = self._source, self._expressions, self._found
        token = source.take()
        keyword = token.text
        once = "start" if keyword == "parts" else keyword
        if once in self._seen and keyword not in ("read", "let", "where", "print"):
            raise source.fault(_("expected only one {name} clause", name=Code(once)), token.place)
        if {keyword, *self._seen} >= {"say", "print"}:
            raise source.fault(
                _("expected say or print, but not both; print can choose a word with if"), token.place
            )
        self._seen.add(once)
        self._is_in_the_rule = False
        match keyword:
            case "cases":
                found.cases = self._items.cases()
                self._is_read_before_cases = bool(found.reads)
            case "read":
                if self._is_read_before_cases:
                    raise source.fault(_ONE_CASE, token.place)
                found.steps.append(Read([*chain.from_iterable(expressions.several(self._items.items))]))
            case "let":
                found.steps += expressions.several(self._constant)
            case "where":
                found.steps.append(Where(expressions.expression()))
            case "start" | "parts":
                found.start = self._start(keyword)
            case "stuck":
                found.stuck = self._stuck()
            case "loops":
                if not source.skips("draw", "draws"):
                    raise source.fault(_("expected one of {signs}", signs=Code("draw")))
                found.loops_draw = True
            case "say":
                found.say = self._answers()
            case "print":
                found.prints.append(Print(expressions.several(expressions.expression), expressions.clauses()))

    def _constant(self) -> Let:
        name = self._expressions.name()
        if not self._source.skips("=="):
            raise self._source.fault(_("expected one of {signs}", signs=Code("=")))
        constant = Let(name, self._expressions.maybe_looped(syntax.LIST))
        self._expressions.declared.add(name.name)
        return constant

    def _start(self, keyword: str) -> Start:
        values = self._expressions.several(self._expressions.maybe_looped)
        if len(values) == 1:
            return Start(keyword, values[0])
        brackets = syntax.TUPLE if keyword == "start" else syntax.LIST
        return Start(keyword, Apply(brackets, values, place=values[0].place))

    def _stuck(self) -> str | None:
        if not self._source.skips("wins", "win", "draws", "draw", "loses", "lose"):
            raise self._source.fault(_("expected one of {signs}", signs=Code("wins draws")))
        return {"w": "wins", "d": "draws"}.get(self._source.last.text[0])

    def _answers(self) -> list[str]:
        source = self._source
        place = source.peek().place
        answers = []
        while found := _ANSWER.match(source.text, source.at):
            answer = found[found.lastindex or 0]
            source.at = found.end()
            if found[3] and "\n" not in source.text and (cut := _NEXT_CLAUSE.search(answer)):
                answer = answer[: cut.start()]
                source.at = found.start(3) + cut.start()
            elif source.text[source.at : source.at + 1] not in ("|", ";", "\n", ""):
                source.at -= 1  # the space before the next clause
            answers.append(" ".join(answer.split()))
            if not source.text.startswith("|", source.at):
                break
            source.at += 1
        is_sound = all(0 < len(answer) <= MAX_ANSWER and answer.isprintable() for answer in answers)
        if not (is_sound and 2 <= len(answers) <= 3) or any('"' in one and "'" in one for one in answers):
            wanted = _("expected the answers for a win, a loss and perhaps a draw, as in say Alice | Bob")
            raise source.fault(wanted, place)
        return answers
