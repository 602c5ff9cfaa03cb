"""A long explanation, shown a screenful at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.core.cards import Block, Button, Picture, Row, joined
from bot.core.heights import fits
from bot.core.language import Voice
from solver.core.text import _

Unit = Sequence[Block]
"""Blocks that stay on one page."""


@dataclass(frozen=True, kw_only=True)
class Steps:
    opening: Sequence[Block]
    """The first page begins with it."""
    reminder: str
    """The later ones begin with it."""
    units: Sequence[Unit]
    turn_to: Callable[[int], str]
    """The id of the button that shows a page."""
    controls: Sequence[Block] = ()
    """They close every page."""

    def pages(self, say: Voice) -> list[list[Block]]:
        whole = joined([*self.opening, *(block for unit in self.units for block in unit)])
        if fits([*whole, *self.controls]):
            return [whole]
        below = [self._turner(say, 0, 2), *self.controls]
        pages = [list(self.opening)]
        if self.units and any(isinstance(block, Picture) for block in self.opening):
            pages.append([self.reminder])  # the first then has just the fact, and its picture
        for unit in self.units:
            is_empty = pages[-1] == [self.reminder]
            if not is_empty and not fits([*pages[-1], *unit, *below]):
                pages.append([self.reminder])
            pages[-1] += unit
        return list(map(joined, pages))

    def page(self, say: Voice, number: int) -> list[Block]:
        """The nearest that there is."""
        pages = self.pages(say)
        number = min(max(number, 0), len(pages) - 1)
        turner = [self._turner(say, number, len(pages))] if len(pages) > 1 else []
        return [*pages[number], *turner, *self.controls]

    def _turner(self, say: Voice, number: int, count: int) -> Row:
        back = Button(say(_("Back")), self.turn_to(number - 1), disabled=number == 0)
        place = Button(f"{number + 1}/{count}", self.turn_to(number), disabled=True)
        onward = Button(say(_("Next")), self.turn_to(number + 1), "primary", disabled=number + 1 == count)
        return Row([back, place, onward])
