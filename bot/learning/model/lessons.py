"""The course: each lesson is a few screens and then exercises."""

from bot.core.errors import UnknownButton
from bot.learning.model import exercises
from bot.learning.model.exercises import PRODUCTS, Diagram, find_move, verdict, verdict_on
from bot.learning.model.pages import Bookmark, Fixed, Inserted, Lesson, Screen
from solver import analysis
from solver.explanation import HOW_TO_READ, Legend, Step, Working, XorTable, mex_line, value_grid
from solver.grundy import subtraction_table
from solver.interactive import protocols
from solver.interactive.guessing import Judge
from solver.notation import labelled
from solver.products import RULES, explain_product
from solver.text import _


def _moved(game: str, position: str, move: str) -> tuple[Step, ...]:
    return analysis.explain_move(game, position, move)


def _parts(game: str, position: str) -> tuple[Step, ...]:
    return tuple(step for step in analysis.analyze(game, position).reasons if isinstance(step, XorTable))


def _table(*heaps: int) -> XorTable:
    return XorTable(tuple(labelled(heaps)))


def _sample(position: str) -> Fixed:
    return Fixed(lambda _rng: verdict_on(Diagram("corners", position)), verdict("corners"))


def _is_endgame(position: str) -> bool:
    return sum(heap != "1" for heap in position.split()) == 1


_TAKE_1_3_4 = subtraction_table((1, 3, 4), 7).values

