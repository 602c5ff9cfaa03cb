"""The Cram board. Its buttons are laid out as its squares are."""

from bot.render import canvas as c
from bot.render.boards.grid import Grid
from bot.render.boards.presenter import Presenter, Scene, Taps
from bot.render.canvas import Canvas, Colour
from solver.games.cram import Board, Domino, name
from solver.notation import letter
from solver.text import Text, _


def draw(scene: Scene[Board, Domino]) -> Canvas:
    board = scene.position
    grid = Grid(range(1, board.height + 1), [letter(column).lower() for column in range(board.width)])
    offered = {square for move in scene.picked for square in move}
    placed = {square for _before, move in scene.past for square in move}
    for square in board.squares():
        if board.is_free(square):
            share = 0.6 if scene.taps[:1] == (name(square),) else 0.25 * (square in offered)
            grid.fill(*square, c.blend(c.RAISED, c.CHOSEN, share))
            grid.canvas.text(
                *grid.centre(*square), name(square), grid.square * 0.3, c.INK if share else c.MUTED
            )
        elif square not in placed:
            grid.fill(*square, c.PANEL, inset=3, stroke=2)
    for ply, (_before, move) in enumerate(scene.past):
        _domino(grid, move, c.LAST if ply == len(scene.past) - 1 else c.INK if ply % 2 else c.WOOD)
    if scene.chosen:
        _domino(grid, scene.chosen, c.CHOSEN)
    return grid.canvas


def _domino(grid: Grid, move: Domino, colour: Colour) -> None:
    (row, column), (end_row, end_column) = move
    grid.fill(row, column, colour, (end_row - row + 1, end_column - column + 1), inset=3)
    shade, length = c.blend(colour, c.BACKGROUND, 0.75), grid.square * 0.64
    x, y = grid.centre((row + end_row) / 2, (column + end_column) / 2)
    width, height = (3, length) if row == end_row else (length, 3)
    grid.canvas.box(x - width / 2, y - height / 2, width, height, shade, 1)
    for square in move:
        grid.canvas.disc(*grid.centre(*square), grid.square * 0.1, shade)


def prompt(_board: Board, taps: Taps) -> Text:
    return _("{square} and which neighbour?", square=taps[0]) if taps else _("Pick one end of your domino:")


def alt(board: Board) -> Text:
    free = " ".join(name(square) for square in board.squares() if board.is_free(square)) or "–"
    return _(
        "A {rows}×{columns} board. Free squares: {free}.", rows=board.height, columns=board.width, free=free
    )


PRESENTER = Presenter[Board, Domino](
    draw=draw,
    alt=alt,
    taps=lambda _board, move: [(name(move[0]), name(move[1])), (name(move[1]), name(move[0]))],
    prompt=prompt,
    keypad=lambda board: [
        [name((row, column)) for column in range(board.width)] for row in range(board.height)
    ],
    drawable=lambda _board: True,
)
