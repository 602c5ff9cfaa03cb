"""What every judge format provides."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from solver.core.text import Text
from solver.judging.answers import Letters, Words

if TYPE_CHECKING:
    from random import Random

    from solver.core.explanation import Step
    from solver.explaining.analysis import Analysis
    from solver.language.reader import Reader

C = TypeVar("C")


class Unanswered(str):
    """Stands for the answer to a case that is past what search can reach."""


class Claimed(str):
    """An answer that rests on the user's own formula."""


UNANSWERED = Unanswered("?")


class Mistake(NamedTuple, Generic[C]):
    """A usual wrong program. Its name completes "Your answers match ..."."""

    name: Text
    answer: Callable[[C], str]
    rare: bool = False
    """Shown only by input that the generated tests avoid."""


class Symptom(NamedTuple, Generic[C]):
    """A fault that shows only in certain cases, though programs differ in which of those they get wrong."""

    diagnosis: Text
    may_show_in: Callable[[C], bool]


class InGame(NamedTuple):
    """A position, and the key of its game."""

    game: str
    position: object

    @staticmethod
    def described(game: str, data: Sequence[Any]) -> "InGame":
        """The start of a case of a described game."""
        from solver import games
        from solver.games.described import Described

        ruleset = games.get(game)
        assert isinstance(ruleset.kind, Described)
        return InGame(ruleset.key, ruleset.kind.samples.position_of(tuple(data)))

    def explained(self) -> "Explanation":
        # Imported here so that `nimsolve solve` starts without loading the games.
        from solver import games
        from solver.core.explanation import Sentence
        from solver.explaining.analysis import explain_position

        analysis = explain_position(games.get(self.game), self.position)
        return Explanation((Sentence(analysis.verdict), *analysis.steps), analysis)


class Explanation(NamedTuple):
    steps: Sequence["Step"]
    analysis: "Analysis | None" = None
    """Where there is a board to show and to play on."""


class Problem(NamedTuple, Generic[C]):
    key: str
    title: str
    framing: Literal["counted", "single", "until_end"]
    """Whether the input opens with a case count, is one case, or runs to the end of the file."""
    max_cases: int | None
    read: Callable[["Reader"], C]
    """It is the format's one validator too: it tells the reader of every limit and promise of the statement."""
    write: Callable[[C], str]
    answer: Callable[[C], str]
    """The case's output, or `UNANSWERED`."""
    answers: Words
    """How a program's answers are compared with these."""
    explain: Callable[[C], Explanation]
    """Why a case has its answer. It may raise `TooLarge`."""
    positions: Callable[[C], Sequence[InGame]]
    """The positions whose solution the case gives away."""

    generate: Callable[["Random"], list[C]]
    """The cases of one test file, within the judge's limits."""
    largest: Callable[["Random"], list[C]]
    """The same, with as many cases as are allowed, or else as large a one."""
    simpler: Callable[[C], Iterator[C]]
    """Smaller cases to try when shrinking a failure, boldest first. Those that `read` objects to are left out."""
    mistakes: Callable[[], Sequence[Mistake[C]]]

    pairs: Literal["no", "small", "large"] = "no"
    """Whether numbers come in pairs, so that `2,3` may be two of them. If they are large, `1,500` may be one."""
    cost: Callable[[C], int] | None = None
    """Roughly the steps that a case takes, where a few digits can ask for much work."""
    ending: str | None = None
    """A line that has to close the input."""
    ending_elsewhere: str | None = None
    """One that closes it only on another judge, so that some correct programs wait for it."""
    letters: str | None = None
    """A regular expression for the words that the input has besides numbers."""
    symptoms: Sequence[Symptom[C]] = ()
    megabytes: int = 1024
    """The judge's limit, or a generous one where that is not known."""
    largest_megabytes: int = 4
    """At least the size of the largest test."""
    seconds: float = 5
    """The judge's limit, where that is more than the usual allowance."""

    notes: Sequence[Text] = ()
    """Ways in which the game that the user stated may not be the one that they meant."""
    ignores_case: bool = False

    numbered: Callable[[Sequence[C]], Sequence[C]] = lambda cases: cases
    """For a problem whose answers depend on where their cases stand in the file."""
    as_plain_input: Callable[[str], tuple[str, str | None] | None] = lambda _text: None
    """Reads a paste that has a form of its own, and gives its input and any output."""
    reach: Callable[[], Text] | None = None
    """How large a case can be answered, where that is less than the statement allows."""

    at_once: Callable[["Reader"], str | None] = lambda _reader: None
    """A quicker way to the whole output, from input that has only numbers. It tells the reader just what `read` would,
    or else gives None."""

    @property
    def has_one_verdict(self) -> bool:
        return self.framing == "single" and not isinstance(self.answers, Letters)

    def format_input(self, cases: Sequence[C]) -> str:
        count = [str(len(cases))] if self.framing == "counted" else []
        return "".join(
            f"{text}\n" for text in [*count, *map(self.write, cases), *filter(None, [self.ending])]
        )


AnyProblem = Problem[Any]
