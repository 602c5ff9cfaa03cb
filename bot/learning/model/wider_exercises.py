"""Generated exercises on sums of different games, rules, Hackenbush and coins."""

from random import Random

from bot.boards import starts
from bot.learning.model.exercises import Diagram, Feedback, FindMove, Maker, Question, find_move, options_near
from solver import analyze, games
from solver.core.explanation import Sentence, Step, Working, XorTable, value_grid
from solver.core.sampling import draw
from solver.core.text import Code, _
from solver.explaining import surveys
from solver.games import hackenbush


def values_of(game: str, last: int) -> list[int]:
    return list(surveys.survey(games.get(game), last).table.values)


def _value_question(board: Diagram, rng: Random, given: tuple[Step, ...] = ()) -> Question:
    analysis = analyze(board.game, board.position)
    working = tuple(step for step in analysis.reasoning.table if isinstance(step, Working | XorTable))
    value = analysis.value or 0
    question = _("What is this position worth?")
    return Question(
        question, options_near(rng, value), value, lambda _claimed: Feedback(working, board), given, board
    )


def _tables_needed(position: str) -> tuple[Step, ...]:
    steps: list[Step] = []
    for term in games.get("sum").notation.parse_position(position):
        if term.game not in ("nim", "turtles"):
            last = int(term.ruleset.notation.format_position(term.position))
            steps += [
                Sentence(_("The values of {game}:", game=term.ruleset.name)),
                value_grid(values_of(term.game, last)),
            ]
    return tuple(steps)


def sum_value(rng: Random) -> Question:
    position = f"nim {rng.randint(1, 7)} + kayles {rng.randint(3, 7)} + 1,3,4 {rng.randint(4, 8)}"
    return _value_question(Diagram("sum", position), rng, _tables_needed(position))


def sum_move(rng: Random) -> FindMove:
    found = find_move("sum", lambda position: "turtles" not in position)(rng)
    assert isinstance(found, FindMove)
    return FindMove(found.diagram, _tables_needed(found.diagram.position))


def bush_value(cycles: int) -> Maker:
    def make(rng: Random) -> Question:
        def figure() -> hackenbush.Edges:
            edges = starts.for_match(hackenbush.RULESET, rng)
            largest = max(hackenbush.bushes(edges), key=len)
            return tuple(largest)

        def suits(edges: hackenbush.Edges) -> bool:
            vertices = {end for edge in edges for end in edge}
            return 4 <= len(edges) <= 7 and len(edges) - len(vertices) + 1 == cycles

        position = hackenbush.RULESET.notation.format_position(draw(figure, suits))
        return _value_question(Diagram("hackenbush", position), rng)

    return make


def coins_value(rng: Random) -> Question:
    heads = rng.sample(range(1, 8), 3)
    return _value_question(Diagram("turtles", "".join("TH"[coin in heads] for coin in range(1, 8))), rng)


_WORDED_RULES = {
    "n -> n-k for k in 1..n/2": _("Take at least one stick, and at most half of the heap."),
    "n -> n-d for d in divisors(n)": _("Take a number of sticks that divides the heap."),
    "n -> n-1; n/2 if n > 0": _("Take one stick, or halve the heap, rounding down."),
    "n -> [a, n-a] for a in 1..n-1": _("Split the heap into two."),
    "n -> n-2*k for k in 1..n": _("Take an even number of sticks."),
}


def which_rule(rng: Random) -> Question:
    rules, heap = rng.sample(list(_WORDED_RULES), 3), 6
    answer = rng.randint(1, len(rules))
    given = tuple(
        Sentence(_("{game}: {rules}", game=number, rules=Code(rule))) for number, rule in enumerate(rules, 1)
    )

    def feedback(claimed: int) -> Feedback:
        steps = []
        for number in dict.fromkeys([claimed, answer]):
            options = [move.leaves for move in games.get(rules[number - 1]).rules.moves((heap,))]
            said = _(
                "{rule} says: {words} So {heap} can become {options}.",
                rule=Code(rules[number - 1]),
                words=_WORDED_RULES[rules[number - 1]],
                heap=heap,
                options=", ".join("+".join(map(str, option)) for option in options),
            )
            steps.append(Sentence(said))
        return Feedback(tuple(steps))

    question = _("Which rule says this? {words}", words=_WORDED_RULES[rules[answer - 1]])
    return Question(question, (1, 2, 3), answer, feedback, given)


def _periodic(rng: Random) -> tuple[str, list[int], int]:
    amounts = rng.choice([(1, 2), (1, 4), (2, 3), (1, 2, 3), (1, 3, 4), (1, 2, 5), (2, 4), (1, 4, 5)])
    rule = "n -> " + "; ".join(f"n-{amount}" for amount in amounts)
    period = surveys.survey(games.get(",".join(map(str, amounts)))).table.period
    assert period
    return rule, values_of(rule, 2 * period + 3), period


def folded(values: list[int], period: int) -> Working:
    starts_at = range(0, len(values), period)
    return Working(
        tuple(f"{start:2}: " + " ".join(map(str, values[start : start + period])) for start in starts_at)
    )


def by_remainder(values: list[int], period: int, heap: int) -> tuple[Step, ...]:
    rest = heap % period
    return folded(values, period), Working(
        (f"{heap} mod {period} = {rest}", f"G({heap}) = G({rest}) = {values[rest]}")
    )


def which_period(rng: Random) -> Question:
    rule, values, period = _periodic(rng)
    working = (Sentence(_("Folded at {n}, the columns line up:", n=period)), folded(values, period))
    question = _("These are the values of {rule}. What is their shortest period?", rule=Code(rule))
    options = tuple(option for option in options_near(rng, period) if option)
    return Question(question, options, period, lambda _claimed: Feedback(working), (value_grid(values),))


def far_value(rng: Random) -> Question:
    (rule, values, period), heap = _periodic(rng), rng.randint(50, 100)
    answer = values[heap % period]
    working = by_remainder(values, period, heap)
    question = _("These values of {rule} repeat for ever. What is G({heap})?", rule=Code(rule), heap=heap)
    return Question(
        question,
        tuple(sorted(set(values))),
        answer,
        lambda _claimed: Feedback(working),
        (value_grid(values),),
    )
