"""The positions and moves of a described game, and how they are written.

Where a description has `read`, a position is one case, with / for its line breaks. Once play has begun, @ and the parts
follow. Then `@ second` says that the second player is to move, and `@ won`, `@ lost` or `@ drawn` that it is over.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from solver.core import notation
from solver.core.notation import letter
from solver.core.rules import DRAW, LOSS, WIN
from solver.core.text import Code, IllegalMove, InputError, NotationError, Text, _, quoted
from solver.games.described_case import CaseGame, Option
from solver.games.searched import Parts
from solver.language import checker, values
from solver.language.checker import ENDINGS
from solver.language.compiler import Data, Program
from solver.language.layouts import Layout
from solver.language.named_input import example_in
from solver.language.reader import Reader
from solver.language.spelling import lines_of
from solver.language.syntax import Description, Effect
from solver.language.value_kinds import Number
from solver.solving.tables import paying
from solver.solving.walk import USUAL

_OVER = {"won": WIN, "lost": LOSS, "drawn": DRAW}
_SECOND = "second"
_LONGEST_MOVE = 60
"""A longer one is written by its number, so that it fits a button."""
_GAMES_KEPT = 8


class Position(NamedTuple):
    data: Data
    parts: Parts
    turn: int = 0
    payoff: int | None = None
    """Of the player to move, once a move has ended the game."""


@dataclass(frozen=True, order=True)
class Choice:
    """A move. It carries its notation, since that depends on the other moves of its part."""

    part: int
    written: str
    """What follows the part's letter."""
    option: Option = field(compare=False)


class Game:
    """A description with all that is made from it."""

    def __init__(self, description: Description) -> None:
        self.description = description
        self.program = Program(description)
        self.layout = Layout(self.program)
        self._case_games: dict[Data, CaseGame] = {}
        self._latest: tuple[Data, CaseGame] | None = None

    def of_case(self, data: Data) -> CaseGame:
        """A case may ask for it once for each of its items, and looking it up takes a pass over them all."""
        if not (latest := self._latest) or latest[0] is not data:
            latest = self._latest = data, self._looked_up(data)
        return latest[1]

    def _looked_up(self, data: Data) -> CaseGame:
        relevant = tuple(data[at] for at in self.program.data_of_the_rule)
        found = self._case_games.get(relevant)
        if found is None:
            if len(self._case_games) >= _GAMES_KEPT:
                self._case_games = {}
            found = self._case_games[relevant] = CaseGame(self.program, data)
        return found

    @cached_property
    def constants(self) -> Data:
        """The data of a description that has no `read`."""
        return self.layout.read(Reader(""))

    def start_of(self, data: Data) -> Parts:
        start = self.description.start
        if start is None:
            raise InputError(
                _("This description has no start, so give the parts too: the case, then @ and the parts.")
            )
        with paying(USUAL) as meter:
            value = self.program.formula(start.value)(data, meter, None, 0)
            parts = (value,) if start.keyword == "start" else tuple(value)
            meter.spend(len(parts))
        return self.checked(parts)

    def checked(self, parts: Parts) -> Parts:
        """For parts that did not come from a move."""
        names = self.description.rule.names
        if len(names) > 1 and any(len(part) != len(names) for part in parts):
            raise InputError(_("A part needs {n} values, one for each of the rule's names.", n=len(names)))
        if values.largest(parts) > notation.MAX_NUMBER:
            raise InputError(_("A part's numbers go only to 10^18."))
        return parts

    def read_case(self, text: str) -> Data:
        """One case, with or without its line breaks, and perhaps under a count of 1."""
        notation.check_length(text)
        bare = text.strip(" \n\t`")
        example = example_in(bare, self.layout)
        lines = example.text if example else re.sub(r"(?<!\S)/(?!\S)", "\n", bare)
        attempts = [lines, *([re.sub(r"^1\s", "", lines)] if self.description.cases else [])]
        attempts += [] if self.layout.has_words else [re.sub(r"[][(),;/]", " ", lines)]
        errors = []
        for attempt in attempts:
            reader = Reader(attempt)
            reader.case = 1
            try:
                data = self.layout.read(reader)
            except InputError as error:
                errors.append(error.text)
                continue
            if reader.at_end():
                return data
            errors.append(_("There is more here than one case."))
        wanted = Code("; ".join(line for line in lines_of(self.description) if line.startswith("read ")))
        raise NotationError(_("{cause} A position is one case: {lines}", cause=errors[0], lines=wanted))

    def parse_position(self, text: str) -> Position:
        pieces = re.split(r"(?<!\S)@(?!\S)", text.strip(" \n\t`"))
        ending = (
            pieces.pop().strip().lower()
            if pieces[1:] and pieces[-1].strip().lower() in (*_OVER, _SECOND)
            else ""
        )
        data = self.read_case(pieces.pop(0)) if self.description.reads else self.constants
        if len(pieces) > 1:
            raise NotationError(_("Expected only one @, between the case and the parts."))
        turn = int(ending == _SECOND and checker.has_sides(self.description))
        if ending in _OVER:
            return Position(data, (), 0, _OVER[ending])
        if not pieces or (self.description.start and pieces[0].strip().lower() in ("", "start")):
            return Position(data, self.start_of(data), turn)
        if pieces[0].strip() == "-":
            return Position(data, (), turn)
        return Position(data, values.parse_parts(pieces[0], self.program.part_kind), turn)

    def format_position(self, position: Position) -> str:
        pieces = [" / ".join(self.layout.write(position.data).split("\n"))] if self.description.reads else []
        is_at_the_start = bool(pieces and self.description.start) and position.parts == self.start_of(
            position.data
        )
        if position.payoff is not None:
            return " @ ".join(
                [*(pieces or ["-"]), next(word for word, one in _OVER.items() if one == position.payoff)]
            )
        if not is_at_the_start:
            pieces.append(" ".join(map(self.program.name, position.parts)) or "-")
        return " @ ".join([*pieces, *([_SECOND] if position.turn else [])])

    def result_of(self, option: Option) -> str:
        if isinstance(option.leaves, int):
            return next(word for word, payoff in ENDINGS.items() if payoff == option.leaves)
        return " + ".join(map(self.program.name, option.leaves)) or "nothing"

    def label_of(self, option: Option) -> str | None:
        """None if it is the result, as by default."""
        label, leaves = option.label, option.leaves
        if not self._has_labels or label == leaves or (label in ENDINGS and isinstance(leaves, int)):
            return None
        return (
            None
            if (label,) == leaves and not self._are_all_labelled
            else values.printed(label).replace(" ", ",")
        )

    @cached_property
    def _has_labels(self) -> bool:
        return any(move.label for move in self.description.rule.moves)

    @cached_property
    def _are_all_labelled(self) -> bool:
        return all(move.label or move.effect is Effect.ENDING for move in self.description.rule.moves)

    def written(self, option: Option) -> str:
        return self.label_of(option) or f"-> {self.result_of(option)}"

    def choices(self, position: Position, at: int) -> list[Choice]:
        options = self.of_case(position.data).options(position.parts[at], position.turn)
        plain = list(map(self.written, options))
        times = Counter(map(_bare, plain))
        return [
            Choice(
                at, text if times[_bare(text)] == 1 and len(text) <= _LONGEST_MOVE else f"#{number}", option
            )
            for number, (text, option) in enumerate(zip(plain, options, strict=True), 1)
        ]

    def describe(self, position: Position, choice: Choice) -> Text:
        option, part = choice.option, letter(choice.part)
        if isinstance(option.leaves, int):
            return {WIN: _("win at once"), DRAW: _("end it in a draw"), LOSS: _("lose at once")}[
                option.leaves
            ]
        result = quoted(self.result_of(option), _LONGEST_MOVE)
        what = _("turn {part} into {parts}", part=part, parts=result)
        if len(position.parts) == 1:  # which has no letter in its picture
            what = _("go to {parts}", parts=result)
        if len(option.leaves) != 1:  # the letters after it move, so it is named by what it was
            was = quoted(self.program.name(position.parts[choice.part]), _LONGEST_MOVE)
            split = _("split {part} into {parts}", part=was, parts=result)
            what = split if option.leaves else _("take a whole part of {part}", part=was)
        if label := self.label_of(option):
            what = _("{label}: {what}", label=quoted(label), what=what)
        return _("{what}, and gain {n}", what=what, n=option.gain) if option.gain else what


