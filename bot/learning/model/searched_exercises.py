"""Generated exercises on the games that a nim-sum cannot solve. Each is small enough to search by hand."""

from collections.abc import Callable
from random import Random
from typing import Any

from bot.learning.model.exercises import (
    Diagram,
    Feedback,
    FindMove,
    Question,
    options_near,
    tables_of,
    yes_or_no,
)
from solver import analyze, games
from solver.core.explanation import Grid, Legend, MoveTable, Sentence, Step, Working
from solver.core.notation import spaced
from solver.core.rules import DRAW, LOSS, WIN
from solver.core.sampling import draw
from solver.core.text import Code, Text, _
from solver.games import cram_floor, graph
from solver.solving import workings

_OUTCOMES = {WIN: _("Win"), DRAW: _("Draw"), LOSS: _("Loss")}
_SETS = [(1, 2), (1, 4), (2, 3), (1, 2, 3), (1, 3, 4), (2, 5), (1, 2, 6)]
_FEW_MOVES = 4


def _is_won(amounts: tuple[int, ...], heap: int) -> bool:
    return analyze(",".join(map(str, amounts)), str(heap)).winning


def outcomes(amounts: tuple[int, ...], count: int) -> tuple[Step, ...]:
    letters = ("W" if _is_won(amounts, heap) else "L" for heap in range(count))
    table = Grid((("n", *map(str, range(count))), ("", *letters)))
    return table, Legend(_("W is won and L is lost, for the player to move."))


def next_outcome(rng: Random) -> Question:
    amounts, wanted = rng.choice(_SETS), rng.random() < 0.5
    heap = draw(lambda: rng.randint(6, 12), lambda heap: _is_won(amounts, heap) == wanted)
    given = outcomes(amounts, heap)
    moves = (f"{heap} - {take} = {heap - take}: {'LW'[_is_won(amounts, heap - take)]}" for take in amounts)
    why = _("One move leaves the opponent lost.") if wanted else _("Every move leaves the opponent a win.")
    feedback = Feedback((*given, Working(tuple(moves)), Sentence(why)))
    question = _("A move takes one of {amounts}. Is {n} won?", amounts=",".join(map(str, amounts)), n=heap)
    return yes_or_no(question, wanted, lambda _claimed: feedback, given, None)


def _played_from(game: str, start: str, rng: Random, suits: Callable[[Any], bool]) -> FindMove:
    """A position of random play that has only a few moves, of which just one is right."""
    ruleset = games.get(game)

    def late_position() -> Any:
        position = ruleset.notation.parse_position(start)
        while len(moves := list(ruleset.rules.moves(position))) > _FEW_MOVES:
            position = ruleset.rules.play(position, rng.choice(moves))
        return position

    def has_one_answer(position: Any) -> bool:
        is_a_choice = len(list(ruleset.rules.moves(position))) > 2
        return is_a_choice and len(list(ruleset.solver.right_moves(position))) == 1 and suits(position)

    return FindMove(Diagram(game, ruleset.notation.format_position(draw(late_position, has_one_answer))))


def domino_to_win(rng: Random) -> FindMove:
    return _played_from("domineering", "3x4", rng, lambda _position: True)


def mark_to_draw(rng: Random) -> FindMove:
    return _played_from("tictactoe", "3x3", rng, lambda at: games.get("tictactoe").solver.value(at) == DRAW)


def _lead(coins: list[int]) -> int:
    return games.get("deque").solver.value(tuple(coins))


def _leads_after(coins: list[int]) -> Sentence:
    return Sentence(
        _(
            "Whoever moves at {one} leads by {first}, and whoever moves at {other} by {second}.",
            one=Code(spaced(coins[1:])),
            first=_lead(coins[1:]),
            other=Code(spaced(coins[:-1])),
            second=_lead(coins[:-1]),
        )
    )


def lead_of_a_row(rng: Random) -> Question:
    coins = draw(lambda: rng.sample(range(1, 10), 4), lambda coins: _lead(coins) > 0)
    board, lead = Diagram("deque", spaced(coins)), _lead(coins)
    feedback = Feedback(tables_of(board.game, board.position, MoveTable), board)
    options = options_near(rng, lead, max(coins[0], coins[-1]))
    question = _("By how much does the player to move lead, at best play?")
    return Question(question, options, lead, lambda _claimed: feedback, (_leads_after(coins),), board)


