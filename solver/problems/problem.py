"""What every judge format provides."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from solver.text import Text

if TYPE_CHECKING:
    from random import Random

    from solver.problems.reader import Reader

C = TypeVar("C")


class Mistake(NamedTuple, Generic[C]):
    """A usual wrong program. Its name completes "Your answers match ..."."""

    name: Text
    answer: Callable[[C], str]
    rare: bool = False
    """Shown only by input that the generated tests avoid."""


class Problem(NamedTuple, Generic[C]):
    key: str
    title: str
    layout: Literal["counted", "single", "until_end"]
    """Whether the input opens with a case count, is one case, or runs to the end of the file."""
    max_cases: int | None
    read: Callable[["Reader"], C]
    write: Callable[[C], str]
    answer: Callable[[C], str]
    """The case's line of output."""
    answer_pattern: str
    """A regular expression for any line that could be an answer."""
    answer_form: Text
    position: Callable[[C], tuple[str, object]] | None
    """The game and position that a case is; None where a case is a pair to multiply."""

    generate: Callable[["Random"], list[C]]
    """The cases of one test file, within the judge's limits."""
    simpler: Callable[[C], Iterator[C]]
    """Smaller legal cases to try when shrinking a failure, boldest first."""
    mistakes: Callable[[], Sequence[Mistake[C]]]

    pairs: Literal["no", "small", "large"] = "no"
    """Whether numbers come in pairs, so that `2,3` may be two of them. If they are large, `1,500` may be one."""
    prefix: Callable[[C, int], C] | None = None
    """For an answer that is a row of verdicts: the case that asks for only the first n."""

    def format_input(self, cases: Sequence[C]) -> str:
        count = [str(len(cases))] if self.layout == "counted" else []
        return "".join(f"{text}\n" for text in [*count, *map(self.write, cases)])


AnyProblem = Problem[Any]
