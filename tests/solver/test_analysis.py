import textwrap
from dataclasses import replace
from random import Random

import pytest

from solver import analyze
from solver.explaining import plain_text
from solver.games import RULESETS, corners, cram, cram_mirror, nim
from solver.games.cram_floor import parse_position


def test_the_classroom_example():
    analysis = analyze("nim", "3 4 5")
    assert (analysis.winning, analysis.move, analysis.after) == (True, "A 2", "1 4 5")
    assert "    n | 4 2 1\nA   3 | 0 1 1\nB   4 | 1 0 0\nC   5 | 1 0 1\n" in plain_text.render(analysis.steps)


def test_a_finished_misere_position_is_won_without_a_move():
    analysis = analyze("misere", "0 0")
    assert (analysis.winning, analysis.move, analysis.after) == (True, None, None)
    assert not analyze("nim", "0 0").winning


def test_huge_heaps():
    analysis = analyze("nim", f"{10**18} {10**18 - 1} 12345")
    assert not analyze("nim", analysis.after).winning
    table = plain_text.render(analysis.steps[:1], width=plain_text.PHONE_WIDTH)
    assert max(map(len, table.splitlines())) <= plain_text.PHONE_WIDTH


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
        move = corners.RULESET.solver.winning_move(board)
        assert (move is not None) == wins[mask]
        assert (
            move is None
            or not wins[sum(bit(*cell) for cell in corners.RULESET.rules.play(board, move).cells)]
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


@pytest.mark.parametrize(
    ("game", "position", "value", "moves", "count"),
    [
        ("nim", "4 5 1 7", 7, ["A 1", "B 3", "D 7"], 3),
        ("nim", "1 2 3", 0, [], 0),
        ("misere", "1 1", None, ["A 1", "B 1"], 2),
        ("wythoff", "1000,1000", None, ["A 618,1000", "A 0,0", "A 1000,618"], 3),
        ("cram", "8x8", 0, [], 0),
        ("cram", "8x7", None, ["d4 d5"], None),
        ("cram", "99x100", None, ["ax50 ay50"], None),
    ],
)
def test_the_value_and_the_winning_moves(game, position, value, moves, count):
    analysis = analyze(game, position)
    assert (analysis.value, analysis.winning_moves, analysis.winning_move_count) == (value, moves, count)
    assert analysis.outcome == ("win" if moves else "loss")


def test_only_the_first_hundred_winning_moves_are_listed_and_endless_ones_are_not_counted():
    many = analyze("nim", "1 " * 151)
    assert (len(many.winning_moves), many.winning_move_count) == (100, 151)
    assert analyze("kayles", f"{10**18} 5").winning_move_count == 6  # all near the ends of the row
    assert analyze("kayles", f"{10**18}").winning_move_count is None


def test_the_verdict_alone_lists_no_moves(monkeypatch):
    found = []

    def watched(heaps, value):
        for move in nim.NIMBERS.moves_to(heaps, value):
            found.append(move)
            yield move

    solver = replace(nim.RULESET.solver, nimbers=replace(nim.NIMBERS, moves_to=watched))
    monkeypatch.setitem(RULESETS, "nim", replace(nim.RULESET, solver=solver))
    assert analyze("nim", "1 1 1").winning and len(found) == 1


@pytest.mark.parametrize(
    ("game", "position", "facts"),
    [
        ("subtraction", "1,3,4: 60", ["G(56) = 0", "Taking 4 from 60"]),
        ("corners", "10: 1,2 2,3 5,6", ["5⊗6 = 6 ⊕ 8 ⊕ 4 ⊕ 2 = 8", "(5⊕3)⊗(6⊕4) = 6⊗2 = 11"]),
        ("wythoff", "2,3", ["2| 2 0 1 5", "G(1,2) = 0"]),
        ("cram", "2x3", ["G(A) = mex{0, 2} = 1", "Mirroring decides"]),
        ("cram", "....", ["b1 c1 → 0", "a1 b1 → 1", "G(A) = mex{0, 1} = 2"]),
    ],
)
def test_the_last_step_is_closed(game, position, facts):
    text = plain_text.render(analyze(game, position).steps)
    assert [fact for fact in facts if fact not in text] == []


def test_a_position_with_no_move_has_no_table():
    for game, position in [("nim", "0 0"), ("corners", "4: 0,2"), ("cram", ".#/#."), ("subtraction", "3: 2")]:
        assert (
            plain_text.render(analyze(game, position).steps)
            == "No move is left, so the player to move has lost."
        )


def test_mirroring_agrees_with_the_search():
    rng, decided = Random(0), 0
    for _board in range(400):
        height, width = rng.randint(1, 4), rng.randint(2, 5)
        half = [rng.choice("...#") for _square in range(height * width)]
        squares = "".join(min(pair) for pair in zip(half, half[::-1], strict=True))
        board = parse_position("/".join(textwrap.wrap(squares, width)))
        if move := cram_mirror.mirroring_move(board):
            board = board.without(move)
        if cram_mirror.is_mirrored(board):
            decided += 1
            assert cram.RULESET.nimbers.table(board).total == 0
        else:
            assert move is None
    assert decided > 100
