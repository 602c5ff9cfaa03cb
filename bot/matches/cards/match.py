"""The card of a board game. The board and its buttons come last, so they stay under the thumb."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.boards import pictures
from bot.boards.picking import picker, target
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
    lines,
    link,
    player_name,
    steps_blocks,
    title,
)
from bot.core.language import Voice
from bot.core.players import BOT, OPEN_SEAT, Erased
from bot.matches.model.match import Casual, Ending, Level, Match, Status
from bot.matches.model.play import BoardPlay
from bot.matches.model.timer import Running
from bot.matches.model.turns import explained_ply
from solver.explanation import Step
from solver.text import Text, _

LEVELS = {Level.PERFECT: _("perfect"), Level.MEDIUM: _("medium"), Level.EASY: _("easy")}


@dataclass(frozen=True)
class Frame:
    """What the occasion adds to a card."""

    stakes: Text
    notes: Sequence[str] = ()
    """Lines under the heading."""
    buttons: Sequence[Button] = ()


def casual_frame(match: Match) -> Frame:
    say, hinted = Voice(match.place.language), isinstance(match.occasion, Casual) and match.occasion.hinted
    stakes = _("A casual match with hints.") if hinted else _("A casual match: it does not count.")
    explain = Button(say(_("Explain")), action("explain", match.id))
    if not match.finished:
        hint = Button(say(_("Hint")), action("hint", match.id, match.version, 1))
        return Frame(stakes, buttons=[hint, explain, resign_button(say, match)])
    if match.came_to_nothing:
        return Frame(stakes)
    again = Button(say(_("Rematch")), action("rematch", match.id), "primary")
    both_here = not any(isinstance(player, Erased) for player in match.players)
    return Frame(stakes, buttons=[*([again] if both_here else []), *review_button(say, match), explain])


def match_card(match: Match, frame: Frame, reason: Sequence[Step], tapped: str) -> Card:
    say, board = Voice(match.place.language), match.board
    blocks: list[Block] = [
        lines(heading(say, match, frame.stakes), *frame.notes),
        *_story(say, match, reason),
    ]
    if match.status is Status.PLAYING:
        ids = target("pick", "move", match.id, match.version)
        picking = picker(say, board.ruleset, board.positions[-1], board.past, tapped, ids)
        blocks += [picking.picture, lines(turn_line(say, match), picking.prompt), *picking.choices]
        # Back pushes a fourth button out while a move is being picked, which keeps the row on one line.
        return Card([*blocks, Row([*picking.back, *frame.buttons][:3])])
    blocks.append(board_picture(say, board))
    if match.status is Status.PENDING:
        return Card([*blocks, *_challenge(say, match)], Accent.WAITING)
    person_won = match.winner is not None and match.players[match.winner] != BOT
    blocks += [bold(say(outcome(say, match))), Row(frame.buttons)]
    return Card(blocks, Accent.GOOD if person_won else Accent.OVER)


def board_picture(say: Voice, board: BoardPlay) -> Picture:
    return pictures.picture(say, board.ruleset, Scene(board.positions[-1], board.past))


def heading(say: Voice, match: Match, stakes: Text) -> str:
    board = match.board
    first, second = (
        player_name(say, player) + (f" ({say(LEVELS[match.level])})" if player == BOT else "")
        for player in match.players
    )
    return lines(
        title(say(board.ruleset.name), board.written()),
        say(_("{first} vs {second}", first=first, second=second)),
        f"-# {say(board.ruleset.rules)} {say(stakes)}" if len(board.moves) < 3 else f"-# {say(stakes)}",
    )


def card_link(match: Match) -> str | None:
    return link(match.place, match.message_id) if match.message_id else None


def move_line(say: Voice, match: Match, ply: int) -> str:
    what = match.board.describe(match.board.moves[ply])
    return f"**{player_name(say, match.players[ply % 2])}**: {say(what)}"


def _story(say: Voice, match: Match, reason: Sequence[Step]) -> list[Block]:
    plies, explained = range(len(match.board.moves))[-2:], explained_ply(match)
    if explained is None:
        return [lines(*(move_line(say, match, ply) for ply in plies))] if plies else []
    if match.against_bot:
        before = [move_line(say, match, ply) for ply in plies if ply < explained]
    else:
        before = [say(_("The match turned on move {n}.", n=explained + 1))]
    text, *attached = steps_blocks(say, reason, room=2400)
    after = [move_line(say, match, ply) for ply in plies[-1:] if ply > explained]
    return [lines(*before, move_line(say, match, explained), str(text), *after), *attached]


def time_left(match: Match) -> str:
    return countdown(match.timer.deadline) if isinstance(match.timer, Running) else ""


def turn_line(say: Voice, match: Match) -> str:
    turn = bold(say(_("{player} to move", player=player_name(say, match.mover))))
    return (
        f"{turn} ⏳ {time_left(match)}"
        if time_left(match)
        else f"{turn} · " + say(_("⏸️ Paused by the host."))
    )


def resign_button(say: Voice, match: Match) -> Button:
    return Button(say(_("Resign")), action("resign", match.id, match.version), "danger")


def review_button(say: Voice, match: Match) -> list[Button]:
    reviewable = isinstance(match.play, BoardPlay) and match.play.moves
    return [Button(say(_("Review")), action("review", match.id, 0))] if reviewable else []


def _challenge(say: Voice, match: Match) -> list[Block]:
    assert match.host
    host, invited = player_name(say, match.host), match.opponent_of(match.host)
    if invited == OPEN_SEAT:
        offer, yes, no = _("{host} is looking for an opponent.", host=host), _("Take the seat"), _("Withdraw")
    else:
        offer = _("{host} challenges {player}.", host=host, player=player_name(say, invited))
        yes, no = _("Accept"), _("Decline")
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
    return [lines(bold(say(offer)), say(terms)), Row(buttons)]


def outcome(say: Voice, match: Match) -> Text:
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
    return _("🏆 {winner} wins!", winner=winner)