def _bare(text: str) -> str:
    return re.sub(r"^[-−–—=]?>|^→|[\s`]", "", text.strip(" `")).lower()


def find_choice(
    game: Game, position: Position, typed: str, listed: Callable[[int], Sequence[Choice]]
) -> Choice:
    """With one part, its letter may be left out. A move may be given by its label, its result, or # and its number."""
    notation.check_length(typed)
    bare = typed.strip(" \n`")
    readings = [(0, bare)] if len(position.parts) == 1 else []
    if found := re.fullmatch(r"([A-Za-z]{1,2})(?![A-Za-z])[\s:]*(\S.*)", bare, re.DOTALL):
        at = notation.lettered(found[1], "", counts=(0,))[0]
        readings = [*([(at, found[2])] if at < len(position.parts) else []), *readings]
    for at, text in readings:
        choices = listed(at)
        has_an_arrow = bool(re.match(r"[-−–—=]?>|→", text))
        wanted = re.sub(r"[ ,]+", ",", text.strip("() ")) if not has_an_arrow else text
        by_writing = [
            one
            for one in choices
            if _bare(one.written) == _bare(wanted) and one.written.startswith("->") == has_an_arrow
        ]
        by_result = [
            one for one in choices if _bare(game.result_of(one.option)) in (_bare(text), _bare(wanted))
        ]
        is_unclear = text.isdigit() and isinstance(
            game.program.part_kind, Number
        )  # taking so many, or leaving them
        for fitting in (by_writing, [] if is_unclear else by_result):
            if len({one.option[:2] for one in fitting}) == 1:
                return fitting[0]
    some = [
        f"{letter(at)} {one.written}" for at in range(min(3, len(position.parts))) for one in listed(at)[:6]
    ]
    raise IllegalMove(
        _(
            "{text} is not a move here. Some that are: {moves}",
            text=quoted(typed),
            moves=Code(" | ".join(some[:6]) or "–"),
        )
    )
