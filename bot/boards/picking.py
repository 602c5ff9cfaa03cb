"""Picking a move by taps, for any game.

The taps of all legal moves form a tree, and the buttons are the branches below the taps so far.
Only legal moves can be reached that way. The taps travel in the buttons' ids, so nothing is stored.

A step that has one choice is skipped.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from bot.boards import pictures
from bot.boards.presenter import Scene, Taps
from bot.core.cards import MENU_LENGTH, ROW_LENGTH, Block, Button, Menu, Picture, Row, action, rows
from bot.core.heights import lines_of
from bot.core.language import Voice
from solver.core.rules import M, P
from solver.core.text import _
from solver.games.ruleset import Ruleset

_MOST_LINES = 4
"""Of buttons on a phone. More choices than that go into menus."""
_MAX_LISTED, _MAX_GROUPS = 4 * MENU_LENGTH, 10
_TO = " … "
_GROUP = "~"
"""Begins the tap of a group, which stands for a stretch of choices too many to list."""


@dataclass(frozen=True)
class Target:
    """The ids of a picker's buttons: one for each further tap, one for each whole move."""

    pick: Callable[[str], str]
    play: Callable[[str], str]


def target(pick: str, play: str, *arguments: object) -> Target:
    return Target(lambda taps: action(pick, *arguments, taps), lambda move: action(play, *arguments, move))


@dataclass(frozen=True)
class Picker:
    picture: Picture
    prompt: str
    choices: Sequence[Block]
    back: Sequence[Button] = ()
    """For the card's last row."""


def picker(
    say: Voice, ruleset: Ruleset[P, M], position: P, past: Sequence[tuple[P, M]], tapped: str, ids: Target
) -> Picker:
    shape = pictures.presenter(ruleset)
    ways, groups = _grouped(
        [(way, move) for move in ruleset.rules.moves(position) for way in shape.taps(position, move)]
    )
    taps: Taps = tuple(tapped.split("/")) if tapped else ()
    if not _below(ways, taps) or (taps in ways and not shape.confirm):
        taps = ()
    first = () if shape.keypad else _past_single_choices(ways, ())
    picked = list(dict.fromkeys(_below(ways, taps).values())) if taps else []
    taps = taps if shape.keypad else _past_single_choices(ways, taps)
    own_taps = tuple(tap for tap in taps if not tap.startswith(_GROUP))
    scene = Scene(position, past, picked, own_taps) if shape.draws_picks else Scene(position, past)
    picture = pictures.picture(say, ruleset, scene)

    def label(way: Taps) -> str:
        words = shape.label(way)
        return say.plain(words) if words else groups.get(way, way[-1])

    buttons = _Buttons(say, ways, ruleset.notation.format_move, label, first, ids)
    if taps in ways:
        question = _("Play this: {what}?", what=ruleset.notation.describe(position, ways[taps]))
        return Picker(picture, say(question), buttons.confirming(taps))
    prompt = f"{side_to_move(say, ruleset, position)} {say(shape.prompt(position, own_taps))}".lstrip()
    if shape.keypad:
        return Picker(picture, prompt, buttons.keypad(shape.keypad(position), taps), buttons.back(taps))
    if shape.confirm:
        return Picker(picture, prompt, _laid_out(buttons.branches(taps)), buttons.back(taps))
    return Picker(picture, prompt, buttons.level(taps), buttons.back(taps))


def side_to_move(say: Voice, ruleset: Ruleset[P, M], position: P) -> str:
    """Nothing, where the sides have the same moves."""
    side = ruleset.rules.side
    return (
        say(_("To move: **{side}**.", side=ruleset.sides[side(position)])) if side and ruleset.sides else ""
    )


def _past_single_choices(ways: dict[Taps, M], taps: Taps) -> Taps:
    """The tap that would play a move is never made for the player."""
    while len(labels := _next_labels(ways, taps)) == 1 and (*taps, *labels) not in ways:
        taps = (*taps, *labels)
    return taps


