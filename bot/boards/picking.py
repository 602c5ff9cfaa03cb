"""Picking a move by taps, for any game.

The taps of all legal moves form a tree, and the buttons are the branches below the taps so far.
Only legal moves can be reached that way. The taps travel in the buttons' ids, so nothing is stored.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from bot.boards import pictures
from bot.boards.presenter import Scene, Taps
from bot.core.cards import MENU_LENGTH, Block, Button, Menu, Picture, Row, action, rows
from bot.core.language import Voice
from solver.games.ruleset import M, P, Ruleset
from solver.text import _

_MAX_BUTTONS = 25


@dataclass(frozen=True)
class Target:
    """The ids of a picker's buttons: one for each further tap, one for each whole move."""

    pick: Callable[[str], str]
    play: Callable[[str], str]


def target(pick: str, play: str, *arguments: object) -> Target:
    return Target(lambda taps: action(pick, *arguments, taps), lambda move: action(play, *arguments, move))


@dataclass(frozen=True)
class Picker(Generic[P, M]):
    picture: Picture
    prompt: str
    choices: Sequence[Block]
    back: Sequence[Button]


def picker(
    say: Voice, ruleset: Ruleset[P, M], position: P, past: Sequence[tuple[P, M]], tapped: str, ids: Target
) -> Picker[P, M]:
    shape = pictures.presenter(ruleset)
    ways = {taps: move for move in ruleset.theory.moves(position) for taps in shape.taps(position, move)}
    taps: Taps = tuple(tapped.split("/")) if tapped else ()
    if not _below(ways, taps):
        taps = ()
    back = [Button(say(_("Back")), ids.pick(""))] if taps else []
    ways = _below(ways, taps)
    # A tap with no alternative is made for the player, unless it would play the move.
    while len(labels := _next_labels(ways, taps)) == 1 and ((*taps, *labels) not in ways or shape.confirm):
        taps = (*taps, *labels)
    scene = Scene(position, past, list(dict.fromkeys(ways.values())) if back or taps in ways else [], taps)
    picture = pictures.picture(say, ruleset, scene)
    if taps in ways:
        confirm = Button(say(_("Confirm")), ids.play(ruleset.notation.format_move(ways[taps])), "success")
        return Picker(
            picture,
            say(_("Play this: {what}?", what=ruleset.notation.describe(ways[taps]))),
            [Row([confirm])],
            back,
        )

    def button(label: str) -> Button:
        longer = (*taps, label)
        if longer in ways and not shape.confirm:
            return Button(label, ids.play(ruleset.notation.format_move(ways[longer])), "success")
        legal = label in labels
        return Button(
            label, ids.pick("/".join(longer)), "primary" if legal else "secondary", disabled=not legal
        )

    choices: Sequence[Block]
    if shape.keypad and not taps:
        choices = [Row([button(label) for label in line]) for line in shape.keypad(position)]
    elif len(labels) <= _MAX_BUTTONS:
        choices = rows([button(label) for label in labels])
    else:
        pages = [labels[start : start + MENU_LENGTH] for start in range(0, len(labels), MENU_LENGTH)]
        choices = [Menu(f"{page[0]} … {page[-1]}", [button(label) for label in page]) for page in pages]
    return Picker(picture, say(shape.prompt(position, taps)), choices, back)


def _below(ways: dict[Taps, M], taps: Taps) -> dict[Taps, M]:
    return {way: move for way, move in ways.items() if way[: len(taps)] == taps}


def _next_labels(ways: dict[Taps, M], taps: Taps) -> list[str]:
    return list(dict.fromkeys(way[len(taps)] for way in ways if len(way) > len(taps)))
