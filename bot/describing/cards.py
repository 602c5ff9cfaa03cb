"""Choosing a pattern, what a description made of its sample, and what became of a claim. All are private."""

from collections.abc import Sequence

from bot.analysis.cards import analysis_picture, play_button, why_button
from bot.core import limits
from bot.core.cards import (
    Accent,
    Block,
    Button,
    Card,
    File,
    Row,
    action,
    fenced,
    game_handle,
    joined,
    lines,
    rows,
    rule_guide_button,
)
from bot.core.language import Voice, code
from bot.describing.model import PATTERNS
from bot.judging.cards import output_blocks, warnings_blocks
from solver import games
from solver.core.text import Code, Text, _
from solver.games.described import Described, method_in_words
from solver.judging.claims import Finding
from solver.judging.samples import Sample

_LONGEST_ANSWER, _LONGEST_CASE, _LINES_OF_A_CASE = 60, 120, 5


def patterns_card(say: Voice) -> Card:
    buttons = [Button(say(one.name), action("pattern", key), "primary") for key, one in PATTERNS.items()]
    text = lines(
        "### " + say(_("Describe your problem")),
        say(_("Pick the nearest pattern, and change its lines to say what your statement says.")),
    )
    return Card([text, *rows(buttons), Row([rule_guide_button(say)])])


def _edit_button(say: Voice, token: str, key: str = "") -> Button:
    return Button(say(_("Edit")), action("redescribe", token, game_handle(key)))


def fault_card(say: Voice, cause: Text, token: str) -> Card:
    correct = Button(say(_("Correct it")), action("redescribe", token, ""), "primary")
    heading = "### " + say(_("❌ I cannot use that yet"))
    return Card([lines(heading, say(cause)), Row([correct, rule_guide_button(say)])], Accent.BAD)


def _method(say: Voice, game: str) -> str:
    kind = games.known(game).kind
    return f"-# {say(method_in_words(kind.game.description))}" if isinstance(kind, Described) else ""


def sample_card(say: Voice, game: str, problem: str, sample: Sample | None, token: str) -> Card:
    """`problem` is the key that the judge tools know the game by."""
    warnings = warnings_blocks(say, sample.warnings if sample else tuple(games.known(game).notes()), room=500)
    if sample and sample.agrees is False:
        return _difference_card(say, sample, warnings, token, game)
    heading = _("✅ It gives the sample's output") if sample and sample.agrees else _("It reads well")
    if sample and sample.agrees and sample.unanswered:
        heading = _("✅ It gives the sample's output, where search can answer")
    unchecked = _("Give a sample's input and output, and I will compare them.")
    blocks = [
        lines(f"### {say(heading)}", "" if sample and sample.agrees else say(unchecked)),
        *(output_blocks(say, sample.output) if sample and not sample.agrees else []),
        *warnings,
        _method(say, game),
    ]
    handle = game_handle(problem)
    uses = [
        Button(say(_("Solve an input")), action("solve-with", handle), "primary"),
        Button(say(_("Tests")), action("tests-of", handle)),
        Button(say(_("Check my output…")), action("check-with", handle)),
        Button(say(_("Try a formula")), action("claim-of", game_handle(game), "")),
    ]
    others = [
        Button(say(_("Play")), action("play", game_handle(game), "")),
        Button(say(_("Save")), action("keep-game", token, game_handle(game))),
        _edit_button(say, token, game),
    ]
    accent = Accent.GOOD if sample and sample.agrees and not sample.warnings else Accent.WAITING
    return Card([*joined(blocks), Row(uses), Row(others)], accent)


def _difference_card(say: Voice, sample: Sample, warnings: Sequence[Block], token: str, game: str) -> Card:
    correct = Button(say(_("Correct it")), action("redescribe", token, game_handle(game)), "primary")
    if (case := sample.first_wrong) is None:
        heading = "### " + say(_("❌ The sample's output differs"))
        return Card(
            [*joined([heading, *warnings]), *output_blocks(say, sample.output), Row([correct])], Accent.BAD
        )
    difference = _(
        "The sample says {theirs}, but your description gives {ours}.",
        theirs=Code(limits.cut(" ".join(sample.wanted.split()), _LONGEST_ANSWER)),
        ours=Code(limits.cut(" ".join(case.answer.split()), _LONGEST_ANSWER)),
    )
    picture = analysis_picture(say, case.analysis) if case.analysis else []
    is_short = len(case.case) <= _LONGEST_CASE and case.case.count("\n") < _LINES_OF_A_CASE
    blocks = [
        lines("### " + say(_("❌ Case {n} differs", n=case.number)), say(difference)),
        *warnings,
        *(picture or ([fenced(case.case)] if is_short else [])),
    ]
    why = Button(say(_("Why?")), action("case", token, case.number))
    return Card([*joined(blocks), Row([correct, why])], Accent.BAD)


def file_card(say: Voice, description: str) -> Card:
    text = _(
        "Here it is as a file, for nimsolve. A coach can give it a name in this server with /library rule."
    )
    return Card([say(text), File("problem.game", f"{description}\n".encode())])


def claim_card(say: Voice, game: str, finding: Finding, can_play: bool) -> Card:
    """`texts.keep_each` has to be called for the game and the formula."""
    again = Button(
        say(_("Try another formula")), action("claim-of", game_handle(game), game_handle(finding.formula))
    )
    notes = [f"⚠️ {say(note)}" for note in finding.notes]
    if (found := finding.counterexample) is None:
        heading = "### " + say(_("✅ No counterexample"))
        return Card(
            [lines(heading, code(finding.formula), say(finding.summary), *notes), Row([again])], Accent.GOOD
        )
    heading = "### " + say(_("❌ A counterexample"))
    analysis = found.analysis
    play = play_button(say, analysis.game, analysis.position) if can_play and analysis.has_moves else []
    return Card(
        [
            lines(
                heading, f"-# {code(finding.formula)}", say(finding.summary), say(found.difference), *notes
            ),
            *analysis_picture(say, analysis),
            Row([*play, why_button(say, analysis.game, analysis.position), again]),
        ],
        Accent.BAD,
    )


def claim_fault_card(say: Voice, cause: Text, game: str, formula: str) -> Card:
    correct = Button(
        say(_("Correct it")), action("claim-of", game_handle(game), game_handle(formula)), "primary"
    )
    return Card([say(cause), Row([correct, rule_guide_button(say)])], Accent.WAITING)
