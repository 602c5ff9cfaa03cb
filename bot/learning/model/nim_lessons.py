"""The lessons on Nim itself."""

from bot.learning.model import exercises
from bot.learning.model.exercises import Diagram, find_move, verdict
from bot.learning.model.pages import Lesson, Screen
from solver.core.explanation import HOW_TO_READ, Legend, Working, XorTable
from solver.core.notation import labelled
from solver.core.text import _
from solver.explaining.analysis import explain_move


def _table(*heaps: int) -> XorTable:
    return XorTable(tuple(labelled(heaps)))


def _is_endgame(position: str) -> bool:
    return sum(heap != "1" for heap in position.split()) == 1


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
                    "Take two heaps, of 3 and 5, and count the bundles in each column. "
                    "Write 1 under an odd count and 0 under an even one, "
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
                explain_move("nim", "3 4 5", "A 2"),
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
                    "To find the move, pick a heap with a bundle in the highest odd column: here B. In every odd "
                    "column, take its bundle away, or give it one if it has none. B loses its 4 and gains a 2, so it "
                    "goes from 5 to 3. In short, with the nim-sum S = 6, it becomes 5 ⊕ S = 3."
                ),
                Diagram("nim", "1 5 2", "B 2"),
                explain_move("nim", "1 5 2", "B 2"),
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
}