def coin_to_take(rng: Random) -> FindMove:
    """Greed fails in two of three, so that neither habit answers it."""
    greed_fails = rng.random() < 2 / 3

    def suits(coins: list[int]) -> bool:
        left, right = coins[0] - _lead(coins[1:]), coins[-1] - _lead(coins[:-1])
        return left != right and ((left > right) != (coins[0] > coins[-1])) == greed_fails

    return FindMove(Diagram("deque", spaced(draw(lambda: rng.sample(range(1, 10), 4), suits))))


def rounds_of(position: str) -> tuple[Step, ...]:
    fates = graph.parse_position(position).arrows.fates
    return tuple(workings.rounds(sorted(fates), fates.__getitem__, str))


def fate_of_a_token(rng: Random) -> Question:
    wanted = rng.choice(list(_OUTCOMES))

    def random_graph() -> str:
        arrows = {tuple(rng.sample(range(1, 6), 2)) for _arrow in range(6)}
        return " ".join(f"{start}>{end}" for start, end in sorted(arrows)) + f": {min(arrows)[0]}"

    def suits(position: str) -> bool:
        tokens = graph.parse_position(position)
        return tokens.can_circle and graph.RULESET.solver.value(tokens) == wanted

    board = Diagram("graph", draw(random_graph, suits))
    feedback = Feedback(rounds_of(board.position), board)
    given = (Legend(_("Move the token along an arrow. Whoever cannot loses, and endless play is a draw.")),)
    question = _("What does best play bring the player to move?")
    return Question(question, tuple(_OUTCOMES), wanted, lambda _claimed: feedback, given, board, _OUTCOMES)


def heaps_to_pair(rng: Random) -> FindMove:
    first, second, third = rng.sample(range(2, 10), 3)
    return FindMove(Diagram("nim", spaced(rng.sample([first, first, second, third], 4))))


def row_to_halve(rng: Random) -> FindMove:
    return FindMove(Diagram("kayles", str(rng.randint(8, 12))))


def domino_to_mirror(rng: Random) -> FindMove:
    rules, empty = games.get("cram").rules, cram_floor.parse_position(rng.choice(["4x4", "2x6"]))
    after = rules.play(empty, rng.choice(list(rules.moves(empty))))
    return FindMove(Diagram("cram", games.get("cram").notation.format_position(after)))


def _numbered(options: list[str]) -> tuple[Step, ...]:
    return tuple(
        Sentence(_("{game}: {rules}", game=number, rules=Code(one))) for number, one in enumerate(options, 1)
    )


_CLAUSES: dict[str, Text] = {
    "read n in 1..100": _("A line holds one number, from 1 to 100."),
    "read a[n] in 1..100": _("A line holds n numbers, each from 1 to 100."),
    "start n": _("The game starts as one heap of n."),
    "parts a": _("Each number of the list a is a heap of its own."),
    "stuck wins": _("Whoever cannot move wins."),
    "say Alice | Bob": _("Print Alice if the first player wins, and otherwise Bob."),
}
CLAUSES_EXPLAINED = tuple(
    Sentence(_("{rule} says: {words}", rule=Code(clause), words=words)) for clause, words in _CLAUSES.items()
)


def which_clause(rng: Random) -> Question:
    clauses, answer = rng.sample(list(_CLAUSES), 3), rng.randint(1, 3)

    def feedback(claimed: int) -> Feedback:
        explained = dict(zip(_CLAUSES, CLAUSES_EXPLAINED, strict=True))
        return Feedback(tuple(explained[clauses[number - 1]] for number in dict.fromkeys([claimed, answer])))

    question = _("Which line says this? {words}", words=_CLAUSES[clauses[answer - 1]])
    return Question(question, (1, 2, 3), answer, feedback, _numbered(clauses))


def which_claim(rng: Random) -> Question:
    most, heaps = rng.randint(2, 5), range(14)
    amounts, moduli = tuple(range(1, most + 1)), rng.sample([most, most + 1, most + 2], 3)
    table = outcomes(amounts, len(heaps))

    def counterexample(modulus: int) -> int | None:
        return next((heap for heap in heaps if bool(heap % modulus) != _is_won(amounts, heap)), None)

    def feedback(claimed: int) -> Feedback:
        heap = counterexample(moduli[claimed - 1])
        found = _("It agrees with the whole table. That is evidence, and not yet a proof.")
        if heap is not None:
            found = _("Its smallest counterexample is n = {n}: there the table says otherwise.", n=heap)
        return Feedback((*table, Sentence(found)))

    answer = 1 + [counterexample(modulus) for modulus in moduli].index(None)
    question = _("A move takes from 1 to {n}. Which claim says when the player to move wins?", n=most)
    claims = _numbered([f"n%{modulus} != 0" for modulus in moduli])
    return Question(question, (1, 2, 3), answer, feedback, (*table, *claims))
