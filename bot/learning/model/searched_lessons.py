"""The lessons that need no nim-sum: search, scores, draws, mirrors, and describing a problem."""

from bot.learning.model import searched_exercises as exercises
from bot.learning.model.exercises import Diagram, tables_of
from bot.learning.model.pages import Lesson, Screen
from solver.core.explanation import Matrix, MoveTable, Sentence, Working
from solver.core.text import Code, _

_COINS = "3 9 1 2"
_FLOOR = "2x3"
_ARROWS = "1>2 2>1 2>3 3>4: 1"
DESCRIPTION = ("read n in 1..10^9", "start n", "h -> h-1; h-3; h-4", "say Alice | Bob")
CLAIM = "n%7 != 0 and n%7 != 2"

LESSONS = {
    "positions": Lesson(
        _("Won and lost positions"),
        (
            Screen(
                _(
                    "Two rules solve any small game. A position is **won** if some move leaves the opponent lost. "
                    "It is **lost** if every move leaves them a win, or if there is no move."
                ),
                Diagram("subtraction", "1,3,4: 7"),
            ),
            Screen(
                _(
                    "Start from the end. Say a move takes 1, 3 or 4. 0 is lost, so 1, 3 and 4 are won. From 2 you "
                    "can only reach 1, so 2 is lost. From 7 you reach 6, 4 and 3, all won: 7 is lost."
                ),
                steps=exercises.outcomes((1, 3, 4), 8),
            ),
            exercises.next_outcome,
            exercises.next_outcome,
            Screen(
                _(
                    "It works where a nim-sum cannot. In **Domineering** you lay upright dominoes, and I lay flat "
                    "ones. Try each move. The middle leaves me no room. After one at an end, mine leaves you none."
                ),
                Diagram("domineering", _FLOOR, "b1 b2"),
                tables_of("domineering", _FLOOR, MoveTable),
            ),
            exercises.domino_to_win,
            exercises.domino_to_win,
        ),
    ),
    "minimax": Lesson(
        _("The lead, and why greed fails"),
        (
            Screen(
                _(
                    "We take turns to take a coin from either end, and the larger total wins. Greed says to take "
                    "the 3. But that uncovers the 9 for me, and you lose 5 to 10."
                ),
                Diagram("deque", _COINS),
            ),
            Screen(
                _(
                    "Count the **lead**: the mover's final total less the opponent's. A move is worth what it "
                    "gains, less the lead that the opponent then has. Take the largest: that is **minimax**."
                ),
                steps=(
                    Working(("L(5)   = 5", "L(9 1) = max(9-1, 1-9)", "       = 8")),
                    Sentence(_("With the coins {coins}:", coins=Code(_COINS))),
                    *tables_of("deque", _COINS, MoveTable),
                ),
            ),
            exercises.lead_of_a_row,
            Screen(
                _(
                    "A program keeps each lead in a table, by the first coin i and the last coin j. It fills the "
                    "short rows first. For {coins}, the marked cell comes from the two framed ones.",
                    coins=Code(_COINS),
                ),
                steps=(*tables_of("deque", _COINS, Matrix), Working(("max(3 - 8, 2 - (-5)) = 7",))),
            ),
            exercises.coin_to_take,
            exercises.coin_to_take,
        ),
    ),
    "draws": Lesson(
        _("Draws and backward analysis"),
        (
            Screen(
                _(
                    "With draws there are three values. Win if you can; if not, draw if you can. In tic-tac-toe, "
                    "where three in a row win, O must block here or lose."
                ),
                Diagram("tictactoe", "X.O/.X./...", "c3"),
            ),
            exercises.mark_to_draw,
            Screen(
                _(
                    "Play can also go round for ever. Move the token along an arrow, and whoever cannot loses. A "
                    "search from 1 would never end, so work **backwards**, from where play stops."
                ),
                Diagram("graph", _ARROWS),
            ),
            Screen(
                _("Settle the vertices in rounds. Whatever no round settles is a draw."),
                Diagram("graph", _ARROWS),
                exercises.rounds_of(_ARROWS),
            ),
            exercises.fate_of_a_token,
            exercises.fate_of_a_token,
        ),
    ),
    "mirror": Lesson(
        _("Mirroring and pairing"),
        (
            Screen(
                _(
                    "Sometimes you need no values. Leave the heaps in equal **pairs**. Whatever I take from one "
                    "heap, take from its partner. You always have an answer, so you move last."
                ),
                Diagram("nim", "4 7 4 9", "D 2"),
            ),
            exercises.heaps_to_pair,
            Screen(
                _(
                    "You can make the pair yourself. In Kayles, knock down one pin or two from the very middle. "
                    "Two equal rows are left, and you copy each of my moves in the other row."
                ),
                Diagram("kayles", "7", "A 4"),
            ),
            exercises.row_to_halve,
            Screen(
                _(
                    "On a board, **mirror** through the centre. In Cram with even sides, answer each domino with "
                    "its image after a half turn. Always check that no move can block its own answer."
                ),
                Diagram("cram", "##../..../..../....", "c4 d4"),
            ),
            exercises.domino_to_mirror,
        ),
    ),
    "describe": Lesson(
        _("From a statement to a program"),
        (
            Screen(
                _(
                    "A statement says: there are n stones, up to 10⁹. A move takes 1, 3 or 4, and whoever cannot "
                    "move loses. Print Alice if the first player wins, or else Bob. Write just that, in /describe:"
                ),
                steps=(Working(DESCRIPTION),),
            ),
            Screen(
                _("A line says one thing. These are the usual ones:"),
                steps=exercises.CLAUSES_EXPLAINED,
            ),
            exercises.which_clause,
            Screen(
                _(
                    "No search reaches 10⁹, so look at small cases with /grundy. The lost ones are 0, 2, 7, 9: "
                    "they leave 0 or 2 after dividing by 7. That remainder is written n%7."
                ),
                steps=exercises.outcomes((1, 3, 4), 14),
            ),
            Screen(
                _(
                    "Put your guess to /claim: {claim}. I try it against search from the smallest case up, and "
                    "show the first case where it fails. If none does, that is evidence, and not yet a proof.",
                    claim=Code(CLAIM),
                )
            ),
            exercises.which_claim,
            Screen(
                _(
                    "Now the program is two lines. /tests gives it inputs, and /check finds the first wrong "
                    "answer in its output and explains that case."
                ),
                steps=(Working(("r = int(input()) % 7", "print('Bob' if r in", "  (0, 2) else 'Alice')")),),
            ),
        ),
    ),
}
