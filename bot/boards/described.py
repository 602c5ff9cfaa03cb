"""A described game. Its parts and the data that it reads are drawn by their kinds, and its moves go by their labels."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from operator import eq
from typing import Any

from bot.boards import figures, networks, palette, ruled, sheets
from bot.boards.canvas import Canvas
from bot.boards.figures import Token
from bot.boards.palette import Colour
from bot.boards.presenter import Presenter, Scene, Solution, Taps
from solver.core.notation import letter
from solver.core.rules import DRAW, LOSS, WIN
from solver.core.text import Text, _
from solver.games.described_positions import Choice, Game, Position
from solver.games.searched import Become
from solver.language import checker, syntax, values
from solver.language.layouts import Graph
from solver.language.syntax import Apply, Edges, Name
from solver.language.value_kinds import List, Number, ValueKind, Word

_PARTS_DRAWN, _TALLEST = 5, 620
_LONGEST_LABEL = 36
_SIGNS = {WIN: "+", DRAW: "=", LOSS: "-"}
_ENDINGS = {WIN: "🏆", DRAW: "🤝", LOSS: "🏳️"}


def _alike_for(one: Sequence[Any], other: Sequence[Any]) -> int:
    return sum(takewhile(bool, map(eq, one, other)))


def _changed(before: Sequence[Any], after: Sequence[Sequence[Any]]) -> list[int]:
    """The places of `before` that differ in what it becomes, which may be several parts."""
    if len(after) == 1 and len(after[0]) == len(before):
        return [at for at, item in enumerate(before) if item != after[0][at]]
    start = _alike_for(before, after[0]) if after else 0
    kept = _alike_for(before[::-1], after[-1][::-1]) if after else 0
    kept = min(kept, sum(map(len, after)) - start, len(before) - start - 1)
    return list(range(start, len(before) - kept))


class _Drawing:
    def __init__(self, game: Game, scene: Scene[Position, Choice]) -> None:
        self._game = game
        self._scene = scene
        self._names = game.description.rule.names
        self._parts = [self._fields(part) for part in scene.position.parts]
        self._drawn: set[int] = set()
        """Which of the rule's names a figure of the data shows already."""

    def _fields(self, part: Any) -> Sequence[Any]:
        return part if len(self._names) > 1 else (part,)

    def _leaves(self, choice: Choice | None) -> list[Sequence[Any]]:
        leaves = choice.option.leaves if choice else ()
        return [] if isinstance(leaves, int) else list(map(self._fields, leaves))

    def _colour(self, at: int) -> Colour:
        last = self._scene.last
        if self._scene.picked and self._scene.picked[0].part == at:
            return palette.CHOSEN
        is_new = last and 0 <= at - last[1].part < len(self._leaves(last[1]))
        return palette.LAST if is_new else palette.GOLD

    def _token(self, at: int, field: int) -> Token:
        return Token(letter(at) if len(self._parts) > 1 else self._names[field].name, self._colour(at))

    def _indices_into(self, data: str) -> list[int]:
        """The rule's numbers that it looks up in that list or graph."""
        moves = self._game.description.rule.moves
        used: set[str] = set()
        for node in syntax.inside(*(node for move in moves for node in syntax.of_move(move))):
            match node:
                case Apply(syntax.INDEX | syntax.SLICE, [Name(name), *where]) if name == data:
                    used |= syntax.names_in(*where)
        return [at for at in self._of_kind(Number) if self._names[at].name in used]

    def _of_kind(self, kind: type) -> list[int]:
        return [at for at, name in enumerate(self._names) if isinstance(name.kind, kind)]

    def _network(self, name: str, graph: Graph) -> Canvas:
        (shape,) = (
            item.domain.shape
            for item in self._game.layout.items
            if isinstance(item.domain, Edges) and item.names[0].name == name
        )
        vertices = range(1, len(graph))
        fields, after = self._indices_into(name), self._leaves(self._scene.chosen)
        tokens = [
            (part[field], self._token(at, field))
            for at, part in enumerate(self._parts)
            for field in fields
            if part[field] in vertices
        ]
        moved = self._parts[self._scene.chosen.part] if self._scene.chosen else ()
        marked = {left[field] for left in after for field in fields if left[field] != moved[field]}
        gone: set[int] = set()
        for field in [] if fields else self._of_kind(List)[:1]:
            if self._are_vertices(field, vertices):
                self._drawn.add(field)
                gone = set(vertices).difference(*(part[field] for part in self._parts))
                marked = set(moved[field]).difference(*(left[field] for left in after)) if moved else set()
        marks = dict.fromkeys(marked, palette.CHOSEN)
        return networks.draw(shape, len(vertices), tuple(graph.edges), tokens[:8], marks, gone)

    def _are_vertices(self, field: int, vertices: range) -> bool:
        """Then the list is taken for those that are still in play."""
        listed = [vertex for part in self._parts for vertex in part[field]]
        return len(set(listed)) == len(listed) and all(vertex in vertices for vertex in listed)

    def _board(self, rows: Sequence[Sequence[Any]]) -> Canvas:
        """A part's first two numbers are taken for a row and a column."""
        fields = self._of_kind(Number)[:2]

        def squares(parts: Sequence[Sequence[Any]]) -> Iterator[tuple[int, tuple[int, int]]]:
            for at, part in enumerate(parts if len(fields) == 2 else ()):
                down, across = (part[field] for field in fields)
                if 0 <= down < len(rows) and 0 <= across < len(rows[down]):
                    yield at, (down, across)

        tokens = {square: Token(letter(at), self._colour(at)) for at, square in squares(self._parts)}
        marks = {square: palette.CHOSEN for _at, square in squares(self._leaves(self._scene.chosen))}
        solution = self._scene.solution or Solution()
        for choice, worth in reversed(solution.worths):
            sign = sheets.signed(worth) if solution.has_scores else _SIGNS[worth]
            for _at, square in squares(self._leaves(choice)):
                tokens[square] = Token(sign, sheets.colour_of(worth))
        return figures.grid(rows, marks, tokens)

    def _pointers(self, name: str, length: int) -> dict[int, str]:
        found: dict[int, str] = {}
        for at, part in enumerate(self._parts):
            for field in self._indices_into(name):
                if 0 <= part[field] <= length:
                    found[part[field]] = found.get(part[field], "") + self._token(at, field).name[:2]
        return found

    def data(self) -> Iterator[Canvas]:
        names, others = checker.data_names(self._game.description), []
        for at in self._game.program.data_of_the_rule:
            name, kind, value = names[at].name, names[at].kind, self._scene.position.data[at]
            if (
                isinstance(value, Graph)
                and _is_a_small_graph(value)
                and at in self._game.layout.places.values()
            ):
                yield self._network(name, value)
            elif _is_a_grid(kind) and not isinstance(value, Graph) and figures.fits_a_grid(value):
                yield self._board(value)
            elif _is_a_row(kind) and figures.fits_a_row(value):
                yield figures.row(Token(name, palette.MUTED), value, {}, self._pointers(name, len(value)))
            else:
                others.append(f"{name} = {values.written(value, kind)}")
        if others:
            yield figures.caption(Token("", palette.MUTED), "   ".join(others))

    def _marks(self, at: int, field: int) -> dict[Any, Colour]:
        """What the chosen move would change, or else what the last one did. A grid's places are pairs."""
        chosen, last, now = self._scene.chosen, self._scene.last, self._parts[at][field]
        if chosen and chosen.part == at:
            others, colour = [left[field] for left in self._leaves(chosen)], palette.CHOSEN
        elif last and last[1].part == at and len(self._leaves(last[1])) == 1:
            others, colour = [self._fields(last[0].parts[at])[field]], palette.LAST
            if len(others[0]) != len(now):
                return {}
        else:
            return {}
        if not _is_a_grid(self._names[field].kind):
            return dict.fromkeys(_changed(now, others), colour)
        is_in_place = len(others) == 1 and len(others[0]) == len(now)
        return {
            (down, across): colour
            for down in _changed(now, others)
            for across in _changed(now[down], [others[0][down]] if is_in_place else [])
        }

    def parts(self) -> Iterator[Canvas]:
        for at, part in enumerate(self._parts):
            others = []
            for field, (name, value) in enumerate(zip(self._names, part, strict=True)):
                if field in self._drawn:
                    continue
                if _is_a_grid(name.kind) and figures.fits_a_grid(value):
                    tokens = {(0, 0): self._token(at, field)} if len(self._parts) > 1 else {}
                    yield figures.grid(value, self._marks(at, field), tokens)
                elif _is_a_row(name.kind) and figures.fits_a_row(value):
                    yield figures.row(self._token(at, field), value, self._marks(at, field))
                else:
                    others.append(f"{name.name} = {values.written(value, name.kind)}")
            if others:
                whose = letter(at) if len(self._parts) > 1 else ""
                yield figures.caption(Token(whose, self._colour(at)), "   ".join(others))


