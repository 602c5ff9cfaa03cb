"""The card of a team game, and a voter's private ballot."""

from collections.abc import Sequence
from itertools import starmap

from bot.analysis.cards import rules_lines
from bot.boards.explanations import steps_blocks
from bot.boards.picking import picker, target
from bot.core import columns
from bot.core.cards import Accent, Block, Button, Card, Row, action, bold, fenced, lines
from bot.core.heights import first_that_fits
from bot.core.language import Voice
from bot.matches.cards.match import (
    board_picture,
    heading,
    move_line,
    review_button,
    rules_button,
)
from bot.matches.model.match import Match
from bot.matches.model.play import Mark
from bot.nights.model.polls import Poll, last_poll_ply
from solver.core.explanation import Step
from solver.core.rules import Payoff
from solver.core.text import Text, _

_MAX_TALLY = 5


def team_card(
    match: Match, stakes: Text | None, poll: Poll, own_reason: Sequence[Step], bot_reason: Sequence[Step]
) -> Card:
    say, ply = Voice(match.place.language), last_poll_ply(match)
    top: list[Block] = [heading(say, match, stakes), board_picture(say, match.board)]
    if match.finished:
        below: list[Block] = [Row(review_button(say, match))]
    else:
        silence = _("Nobody voted, so the vote is open once more. If nobody votes again, the night ends.")
        count = _("{voted} of {n} have voted.", voted=poll.voted, n=poll.voters)
        vote = Button(say(_("Vote")), action("ballot", match.id, len(match.board.moves), ""), "primary")
        below = [
            lines(say(silence) if poll.reopened else "", say(count)),
            Row([vote, *rules_button(say, match)]),
        ]
    accent = Accent.PLAIN if not match.finished else Accent.GOOD if match.winner == 0 else Accent.OVER
    if ply is None:
        rules = rules_lines(say, match.board.ruleset, match.board.start)
        return Card(first_that_fits([[*top, rules, *below], [*top, *below]]), accent)

    def layout(own: Sequence[Step], bots: Sequence[Step]) -> list[Block]:
        reply = [move_line(say, match, ply + 1)] if ply + 1 < len(match.board.moves) else []
        story = [*steps_blocks(say, own, room=1400), *reply, *steps_blocks(say, bots, room=1400)]
        return [*top, _reveal(say, match, ply, poll), *story, *below]

    ways = [
        (own_reason, bot_reason),
        (own_reason, bot_reason[-1:]),
        (own_reason[-1:], bot_reason[-1:]),
        ((), ()),
    ]
    return Card(first_that_fits(starmap(layout, ways)), accent)


def _reveal(say: Voice, match: Match, ply: int, poll: Poll) -> str:
    total, most = sum(one.votes for one in poll.last), max((one.votes for one in poll.last), default=1)
    rows = [(one.votes, "✓" if one.winning else "", one.move) for one in poll.last[:_MAX_TALLY]]
    if rest := poll.last[_MAX_TALLY:]:
        rows.append((sum(one.votes for one in rest), "", say.plain(_("others"))))
    headings = [say.plain(_("Votes")), "✓", say.plain(_("Move"))]
    right = sum(one.votes for one in poll.last if one.winning)
    found = _("{found} of {n} found a best move.", found=right, n=total)
    if match.board.ruleset.rules.payoff is Payoff.WIN_OR_LOSS:
        found = _("{found} of {n} found a winning move.", found=right, n=total)
    if match.board.marks[ply] is Mark.LOST:
        found = _("No move could win here.")
    tied = sum(one.votes == most for one in poll.last) > 1
    lot = say(_("The vote was tied, so the move was drawn by lot.")) if tied else ""
    return lines(
        fenced("\n".join(columns.aligned([headings, *rows]))), say(found), lot, move_line(say, match, ply)
    )


def ballot_card(say: Voice, match: Match, tapped: str, chosen: str | None) -> Card:
    ids = target("ballot", "vote", match.id, len(match.board.moves))
    picking = picker(say, match.board.ruleset, match.board.positions[-1], match.board.past, tapped, ids)
    return Card(
        [_chosen(say, match, chosen), picking.picture, picking.prompt, *picking.choices, Row(picking.back)]
    )


def _chosen(say: Voice, match: Match, move: str | None) -> str:
    heading = "### " + say(_("🗳️ Vote {n}", n=len(match.board.moves) // 2 + 1))
    if move is None:
        return lines(heading, say(_("Only you see your vote, and you can change it until the vote closes.")))
    return lines(heading, bold(say(_("Your vote: {what}.", what=match.board.describe(move)))))


def voted_card(say: Voice, match: Match, move: str) -> Card:
    change = Button(say(_("Change my vote")), action("ballot", match.id, len(match.board.moves), ""))
    return Card([_chosen(say, match, move), Row([change])], Accent.GOOD)
