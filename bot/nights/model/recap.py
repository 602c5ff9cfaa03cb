"""What a night leaves behind: the positions to teach from, and a spreadsheet."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple

from bot.attempts.model.tasks import Task
from bot.core.players import CHANNEL, Player
from bot.core.spreadsheets import as_text, id_cell, mention_cell, written
from bot.matches.model.match import Ending
from bot.matches.model.play import Mark
from bot.nights.model.notices import MISSED_KEPT
from bot.nights.model.record import Game, Record

COLUMNS = (
    *("round", "first", "second", "winner", "first_name", "second_name", "winner_name"),
    *("game", "position", "moves", "ending", "first_accuracy", "second_accuracy"),
    *("match", "first_mention", "second_mention"),
    *("first_points", "second_points", "first_score", "second_score"),
)


class Missed(NamedTuple):
    game: str
    position: str
    times: int


def most_missed(games: Iterable[Game], wrong_votes: Mapping[tuple[int, int], int]) -> list[Missed]:
    """Won positions in which a losing move was played, or voted for. `wrong_votes` is by match and ply."""
    misses: Counter[tuple[str, Hashable]] = Counter()
    first_seen: dict[tuple[str, Hashable], str] = {}
    for match in (game.match for game in games if game.match.ending is not Ending.VOID):
        board = match.board
        for ply, mark in enumerate(board.marks):
            times = (
                wrong_votes.get((match.id, ply), 0) if CHANNEL in match.players else int(mark is Mark.THREW)
            )
            if times and mark is not Mark.LOST:
                problem = board.game, board.ruleset.symmetry.identity(board.positions[ply])
                misses[problem] += times
                first_seen.setdefault(problem, board.written(ply))
    return [
        Missed(problem[0], first_seen[problem], times) for problem, times in misses.most_common(MISSED_KEPT)
    ]


def most_missed_rungs(wrong_answers: Iterable[tuple[Task, int]]) -> list[Missed]:
    misses = Counter[tuple[str, str]]()
    for task, times in wrong_answers:
        misses[task.game, task.position] += times
    return [Missed(*problem, times) for problem, times in misses.most_common(MISSED_KEPT)]


def to_csv(record: Record) -> bytes:
    names: dict[Player | None, str] = {entrant.member: entrant.name for entrant in record.entrants}

    def players(first: Player, second: Player | None, winner: Player | None) -> dict[str, object]:
        cells: dict[str, object] = {}
        for column, player in (("first", first), ("second", second), ("winner", winner)):
            cells |= {column: id_cell(player), f"{column}_name": as_text(names.get(player, ""))}
        cells |= {"first_mention": mention_cell(first), "second_mention": mention_cell(second)}
        return cells

    rows: list[tuple[int, dict[str, object]]] = []
    for game in record.games:
        match, board = game.match, game.match.board
        cells = players(*match.players, None if match.winner is None else match.players[match.winner])
        cells |= {
            "game": board.game,
            "position": board.start,
            "match": match.id,
            "ending": match.ending or match.status,
        }
        if match.result:
            cells |= {"first_points": match.points(0), "second_points": match.points(1)}
        if board.has_scores and not match.is_sealed:
            cells["first_score"], cells["second_score"] = board.states[-1].scores
        # While others are playing this position, a move with its accuracy would give it away.
        if not match.is_sealed:
            cells["moves"] = " | ".join(board.moves)
            for seat, column in enumerate(("first_accuracy", "second_accuracy")):
                found, chances = board.accuracy(seat)
                cells[column] = f"{round(100 * found / chances)}%" if chances else ""
        rows.append((game.round, cells))
    for bye in (result for result in record.results if result.is_bye):
        rows.append(
            (bye.round, players(bye.member, None, bye.member if bye.points else None) | {"ending": "bye"})
        )
    return written(
        COLUMNS, ({"round": round_, **cells} for round_, cells in sorted(rows, key=lambda row: row[0]))
    )
