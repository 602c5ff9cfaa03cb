"""Generated exercises. The solver gives every answer; none is written down here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from solver import analyze, games, nim_product, nim_sum
from solver.core.explanation import (
    HOW_TO_READ,
    Legend,
    Recommendation,
    Sentence,
    Step,
    Working,
    Worth,
    XorTable,
    mex_line,
    value_grid,
)
from solver.core.notation import labelled, spaced
from solver.core.sampling import draw
from solver.core.text import Text, _
from solver.impartial import grundy
from solver.impartial.grundy import subtraction_table
from solver.impartial.products import explain_product, table_of_products
from solver.interactive.guessing import Judge

KAYLES_VALUES = grundy.octal_table(grundy.parse_code("0.77"), 7).values
_MAX_ADDED = 7
_NO_OR_YES = {0: _("No"), 1: _("Yes")}


class Diagram(NamedTuple):
    game: str
    position: str
    move: str | None = None


@dataclass(frozen=True)
class FindMove:
    diagram: Diagram
    given: tuple[Step, ...] = ()


class OtherBoard(NamedTuple):
    """One that is not the question's, with the words that say what it is."""

    label: Text
    diagram: Diagram


@dataclass(frozen=True)
class Feedback:
    steps: tuple[Step, ...]
    shown: Diagram | Judge | None = None
    """The question's own."""
    other: OtherBoard | None = None


@dataclass(frozen=True)
class Question:
    text: Text
    options: tuple[int, ...]
    answer: int
    feedback: Callable[[int], Feedback] = field(compare=False)
    """The working, and for a wrong option its refutation."""
    given: tuple[Step, ...] = ()
    shown: Diagram | Judge | None = None
    names: Mapping[int, Text] = field(default_factory=dict)
    """Where the options do not stand for numbers."""


Exercise = FindMove | Question
Maker = Callable[[Random], Exercise]


def tables_of(game: str, position: str, kind: type[Step] = XorTable) -> tuple[Step, ...]:
    return tuple(step for step in analyze(game, position).reasons if isinstance(step, kind))


def options_near(rng: Random, answer: int, *tempting: int) -> tuple[int, ...]:
    near = range(max(0, answer - 4), answer + 5)
    return tuple(sorted(list(dict.fromkeys([answer, *tempting, *rng.sample(near, 5)]))[:5]))


def _worth(
    board: Diagram, answer: int, working: tuple[Step, ...], beside: Callable[[int], Diagram]
) -> Callable[[int], Feedback]:
    """Refutes a wrong value by the definition: beside a Nim heap of its true value, a position is lost."""

    def feedback(claimed: int) -> Feedback:
        if claimed in (answer, 0) or claimed > _MAX_ADDED:
            return Feedback(working, board)
        game, position, _move = beside(claimed)
        ruleset, move = games.get(game), analyze(game, position).move or ""
        parsed = ruleset.notation.parse_position(position)
        refutation = _(
            "**Another board**, as a check: yours with a part worth {claimed} added. If yours were worth {claimed} "
            "too, the two would cancel and no move would win. But one does: {what}.",
            claimed=claimed,
            what=ruleset.notation.describe(parsed, ruleset.notation.read_move(parsed, move)),
        )
        return Feedback(working, board, OtherBoard(refutation, Diagram(game, position, move)))

    return feedback


def find_move(game: str, suits: Callable[[str], bool] = bool) -> Maker:
    def make(rng: Random) -> FindMove:
        ruleset = games.get(game)

        def has_few_answers(position: object) -> bool:
            moves, winning = (
                list(ruleset.rules.moves(position)),
                list(ruleset.solver.winning_moves(position)),
            )
            return 0 < 3 * len(winning) <= len(moves) and suits(ruleset.notation.format_position(position))

        position = draw(
            lambda: _short_heaps(rng) if game == "misere" else ruleset.sample(rng, 0),
            has_few_answers,
        )
        board = Diagram(game, ruleset.notation.format_position(position))
        return FindMove(board, _values_needed(board))

    return make


def _values_needed(board: Diagram) -> tuple[Step, ...]:
    """The table that a solver would otherwise have to work out or remember."""
    position = games.get(board.game).notation.parse_position(board.position)
    match board.game:
        case "subtraction":
            largest = max(position.heaps)
            values = subtraction_table(position.amounts, largest).values[: largest + 1]
        case "kayles":
            values = KAYLES_VALUES
        case "corners":
            return _products_for(max(map(max, position.cells)))
        case _:
            return ()
    return Sentence(_("The value G of each size n:")), value_grid(values)


def _products_for(largest: int) -> tuple[Step, ...]:
    """Up to 3 or 7, which holds every x⊕a that the search for a move can need."""
    return (table_of_products(max(3, (1 << largest.bit_length()) - 1)),) if largest < 8 else ()


def _short_heaps(rng: Random) -> tuple[int, ...]:
    return tuple(rng.choice([1, 1, rng.randint(2, 7)]) for _heap in range(rng.randint(3, 5)))


def binary(rng: Random) -> Question:
    number = rng.randint(5, 15)
    given = (
        Sentence(_("Add up the bundles that have a 1 under them.")),
        Working(("8 4 2 1", " ".join(f"{number:04b}"))),
    )
    digits = " + ".join(str(1 << bit) for bit in reversed(range(4)) if number >> bit & 1)

    def feedback(claimed: int) -> Feedback:
        lines = [f"{number:04b} = {digits} = {number}"]
        if claimed != number:
            lines.append(f"{claimed:04b} = {claimed}")
        return Feedback((*given, Working(tuple(lines))))

    question = _("Which number is {bits} in binary?", bits=f"{number:04b}")
    return Question(question, options_near(rng, number), number, feedback, given)


