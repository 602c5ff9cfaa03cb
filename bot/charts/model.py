"""Tables of a size that suits a card. These functions search, so they run in a worker."""

from solver import games
from solver.core.explanation import Step
from solver.core.text import TooLarge, _
from solver.explaining import surveys
from solver.explaining.surveys import LostPositions, Survey
from solver.impartial.charts import Effort

MAX_UPTO = {1: 10_000, 2: 100}
"""By the number of names."""
_LOST_SHOWN = 14
_EFFORT = Effort(set_heaps=100_000, octal_heaps=10_000)


def check_size(game: str, upto: int | None) -> None:
    limit = MAX_UPTO[len(surveys.chart_of(games.known(game)).names)]
    if upto is not None and not 0 <= upto <= limit:
        raise TooLarge(_("For this game, upto takes a number from 0 to {limit}.", limit=limit))


def survey(game: str, upto: int | None) -> Survey:
    check_size(game, upto)
    return surveys.survey(games.known(game), upto, _EFFORT)


def smallest_lost(game: str) -> LostPositions:
    return surveys.smallest_lost(games.known(game), _LOST_SHOWN)


def values_as_csv(game: str, upto: int | None) -> bytes:
    return survey(game, upto).csv().encode()


def explain_value(game: str, part: object) -> list[Step]:
    return surveys.explain_value(games.known(game), part)
