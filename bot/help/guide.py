"""The guide to rules and descriptions: a topic a page, each line with what it means."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.core.cards import Button, Card, Menu, Row, action, lines
from bot.core.language import Voice, code
from solver.core.text import Text, _


class Topic(NamedTuple):
    name: Text
    opening: Text
    examples: Mapping[str, Text]


TOPICS = (
    Topic(
        _("How to write a rule"),
        _("Say what one part can become. Whoever cannot move loses."),
        {
            "n -> n-1; n-3; n-4": _(
                "Moves are separated by `;`. One that gives a negative number does not count."
            ),
            "n -> n-k for k in 1..n/2": _(
                "`for` runs through `1..n`, a set in curly brackets, or `divisors(n)`. `/` rounds down."
            ),
            "n -> n-p for p in 2..n if prime(p)": _(
                "`if` takes comparisons, `and`, `or`, `not` and `prime`."
            ),
            "n -> [a, n-a] for a in 1..n-1": _("Square brackets split a part, and `[]` leaves nothing."),
            "a,b -> (a-1, b); (a, b-2)": _(
                "A part may have several numbers. A position is then like `3,5 2,7`."
            ),
        },
    ),
    Topic(
        _("A whole problem"),
        _("Put these round the rule, a line each."),
        {
            "cases T": _("Or `cases to end`, or `cases until 0 0`. Leave it out for one case."),
            "read n in 1..10^5, k": _("One line of input, with the statement's limits."),
            "start (n, 1)": _("The game begins as this one part."),
            "parts a": _("Or as several, of which a move changes one. Also `parts (h, 0) for h in a`."),
            "say Case #: A | Case #: B": _(
                "The answers for a win, a loss and perhaps a draw. # is the case's number."
            ),
            "let s = sum(a); where s%2 == 0": _("A constant, and a promise of the statement."),
        },
    ),
    Topic(
        _("Reading input"),
        _("The rule can use whatever `read` names."),
        {
            "read a[n] in distinct 1..9": _(
                "A list. `a[]` begins with its own length, or is LeetCode's `a = [1,2]`."
            ),
            "read a[n][m]": _("n lines of m numbers."),
            "read (x, y)[n]": _("n lines, as two lists. Then `parts zip(x, y)`."),
            "read (u in 1..n, c in word)[m]": _("Columns of different kinds."),
            'read s in word("01", n)': _('A word. For a grid, `read g[h] in word(".#", w)`.'),
            "read g in tree(n)": _(
                "Or `graph(n, m)`, `digraph(n, m)`, `dag(n, m)`. `g[v]` lists where v leads, from 1."
            ),
        },
    ),
    Topic(
        _("Lists and words"),
        _("They work as in Python, from index 0."),
        {
            "p -> p[1:] if p": _(
                "Slices, `+`, `in` and comprehensions. With no start, write `p[] ->` or `word s ->`."
            ),
            "put(p, i, x)": _("A copy with x at index i. `cut(p, i, j)` is one without those indices."),
            "[w[:i], w[i+1:]]": _("A list of parts is a split."),
            "subsets(p)": _("Those that are not empty. `reach(g, v, allowed)` lists the vertices reached."),
            "len sum min max any all sorted reversed range zip enumerate join count index int str ord abs gcd "
            "xor mex isqrt popcount": _("`**` is a power, and `^` is XOR, except in the likes of 10^9."),
        },
    ),
    Topic(
        _("Scores, draws and sides"),
        _("I then search whole positions, and say so."),
        {
            "p[1:] gain p[0] if p": _(
                "The mover scores that. Each player wants the largest lead. To end such a game early, leave `[]`."
            ),
            "win if n == 1": _("It ends the game at once for the mover. So do `lose` and `draw`."),
            "n-2 if turn == 1": _("`turn` is 0 for the first player, and 1 for the second."),
            "stuck wins": _("Whoever cannot move wins. Also `stuck draws`."),
            "loops draw": _("Endless play is a draw."),
        },
    ),
    Topic(
        _("Other answers"),
        _("`print` gives a line in place of `say`. /claim takes the same formulas."),
        {
            'print "Yes" if wins else "No"': _("`wins`, `draws`, `lead` and `grundy` speak of the start."),
            "print (sum(a) + lead) / 2": _("The first player's total."),
            "h -> h-k as k for k in 1..3": _("`as` labels a move."),
            "print len(best), best": _("`best` lists the labels of the winning or best moves."),
            "print wins(h) for h in 1..n": _(
                "Each can be asked of any part. With `for`, there is a line for each."
            ),
        },
    ),
)


def guide_card(say: Voice, page: int) -> Card:
    page = min(max(page, 0), len(TOPICS) - 1)
    topic = TOPICS[page]
    examples = (f"{code(line)}\n-# {say(words)}" for line, words in topic.examples.items())
    topics = [Button(say.plain(one.name), action("guide", number)) for number, one in enumerate(TOPICS)]
    buttons = [
        Button(say(_("Next")), action("guide", page + 1), "primary", disabled=page + 1 == len(TOPICS)),
        Button(say(_("Patterns")), action("patterns")),
        Button(say(_("Lesson")), action("topic", "rules")),
    ]
    return Card(
        [
            lines(f"### {say(topic.name)}", say(topic.opening)),
            *examples,
            Menu(say(_("Topics")), topics),
            Row(buttons),
        ]
    )
