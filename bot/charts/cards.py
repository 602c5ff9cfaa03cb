"""A game's table of values, and one value opened."""

from collections.abc import Sequence

from bot.analysis.cards import rules_with_notes, why_button
from bot.boards import value_charts
from bot.boards.explanations import steps_blocks
from bot.core import limits
from bot.core.cards import (
    Button,
    Card,
    File,
    Menu,
    Picture,
    Row,
    action,
    bold,
    fenced,
    game_handle,
    joined,
    lines,
)
from bot.core.heights import first_that_fits
from bot.core.language import Voice, code
from solver import games
from solver.core.explanation import Step
from solver.core.notation import MAX_NUMBER, format_numbers
from solver.core.text import Code, Text, _
from solver.explaining.surveys import LostPositions, Survey
from solver.impartial.charts import Measure

_LOST_LISTED, _WORDED, _LONGEST_LOST = 24, 60, 60


def _spaced(survey: Survey, values: Sequence[int]) -> str:
    return " ".join(survey.cell(value, ".") for value in values)


def _in_lines(survey: Survey) -> list[str]:
    """The start of the table, for alt text and for where nothing can be attached."""
    if len(survey.names) == 2:
        return [f"{x}: " + _spaced(survey, row[:7]) for x, row in enumerate(survey.rows[:7])]
    values = survey.table.values[:_WORDED]
    return [f"{start:2}: " + _spaced(survey, values[start : start + 6]) for start in range(0, len(values), 6)]


def _legend(survey: Survey) -> Text:
    names = survey.names
    if survey.measure is Measure.GRUNDY:
        cells = _("Each cell is a Grundy value. The bright ones are 0: lost.")
    elif survey.measure is Measure.OUTCOME:
        cells = _("For the first player: W wins, D draws, and the bright L loses.")
    else:
        cells = _("Each cell is the first player's lead. The bright ones lose.")
    if len(names) == 1:
        where = _("Row r and column +c is {name} = r + c.", name=Code(names[0]))
    else:
        where = _("{x} runs across, and {y} up.", x=Code(names[0]), y=Code(names[1]))
    return _("{cause} {more}", cause=cells, more=where)


def _claim_button(say: Voice, game: str) -> Button:
    return Button(say(_("Try a formula")), action("claim-of", game_handle(game), ""))


def lost_card(say: Voice, found: LostPositions) -> Card:
    listed = lines(*(code(limits.cut(position, _LONGEST_LOST)) for position in found.lost))
    options = [
        Button(position, why_button(say, found.game, position).action)
        for position in dict.fromkeys(found.lost)
    ]
    play = Button(say(_("Play")), action("play", game_handle(found.game), ""), "primary")
    warnings = [f"⚠️ {say(note)}" for note in games.known(found.game).notes()]
    return Card(
        [
            lines(bold(say(found.summary)), listed, *warnings),
            Menu(say(_("See why one is lost")), options),
            Row([play, _claim_button(say, found.game)]),
        ]
    )


def table_card(say: Voice, survey: Survey, upto: int | None) -> Card:
    ruleset, handle, legend = games.known(survey.game), game_handle(survey.game), _legend(survey)
    text = "\n".join(_in_lines(survey))
    alt = say.plain(_("The start of the table:")) + "\n" + text
    buttons = [
        Button(say(_("Play")), action("play", handle, ""), "primary"),
        Button(say(_("Open a value")), action("which-value", handle)),
        _claim_button(say, survey.game),
        Button("CSV", action("values", handle, "" if upto is None else upto)),
    ]
    heading, picture = f"### {say(ruleset.name)}", Picture(value_charts.draw(survey).png(), alt, fenced(text))
    findings = lines(
        f"-# {say(legend)}",
        say(survey.lost_in_short(_LOST_LISTED)),
        *map(say, survey.findings()),
        *(f"-# {say(note)}" for note in survey.blanks()),
    )
    tops = [
        lines(heading, rules_with_notes(say, ruleset)),
        *([heading] if survey.game in games.RULESETS else []),
    ]
    return Card(first_that_fits([top, picture, findings, Row(buttons)] for top in tops))


def value_card(say: Voice, game: str, numbers: Sequence[int], steps: Sequence[Step]) -> Card:
    handle, (*rest, last) = game_handle(game), numbers
    neighbours = [
        Button(
            label,
            action("value", handle, format_numbers([*rest, number])),
            disabled=not 0 <= number <= MAX_NUMBER,
        )
        for label, number in (("◀", last - 1), ("▶", last + 1))
    ]
    heading = f"### {say(games.known(game).name)} · {code(format_numbers(numbers))}"
    another = Button(say(_("Another value")), action("which-value", handle))
    return Card([*joined([heading, *steps_blocks(say, steps)]), Row([*neighbours, another])])


def csv_card(say: Voice, game: str, data: bytes) -> Card:
    return Card([say(_("The table of {game}:", game=Code(game[:200]))), File("grundy.csv", data)])
