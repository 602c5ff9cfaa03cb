"""A problem that is given by a description. Its `read` lines are its reader, validator, generator and shrinker."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from itertools import islice

from solver.core import notation
from solver.core.budget import metered
from solver.core.explanation import MoveTable, Sentence, Step
from solver.core.text import Code, TooLarge, _
from solver.explaining.analysis import explain_position
from solver.games.described import Described, method_in_words
from solver.games.described_positions import Position
from solver.games.ruleset import AnyRuleset
from solver.judging import claims, described_heaps
from solver.judging.described_answers import DEFAULT_WORDS, Answerer, Case, by_search
from solver.judging.described_mistakes import usual_mistakes
from solver.judging.described_tests import Tests
from solver.judging.printed import Printed
from solver.judging.problem import UNANSWERED, Claimed, Explanation, InGame, Problem
from solver.language import syntax
from solver.language.layouts import Layout
from solver.language.named_input import example_in
from solver.language.reader import EndOfInput, Reader
from solver.language.spelling import lines_of
from solver.language.syntax import Counted, Description, Literal, Until
from solver.solving.walk import TOO_LONG, USUAL, Budget

_ANY_COUNT, _CASES_OF_AN_OPEN_FILE = 10**9, 100
_MOST_PARTS_EXPLAINED, _CLAIMED_CASES = 200, 10
_MOVES_COMPARED, _STEPS_OF_A_LIMIT = 300, 1000
_SAY_THEM = _("If the statement has other answers, give them in the description, as in say Alice | Bob.")


def _answers(description: Description) -> Printed:
    if not description.prints:
        words = description.say or DEFAULT_WORDS
        pattern = "|".join(re.escape(word).replace("\\#", "[0-9]+").replace("\\ ", r"\s+") for word in words)
        return Printed(pattern, _("{a} or {b}", a=words[0], b=words[1]), _SAY_THEM)
    nodes = syntax.inside(*(item for printed in description.prints for item in printed.items))
    texts = (node.value for node in nodes if isinstance(node, Literal) and isinstance(node.value, str))
    pattern = "|".join(
        [r"-?[0-9]+(?:\s+-?[0-9]+)*", *(re.escape(word) for text in texts for word in text.split())]
    )
    return Printed(pattern, _("a whole number"))


def warn_of_a_split_line(reader: Reader, layout: object) -> None:
    if reader.is_inside_a_line():
        mid_line = _(
            "the case ends in the middle of a line, so the layout is probably wrong, and these answers "
            "with it. It was read as: {layout}.",
            layout=layout,
        )
        reader.warn("layout", mid_line, reader.taken - 1)


def _most_cases(kind: Described) -> int | None:
    cases = kind.game.description.cases
    if not isinstance(cases, Counted):
        return None if cases else 1
    if cases.numbers.high is None:
        return _ANY_COUNT
    with metered(_STEPS_OF_A_LIMIT, TOO_LONG) as meter:
        return max(1, int(kind.game.program.formula(cases.numbers.high)((), meter, None, 0)))


def _explained(ruleset: AnyRuleset, kind: Described, case: Case) -> Explanation:
    game = kind.game
    method = Sentence(method_in_words(game.description))
    if not game.description.start:
        return Explanation([method])
    position = Position(case.data, game.start_of(case.data))
    if len(position.parts) > _MOST_PARTS_EXPLAINED:
        raise TooLarge(
            _(
                "A position may have at most {limit} parts, not {n}.",
                limit=_MOST_PARTS_EXPLAINED,
                n=len(position.parts),
            )
        )
    analysis = explain_position(ruleset, position)
    moves: Sequence[Step] = ()
    is_small = len(list(islice(ruleset.rules.moves(position), _MOVES_COMPARED))) < _MOVES_COMPARED
    if analysis.has_moves and is_small and not any(isinstance(step, MoveTable) for step in analysis.steps):
        first = ruleset.solver.winning_move(position)
        moves = kind.by_its_moves.table(position, first), kind.by_its_moves.best_play(position, first)
    return Explanation((Sentence(analysis.verdict), *analysis.steps, *moves), analysis)


def problem(ruleset: AnyRuleset, budget: Budget = USUAL, claim: claims.Claim | None = None) -> Problem[Case]:
    """The description has `read`. A claim answers whatever search cannot, so it should have been tested."""
    kind = ruleset.kind
    assert isinstance(kind, Described)
    game = kind.game
    description, layout = game.description, game.layout
    answerer, oracle = Answerer(game, budget), by_search(game)
    tests = Tests(game, _CLAIMED_CASES if claim else 0)
    closing = description.cases.numbers if isinstance(description.cases, Until) else []
    most = _most_cases(kind)
    in_a_file = _CASES_OF_AN_OPEN_FILE if most in (None, _ANY_COUNT) else most or 1
    reads = Code("; ".join(line for line in lines_of(description) if line.startswith(("cases ", "read "))))

    def read(reader: Reader) -> Case:
        if closing and reader.skips(closing):
            raise EndOfInput
        first = reader.taken
        data = layout.read(reader)
        if reader.taken == first:
            raise reader.error(first, _("a case has to read something."))
        warn_of_a_split_line(reader, reads)
        return Case(data, reader.case)

    def answer(case: Case) -> str:
        found = answerer.answer(case, oracle)
        if found is UNANSWERED and claim:
            claimed = answerer.within(
                USUAL.steps, lambda: answerer.output(case, claims.as_an_oracle(claim, game))
            )
            return UNANSWERED if claimed is None else Claimed(claimed)
        return found

    remembered = lru_cache(maxsize=4096)(answer)
    says_its_number = "#" in "".join(description.say) or "case" in syntax.names_in(
        *(
            node
            for printed in description.prints
            for node in (*printed.items, *syntax.of_clauses(printed.clauses))
        )
    )

    def as_plain_input(text: str) -> tuple[str, str | None] | None:
        example = example_in(text, layout) if "=" in text else None
        count = "1\n" if isinstance(description.cases, Counted) else ""
        return example and (f"{count}{example.text}\n{notation.spaced(closing)}", example.output)

    return Problem[Case](
        key=ruleset.key,
        title=ruleset.key,
        framing="counted"
        if isinstance(description.cases, Counted)
        else "until_end"
        if description.cases
        else "single",
        max_cases=most,
        read=read,
        write=lambda case: layout.write(case.data),
        answer=lambda case: (
            answer(case)
            if case.steps is None
            else remembered(case if says_its_number else case._replace(number=1))
        ),
        answers=_answers(description),
        explain=lambda case: _explained(ruleset, kind, case),
        positions=lambda case: (
            [InGame(ruleset.key, Position(case.data, game.start_of(case.data)))] if description.start else []
        ),
        generate=lambda rng: tests.file(rng, in_a_file),
        largest=lambda rng: tests.largest(rng, in_a_file),
        simpler=tests.simpler,
        mistakes=cache(lambda: usual_mistakes(game)),
        pairs="large",
        cost=lambda _case: 1,  # its searches count their own steps
        ending=notation.spaced(closing) or None,
        letters=_letters(layout),
        notes=ruleset.notes(),
        numbered=lambda cases: [case._replace(number=number) for number, case in enumerate(cases, 1)],
        as_plain_input=as_plain_input,
        reach=cache(tests.reach),
        at_once=partial(described_heaps.answered, game, most or 1),
    )


def _letters(layout: Layout) -> str:
    """A regular expression for what the input may have besides digits."""
    alphabets = [item.domain.alphabet for item in layout.items if isinstance(item.domain, syntax.Letters)]
    return "|".join(
        ["-[0-9]++", *(f"[{re.escape(letters or 'abcdefghijklmnopqrstuvwxyz')}]++" for letters in alphabets)]
    )
