"""The card of a guessing game."""

from bot.boards import palette
from bot.boards.canvas import WIDTH, Canvas
from bot.core.cards import (
    Accent,
    Block,
    Button,
    Card,
    Picture,
    Row,
    action,
    bold,
    fenced,
    lines,
    player_name,
    small,
)
from bot.core.language import Voice, code
from bot.guessing import model
from bot.guessing.model import GUESSER, JUDGE
from bot.matches.cards.match import time_left
from bot.matches.model.match import Ending, Match
from solver.core.text import Text, _, plural
from solver.interactive.guessing import Judge, form
from solver.interactive.interactor import Outcome

_BAR_LEFT, _BAR = 24, WIDTH - 48


def guess_card(match: Match) -> Card:
    say, judge, role = Voice(match.place.language), model.state(match), model.role(match)
    protocol = judge.protocol
    if role == GUESSER:
        task = _(
            "{player} looks for a number from 1 to {high}.",
            player=player_name(say, match.players[0]),
            high=protocol.high,
        )
        note = _("The judge is adaptive: it never settles on a secret, so luck cannot win.")
    else:
        task = _(
            "{player} thinks of a number from 1 to {high}.",
            player=player_name(say, match.players[0]),
            high=protocol.high,
        )
        note = _("I will find it in at most {n} queries.", n=protocol.needed(protocol.high))
    heading = "### " + say(_("Guess the number")) + f" · {code(protocol.key)}"
    blocks: list[Block] = [
        lines(heading, say(task), f"-# {say(protocol.rule)} {say(note)}"),
        _transcript(judge),
    ]
    if not match.finished:
        ask = _guesser_turn if role == GUESSER else _judge_turn
        return Card([*blocks, *range_blocks(say, judge), *ask(say, match, judge)])
    buttons = [Button(say(_("Play again")), action("guess", role, protocol.key), "primary")]
    if role == JUDGE and match.ending is Ending.PLAYED:
        buttons.append(Button(say(_("Undo")), action("undo", match.id, match.version)))
    blocks += [bold(say(outcome(match))), *(_review(say, judge) if role == GUESSER else []), Row(buttons)]
    return Card(blocks, Accent.GOOD if judge.verdict is Outcome.ACCEPTED else Accent.OVER)


def _transcript(judge: Judge) -> str:
    rows = [f"{judge.protocol.query(exchange.query)} → {exchange.reply}" for exchange in judge.exchanges]
    if judge.answer and not judge.protocol.ends_on_hit:
        rows.append(f"! {judge.answer}")
    return fenced("\n".join(rows)) if rows else ""


def _range_left(judge: Judge) -> Text:
    left = judge.left
    return plural(
        "Left: only {low}.", "Left: {low} to {high}, {n} numbers.", len(left), low=left[0], high=left[-1]
    )


def range_blocks(say: Voice, judge: Judge) -> list[Block]:
    legend = [_("The coloured part is where the secret can still be.")]
    if len(judge.exchanges) > 1:
        legend.append(_("The lower bar enlarges what was left before the last query."))
    return [_range_picture(say, judge), small(" ".join(map(say, legend)))]


def _range_picture(say: Voice, judge: Judge) -> Picture:
    """What is left of the whole range and, enlarged below it, of the range before the last query."""
    spans = [range(1, judge.protocol.high + 1), *(exchange.before for exchange in judge.exchanges[1:][-1:])]
    canvas = Canvas(16 + 100 * len(spans))
    for row, span in enumerate(spans):
        top = 22 + 100 * row
        width = max(6, _BAR * len(judge.left) / len(span))
        left = min(_BAR * (judge.left[0] - span[0]) / len(span), _BAR - width)
        canvas.box(_BAR_LEFT, top, _BAR, 40, palette.RAISED, 8)
        canvas.box(_BAR_LEFT + left, top, width, 40, palette.CHOSEN, min(8, width / 2))
        canvas.text(_BAR_LEFT + 8 * len(str(span[0])), top + 62, span[0], 26, palette.MUTED)
        canvas.text(_BAR_LEFT + _BAR - 8 * len(str(span[-1])), top + 62, span[-1], 26, palette.MUTED)
    return Picture(canvas.png(), say.plain(_range_left(judge)))


