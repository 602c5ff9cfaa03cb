"""Trying a program on cases of a problem, and shrinking those that it fails."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice, product
from typing import Generic, NamedTuple

from solver.core.text import Text
from solver.judging.checking import Verdict, judge
from solver.judging.problem import UNANSWERED, C, Problem
from solver.judging.shrinking import fewer, shrink, weight
from solver.judging.solving import is_valid
from solver.judging.testing import MIN_EVIDENCE, answers_to, strong_cases
from solver.running.batch import Execution, Exit

Runner = Callable[[bytes, int], Execution]
"""Runs the program on an input, and takes at most so many bytes of its output."""

_SPARE_OUTPUT = 1 << 20
_FILES_FOR_EVIDENCE, _SIMPLER_FOR_EVIDENCE = 24, 80

_TRIES = 600
"""Shrinking counts tries and not seconds, so that it ends at the same input on any machine."""
_TRIES_AT_A_LIMIT = 100
"""For a failure of time or memory, which a small input seldom shows."""
_BYTES_A_TRY = 20_000
"""A larger input counts as several."""
_TRIES_A_TIME_LIMIT = 50
_INVALID_A_TRY = 20
"""Inputs that break the statement are not run, and so cost little."""
_ROOM_FOR_THE_UNKNOWN = 64 << 20


class Failure(NamedTuple):
    run: Execution
    verdict: Verdict | None = None

    @property
    def kind(self) -> object:
        return self.run.ending, bool(self.verdict and self.verdict.smallest)

    @property
    def is_at_a_limit(self) -> bool:
        return self.run.ending in (Exit.TOO_SLOW, Exit.TOO_LARGE)

    @property
    def message(self) -> str:
        return str(self.verdict.summary) if self.verdict else self.run.complaint


class Trial(Generic[C]):
    def __init__(self, problem: Problem[C], runner: Runner) -> None:
        self.problem = problem
        self.runs: list[Execution] = []
        self._runner = runner

    def failure(self, cases: Sequence[C]) -> Failure | None:
        cases = self.problem.numbered(cases)
        expected = answers_to(self.problem, cases)
        room = 2 * sum(map(len, expected)) + 2 * len(cases) + _SPARE_OUTPUT
        if any(answer is UNANSWERED for answer in expected):
            room += _ROOM_FOR_THE_UNKNOWN
        run = self._runner(self.problem.format_input(cases).encode(), room)
        self.runs.append(run._replace(output=run.output[:100]))
        if run.ending is not Exit.FINISHED:
            return Failure(run)
        verdict = judge(self.problem, lambda: cases, run.output, expected)
        return None if verdict.accepted else Failure(run, verdict)

    def lasting_failure(self, cases: Sequence[C]) -> Failure | None:
        """A limit has to be met twice, since once may be the machine's doing."""
        failure = self.failure(cases)
        if failure and failure.is_at_a_limit:
            self.runs.pop()
            return self.failure(cases)
        return failure

    def settle_ending(self, cases: Sequence[C]) -> None:
        """Keeps another judge's closing line in every test, if the program does not finish without it."""
        usual = self.problem
        if (failure := self.failure(cases)) and failure.run.ending is not Exit.FINISHED:
            self.problem = usual._replace(ending=usual.ending_elsewhere)
            if (failure := self.failure(cases)) and failure.run.ending is not Exit.FINISHED:
                self.problem = usual
            else:
                print(
                    f"The program waits for a closing {usual.ending_elsewhere}, so every test ends with one."
                )
        self.runs.clear()

    def diagnosis(self, failed: Sequence[C], failure: Failure) -> Sequence[Text]:
        """Where a file gives one verdict, the evidence has to be gathered from several."""
        if not (failure.verdict and failure.verdict.smallest and self.problem.has_one_verdict):
            return failure.verdict.diagnosis if failure.verdict else ()
        cases = [case for seed in range(_FILES_FOR_EVIDENCE) for case in strong_cases(self.problem, seed)]
        cases += islice(self._failing_like(failed), MIN_EVIDENCE)
        outputs = "\n".join(
            self._runner(self.problem.format_input([case]).encode(), _SPARE_OUTPUT).output for case in cases
        )
        return judge(self.problem, lambda: cases, outputs).diagnosis

    def _failing_like(self, failed: Sequence[C]) -> Iterator[C]:
        """A rare mistake may show in none of the usual files."""
        yield from failed
        simpler = islice(self.problem.simpler(failed[0]), _SIMPLER_FOR_EVIDENCE)
        yield from (case for case in simpler if is_valid(self.problem, [case]) and self.failure([case]))


class _OutOfTries(Exception):
    pass


class Shrinker(Generic[C]):
    """It keeps to the same kind of failure, and to the statement. A bug that needs an earlier case keeps that case."""

    def __init__(
        self, trial: Trial[C], cases: Sequence[C], failure: Failure, on_try: Callable[[], object]
    ) -> None:
        self.cases = cases
        """The smallest that are known to fail."""
        self.failure = failure
        self._trial = trial
        self._problem = trial.problem
        self._on_try = on_try
        self._first = cases, failure
        self._tries_left: float = _TRIES_AT_A_LIMIT if failure.is_at_a_limit else _TRIES

    def shrink(self) -> bool:
        """Whether it came to an end by itself."""
        try:
            self._leave_out_cases()
            if len(self.cases) == 2:
                self._replace_both()
            for index in range(len(self.cases)):
                shrink(self._problem, self.cases[index], partial(self._fails_with, index))
        except (_OutOfTries, KeyboardInterrupt):
            return False
        return True

    def confirm(self) -> bool:
        """Runs the smallest input afresh, and goes back to the first if it does not fail in the same way."""
        if self.cases is self._first[0]:
            return True
        try:
            again = self._trial.failure(self.cases)
        except KeyboardInterrupt:
            again = None if self.failure.is_at_a_limit else self.failure
        if again and again.kind == self.failure.kind:
            return True
        self.cases, self.failure = self._first
        return False

    def _leave_out_cases(self) -> None:
        wrong = self.failure.verdict and self.failure.verdict.smallest
        suspects = [self.cases[wrong.number - 1]] if wrong else []
        lightest = sorted(self.cases[: int(self._tries_left) // 4], key=partial(weight, self._problem))
        if len(self.cases) > 1 and not any(self._fails([case]) for case in [*suspects, *lightest]):
            while any(map(self._fails, fewer(self.cases))):
                pass

    def _replace_both(self) -> None:
        """A bug that needs two cases often needs them to fit each other."""
        tiny = [list(islice(self._problem.simpler(case), 6)) for case in self.cases]
        any(map(self._fails, product(*tiny)))

    def _fails_with(self, index: int, case: C) -> bool:
        return self._fails([*self.cases[:index], case, *self.cases[index + 1 :]])

    def _fails(self, candidate: Sequence[C]) -> bool:
        if self._tries_left <= 0:
            raise _OutOfTries
        self._tries_left -= len(self._problem.format_input(candidate)) / _BYTES_A_TRY + 1 / _INVALID_A_TRY
        if not is_valid(self._problem, candidate):
            return False
        self._on_try()
        found = self._trial.failure(candidate)
        self._tries_left -= _TRIES_A_TIME_LIMIT if found and found.run.ending is Exit.TOO_SLOW else 1
        if found is None or found.kind != self.failure.kind:
            return False
        self.cases = candidate
        self.failure = found
        return True
