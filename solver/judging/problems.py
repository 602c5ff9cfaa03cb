"""The table of judge formats. Each is loaded when asked for, to keep `nimsolve solve` quick."""

from importlib import import_module

from solver.core.text import InputError, _, quoted
from solver.judging.problem import AnyProblem

DEFAULT = "winstrat"
_MODULES = {
    "winstrat": "winstrat",
    "cses-nim": "cses_nim",
    "cses-nim2": "cses_nim2",
    "cses-stair": "cses_stair",
    "cses-sticks": "cses_sticks",
    "cses-grundy": "cses_grundy",
    "cses-another": "cses_another",
    "mmmgame": "mmmgame",
    "poj-wythoff": "poj_wythoff",
    "nim-product": "nim_product",
    "dp-k": "dp_k",
    "snim": "snim",
    "bachet": "bachet",
    "euclid": "euclid",
    "bowling-pins": "bowling_pins",
    "deforestation": "deforestation",
    "parigame": "parigame",
}
KEYS = tuple(_MODULES)


Named = str | AnyProblem
"""A format's key, a description, the key that `by_game` makes, or the problem itself."""


def get(key: Named) -> AnyProblem:
    if not isinstance(key, str):
        return key
    if key.startswith('["') or any(arrow in key for arrow in ("->", "→", "=>", "–>")):
        from solver.judging import by_game  # which a built-in format never loads

        return by_game.from_key(key)
    return format_named(key)


def format_named(key: str) -> AnyProblem:
    module = _MODULES.get(key.strip().lower())
    if module is None:
        raise InputError(
            _(
                "There is no problem {name}. Choose from: {choices}. Any other can be given by its game.",
                name=quoted(key),
                choices=", ".join(KEYS),
            )
        )
    problem: AnyProblem = import_module(f"solver.judging.formats.{module}").PROBLEM
    return problem
