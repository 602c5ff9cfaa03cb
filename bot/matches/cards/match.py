"""The card of a board game. It opens with whose turn it is or who won. Then come the board, the last moves with
their table, and the buttons. What does not fit a phone is left to Explain and Rules.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.analysis.cards import rules_lines
from bot.boards import pictures
from bot.boards.explanations import steps_blocks
from bot.boards.picking import Picker, picker, target
from bot.boards.presenter import Scene
from bot.core.cards import (
    Accent,
    Block,
    Button,
    Card,
    Picture,
    Row,
    action,
    bold,
    countdown,
    headline,
    joined,
    lines,
    link,
    player_name,
    small,
    title,
)
from bot.core.heights import first_that_fits, fits
from bot.core.language import Voice, code
from bot.core.players import BOT, OPEN_SEAT, Erased
from bot.matches.model.match import Casual, Draw, Ending, Level, Match, Status
from bot.matches.model.play import BoardPlay, Mark
from bot.matches.model.timer import Running
from solver.core.explanation import HOW_TO_READ, WHAT_G_IS, Change, Legend, MoveTable, Step, Worth
from solver.core.text import Text, _

SEAT_MARKS = "🟨🟦"
"""In the colours that pictures give the seats."""
_ROOM_TO_PICK = 190
"""For the prompt and four lines of buttons."""
_ROW_OF_A_TABLE, _SHORT_RULE = 16, 60
LEVELS = {Level.PERFECT: _("perfect"), Level.MEDIUM: _("medium"), Level.EASY: _("easy")}


@dataclass(frozen=True)
class Frame:
    """What the occasion adds to a card."""

    stakes: Text | None
    notes: Sequence[str] = ()
    """Lines under the heading."""
    buttons: Sequence[Button] = ()


def casual_frame(match: Match) -> Frame:
    say, hinted = Voice(match.place.language), isinstance(match.occasion, Casual) and match.occasion.hinted
    usual = _("A casual match: it does not count.") if shows_rules(match) or match.finished else None
    stakes = _("A casual match with hints.") if hinted else usual
    explain = Button(say(_("Explain")), action("explain", match.id))
    if not match.finished:
        hint = Button(say(_("Hint")), action("hint", match.id, match.version, 1))
        return Frame(stakes, buttons=[hint, explain, resign_button(say, match)])
    if match.came_to_nothing:
        return Frame(stakes)
    return Frame(stakes, buttons=[*_play_again(say, match), *review_button(say, match), explain])


def _play_again(say: Voice, match: Match) -> list[Button]:
    """The first is the main one. Against the bot, the other side is offered where it has a chance."""
    if any(isinstance(player, Erased) for player in match.players):
        return []
    if not match.against_bot:
        return [Button(say(_("Rematch")), action("rematch", match.id), "primary")]
    main = Button(say(_("Try again")), action("again", match.id), "primary")
    if match.winner is not None and match.players[match.winner] != BOT:
        main = Button(say(_("New position")), action("another", match.id), "primary")
    first_seats_best = match.board.worths[0].best if match.board.worths else None
    bots_sign = 1 if match.players[0] == BOT else -1
    if first_seats_best is not None and bots_sign * first_seats_best >= 0:
        return [main, Button(say(_("Swap sides")), action("rematch", match.id))]
    return [main]


def match_card(match: Match, frame: Frame, reason: Sequence[Step], tapped: str) -> Card:
    say, board = Voice(match.place.language), match.board
    top = lines(heading(say, match, frame.stakes), *frame.notes)
    if match.status is Status.PLAYING:
        return Card(first_that_fits(_in_play(say, match, frame, top, reason, tapped)))
    if match.status is Status.PENDING:
        rules = rules_lines(say, board.ruleset, board.start)
        return Card([lines(top, rules), board_picture(say, board), *_terms(say, match)], Accent.WAITING)
    person_won = match.winner is not None and match.players[match.winner] != BOT
    ending: list[Block] = [
        top,
        board_picture(say, board),
        *_last_moves(say, match),
        _turning_point(say, match),
    ]
    return Card([*joined(ending), Row(frame.buttons)], Accent.GOOD if person_won else Accent.OVER)


def _in_play(
    say: Voice, match: Match, frame: Frame, top: str, reason: Sequence[Step], tapped: str
) -> Iterator[list[Block]]:
    """Its layouts, the fullest first. A table needs room for the next tap too, so that a tap does not move it."""
    board, ids = match.board, target("pick", "move", match.id, match.version)
    picking = picker(say, board.ruleset, board.positions[-1], board.past, tapped, ids)
    moves = _last_moves(say, match)
    sentences = steps_blocks(say, [step for step in reason if not isinstance(step, Change | MoveTable)])
    words = [
        f"↳ {one}" if isinstance(one, str) and "```" not in one else one for one in sentences[:1]
    ] + sentences[1:]
    controls = _controls(picking, frame, rules_button(say, match))
    rules = rules_lines(say, board.ruleset, board.start) if shows_rules(match) else _rule_in_short(board)
    controls_alone = _controls(picking, frame, []) if shows_rules(match) else controls
    above: list[Block] = [lines(top, rules), picking.picture]
    tables = [step for step in reason if isinstance(step, Change | MoveTable)]
    rows = sum(len(step.before.folded().rows) + 2 for step in tables if isinstance(step, Change))
    may_fit = tables and fits(
        [*above, *moves, *words], _ROOM_TO_PICK + _ROW_OF_A_TABLE * rows
    )  # before it is drawn
    legends = how_to_read(len(board.moves) - 2, reason)
    choices: list[Sequence[Step]] = [[*tables, *legends], tables] if legends else [tables]
    for steps in choices if may_fit else ():
        explained = [*above, *moves, *words, *steps_blocks(say, steps, room=2400)]
        if fits(explained, _ROOM_TO_PICK):
            yield [*explained, picking.prompt, *controls_alone]
    yield [*above, *moves, *words, picking.prompt, *controls_alone]
    yield [top, picking.picture, *moves, *words, picking.prompt, *controls]
    yield [top, picking.picture, *moves, picking.prompt, *controls]
    yield [top, picking.picture, *moves[-1:], picking.prompt, *controls]


def _controls(picking: Picker, frame: Frame, rules: Sequence[Button]) -> list[Block]:
    """The last row never changes. A phone's line holds three buttons with words, so Rules may shrink to its icon."""
    if len(frame.buttons) > 2:
        rules = [replace(button, label="📖") for button in rules]
    return [*picking.choices, Row(picking.back), Row([*frame.buttons[:-1], *rules, *frame.buttons[-1:]])]


