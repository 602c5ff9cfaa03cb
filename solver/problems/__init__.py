"""The table of judge formats. Each is loaded when asked for, to keep `nimsolve solve` quick."""

from importlib import import_module

from solver.problems.problem import AnyProblem
from solver.text import InputError, _, quoted

DEFAULT = "winstrat"
_MODULES = {
    "winstrat": "winstrat",
    "cses-nim": "cses_nim",
    "cses-nim2": "cses_nim2",
    "cses-stair": "cses_stair",
    "cses-sticks": "cses_sticks",
    "mmmgame": "mmmgame",
    "poj-wythoff": "poj_wythoff",
    "nim-product": "nim_product",
}
KEYS = tuple(_MODULES)


def get(key: str) -> AnyProblem:
    module = _MODULES.get(key.strip().lower())
    if module is None:
        raise InputError(
            _(
                "There is no problem {name}. Choose from: {choices}.",
                name=quoted(key),
                choices=", ".join(KEYS),
            )
        )
    problem: AnyProblem = import_module(f"{__name__}.{module}").PROBLEM
    return problem
