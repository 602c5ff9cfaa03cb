"""Checks against the published values in ../shared/reference, where that folder exists."""

import json
from pathlib import Path

import pytest

from solver import analyze, nim_product, solve
from solver.games import RULESETS, wythoff
from solver.impartial.nimbers import nim_inverse
from tests.bot.conftest import lent_workers, no_logged_errors, server  # noqa: F401
from tests.solver.test_grundy import table_of

REFERENCE = Path(__file__).resolve().parents[2] / "shared" / "reference"
pytestmark = pytest.mark.skipif(not REFERENCE.is_dir(), reason="no reference data beside the project")


def published(name):
    return json.loads((REFERENCE / name).read_text())


def oeis(number):
    sequence = published("oeis.json")[number]
    return list(enumerate(sequence["values"], sequence["offset"]))


def antidiagonals(number):
    squares = ((x, total - x) for total in range(100) for x in range(total + 1))
    return list(zip(squares, (value for _, value in oeis(number)), strict=False))


def test_products_squares_and_inverses():
    assert all(nim_product(x, y) == value for (x, y), value in antidiagonals("A051775"))
    rows = published("oeis.json")["A051775_rows"]
    assert rows == [[nim_product(x, y) for y in range(16)] for x in range(len(rows))]
    assert all(nim_product(n, n) == value for n, value in oeis("A006042"))
    assert all(nim_inverse(n) == value for n, value in oeis("A051917"))


def test_products_of_powers_of_two():
    table = (REFERENCE / "nim_product_powers_of_two.txt").read_text().split()
    assert list(map(int, table)) == [nim_product(1 << i, 1 << j) for i in range(64) for j in range(64)]


async def test_every_winstrat_file_in_the_solver_and_in_discord(server):  # noqa: F811
    files = sorted((REFERENCE / "winstrat").glob("*.in"))
    assert len(files) >= 4
    for file in files:
        expected = file.with_suffix(".out").read_text()
        assert solve("winstrat", file.read_bytes()) == (expected, (), None)
        reply = await server.ann.slash("solve", file=(file.name, file.read_bytes()))
        assert reply.note.text.startswith(f"```\n{expected}```")


def test_the_library_checker_example():
    example = REFERENCE / "nim_product_64_example.in"
    assert solve("nim-product", example.read_bytes()).output == example.with_suffix(".out").read_text()


def test_kayles_dawson_and_subtract_a_square():
    kayles = RULESETS["kayles"].nimbers
    assert all(kayles.table((n,)).total == value for n, value in oeis("A002186"))
    dawson = table_of("0.137")
    assert all(dawson.value(n) == value for n, value in oeis("A002187"))
    assert all(analyze("dawson", str(n + 1)).value == value for n, value in oeis("A002187"))
    squares = table_of("squares", upto=1600).values
    assert squares == table_of(",".join(str(n * n) for n in range(1, 41)), upto=1600).values
    assert all(squares[n] == value for n, value in oeis("A014586"))
    losing = [heap for _, heap in oeis("A030193")]
    assert [heap for heap in range(losing[-1] + 1) if squares[heap] == 0] == losing


def test_grundys_game_and_mock_turtles():
    values = table_of("grundy", upto=1500).values
    assert all(values[n] == value for n, value in oeis("A002188"))
    assert [heap for heap, value in enumerate(values) if not value] == [heap for _, heap in oeis("A036685")]
    assert all(analyze("mock-turtles", "T" * (n - 1) + "H").value == value for n, value in oeis("A000069"))


def test_wythoff():
    assert all(wythoff.value(square) == value for square, value in antidiagonals("A004481"))
    assert not any(analyze("wythoff", f"{n},{partner}").winning for n, partner in oeis("A002251"))


def test_cram():
    cram = RULESETS["cram"]
    assert {
        board: cram.nimbers.table(cram.notation.parse_position(board)).total
        for board in published("cram.json")
    } == published("cram.json")


def test_every_octal_game_with_a_preperiod_under_10000_is_settled_by_default():
    games = {
        code: game for code, game in published("octal_periods.json").items() if game["preperiod"] < 10_000
    }
    assert len(games) > 80
    for code, game in games.items():
        table = table_of(code if "." in code else code + ".0")
        assert table[1:3] == (game["preperiod"], game["period"]), code
        assert table.values[: len(game.get("values", []))] == game.get("values", [])