def _status(say: Voice, match: Match, judge: Judge) -> str:
    queries = plural("{n} query left", "{n} queries left", judge.queries_left)
    return lines(say(_range_left(judge)), f"{say(queries)} ⏳ {time_left(match)}")


def _give_up(say: Voice, match: Match) -> Button:
    return Button(say(_("Give up")), action("resign", match.id, match.version), "danger")


def _guesser_turn(say: Voice, match: Match, judge: Judge) -> list[Block]:
    send = Button(say(_("Send a line…")), action("ask", match.id, match.version), "primary")
    return [lines(_status(say, match, judge), say(form(judge.protocol))), Row([send, _give_up(say, match)])]


def _judge_turn(say: Voice, match: Match, judge: Judge) -> list[Block]:
    query = judge.best_query()
    outcomes = judge.outcomes(query)
    why = _(
        "{x} is the middle, so whatever you reply, at most {rest} of the {n} numbers stay.",
        x=query,
        rest=max(map(len, outcomes.values())),
        n=len(judge.left),
    )
    replies = [
        Button(
            f"{reply} · {say(_meaning(left, query))}",
            action("move", match.id, match.version, reply),
            "primary",
        )
        for reply, left in reversed(outcomes.items())
    ]
    undo = Button(say(_("Undo")), action("undo", match.id, match.version), disabled=not match.play.moves)
    asking = bold(say(_("I ask: {query}", query=code(judge.protocol.query(query)))))
    return [
        lines(_status(say, match, judge), asking, f"-# {say(why)}"),
        Row(replies),
        Row([undo, _give_up(say, match)]),
    ]


def _meaning(left: range, query: int) -> Text:
    """A reply in the user's own terms, so that nobody has to decode the protocol to be honest."""
    if query not in left:
        relation = ">" if left[0] > query else "<"
    else:
        relation = "=" if len(left) == 1 else "≥" if left[0] == query else "≤"
    return _("mine is {relation} {x}", relation=relation, x=query)


def outcome(match: Match) -> Text:
    judge = model.state(match)
    count = len(judge.exchanges)
    if match.ending is Ending.TIMEOUT:
        return _("Time ran out.")
    if match.ending is not Ending.PLAYED:
        return _("The match was ended without a result.")
    if model.role(match) == JUDGE:
        return _("Your number is {x}. Queries used: {n}.", x=judge.answer, n=count)
    if judge.verdict is Outcome.ACCEPTED:
        return _("🏆 Accepted: it is {x}. Queries used: {n}.", x=judge.answer, n=count)
    if judge.why:
        return _("Wrong answer. {cause}", cause=judge.why)
    return _("Out of queries. The secret could be {secret}.", secret=judge.witness)


def _review(say: Voice, judge: Judge) -> list[Block]:
    optimal = say(_("Halving each time needs {n} queries.", n=judge.protocol.needed(judge.protocol.high)))
    if not judge.exchanges:
        return [optimal]
    gains = [
        f"{n:>2} {exchange.bits:5.2f} {len(exchange.left):>11}"
        for n, exchange in enumerate(judge.exchanges, 1)
    ]
    doomed = judge.point_of_no_return()
    certainty = _("Success stayed certain after every query.")
    if judge.verdict is not Outcome.ACCEPTED:
        certainty = plural(
            "The queries were enough, and had left {n} number.",
            "The queries were enough, but {n} numbers were still possible.",
            len(judge.left),
        )
    if doomed:
        certainty = _("After query {n}, the queries left were too few to be sure of success.", n=doomed)
        gains[doomed - 1] += " ←"
    legend = _("What each query gained, in halvings, and how many numbers it left:")
    return [lines(say(legend), fenced("\n".join(gains)), say(certainty), optimal)]


def receipt(say: Voice, match: Match) -> str:
    """The private answer to `/move`: enough to go on without looking at the card."""
    judge = model.state(match)
    if match.finished:
        return say(outcome(match))
    if model.role(match) == JUDGE:
        return say(_("I ask: {query}", query=code(judge.protocol.query(judge.best_query()))))
    query, reply, _before, _left = judge.exchanges[-1]
    return lines(code(f"{judge.protocol.query(query)} → {reply}"), _status(say, match, judge))
