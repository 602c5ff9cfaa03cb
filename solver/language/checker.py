"""Checking a whole description before anything runs: its names, its kinds, and that its clauses go together."""

from enum import Enum, auto

from solver.core.text import Code, NotationError, Text, _, plural, quoted
from solver.language import syntax
from solver.language.kind_checker import Asking, KindChecker, Scope, unpacked
from solver.language.syntax import (
    Apply,
    Counted,
    Description,
    Edges,
    Effect,
    Item,
    Let,
    Letters,
    Move,
    Name,
    Node,
    Read,
    Start,
)
from solver.language.tokens import Source
from solver.language.value_kinds import (
    CONDITION,
    NUMBER,
    NUMBERS,
    UNKNOWN,
    WORD,
    List,
    Number,
    Tuple,
    ValueKind,
    item_of,
    joined,
    stored,
)

ENDINGS = {"win": 1, "draw": 0, "lose": -1}
"""What each pays the player who moved."""
_LEAD_BITS = 256
_PASSES = 4
"""A list that starts empty gets its kind from the moves, which are then checked again."""

_NAMES_OF_A_PLAIN_RULE = 4


class Method(Enum):
    GRUNDY = auto()
    GRUNDY_WITH_WINS = auto()
    MINIMAX = auto()
    OUTCOMES = auto()


def _endings(description: Description) -> set[str]:
    moves = description.rule.moves
    return {
        move.result.name for move in moves if move.effect is Effect.ENDING and isinstance(move.result, Name)
    }


def data_names(description: Description) -> list[Name]:
    """What `read` and `let` declare, in order."""
    names: list[Name] = []
    for step in description.steps:
        if isinstance(step, Read):
            names += (name for item in step.items for name in item.names)
        elif isinstance(step, Let):
            names.append(step.name)
    return names


def has_sides(description: Description) -> bool:
    if any(name.name == "turn" for name in (*description.rule.names, *data_names(description))):
        return False
    return any("turn" in free_names(move) for move in description.rule.moves)


def free_names(move: Move) -> set[str]:
    looped = {name.name for clause in move.clauses if isinstance(clause, syntax.For) for name in clause.names}
    return syntax.names_in(*syntax.of_move(move)) - looped


def method_of(description: Description) -> Method:
    if any(move.gain for move in description.rule.moves):
        return Method.MINIMAX
    if (
        description.stuck
        or description.loops_draw
        or has_sides(description)
        or _endings(description) - {"win"}
    ):
        return Method.OUTCOMES
    return Method.GRUNDY_WITH_WINS if _endings(description) else Method.GRUNDY


def can_be_won_at_once(description: Description) -> bool:
    return "win" in _endings(description)


def can_be_drawn(description: Description) -> bool:
    return description.loops_draw or description.stuck == "draws" or "draw" in _endings(description)


def is_a_plain_rule(description: Description) -> bool:
    """Whether it is a rule over numbers and nothing more."""
    rule = description.rule
    others = (description.cases, description.steps, description.start, description.say, description.prints)
    return (
        not any(others)
        and len(rule.names) <= _NAMES_OF_A_PLAIN_RULE
        and method_of(description) is Method.GRUNDY
        and all(isinstance(name.kind, Number) for name in rule.names)
        and not any(move.label for move in rule.moves)
    )


def part_kind(description: Description) -> ValueKind:
    kinds = tuple(name.kind for name in description.rule.names)
    return kinds[0] if len(kinds) == 1 else Tuple(kinds)


def label_kind(description: Description) -> ValueKind | None:
    """None if the labels are of different kinds. Then `best` gives them as words."""

    def of(move: Move) -> ValueKind:
        return WORD if move.effect is Effect.ENDING and not move.label else (move.label or move.result).kind

    return joined(*map(of, description.rule.moves))


def asking_about(description: Description, has_a_start: bool) -> Asking:
    method = method_of(description)
    no_lead = _("lead needs a move with gain, as in p[1:] gain p[0]")
    no_grundy = _("this game has no Grundy values; expected wins, draws or lead")
    answers: dict[str, ValueKind | Text] = {
        **dict.fromkeys(("wins", "loses", "draws"), CONDITION),
        "lead": Number(_LEAD_BITS) if method is Method.MINIMAX else no_lead,
        "grundy": NUMBER if method in (Method.GRUNDY, Method.GRUNDY_WITH_WINS) else no_grundy,
        "best": List(label_kind(description) or WORD),
    }
    return Asking(part_kind(description), answers, has_a_start)


def check(description: Description, source: Source) -> None:
    kinds = KindChecker(source)
    scope = _check_steps(description, kinds)
    _RuleChecker(description, kinds, scope).check()
    _check_endings(description, source)
    # Without `read`, the start is whatever position is given.
    has_a_start = bool(description.start or not description.reads)
    if not (has_a_start or description.prints):
        why = _("expected start or parts, to say how the game begins, as in start n or parts a")
        raise source.fault(why, description.rule.names[0].place)
    printing = KindChecker(source, asking_about(description, has_a_start))
    for printed in description.prints:
        inner = printing.clauses(printed.clauses, {"case": NUMBER, **scope})
        for item in printed.items:
            printing.kind(item, inner)


def _check_steps(description: Description, kinds: KindChecker) -> Scope:
    scope: Scope = {}

    def declare(name: Name, kind: ValueKind) -> Scope:
        if name.name in scope:
            why = _(
                "expected a new name, but {name} is taken; capitals make no difference",
                name=quoted(name.name),
            )
            raise kinds.fault(name, why)
        return kinds.declared(scope, name, kind)

    if isinstance(description.cases, Counted):
        for end in filter(None, [description.cases.numbers.low, description.cases.numbers.high]):
            kinds.bits(end, scope)
    if description.cases and not description.reads:
        raise kinds.source.fault(_("expected a read line, to say what a case holds"), 0)
    for step in description.steps:
        if isinstance(step, Read):
            for item in step.items:
                kind = _item_kind(item, kinds, scope)
                for name in item.names:
                    scope = declare(name, kind)
        elif isinstance(step, Let):
            scope = declare(step.name, kinds.kind(step.value, scope))
        else:
            kinds.kind(step.promise, scope)
    return scope


