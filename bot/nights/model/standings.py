"""A ranked table. Whoever makes one chooses its order and its columns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from bot.core.players import Member
from bot.nights.model.record import Result
from solver.core.text import Text, _


class Score(NamedTuple):
    points: float = 0
    found: int = 0
    chances: int = 0

    @classmethod
    def of(cls, results: Iterable[Result]) -> "Score":
        return cls(*map(sum, zip(*((one.points, one.found, one.chances) for one in results), strict=True)))

    @property
    def accuracy(self) -> Fraction:
        return Fraction(self.found, self.chances or 1)

    @property
    def percent(self) -> str:
        return f"{round(100 * self.accuracy)}%" if self.chances else "–"


@dataclass(frozen=True)
class Entry:
    member: Member
    name: str
    cells: tuple[object, ...]
    merit: tuple[float | Fraction, ...] | None
    """Compared in order, and more is better. None leaves the entry unranked, at the bottom."""
    may_win_a_medal: bool = False


class Standing(NamedTuple):
    rank: int | None
    entry: Entry


class Column(NamedTuple):
    heading: Text
    """Of a few letters."""
    meaning: Text | None = None


POINTS = Column(_("Pts"))
ACCURACY = Column(_("Acc"), _("accuracy"))


@dataclass(frozen=True)
class Standings:
    columns: Sequence[Column]
    """One for each of an entry's cells."""
    rows: Sequence[Standing]
    is_private: bool = False
    """Each row is for its own member alone."""
    summary: Sequence[Text] = ()
    """What everyone may read besides."""

    def on_step(self, rank: int) -> list[Entry]:
        return [row.entry for row in self.rows if row.rank == rank and row.entry.may_win_a_medal]


def ranked(entries: Sequence[Entry]) -> list[Standing]:
    """Equals share a rank."""
    contenders = sorted(
        (one for one in entries if one.merit is not None), key=lambda one: one.merit or (), reverse=True
    )
    rows: list[Standing] = []
    for place, entry in enumerate(contenders, 1):
        rows.append(Standing(rows[-1].rank if rows and rows[-1].entry.merit == entry.merit else place, entry))
    return rows + [Standing(None, entry) for entry in entries if entry.merit is None]


def brief(number: float) -> str:
    """
    >>> brief(4.25), brief(12.4)
    ('4.2', '12')
    """
    return f"{number:.1f}" if round(number, 1) < 10 else str(round(number))


def in_halves(points: float) -> str:
    """
    >>> in_halves(2.0), in_halves(1.5), in_halves(0.5)
    ('2', '1.5', '0.5')
    """
    return f"{points:.1f}".removesuffix(".0")
