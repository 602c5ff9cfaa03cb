from random import Random

import pytest

from solver import analyze, layout
from solver.games import corners


def test_the_classroom_example():
    analysis = analyze("nim", "3 4 5")
    assert (analysis.winning, analysis.move, analysis.after) == (True, "A 2", "1 4 5")
    assert "011 A=3\n100 B=4\n101 C=5\n---\n010 XOR=2\n ^" in layout.render(analysis.steps)


def test_a_finished_misere_position_is_won_without_a_move():
    analysis = analyze("misere", "0 0")
    assert (analysis.winning, analysis.move, analysis.after) == (True, None, None)
    assert not analyze("nim", "0 0").winning


def test_huge_heaps():
    analysis = analyze("nim", f"{10**18} {10**18 - 1} 12345")
    assert not analyze("nim", analysis.after).winning
    assert max(map(len, layout.render(analysis.steps[:1]).splitlines())) <= layout.WIDTH


def test_corners_against_a_search_of_every_4x4_board():
    def bit(x, y):
        return 1 << 4 * x + y

    cells = [(x, y) for x in range(4) for y in range(4)]
    flips = [
        (bit(x, y), bit(x, y) | bit(a, y) | bit(x, b) | bit(a, b))
        for x, y in cells
        for a in range(x)
        for b in range(y)
    ]
    wins = []
    for mask in range(1 << 16):  # a move clears its highest bit, so every option is already known
        wins.append(any(mask & corner and not wins[mask ^ flip] for corner, flip in flips))
        board = corners.Zeros(4, frozenset(cell for cell in cells if mask & bit(*cell)))
        move = corners.RULESET.theory.winning_move(board)
        assert (move is not None) == wins[mask]
        assert (
            move is None
            or not wins[sum(bit(*cell) for cell in corners.RULESET.theory.play(board, move).cells)]
        )


def test_a_winning_rectangle_on_the_largest_boards():
    for seed in range(30):
        cells = " ".join(f"{n // 999},{n % 999}" for n in Random(seed).sample(range(999**2), 99))
        analysis = analyze("corners", f"999: {cells}")
        assert analysis.winning and not analyze("corners", analysis.after).winning


@pytest.mark.parametrize(
    ("game", "position", "cause"),
    [
        ("chess", "1", "no game"),
        ("nim", "", "empty"),
        ("nim", "3 -4", '"-4" is not a whole number'),
        ("nim", "3 4.5", '"4.5"'),
        ("nim", "1,000", "without separators"),
        *(
            ("nim", text, "one number or several")
            for text in ["1,500", "[1,500]", "1,500, 7", "`1,500`", "7 2,500;"]
        ),
        ("subtraction", "1,3: (2,500)", "one number or several"),
        ("wythoff", "(1,500, 2,500)", "one number or several"),
        ("nim", "9" * 5000, "10\\^18"),
        ("nim", "1 " * 201, "at most 200"),
        ("corners", "1,2 2,3", "size"),
        ("corners", "4: 1,4", "off the board"),
        ("corners", "4: 1,2 1,2", "twice"),
        ("corners", "4: 1,2 3", "two numbers"),
        ("corners", "99999: 1,2", "10000"),
    ],
)
def test_bad_positions_name_their_cause(game, position, cause):
    with pytest.raises(ValueError, match=cause):
        analyze(game, position)
