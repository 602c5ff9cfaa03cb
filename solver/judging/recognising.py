"""Which formats an input fits, for when it does not fit the one that it was read as. Nothing here switches."""

from solver.core.text import InputError, Text, _
from solver.judging import problems
from solver.judging.problem import AnyProblem
from solver.judging.solving import Input

_MAX_BYTES = 1 << 20


def fits(problem: AnyProblem, data: str | bytes) -> bool:
    return _fit(problem, data) > 0


def _fit(problem: AnyProblem, data: str | bytes) -> int:
    """0 unless it is whole cases within the limits; more if its lines and any pasted output look right too."""
    try:
        source = Input(problem, data)
        cases = list(source.cases())
    except InputError:
        return 0
    if source.violations:
        return 0

    def shape(text: str) -> list[int]:
        return [len(words) for words in map(str.split, text.split("\n")) if words]

    # One line tells nothing, since Discord joins the lines of an option.
    has_its_lines = len(shape(source.text)) > 1 and shape(source.text) == shape(problem.format_input(cases))
    return 1 + has_its_lines + 2 * problem.answers.could_be(source.pasted_output or "")


def other_formats(named: problems.Named, data: str | bytes) -> list[str]:
    """The keys of those that fit best. There are none if the input fits the format that was tried."""
    tried = problems.get(named)
    if len(data) > _MAX_BYTES or fits(tried, data):
        return []
    scores = {key: _fit(problems.get(key), data) for key in problems.KEYS if key != tried.key}
    best = max(scores.values())
    return [key for key, score in scores.items() if score == best > 0]


def assumed(tried: AnyProblem) -> Text:
    return _("No problem was named, so {problem} was assumed.", problem=tried.title)


def suggestion(keys: list[str]) -> Text:
    return _("The input fits: {formats}.", formats=", ".join(keys))
