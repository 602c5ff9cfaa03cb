"""Checks against the published values in ../shared/reference, where that folder exists."""

import json
from pathlib import Path

import pytest

from solver import nim_product, solve
from solver.nimbers import nim_inverse
from tests.bot.conftest import server  # noqa: F401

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