def shows_rules(match: Match) -> bool:
    """Until a person has moved; in a game that they did not choose, until both players have."""
    return len(match.board.moves) <= (
        match.players[0] == BOT or (match.is_organised and not match.against_bot)
    )


def rules_button(say: Voice, match: Match) -> list[Button]:
    return [Button(say(_("Rules")), action("rules-of", match.id))]


def how_to_read(ply: int, reason: Sequence[Step]) -> list[Step]:
    """Goes with a match's first table."""
    worths = [step.before.worth for step in reason if isinstance(step, Change)] if ply < 2 else []
    legends = [WHAT_G_IS, HOW_TO_READ] if Worth.GRUNDY in worths else [HOW_TO_READ]
    return [Legend(text) for text in legends] if worths else []


def board_picture(say: Voice, board: BoardPlay) -> Picture:
    return pictures.picture(say, board.ruleset, Scene(board.positions[-1], board.past))


def heading(say: Voice, match: Match, stakes: Text | None) -> str:
    first, second = (_player(say, match, seat) for seat in (0, 1))
    return lines(
        headline(_fact(say, match)),
        small(_clock_line(say, match)) if match.status is Status.PLAYING else "",
        _game_line(say, match),
        sides_and_scores(say, match) or small(say(_("{first} vs {second}", first=first, second=second))),
        small(say(stakes)) if stakes else "",
    )


def _game_line(say: Voice, match: Match) -> str:
    """A position with nothing left in it is not worth writing, and "lost" would be taken for the result."""
    name, written = say(match.board.ruleset.name), match.board.written()
    is_gone = match.finished and (written == "[]" or written.endswith(("@ won", "@ lost", "@ drawn")))
    return small(name) if is_gone else title(name, written)


def _fact(say: Voice, match: Match) -> str:
    if match.status is Status.PLAYING:
        return say(_("{player} to move", player=player_name(say, match.mover)))
    if match.finished:
        return say(outcome(say, match))
    assert match.host
    host, invited = player_name(say, match.host), match.opponent_of(match.host)
    if invited == OPEN_SEAT:
        return say(_("{host} is looking for an opponent.", host=host))
    return say(_("{host} challenges {player}.", host=host, player=player_name(say, invited)))


