"""What a night leaves behind: the positions to teach from, and a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bot.domain.match import BOT, TEAM, Ending, Mark, Match
from bot.domain.night import MISSED_SHOWN
from bot.domain.swiss import Result

COLUMNS = (
    *("round", "first", "second", "winner", "first_name", "second_name", "winner_name"),
    *("game", "position", "moves", "ending", "first_accuracy", "second_accuracy"),
    *("match", "first_mention", "second_mention"),
)
# Spreadsheets in some regions split on ; or a tab, so a cell may begin after one of those too.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")


class Missed(NamedTuple):
    game: str
    position: str
    times: int


def most_missed(matches: Iterable[Match], wrong_votes: Mapping[tuple[int, int], int]) -> list[Missed]:
    """Won positions in which a losing move was played, or voted for. `wrong_votes` is by match and ply."""
    misses: Counter[tuple[str, str]] = Counter()
    for match in matches:
        for ply, mark in enumerate(match.marks):
            times = wrong_votes.get((match.id, ply), 0) if TEAM in match.players else int(mark is Mark.THREW)
            if times and mark is not Mark.LOST and match.ending is not Ending.VOID:
                misses[match.game, match.notation(ply)] += times
    return [Missed(*position, times) for position, times in misses.most_common(MISSED_SHOWN)]


def as_text(cell: str) -> str:
    """
    >>> as_text("=1+1"), as_text("a;@b"), as_text("An-Bình")
    ("'=1+1", "a;'@b", 'An-Bình')
    """
    return _FORMULA.sub(r"\1'", cell)


def _identity(player: int | None) -> str:
    if player is None:
        return ""
    return {BOT: "bot", TEAM: "team"}.get(player) or (str(player) if player > 0 else f"erased{-player}")


def to_csv(matches: Sequence[Match], byes: Sequence[Result], names: Mapping[int, str]) -> bytes:
    def row(round_: int, first: int | None, second: int | None, winner: int | None) -> dict[str, object]:
        cells: dict[str, object] = {"round": round_}
        for column, player in (("first", first), ("second", second), ("winner", winner)):
            cells |= {column: _identity(player), f"{column}_name": as_text(names.get(player or 0, ""))}
            # A spreadsheet rounds a bare id to 15 digits, but keeps this.
            if column != "winner" and player and player > 0:
                cells[f"{column}_mention"] = f"<@{player}>"
        return cells

    rows = [row(bye.round, bye.user, None, bye.user) | {"ending": "bye"} for bye in byes]
    for match in matches:
        winner = None if match.winner is None else match.players[match.winner]
        cells = row(match.night.round if match.night else 0, *match.players, winner)
        cells |= {
            "game": match.game,
            "position": match.start,
            "moves": " | ".join(match.moves),
            "match": match.id,
        }
        for seat, column in enumerate(("first_accuracy", "second_accuracy")):
            found, chances = match.accuracy(seat)
            cells[column] = f"{round(100 * found / chances)}%" if chances else ""
        if match.night and match.night.sealed:
            # Others are playing this position now, and a move with its accuracy would give it away.
            cells |= dict.fromkeys(("moves", "first_accuracy", "second_accuracy"), "")
        rows.append(cells | {"ending": match.ending or match.status})
    out = io.StringIO()
    writer = csv.DictWriter(out, COLUMNS)
    writer.writeheader()
    writer.writerows(sorted(rows, key=lambda cells: (int(str(cells["round"])), cells["ending"] == "bye")))
    # Without the byte order mark, Excel garbles Vietnamese names.
    return out.getvalue().encode("utf-8-sig")
