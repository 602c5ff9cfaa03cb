"""A game's table of values, and one value opened."""

from collections.abc import Sequence

from bot.analysis.cards import rules_with_notes
from bot.boards import value_charts
from bot.boards.explanations import joined, steps_blocks
from bot.core.cards import Button, Card, File, Picture, Row, action, fenced, game_handle, lines
from bot.core.language import Voice, code
from solver import games
from solver.core.explanation import Step
from solver.core.notation import MAX_NUMBER, format_numbers
from solver.core.text import Code, _
from solver.explaining.surveys import Survey, cell

_LOST_LISTED, _WORDED = 24, 60


def _spaced(values: Sequence[int]) -> str:
    return " ".join(cell(value, ".") for value in values)


def _in_lines(survey: Survey) -> list[str]:
    """The start of the table, for alt text and for where nothing can be attached."""
    if len(survey.names) == 2:
        return [f"{x}: " + _spaced(row[:7]) for x, row in enumerate(survey.rows[:7])]
    values = survey.table.values[:_WORDED]
    return [f"{start:2}: " + _spaced(values[start : start + 6]) for start in range(0, len(values), 6)]


def table_card(say: Voice, survey: Survey, upto: int | None) -> Card:
    ruleset, handle, names = games.known(survey.game), game_handle(survey.game), survey.names
    if len(names) == 1:
        legend = _("The cell in row r and column +c is G(r + c). Green is 0: lost.")
    else:
        legend = _(
            "The value G of each {x},{y}, with {x} across and {y} up. Green is 0: lost.",
            x=Code(names[0]),
            y=Code(names[1]),
        )
    text = "\n".join(_in_lines(survey))
    alt = say.plain(_("The first Grundy values:")) + "\n" + text
    buttons = [
        Button(say(_("Play")), action("play", handle, ""), "primary"),
        Button(say(_("Open a value")), action("which-value", handle)),
        Button("CSV", action("values", handle, "" if upto is None else upto)),
    ]
    return Card(
        [
            lines(f"### {say(ruleset.name)}", rules_with_notes(say, ruleset)),
            Picture(value_charts.draw(survey).png(), alt, fenced(text)),
            lines(
                f"-# {say(legend)}",
                say(survey.lost_in_short(_LOST_LISTED)),
                *map(say, survey.findings()),
                *(f"-# {say(note)}" for note in survey.blanks()),
            ),
            Row(buttons),
        ]
    )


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
    heading = f"### {say(games.known(game).name)} · {code(f'G({format_numbers(numbers)})')}"
    another = Button(say(_("Another value")), action("which-value", handle))
    return Card([*joined([heading, *steps_blocks(say, steps)]), Row([*neighbours, another])])


def csv_card(say: Voice, game: str, data: bytes) -> Card:
    return Card([say(_("The Grundy values of {game}:", game=Code(game[:200]))), File("grundy.csv", data)])
