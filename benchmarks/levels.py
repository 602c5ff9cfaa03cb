"""How often players who do not know the theory are right at each level, over every named game."""

from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean
from typing import Any

from solver import games
from solver.games import levels
from solver.games.ruleset import AnyRuleset

Player = Callable[[AnyRuleset, Any], Sequence[Any]]
"""Gives the moves among which it chooses at random."""

POSITIONS = 60


def _leaving(best: Callable[..., int]) -> Player:
    def choose(ruleset: AnyRuleset, position: Any) -> list[Any]:
        rules = ruleset.rules
        left = {move: rules.size(rules.replay(position, move)) for move in rules.moves(position)}
        wanted = best(left.values())
        return [move for move, size in left.items() if size == wanted]

    return choose


PLAYERS: dict[str, Player] = {
    "a random move": lambda ruleset, position: list(ruleset.rules.moves(position)),
    "the largest move": _leaving(min),
    "the smallest move": _leaving(max),
}


def positions_at(ruleset: AnyRuleset, level: int, count: int) -> list[Any]:
    rng = Random(f"{ruleset.key}/{level}")
    return [levels.at_level(ruleset, level, levels.wanted_at(level, rng), rng) for _position in range(count)]


def success(ruleset: AnyRuleset, player: Player, positions: Sequence[Any]) -> float:
    def chance(position: Any) -> float:
        winning = set(ruleset.solver.right_moves(position))
        return fmean(move in winning for move in player(ruleset, position))

    return fmean(map(chance, positions))


def main() -> None:
    drawn = {
        (ruleset.key, level): positions_at(ruleset, level, POSITIONS)
        for ruleset in games.RULESETS.values()
        for level in levels.LEVELS
    }
    for name, player in PLAYERS.items():
        rates = (
            fmean(success(ruleset, player, drawn[key, level]) for key, ruleset in games.RULESETS.items())
            for level in levels.LEVELS
        )
        print(f"Right by {name}, at levels 1 to 10:", *(f"{rate:.0%}" for rate in rates))


if __name__ == "__main__":
    main()
