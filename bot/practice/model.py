"""A level that follows its owner's results.

A right answer climbs one rung and a wrong one falls three, so it settles where three answers in four are right.

>>> Skill().after(True).after(True).level, Skill(rungs=12, has_missed=True).after(False).level
(2, 4)
"""

from dataclasses import dataclass

from solver.games.levels import LEVELS

ONE_GAME, MIXED = "practice", "mixed practice"
"""The keys under which its attempts are stored."""
_RUNGS_A_LEVEL = 3
_TOP = _RUNGS_A_LEVEL * len(LEVELS) - 1


@dataclass(frozen=True)
class Skill:
    rungs: int = 0
    has_missed: bool = False
    """Until then it climbs twice as fast, so that an expert is not bored for long."""

    @property
    def level(self) -> int:
        return 1 + self.rungs // _RUNGS_A_LEVEL

    def after(self, is_right: bool) -> "Skill":
        if is_right:
            return Skill(min(_TOP, self.rungs + (1 if self.has_missed else 2)), self.has_missed)
        return Skill(max(0, self.rungs - _RUNGS_A_LEVEL), True)
