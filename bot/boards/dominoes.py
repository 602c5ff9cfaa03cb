"""The Cram board. Its buttons are laid out as its squares are."""

from bot.boards import palette
from bot.boards.canvas import Canvas
from bot.boards.grid import Squares
from bot.boards.palette import Colour
from bot.boards.presenter import Presenter, Scene, Taps
from solver.core.notation import letter
from solver.core.text import Text, _
from solver.games.cram import regions_of
from solver.games.cram_floor import Domino, Floor, name

_TINTS = (palette.MUTED, palette.GOLD, palette.RED, palette.INK)
_MAX_DRAWN = 12


def draw(scene: Scene[Floor, Domino]) -> Canvas:
    board = scene.position
    grid = Squares(range(1, board.height + 1), [letter(column).lower() for column in range(board.width)])
    offered = {square for move in scene.picked for square in move}
    region_of = {
        square: index for index, region in enumerate(regions_of(board)) for square in region.free_squares()
    }
    placed = {square for _before, move in scene.past for square in move}
    for square in board.squares():
        if board.is_free(square):
            share = 0.6 if scene.taps[:1] == (name(square),) else 0.25 * (square in offered)
            ground = (
                palette.blend(palette.RAISED, _TINTS[region_of[square] % len(_TINTS)], 0.22)
                if square in region_of
                else palette.PANEL
            )
            grid.fill(*square, palette.blend(ground, palette.CHOSEN, share))
            x, y = grid.centre(*square)
            grid.canvas.text(x + 4, y + grid.square * 0.17, name(square), grid.square * 0.36)
            if square in region_of:
                grid.tag(*square, letter(region_of[square]), _TINTS[region_of[square] % len(_TINTS)])
        elif square not in placed:
            grid.fill(*square, palette.PANEL, inset=3, stroke=2)
    for ply, (_before, move) in enumerate(scene.past):
        _domino(
            grid,
            move,
            palette.LAST
            if scene.last and ply == len(scene.past) - 1
            else palette.INK
            if ply % 2
            else palette.WOOD,
        )
    if scene.chosen:
        _domino(grid, scene.chosen, palette.CHOSEN)
    return grid.canvas


def _domino(grid: Squares, move: Domino, colour: Colour) -> None:
    (row, column), (end_row, end_column) = move
    grid.fill(row, column, colour, (end_row - row + 1, end_column - column + 1), inset=3)
    shade, length = palette.blend(colour, palette.BACKGROUND, 0.75), grid.square * 0.64
    x, y = grid.centre((row + end_row) / 2, (column + end_column) / 2)
    width, height = (3, length) if row == end_row else (length, 3)
    grid.canvas.box(x - width / 2, y - height / 2, width, height, shade, 1)
    for square in move:
        grid.canvas.disc(*grid.centre(*square), grid.square * 0.1, shade)


def prompt(_board: Floor, taps: Taps) -> Text:
    return _("{square} and which neighbour?", square=taps[0]) if taps else _("Pick one end of your domino:")


def alt(board: Floor) -> Text:
    free = " ".join(name(square) for square in board.squares() if board.is_free(square)) or "–"
    regions = "; ".join(
        f"{letter(index)}: {' '.join(map(name, region.free_squares()))}"
        for index, region in enumerate(regions_of(board))
    )
    return _(
        "A {rows}×{columns} board. Free squares: {free}. Regions: {regions}.",
        rows=board.height,
        columns=board.width,
        free=free,
        regions=regions or "–",
    )


PRESENTER = Presenter[Floor, Domino](
    draw=draw,
    alt=alt,
    taps=lambda _board, move: [(name(move[0]), name(move[1])), (name(move[1]), name(move[0]))],
    prompt=prompt,
    keypad=lambda board: [
        [name((row, column)) for column in range(board.width)] for row in range(board.height)
    ],
    drawable=lambda board: max(board.height, board.width) <= _MAX_DRAWN,
)
