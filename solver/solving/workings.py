"""What a student would write down to check a search by hand: the table of a program, and backward analysis."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from solver.core.explanation import Cell, Legend, Matrix, Sentence, Step
from solver.core.rules import DRAW, P, Payoff, Rules
from solver.core.text import Code, Text, _
from solver.solving.minimax import Fate

_SIDE = 7
_ROUNDS_SHOWN, _NAMES_A_ROUND, _MOVES_FOLLOWED = 8, 10, 200


def nearest(rules: Rules[P, Any], start: P, count: int) -> list[P]:
    """The positions that play can reach, by their distance, until there are more than `count`."""
    found, seen = [start], {start}
    for position in found:
        for move in islice(rules.moves(position), _MOVES_FOLLOWED):
            if (after := rules.replay(position, move)) not in seen:
                seen.add(after)
                found.append(after)
        if len(found) > count:
            break
    return found


def index_table(
    names: tuple[str, str], values: Mapping[Cell, int], sources: Sequence[Cell], payoff: Payoff
) -> list[Step]:
    """`values` begins with the position's own cell, and goes on from the nearest."""
    own = next(iter(values))
    rows, columns = (
        sorted(islice(dict.fromkeys(cell[axis] for cell in (own, *sources, *values)), _SIDE))
        for axis in (0, 1)
    )

    def places(cells: Iterable[Cell]) -> frozenset[Cell]:
        return frozenset((rows.index(a), columns.index(b)) for a, b in cells if a in rows and b in columns)

    matrix = Matrix(
        corner="\\".join(name[:2] for name in names),
        columns=tuple(map(str, columns)),
        rows=tuple((str(a), *(str(values.get((a, b), "")) for b in columns)) for a in rows),
        marked=places([own]),
        sources=places(sources),
    )
    holds = _("Each cell is the lead of the player to move.")
    if payoff is not Payoff.SCORE:
        holds = _("1 is a win for the player to move, 0 a draw, and -1 a loss.")
    intro = _(
        "A program would fill this table, with {down} down and {across} across:",
        down=Code(names[0]),
        across=Code(names[1]),
    )
    came_from = _("This position is the cell that stands out. It comes from the framed ones.")
    return [Sentence(intro), matrix, Legend(holds), Legend(came_from)]


def _listed(names: Sequence[str]) -> Text:
    shown = {f"name{at}": Code(name) for at, name in enumerate(names[:_NAMES_A_ROUND])}
    more = ", …" if len(names) > _NAMES_A_ROUND else ""
    return Text(", ".join(f"{{{key}}}" for key in shown) + more, shown)


def _round(number: int, value: int, names: Text) -> Text:
    if number == 0 and value > 0:
        return _("Round 0. The game is over, and won, at {names}.", names=names)
    if number == 0:
        return _("Round 0. Lost, with no move: {names}.", names=names)
    if value > 0:
        return _("Round {n}. Won, as a move leads to a lost one: {names}.", n=number, names=names)
    return _("Round {n}. Lost, as every move leads to a won one: {names}.", n=number, names=names)


def rounds(positions: Iterable[P], fate: Callable[[P], Fate], name: Callable[[P], str]) -> list[Step]:
    """A position is settled in the round that is the length of its best play."""
    settled: dict[tuple[int, int], list[str]] = defaultdict(list)
    drawn: list[str] = []
    for position in positions:
        value, moves_left = fate(position)
        (drawn if value == DRAW else settled[moves_left or 0, value]).append(name(position))
    texts = [_round(*key, _listed(settled[key])) for key in sorted(settled)[:_ROUNDS_SHOWN]]
    if len(settled) > _ROUNDS_SHOWN:
        texts.append(_("So it goes on, up to round {n}.", n=max(settled)[0]))
    if drawn:
        left = _(
            "No round settles {names}. None of these has a move to a lost position, and each can stay among "
            "them or end level, so they are draws.",
            names=_listed(drawn),
        )
        texts.append(left)
    return list(map(Sentence, texts))
