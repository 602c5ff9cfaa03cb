"""The lessons that build on Nim: Grundy values, sums, WINSTRAT and interactive problems."""

from bot.learning.model import exercises, search_exercises
from bot.learning.model.exercises import Diagram, find_move, tables_of, verdict, verdict_on
from bot.learning.model.pages import Fixed, Inserted, Lesson, Screen
from solver.core.explanation import Working, mex_line, value_grid
from solver.core.text import _
from solver.explaining.analysis import explain_move
from solver.impartial.grundy import subtraction_table
from solver.impartial.products import RULES, explain_product, table_of_products
from solver.interactive import protocols
from solver.interactive.guessing import Judge


def _sample(position: str) -> Fixed:
    return Fixed(lambda _rng: verdict_on(Diagram("corners", position)), verdict("corners"))


_TAKE_1_3_4 = subtraction_table((1, 3, 4), 7).values

LESSONS = {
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
                (value_grid(_TAKE_1_3_4), *explain_move("subtraction", "1,3,4: 5 6", "A 1")),
            ),
            exercises.grundy_value,
            exercises.grundy_value,
            find_move("subtraction"),
        ),
    ),
    "staircase": Lesson(
        _("Staircase: Nim in disguise"),
        (
            Inserted(
                100,
                Screen(
                    _(
                        "Sticks lie on stairs. A move takes any number from one stair down to the next. Those on "
                        "the floor, A, stay there. Whoever cannot move loses."
                    ),
                    Diagram("staircase", "0 2 3 1 2"),
                ),
            ),
            Screen(
                _(
                    "If your opponent moves some sticks from C to B, you push the same "
                    "sticks on to A, and nothing has changed. So C and E do not matter."
                ),
                Diagram("staircase", "0 2 3 1 2", "C 2"),
            ),
            Screen(
                _(
                    "Moving sticks off B or D is like taking them from a Nim heap. Play Nim on those stairs alone."
                ),
                Diagram("staircase", "0 3 4 1", "B 2"),
                explain_move("staircase", "0 3 4 1", "B 2"),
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
                tables_of("cram", "..#../###../..#.#"),
            ),
            exercises.rows_value,
            Inserted(
                100,
                Screen(
                    _(
                        "To find a move, do as in Nim. Rows of 5 and 3 are worth 4 and 3, so the row of 5 has to "
                        "become worth 3. Try its moves against the table: two pins off the end leave 3, worth 3."
                    ),
                    Diagram("kayles", "5 3", "A 4-5"),
                    (value_grid(exercises.KAYLES_VALUES),),
                ),
            ),
            find_move("kayles"),
            find_move("kayles"),
        ),
    ),
    "winstrat": Lesson(
        _("Nim-products and WINSTRAT"),
        (
            Screen(
                _(
                    "WINSTRAT is a programming problem about a board of 0s and 1s. A move picks a rectangle whose "
                    "bottom right corner holds 0, and flips its four corners: 0 becomes 1, and 1 becomes 0. Whoever "
                    "cannot move loses. Each 0-cell is a game of its own. In row 0 or column 0 it has no move, so it "
                    "is worth 0."
                ),
                Diagram("corners", "4: 0,2 2,3", "2,3 0,1"),
            ),
            Screen(
                _(
                    "The cell in row x and column y is worth the **nim-product** x⊗y. As with ordinary products, "
                    "1⊗y = y and x⊗y = y⊗x. The rest is new:"
                ),
                steps=(table_of_products(4),),
            ),
            Screen(RULES, steps=tuple(explain_product(2, 3)[1:])),
            exercises.product(2, 3),
            exercises.product(4, 7),
            Screen(
                _(
                    "A board is worth the nim-sum of its cells, and the first player wins unless that is 0. "
                    "Now solve by hand the four boards of the problem's example."
                ),
                Diagram("corners", "4: 1,1 2,3"),
                tables_of("corners", "4: 1,1 2,3"),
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
                    tables_of("corners", "4: 1,2 2,2"),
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
                    steps=(
                        table_of_products(3),
                        Working(("x,y = 2,2   S = 1", "a = 0 → x⊕a = 2", "2⊗3 = 1 = S", "b = 3⊕2 = 1")),
                    ),
                ),
            ),
            Inserted(
                102,
                Screen(
                    _(
                        "So the rectangle goes from 2,2 to 0,1. It removes the cell worth 3 and adds 2,1, which is "
                        "worth 2. The cells in row 0 are worth nothing, so the nim-sum is 2 ⊕ 2 = 0."
                    ),
                    Diagram("corners", "4: 1,2 2,2", "2,2 0,1"),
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
            search_exercises.best_query,
            search_exercises.next_bound,
            search_exercises.next_bound,
        ),
    ),
}