def sum_of_heaps(rng: Random) -> Question:
    heaps = rng.sample(range(1, 8), 3)
    total, board = nim_sum(heaps), Diagram("nim", spaced(heaps))

    def feedback(claimed: int) -> Feedback:
        steps: list[Step] = [XorTable(tuple(labelled(heaps))), Legend(HOW_TO_READ)]
        if slip := claimed ^ total:
            column = slip & -slip
            count = sum(bool(heap & column) for heap in heaps)
            words = _(
                "Count column {column} again. Its bundles number {n}, so the nim-sum has {digit} there.",
                column=column,
                n=count,
                digit=count % 2,
            )
            steps.append(Sentence(words))
        return Feedback(tuple(steps), board)

    question = _("What is the nim-sum of these heaps?")
    return Question(question, options_near(rng, total, sum(heaps)), total, feedback, shown=board)


def verdict_on(board: Diagram) -> Question:
    analysis = analyze(board.game, board.position)
    ruleset = games.get(board.game)
    position = ruleset.notation.parse_position(board.position)

    def feedback(claimed: int) -> Feedback:
        tables = [step for step in analysis.reasons if isinstance(step, XorTable)]
        why = analysis.reasoning.conclusion[:1] or analysis.reasons[-1:]
        advice = [step for step in analysis.steps if isinstance(step, Recommendation)]
        steps = (Sentence(analysis.verdict), *tables, *why, *advice)
        if not claimed or analysis.winning or ruleset.rules.is_over(position):
            return Feedback(steps, board._replace(move=analysis.move))
        tried = next(ruleset.rules.moves(position))
        after = ruleset.rules.play(position, tried)
        if (reply := ruleset.solver.winning_move(after)) is None:
            return Feedback(steps, board)
        example = _(
            "**Another board:** say you {tried}. Your opponent then wins with this reply: {what}.",
            tried=ruleset.notation.describe(position, tried),
            what=ruleset.notation.describe(after, reply),
        )
        later = Diagram(
            board.game, ruleset.notation.format_position(after), ruleset.notation.format_move(reply)
        )
        return Feedback(steps, board, OtherBoard(example, later))

    given = (Legend(ruleset.how_to_play), *_values_needed(board))
    return yes_or_no(_("Does the player to move win?"), analysis.winning, feedback, given, board)


def yes_or_no(
    text: Text,
    answer: bool,
    feedback: Callable[[int], Feedback],
    given: tuple[Step, ...],
    board: Diagram | None,
) -> Question:
    return Question(text, (1, 0), int(answer), feedback, given, board, _NO_OR_YES)


def verdict(game: str) -> Maker:
    def make(rng: Random) -> Question:
        ruleset, winning = games.get(game), rng.random() < 0.5
        position = draw(
            lambda: ruleset.sample(rng, 0),
            lambda position: ruleset.solver.is_winning(position) == winning,
        )
        return verdict_on(Diagram(game, ruleset.notation.format_position(position)))

    return make


def grundy_value(rng: Random) -> Question:
    amounts, heap = rng.choice([(1, 3, 4), (1, 2, 4), (2, 3, 5), (1, 4, 5), (1, 2, 3)]), rng.randint(6, 10)
    values, rule = subtraction_table(amounts, 20).values, ",".join(map(str, amounts))
    working = (Working((mex_line(f"G({heap})", (values[heap - amount] for amount in amounts)),)),)
    board = Diagram("subtraction", f"{rule}: {heap}")

    def beside(claimed: int) -> Diagram:
        return Diagram("subtraction", f"{rule}: {heap} {values.index(claimed)}")

    question = _("A move takes one of {amounts}. What is G({heap})?", amounts=rule, heap=heap)
    feedback = _worth(board, values[heap], working, beside)
    return Question(
        question, tuple(sorted(set(values))), values[heap], feedback, (value_grid(values[:heap]),), board
    )


def rows_value(rng: Random) -> Question:
    rows = rng.sample([1, 2, 3, 4, 5, 6, 7], 2)
    values = KAYLES_VALUES
    total, board = values[rows[0]] ^ values[rows[1]], Diagram("kayles", spaced(rows))

    def beside(claimed: int) -> Diagram:
        return Diagram("kayles", spaced([*rows, claimed % 4, 5 * (claimed // 4)]))  # a row of 5 is worth 4

    table = XorTable(tuple(labelled([values[pins] for pins in rows])), Worth.GRUNDY, tuple(map(str, rows)))
    options = tuple(sorted({total, *rng.sample(range(8), 4)}))
    return Question(
        _("What are these rows worth together?"),
        options,
        total,
        _worth(board, total, (table,), beside),
        (value_grid(values),),
        board,
    )


def product(low: int, high: int) -> Maker:
    def make(rng: Random) -> Question:
        x, y = rng.randint(2, high), rng.randint(low, high)
        answer, board = nim_product(x, y), Diagram("corners", f"{high + 1}: {x},{y}")

        def beside(claimed: int) -> Diagram:
            return Diagram("corners", f"{max(high, claimed) + 1}: {x},{y} 1,{claimed}")

        feedback = _worth(board, answer, tuple(explain_product(x, y)[1:]), beside)
        options = options_near(rng, answer, min(15, x * y))
        given = (explain_product(x, y)[0], *([table_of_products(4)] if high > 4 else []))
        return Question(_("What is {x}⊗{y}?", x=x, y=y), options, answer, feedback, given)

    return make
