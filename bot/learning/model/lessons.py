"""The course: each lesson is a few screens and then exercises.

Stored progress and posted buttons name a lesson's key and a step's number.
"""

from dataclasses import dataclass
from random import Random

from bot.core.errors import UnknownButton
from bot.learning.model import exercises
from bot.learning.model.exercises import Diagram, Exercise, Maker, find_move, verdict, verdict_on
from solver.explanation import Change, Grid, Step, Working, XorTable, mex_line, value_grid
from solver.grundy import subtraction_table
from solver.interactive import protocols
from solver.interactive.guessing import Judge
from solver.nimbers import nim_product
from solver.notation import labelled
from solver.products import RULES, explain_product
from solver.text import Text, _


@dataclass(frozen=True)
class Screen:
    text: Text
    shown: Diagram | Judge | None = None
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Lesson:
    title: Text
    pages: tuple[Screen | Maker, ...]

    def page(self, step: int, seed: int) -> Screen | Exercise:
        page = self.pages[step]
        return page if isinstance(page, Screen) else page(Random(f"{seed}/{step}"))


@dataclass(frozen=True)
class Bookmark:
    topic: str
    step: int
    done: bool


def _table(*heaps: int) -> XorTable:
    return XorTable(tuple(labelled(heaps)))


def _sample(position: str) -> Maker:
    return lambda _rng: verdict_on(Diagram("corners", position))


def _is_endgame(position: str) -> bool:
    return sum(heap != "1" for heap in position.split()) == 1


_TAKE_1_3_4 = subtraction_table((1, 3, 4), 7).values
_PRODUCTS = Grid(
    (("⊗", *"1234"), *((str(x), *(str(nim_product(x, y)) for y in range(1, 5))) for x in range(1, 5)))
)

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
                    "Split each heap into groups of 4, 2 and 1. Write 1 for a group that it has, and 0 "
                    "for one that it lacks."
                ),
                steps=(Working(("3 = 2 + 1 = 011", "4 = 100", "5 = 4 + 1 = 101")),),
            ),
            Screen(
                _(
                    "The **nim-sum** ⊕ adds each column with no carry: an odd number of 1s gives 1, "
                    "an even number 0. Programmers call it XOR."
                ),
                steps=(_table(3, 4), Working(("3 ⊕ 4 = 7", "3 ⊕ 5 = 6", "4 ⊕ 5 = 1"))),
            ),
            Screen(
                _("With all three heaps, only the column of twos is odd. So 3 ⊕ 4 ⊕ 5 = 2."),
                steps=(_table(3, 4, 5),),
            ),
            Screen(
                _(
                    "A has a 1 in that column. Taking 2 from A leaves 1, 4, 5, whose nim-sum is 0. That "
                    "is the winning move."
                ),
                Diagram("nim", "3 4 5", "A 2"),
                (Change(_table(3, 4, 5), _table(1, 4, 5)),),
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
                (_table(1, 5, 2),),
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
                (Change(_table(*_TAKE_1_3_4[5:7]), _table(_TAKE_1_3_4[4], _TAKE_1_3_4[6])),),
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
                (XorTable((("B", 3), ("D", 1))),),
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
                    "Wythoff's queens and the regions of a Cram board add up in the same way: find each "
                    "part's value, then ⊕."
                ),
                Diagram("cram", "..#../###../..#.#"),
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
                steps=(_PRODUCTS,),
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
                (XorTable((("1⊗1", 1), ("2⊗3", nim_product(2, 3)))),),
            ),
            *map(_sample, ["100: 0,0", "100: 0,1 0,20 0,30", "100: 2,3 3,2", "10: 1,2 2,3"]),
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
        entry.topic: entry.step for entry in progress if entry.step < len(LESSONS[entry.topic].pages)
    }
    done = {entry.topic for entry in progress if entry.done}
    topic = topic or next((key for key in [*under_way, *LESSONS] if key not in done), next(iter(LESSONS)))
    return topic, under_way.get(topic, 0)
