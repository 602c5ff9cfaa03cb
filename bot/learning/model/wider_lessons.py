"""The lessons that widen the theory: sums of different games, rules, Hackenbush and coins."""

from bot.learning.model import wider_exercises
from bot.learning.model.exercises import Diagram, find_move, tables_of
from bot.learning.model.pages import Inserted, Lesson, Screen
from bot.learning.model.wider_exercises import values_of
from solver.core.explanation import Sentence, Working, mex_line, value_grid
from solver.core.text import Code, _
from solver.explaining.analysis import explain_move

_SUM = "nim 3 + kayles 5 + 1,3,4 6"
_HALVING = "n -> n-k for k in 1..n/2"
_TAKE_1_3_4 = values_of("1,3,4", 20)
_HALVING_VALUES = values_of(_HALVING, 15)

LESSONS = {
    "mixed": Lesson(
        _("Sums of different games"),
        (
            Screen(
                _(
                    "Put three games on one table: Nim, Kayles, and taking 1, 3 or 4. On your turn you pick one of "
                    "them and make one move in it. Whoever cannot move in any of them loses."
                ),
                Diagram("sum", _SUM),
            ),
            Screen(
                _(
                    "The rules differ, but each part plays like a Nim heap of its Grundy value G. So look up each "
                    "value in its own game, and put them all in one table."
                ),
                Diagram("sum", _SUM),
                tables_of("sum", _SUM),
            ),
            Screen(
                _(
                    "The nim-sum is 5. The row of pins has the 4, so its value must become 4 ⊕ 5 = 1. Knocking down "
                    "the end pin leaves a row of 4, which is worth 1. From here on it is Nim."
                ),
                Diagram("sum", _SUM, "2: A 5"),
                explain_move("sum", _SUM, "2: A 5"),
            ),
            wider_exercises.sum_value,
            wider_exercises.sum_move,
            wider_exercises.sum_move,
        ),
    ),
    "rules": Lesson(
        _("Write a rule, find its pattern"),
        (
            Screen(
                _(
                    "Faced with a new game, first write down what one heap n can become. “Take 1, 3 or 4” is "
                    "{simple}. “Take at most half” is {halving}: k runs from 1 to half of n.",
                    simple=Code("n -> n-1; n-3; n-4"),
                    halving=Code(_HALVING),
                ),
                Diagram(_HALVING, "9", "A -> 5"),
            ),
            Inserted(
                100,
                Screen(
                    _("A few more pieces say nearly any rule:"),
                    steps=(
                        Sentence(_("{rule}: there are two kinds of move.", rule=Code("n-1; n/2"))),
                        Sentence(_("{rule}: the division rounds down.", rule=Code("n/2"))),
                        Sentence(_("{rule}: only when this holds.", rule=Code("if n > 0"))),
                        Sentence(_("{rule}: the heap splits into these two.", rule=Code("[a, n-a]"))),
                        Sentence(_("{rule}: a move for each divisor.", rule=Code("for d in divisors(n)"))),
                        Sentence(_("A result below 0 is no move.")),
                    ),
                ),
            ),
            wider_exercises.which_rule,
            Screen(
                _(
                    "Next, print the table: /grundy takes a rule as its game. Here is “take at most half”. Each "
                    "value is the mex of those it can move to: 6 can become 5, 4 or 3."
                ),
                steps=(value_grid(_HALVING_VALUES), Working((mex_line("G(6)", _HALVING_VALUES[3:6]),))),
            ),
            Screen(
                _(
                    "Last, look for a pattern. Here 1, 3, 7 and 15 are lost: one less than the powers of 2. That is "
                    "only **seen** until you prove it, for a pattern can break later. When a move takes one of a few "
                    "fixed amounts, the values always end up repeating, and /grundy **proves** their period."
                ),
                steps=(value_grid(_HALVING_VALUES),),
            ),
            Inserted(
                101,
                Screen(
                    _(
                        "The **period** is the length of the shortest stretch that repeats. For “take 1, 3 or 4” "
                        "it is 7: written in rows of 7, the values line up."
                    ),
                    steps=(wider_exercises.folded(_TAKE_1_3_4, 7),),
                ),
            ),
            wider_exercises.which_period,
            Inserted(
                102,
                Screen(
                    _(
                        "A period answers any heap. Going back 7 changes nothing, so only the **remainder** after "
                        "dividing by 7 matters. It is written mod."
                    ),
                    steps=wider_exercises.by_remainder(_TAKE_1_3_4, 7, 100),
                ),
            ),
            wider_exercises.far_value,
        ),
    ),
    "hackenbush": Lesson(
        _("Hackenbush: cutting trees"),
        (
            Screen(
                _(
                    "A move cuts one edge, and whatever no longer reaches the ground falls. A stalk of n edges can "
                    "be cut down to any shorter one, so it is a Nim heap of n."
                ),
                Diagram("hackenbush", "0-1-2-3 0-4-5", "1-2"),
            ),
            Screen(
                _(
                    "For a tree, work down from the top. Branches that meet are worth their nim-sum, and the edge "
                    "below them adds 1. Here branches of 2 and 1 meet at vertex 1."
                ),
                Diagram("hackenbush", "0-1-2-3 1-4"),
                tables_of("hackenbush", "0-1-2-3 1-4", Working),
            ),
            wider_exercises.bush_value(cycles=0),
            Screen(
                _(
                    "The vertices of a cycle can be fused into one. Each of its edges is then a loop, worth 1, and "
                    "pairs of them cancel. This triangle is worth 1 ⊕ 1 ⊕ 1, and the edge below it adds 1."
                ),
                Diagram("hackenbush", "0-1-2-3-1"),
                tables_of("hackenbush", "0-1-2-3-1", Working),
            ),
            wider_exercises.bush_value(cycles=1),
            Inserted(
                100,
                Screen(
                    _(
                        "To find a move, make the nim-sum 0. The tree is worth 4 and the stalk 2, so the tree has "
                        "to become worth 2. Cutting 1-2 leaves a stalk of two edges."
                    ),
                    Diagram("hackenbush", "0-1-2-3 1-4 0-5-6", "1-2"),
                    explain_move("hackenbush", "0-1-2-3 1-4 0-5-6", "1-2"),
                ),
            ),
            find_move("hackenbush"),
        ),
    ),
    "coins": Lesson(
        _("Turning coins"),
        (
            Screen(
                _(
                    "In Turning Turtles you turn a head (H) to tails (T), and if you like one coin to its left. "
                    "Turning 5 and 3 moves the head from 5 to 3, just as a Nim heap goes from 5 to 3."
                ),
                Diagram("turtles", "TTTTH", "5 3"),
            ),
            Screen(
                _(
                    "If that other coin is a head already, both vanish. That changes nothing, since two equal heaps "
                    "cancel: 3 ⊕ 3 = 0. So each head is a game of its own, and a head at n is worth n."
                ),
                Diagram("turtles", "TTHTH", "5 3"),
                explain_move("turtles", "TTHTH", "5 3"),
            ),
            wider_exercises.coins_value,
            find_move("turtles"),
            Screen(
                _(
                    "Now turn exactly two coins, numbered from 0: a head at n is still worth n. Play that along the "
                    "rows and the columns at once, and you turn the four corners of a rectangle. That is WINSTRAT, "
                    "the next lesson, in which a 0 stands for a head."
                ),
                Diagram("corners", "4: 2,3", "2,3 0,1"),
            ),
        ),
    ),
}