def _grouped(moves: Sequence[tuple[Taps, M]]) -> tuple[dict[Taps, M], dict[Taps, str]]:
    """The ways to each move, with groups put in where the choices are too many; and each group's label."""
    ways: dict[Taps, M] = {}
    groups: dict[Taps, str] = {}

    def place(above: Taps, below: Sequence[tuple[Taps, M]], most: int = _MAX_LISTED) -> None:
        branches: dict[str, list[tuple[Taps, M]]] = {}
        for way, move in below:
            if way:
                branches.setdefault(way[0], []).append((way, move))
            else:
                ways[above] = move
        labels, size = list(branches), MENU_LENGTH
        if len(labels) <= most:
            for label, branch in branches.items():
                place((*above, label), [(way[1:], move) for way, move in branch])
            return
        while size * _MAX_GROUPS < len(labels):
            size *= _MAX_GROUPS
        for start in range(0, len(labels), size):
            some, group = labels[start : start + size], (*above, f"{_GROUP}{start // size}")
            groups[group] = _stretch(some)
            place(group, [pair for label in some for pair in branches[label]], MENU_LENGTH)

    place((), moves)
    return ways, groups


def _stretch(labels: Sequence[str]) -> str:
    return _TO.join(dict.fromkeys([labels[0], labels[-1]]))


@dataclass(frozen=True)
class _Buttons(Generic[M]):
    say: Voice
    ways: dict[Taps, M]
    written: Callable[[M], str]
    label: Callable[[Taps], str]
    first: Taps
    """Where picking begins."""
    ids: Target

    def back(self, taps: Taps) -> list[Button]:
        return [Button(self.say(_("Back")), self.ids.pick(""))] if taps != self.first else []

    def branches(self, taps: Taps, chosen: str | None = None) -> list[Button]:
        """They only pick. Once one has been chosen, it alone stands out."""
        return [
            Button(
                self.label((*taps, label)),
                self.ids.pick("/".join((*taps, label))),
                "primary" if chosen in (None, label) else "secondary",
            )
            for label in _next_labels(self.ways, taps)
        ]

    def _playing(self, taps: Taps) -> dict[str, Button]:
        return {
            label: Button(
                self.label((*taps, label)), self.ids.play(self.written(self.ways[*taps, label])), "success"
            )
            for label in _next_labels(self.ways, taps)
            if (*taps, label) in self.ways
        }

    def level(self, taps: Taps) -> list[Block]:
        """The row that was tapped stays above the moves, if it is one line, so that another can be tried."""
        playing = self._playing(taps)
        onward = zip(_next_labels(self.ways, taps), self.branches(taps), strict=True)
        choices = _laid_out([playing.get(label, button) for label, button in onward])
        tapped = self.branches(taps[:-1], taps[-1]) if playing and taps else []
        return [Row(tapped), *choices] if 1 < len(tapped) <= ROW_LENGTH and lines_of(tapped) == 1 else choices

    def confirming(self, taps: Taps) -> list[Block]:
        confirm = Button(self.say(_("Confirm")), self.ids.play(self.written(self.ways[taps])), "success")
        return [*_laid_out(self.branches(taps[:-1], taps[-1])), Row([confirm, *self.back(taps)])]

    def keypad(self, labels: Sequence[Sequence[str]], taps: Taps) -> list[Block]:
        """Every key keeps its place, so the one under the finger only picks again."""
        keys = {
            button.label: button for button in self.branches((), taps[0] if taps else None)
        } | self._playing(taps)
        return [
            Row([keys.get(label) or Button(label, self.ids.pick(label), disabled=True) for label in line])
            for line in labels
            if keys.keys() & set(line) or len(labels) <= _MOST_LINES
        ]


def _laid_out(buttons: Sequence[Button]) -> list[Block]:
    in_rows = rows(buttons)
    return [*in_rows] if sum(lines_of(row.buttons) for row in in_rows) <= _MOST_LINES else _menus(buttons)


def _menus(buttons: Sequence[Button]) -> list[Block]:
    pages = [buttons[start : start + MENU_LENGTH] for start in range(0, len(buttons), MENU_LENGTH)]
    ends = ([page[0].label.split(_TO)[0], page[-1].label.split(_TO)[-1]] for page in pages)
    return [Menu(_stretch(labels), page) for labels, page in zip(ends, pages, strict=True)]


def _below(ways: dict[Taps, M], taps: Taps) -> dict[Taps, M]:
    return {way: move for way, move in ways.items() if way[: len(taps)] == taps}


def _next_labels(ways: dict[Taps, M], taps: Taps) -> list[str]:
    depth = len(taps)
    return list({way[depth]: None for way in ways if len(way) > depth and way[:depth] == taps})