LESSONS = {
    "binary": Lesson(
        _("Binary and the nim-sum"),
        (
            Screen(
                _(
                    "Here are heaps of 3, 4 and 5 sticks. You take any number from one heap, then I do. "
                    "Whoever takes the last stick wins. The secret is in binary."
                ),
                Diagram("nim", "3 4 5"),
            ),
            Screen(
                _(
                    "Tie each heap into bundles of 8, 4, 2 and 1, always taking the largest that fits. No heap needs "
                    "two of one size. Write 1 for a bundle that it has and 0 for one that it lacks: that is **binary**."
                ),
                steps=(
                    Working(
                        (
                            "           8 4 2 1",
                            " 3 = 2+1   0 0 1 1",
                            " 5 = 4+1   0 1 0 1",
                            "12 = 8+4   1 1 0 0",
                            "11 = 8+2+1 1 0 1 1",
                        )
                    ),
                ),
            ),
            Screen(
                _(
                    "Now count the bundles in each column. Write 1 under an odd count and 0 under an even one, "
                    "and read that row as a number. It is the **nim-sum**, written ⊕. Programmers call it XOR."
                ),
                steps=(_table(3, 5), Working(("3 ⊕ 5 = 6", "3 ⊕ 4 = 7", "4 ⊕ 5 = 1"))),
            ),
            Screen(
                _("With all three heaps, only the column of twos is odd. So 3 ⊕ 4 ⊕ 5 = 2."),
                steps=(_table(3, 4, 5), Legend(HOW_TO_READ)),
            ),
            Screen(
                _(
                    "A has the odd bundle. Taking 2 from A leaves 1, 4, 5, where every "
                    "bundle has a partner: nim-sum 0. "
                    "That wins, because whatever I take breaks a pair, and you can always pair them up again."
                ),
                Diagram("nim", "3 4 5", "A 2"),
                _moved("nim", "3 4 5", "A 2"),
            ),
            exercises.binary,
            exercises.sum_of_heaps,
            exercises.sum_of_heaps,
        ),
    ),
    "move": Lesson(
        _("Finding the move"),
        (
            Screen(
                _(
                    "From a nim-sum of 0, every move makes some column odd. From any other, some move makes it 0. "
                    "Keep leaving 0, and you will be the one to leave the empty table."
                ),
                Diagram("nim", "1 2 3"),
                (_table(1, 2, 3),),
            ),
            Screen(
                _(
                    "To find the move, work out the nim-sum S. Pick a heap with a 1 in the highest odd column. "
                    "Shrink it to its size ⊕ S. Here S = 6, so B goes from 5 to 5 ⊕ 6 = 3."
                ),
                Diagram("nim", "1 5 2", "B 2"),
                _moved("nim", "1 5 2", "B 2"),
            ),
            verdict("nim"),
            find_move("nim"),
            find_move("nim"),
        ),
    ),
    "misere": Lesson(
        _("Misère: the last stick loses"),
        (
            Screen(
                _(
                    "Now the last stick loses. With only single sticks there is no choice, and whoever "
                    "faces an odd number loses."
                ),
                Diagram("misere", "1 1 1"),
            ),
            Screen(
                _(
                    "Play ordinary Nim until only one heap has more than one stick. Then cut that heap to 1 or 0, "
                    "whichever leaves an odd number of single sticks."
                ),
                Diagram("misere", "1 1 5", "C 4"),
            ),
            find_move("misere", _is_endgame),
            find_move("misere", lambda position: not _is_endgame(position)),
            find_move("misere", _is_endgame),
        ),
    ),
    "grundy": Lesson(
        _("Mex and Grundy values"),
        (
            Screen(
                _("The **mex** of some numbers is the least one that is missing, counting from 0."),
                steps=(Working(tuple(mex_line("m", given) for given in ([0, 1, 3], [1, 2], [0, 1, 2]))),),
            ),
            Screen(
                _(
                    "Say a move takes 1, 3 or 4. A heap's **Grundy value** G is the mex of the values it can move to. "
                    "From 5 you reach 4, 2 and 1, whose values are 2, 0 and 1."
                ),
                steps=(
                    value_grid(_TAKE_1_3_4),
                    Working((mex_line("G(5)", (_TAKE_1_3_4[n] for n in (4, 2, 1))),)),
                ),
            ),
            Screen(
                _(
                    "A heap of value G can move to every smaller value, just as a Nim heap of G sticks "
                    "can. So take the "
                    "nim-sum of the values, and leave it 0. That is the Sprague–Grundy theorem."
                ),
                Diagram("subtraction", "1,3,4: 5 6", "A 1"),
                (value_grid(_TAKE_1_3_4), *_moved("subtraction", "1,3,4: 5 6", "A 1")),
            ),
            exercises.grundy_value,
            exercises.grundy_value,
            find_move("subtraction"),
        ),
    ),
    "staircase": Lesson(
        _("Staircase: Nim in disguise"),
        (
            Screen(
                _(
                    "A move takes sticks one stair down. If your opponent moves some from C to B, you push the same "
                    "sticks on to A, and nothing has changed. So C and E do not matter."
                ),
                Diagram("staircase", "0 2 3 1 2", "C 2"),
            ),
            Screen(
                _(
                    "Moving sticks off B or D is like taking them from a Nim heap. Play Nim on those stairs alone."
                ),
                Diagram("staircase", "0 3 4 1", "B 2"),
                _moved("staircase", "0 3 4 1", "B 2"),
            ),
            verdict("staircase"),
            find_move("staircase"),
            find_move("staircase"),
        ),
    ),
    "sums": Lesson(
        _("Sums that split"),
        (
            Screen(
                _(
                    "In Kayles you knock down one pin or two neighbours. A move in the middle splits a row into two "
                    "games, and together they are worth the nim-sum of their values."
                ),
                Diagram("kayles", "5", "A 3"),
            ),
            Screen(
                _(
                    "A row of 4 can become 3, 2, 1 and 2, or 1 and 1. Its value is the mex of what those are worth."
                ),
                steps=(
                    Working(
                        (
                            "G(3) = 3",
                            "G(2) = 2",
                            "G(1) ⊕ G(2) = 3",
                            "G(1) ⊕ G(1) = 0",
                            mex_line("G(4)", [3, 2, 0]),
                        )
                    ),
                    value_grid(exercises.KAYLES_VALUES),
                ),
            ),
            Screen(
                _(
                    "Other games split too. In **Cram** you take turns to lay a domino "
                    "on two free squares, and whoever "
                    "cannot loses. No domino joins two regions, so find each region's value G, then ⊕."
                ),
                Diagram("cram", "..#../###../..#.#"),
                _parts("cram", "..#../###../..#.#"),
            ),
            exercises.rows_value,
            find_move("kayles"),
            find_move("kayles"),
        ),
    ),
    "winstrat": Lesson(
        _("Nim-products and WINSTRAT"),
        (
            Screen(
                _(
                    "In WINSTRAT you flip the corners of a rectangle whose bottom right corner holds 0. "
                    "Each 0-cell is a "
                    "game of its own. In row 0 or column 0 it has no move, so it is worth 0."
                ),
                Diagram("corners", "4: 0,2 2,3", "2,3 0,1"),
            ),
            Screen(
                _(
                    "The cell in row x and column y is worth the **nim-product** x⊗y. As with ordinary products, "
                    "1⊗y = y and x⊗y = y⊗x. The rest is new:"
                ),
                steps=(PRODUCTS,),
            ),
            Screen(RULES, steps=tuple(explain_product(2, 3)[1:])),
            exercises.product(2, 3),
            exercises.product(4, 7),
            Screen(
                _(
                    "A board is worth the nim-sum of its cells, and the first player wins unless that is 0. "
                    "Now solve the four cases of the judge's sample by hand."
                ),
                Diagram("corners", "4: 1,1 2,3"),
                _parts("corners", "4: 1,1 2,3"),
            ),
            *map(_sample, ["100: 0,0", "100: 0,1 0,20 0,30", "100: 2,3 3,2", "10: 1,2 2,3"]),
            Inserted(
                100,
                Screen(
                    _(
                        "To find the move, start as in Nim. Here the nim-sum is S = 1, "
                        "and the cell 2,2 has a 1 in the odd "
                        "column. Its value has to go from 3 to 3 ⊕ S = 2."
                    ),
                    Diagram("corners", "4: 1,2 2,2"),
                    _parts("corners", "4: 1,2 2,2"),
                ),
            ),
            Inserted(
                101,
                Screen(
                    _(
                        "A rectangle from x,y to a,b changes the nim-sum by (x⊕a)⊗(y⊕b), "
                        "and you want S. So pick a row a "
                        "above the cell, find S in row x⊕a of the products, and ⊕ that "
                        "column's number with y to get b. "
                        "If b is not below y, try the next a."
                    ),
                    Diagram("corners", "4: 1,2 2,2", "2,2 0,1"),
                    (
                        PRODUCTS,
                        Working(
                            ("x,y = 2,2   S = 1", "a = 0: row 2⊕0 = 2", "2⊗3 = 1: column 3", "b = 3⊕2 = 1")
                        ),
                    ),
                ),
            ),
            find_move("corners"),
        ),
    ),
    "search": Lesson(
        _("Interactive binary search"),
        (
            Screen(
                _(
                    "In an interactive problem your program talks to the judge. It prints `? x`, flushes, and reads "
                    "1 if x ≥ the secret or 0 if not. When it is sure, it prints `! x`."
                ),
                Judge(protocols.get("classic")),
            ),
            Screen(
                _(
                    "Always ask the middle. On 1, the secret is at most x, so **high = x**. On 0, **low = x + 1**. "
                    "Each query halves the range, so 20 are enough for a million. Try it with /guess."
                ),
                Judge(protocols.get("classic")).replied(500_000, "1").replied(250_000, "0"),
            ),
            exercises.best_query,
            exercises.next_bound,
            exercises.next_bound,
        ),
    ),
}


def lesson_of(topic: str) -> Lesson:
    if topic not in LESSONS:
        raise UnknownButton
    return LESSONS[topic]


def resume(progress: list[Bookmark], topic: str | None) -> tuple[str, int]:
    """The lesson and step to show. `progress` has the latest visit first."""
    under_way = {
        entry.topic: entry.step for entry in progress if not LESSONS[entry.topic].is_over_at(entry.step)
    }
    done = {entry.topic for entry in progress if entry.done}
    topic = topic or next((key for key in [*under_way, *LESSONS] if key not in done), next(iter(LESSONS)))
    lesson_of(topic)
    return topic, under_way.get(topic, 0)