def _is_a_row(kind: ValueKind) -> bool:
    return isinstance(kind, Word) or (isinstance(kind, List) and isinstance(kind.item, Number))


def _is_a_grid(kind: ValueKind) -> bool:
    return isinstance(kind, List) and _is_a_row(kind.item)


def _is_a_small_graph(graph: Graph) -> bool:
    return 1 < len(graph) <= networks.MAX_VERTICES + 1 and len(graph.edges) <= networks.MAX_EDGES


def _as_parts(scene: Scene[Position, Choice]) -> Scene[Any, Become]:
    def become(choice: Choice) -> Become:
        return Become(choice.part, () if isinstance(choice.option.leaves, int) else choice.option.leaves)

    past = [(position.parts, become(choice)) for position, choice in scene.past]
    return Scene(scene.position.parts, past, list(map(become, scene.picked)), scene.taps, scene.moved_last)


def _draw(game: Game, scene: Scene[Position, Choice]) -> Canvas:
    if scene.position.payoff is not None and scene.past:  # a move ended the game, and left no parts to show
        scene = Scene(scene.past[-1][0], scene.past[:-1])
    drawing, parts, names = _Drawing(game, scene), scene.position.parts, game.description.rule.names
    panels = list(drawing.data())
    data_kinds = (checker.data_names(game.description)[at].kind for at in game.program.data_of_the_rule)
    are_numbers = all(isinstance(kind, Number) for kind in (*data_kinds, *(name.kind for name in names)))
    if are_numbers and len(names) <= 2 and min(parts if len(names) == 1 else map(min, parts), default=0) >= 0:
        panels.append((ruled.draw_numbers if len(names) == 1 else ruled.draw_pairs)(_as_parts(scene)))
        return Canvas.stacked(panels)
    own = list(drawing.parts()) if len(parts) <= _PARTS_DRAWN else []
    if not parts or len(parts) > _PARTS_DRAWN or sum(panel.height for panel in (*panels, *own)) > _TALLEST:
        own = [ruled.draw_list(_as_parts(scene), game.program.name)]
    return Canvas.stacked([*panels, *own])


def _label(game: Game, choice: Choice) -> str:
    option = choice.option
    result = "→ " + (_ENDINGS[option.leaves] if isinstance(option.leaves, int) else game.result_of(option))
    result = result.replace("→ nothing", "→ []")
    text = game.label_of(option) or result
    if choice.written.startswith("#"):  # it is too long, or two moves have one label
        text = " ".join(dict.fromkeys([choice.written, text, result]))[:_LONGEST_LABEL]
    return text.replace("/", "∕").replace("~", "∼") + (f" ({option.gain:+})" if option.gain else "")


def presenter(game: Game) -> Presenter[Position, Choice]:
    def taps(position: Position, choice: Choice) -> list[Taps]:
        return [(*([letter(choice.part)] if len(position.parts) > 1 else []), _label(game, choice))]

    def prompt(position: Position, tapped: Taps) -> Text:
        return _("Pick your move:") if tapped or len(position.parts) == 1 else _("Move in which part?")

    return Presenter(
        draw=lambda scene: _draw(game, scene),
        alt=lambda position: _("The position: {position}.", position=game.format_position(position)),
        taps=taps,
        prompt=prompt,
    )