def _player(say: Voice, match: Match, seat: int) -> str:
    player = match.players[seat]
    return player_name(say, player) + (f" ({say(LEVELS[match.level])})" if player == BOT else "")


def sides_and_scores(say: Voice, match: Match, ply: int = -1) -> str:
    """Nothing, in a game that has neither."""
    board = match.board
    rules, sides = board.ruleset.rules, board.ruleset.sides
    if not (sides or board.has_scores):
        return ""
    first_side = rules.side(board.positions[0]) if rules.side else 0

    def seat_line(seat: int) -> str:
        side = [say(sides[seat ^ first_side])] if sides else []
        score = [bold(str(board.states[ply].scores[seat]))] if board.has_scores else []
        return " ".join([SEAT_MARKS[seat], _player(say, match, seat), *side, *score])

    return lines(seat_line(0), seat_line(1))


def _rule_in_short(board: BoardPlay) -> str:
    return small(code(board.game)) if "->" in board.game and len(board.game) <= _SHORT_RULE else ""


def card_link(match: Match) -> str | None:
    return link(match.place, match.message_id) if match.message_id else None


def move_line(say: Voice, match: Match, ply: int) -> str:
    mover = match.players[match.board.states[ply].mover]
    return f"**{player_name(say, mover)}**: {say(match.board.describe_ply(ply))}"


def _last_moves(say: Voice, match: Match) -> list[str]:
    plies = range(len(match.board.moves))[-2:]
    return [
        *(small(move_line(say, match, ply)) for ply in plies[:-1]),
        *(move_line(say, match, ply) for ply in plies[-1:]),
    ]


def _turning_point(say: Voice, match: Match) -> str:
    mistakes = [ply for ply, mark in enumerate(match.board.marks) if mark is Mark.THREW]
    if match.is_sealed or not mistakes:
        return ""
    return small(say(_("The match turned on move {n}.", n=mistakes[-1] + 1)))


def time_left(match: Match) -> str:
    return countdown(match.timer.deadline) if isinstance(match.timer, Running) else ""


def _clock_line(say: Voice, match: Match) -> str:
    return say(
        _("⏳ Time is up {when}", when=time_left(match)) if time_left(match) else _("⏸️ Paused by the host.")
    )


def resign_button(say: Voice, match: Match) -> Button:
    return Button(say(_("Resign")), action("resign", match.id, match.version), "danger")


def review_button(say: Voice, match: Match) -> list[Button]:
    reviewable = isinstance(match.play, BoardPlay) and match.play.moves
    return [Button(say(_("Review")), action("review", match.id, 0))] if reviewable else []


def _terms(say: Voice, match: Match) -> list[Block]:
    yes, no = _("Accept"), _("Decline")
    if OPEN_SEAT in match.players:
        yes, no = _("Take the seat"), _("Withdraw")
    terms = _(
        "First move: {player}. Each move has {n} seconds. The offer ends {when}.",
        player=player_name(say, match.players[0]),
        n=match.clock,
        when=time_left(match),
    )
    buttons = [
        Button(say(yes), action("accept", match.id, match.version), "success"),
        Button(say(no), action("decline", match.id, match.version)),
    ]
    return [say(terms), Row(buttons)]


def outcome(say: Voice, match: Match) -> Text:
    if match.result == Draw():
        if match.ending is Ending.REPEATED:
            return _("🤝 A draw: the same position came up three times.")
        return _("🤝 A draw.")
    if match.winner is None:
        if match.ending is Ending.DECLINED:
            return _("The challenge was declined.")
        if match.ending is Ending.UNANSWERED:
            return _("The challenge expired.")
        if match.ending is Ending.VOID:
            return _("The game is void, and counts for nobody.")
        return _("The match was ended without a result.")
    winner, loser = (player_name(say, match.players[seat]) for seat in (match.winner, 1 - match.winner))
    if match.ending is Ending.RESIGNED:
        return _("{loser} resigned. {winner} wins!", loser=loser, winner=winner)
    if match.ending is Ending.FORFEIT:
        return _("{loser} is out of this round. {winner} wins!", loser=loser, winner=winner)
    if match.ending is Ending.TIMEOUT:
        return _("{loser} ran out of time. {winner} wins!", loser=loser, winner=winner)
    if isinstance(match.play, BoardPlay) and match.play.has_scores:
        scores = match.play.states[-1].scores
        return _("🏆 {winner} wins, {high} to {low}!", winner=winner, high=max(scores), low=min(scores))
    return _("🏆 {winner} wins!", winner=winner)