def measures_of(item: Item) -> list[Node]:
    """The numbers that say how large it is."""
    domain = item.domain
    if isinstance(domain, Edges):
        return list(filter(None, [domain.vertices, domain.count]))
    lengths = [domain.shortest, domain.longest] if isinstance(domain, Letters) else []
    return list(filter(None, [*item.sizes, *lengths]))


def _item_kind(item: Item, kinds: KindChecker, scope: Scope) -> ValueKind:
    domain = item.domain
    ends = [domain.low, domain.high] if isinstance(domain, syntax.Numbers) else []
    for number in [*measures_of(item), *filter(None, ends)]:
        kinds.bits(number, scope)
    if isinstance(domain, Edges):
        return List(NUMBERS)
    kind: ValueKind = WORD if isinstance(domain, Letters) else NUMBER
    for _size in item.sizes:
        kind = List(kind)
    return kind


def _check_endings(description: Description, source: Source) -> None:
    gains = [move.gain for move in description.rule.moves if move.gain]
    if gains and description.loops_draw:
        raise source.fault(_("a game with gain has to end, so it cannot have loops draw"), gains[0].place)
    if gains and (_endings(description) or description.stuck == "wins"):
        why = _("with gain the larger total wins; to end the game early, let a move leave []")
        raise source.fault(why, gains[0].place)
    if description.stuck == "draws" and gains:
        description.stuck = None


class _RuleChecker:
    def __init__(self, description: Description, kinds: KindChecker, scope: Scope) -> None:
        self._description = description
        self._names = description.rule.names
        self._kinds = kinds
        self._scope = scope

    def check(self) -> None:
        for at, name in enumerate(self._names):
            if name.name in [other.name for other in self._names[:at]]:
                raise self._taken(name)
        if start := self._description.start:
            self._begin(start)
        for name in self._names:
            name.kind = NUMBER if name.kind == UNKNOWN else name.kind
        for _pass in range(_PASSES):
            before = part_kind(self._description)
            for move in self._description.rule.moves:
                self._move(move)
            if part_kind(self._description) == before:
                return
        raise self._kinds.mismatch(self._description.rule.moves[0].result, before)

    def _taken(self, name: Name) -> NotationError:
        why = _(
            "expected a new name, but {name} is taken; capitals make no difference", name=quoted(name.name)
        )
        return self._kinds.fault(name, why)

    def _begin(self, start: Start) -> None:
        kind = self._kinds.kind(start.value, self._scope)
        part = kind if start.keyword == "start" else item_of(kind)
        if part is None:
            raise self._kinds.fault(start.value, _("expected a list of parts; for one part, write start"))
        if not self._takes(part):
            why = plural(
                "expected {n} value for the rule's name",
                "expected {n} values, one for each of the rule's names",
                len(self._names),
            )
            raise self._kinds.fault(start.value, why)

    def _takes(self, kind: ValueKind) -> bool:
        """Whether it can be a part. If so, the names learn what it tells of their kinds."""
        values = [kind] if len(self._names) == 1 else unpacked(kind, len(self._names))
        if values is None or (kind == WORD and len(self._names) > 1):
            return False
        kinds = [joined(name.kind, stored(value)) for name, value in zip(self._names, values, strict=True)]
        if None in kinds:
            return False
        for name, both in zip(self._names, filter(None, kinds), strict=True):
            name.kind = both
        return True

    def _move(self, move: Move) -> None:
        kinds = self._kinds
        scope: Scope = {"turn": CONDITION, **self._scope, **{name.name: name.kind for name in self._names}}
        taken = {name.name for name in self._names}
        for name in (
            name for clause in move.clauses if isinstance(clause, syntax.For) for name in clause.names
        ):
            if name.name in taken and name.name != "_":
                raise self._taken(name)
            taken.add(name.name)
        scope = kinds.clauses(move.clauses, scope)
        if move.gain:
            kinds.bits(move.gain, scope)
        if move.label:
            kinds.kind(move.label, scope)
        result = move.result
        if isinstance(result, Name) and result.name in ENDINGS and result.name not in scope:
            move.effect = Effect.ENDING
            return
        kind = kinds.kind(result, scope)
        if isinstance(result, Apply) and result.operator in ("or", syntax.SET):
            raise kinds.fault(result, _("expected ; between moves, with no braces round them"))
        is_nothing = isinstance(result, Apply) and result.operator == syntax.LIST and not result.operands
        item = None if isinstance(kind, Tuple) or kind == WORD else item_of(kind)
        if not is_nothing and self._takes(kind):
            move.effect = Effect.PART
        elif item and self._takes(item):
            move.effect = Effect.SPLIT
        else:
            raise self._no_part(result)

    def _no_part(self, result: Node) -> NotationError:
        if len(self._names) > 1:
            why = _(
                "expected {n} values in round brackets, one for each of {names}, and each of that one's kind",
                n=len(self._names),
                names=Code(",".join(name.name for name in self._names)),
            )
            return self._kinds.fault(result, why)
        if isinstance(result.kind, Tuple):
            return self._kinds.fault(
                result, _("expected one part; a split is written in square brackets, as [a, n-a]")
            )
        return self._kinds.mismatch(result, self._names[0].kind)
