import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import nim_product, nim_sum
from solver.impartial.nimbers import nim_inverse
from solver.impartial.products import explain_product
from tests.solver import brute

nimbers = st.sampled_from([4, 8, 16, 17, 32, 64, 65, 200]).flatmap(lambda bits: st.integers(0, 2**bits - 1))


def test_products_match_the_mex_definition():
    assert all(nim_product(a, b) == brute.product(a, b) for a in range(40) for b in range(40))


@given(nimbers, nimbers, nimbers)
def test_nimbers_are_a_field(a, b, c):
    assert nim_product(a, b) == nim_product(b, a)
    assert nim_product(a, b ^ c) == nim_product(a, b) ^ nim_product(a, c)
    assert nim_product(nim_product(a, b), c) == nim_product(a, nim_product(b, c))
    assert a == 0 or nim_product(a, nim_inverse(a)) == 1


@pytest.mark.parametrize("exponent", [1, 2, 4, 8, 16, 32, 64, 128])
def test_fermat_powers(exponent):
    power = 2**exponent
    assert nim_product(power, power) == power * 3 // 2
    assert nim_product(power, power - 1) == power * (power - 1)


@pytest.mark.parametrize("call", [lambda: nim_product(-1, 2), lambda: nim_sum([3, -3])])
def test_negative_numbers_are_refused(call):
    with pytest.raises(ValueError, match="negative"):
        call()


@given(st.integers(0, 998), st.integers(0, 998))
def test_every_line_of_a_worked_product_is_true(x, y):
    class Nimber(int):
        def __mul__(self, other):
            return Nimber(nim_product(self, other))

        def __xor__(self, other):
            return Nimber(int(self) ^ int(other))

    def value(side):
        import re

        return eval(re.sub(r"\d+", r"N(\g<0>)", side).replace("⊗", "*").replace("⊕", "^"), {"N": Nimber})

    lines = explain_product(x, y)[1].lines
    assert all(len(set(map(value, line.split(" = ")))) == 1 for line in lines)
    assert lines[-1].startswith(f"{x}⊗{y} = ")


def test_solving_clean_input_loads_no_library_and_importing_builds_no_table():
    script = """
import importlib, pkgutil, sys, solver
from solver.impartial import nimbers
assert nimbers.product_16.cache_info().currsize == nimbers.product_64.cache_info().currsize == 0
for module in pkgutil.walk_packages(solver.__path__, "solver."):
    if not module.name.startswith(("solver.cli.", "solver.running.", "solver.compiled.machine")):
        importlib.import_module(module.name)
assert solver.solve("winstrat", b"1 10 2\\r\\n1 2 2 3").output and importlib.import_module("solver.cli.solve")
assert nimbers.product_64.cache_info().currsize == 0
"""
    # -S leaves site-packages out of reach.
    assert subprocess.run([sys.executable, "-S", "-c", script]).returncode == 0
