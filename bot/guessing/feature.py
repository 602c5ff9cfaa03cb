from bot.core.feature import Feature
from bot.core.presses import OpensForm
from bot.guessing import cards, commands, model
from bot.matches.service.extensions import DialogueKind
from solver.core.text import _

FEATURE = Feature(
    commands=[commands.guess],
    presses={
        "guess": commands.start,
        "ask": OpensForm(commands.ask),
        "line": commands.line,
        "undo": commands.undo,
    },
    provides=[
        DialogueKind(
            key=model.KEY,
            name=_("Guess the number"),
            advance=model.advance,
            card=cards.guess_card,
            outcome=cards.outcome,
            receipt=cards.receipt,
        )
    ],
)
