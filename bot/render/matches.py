"""The card of a match. The board and its buttons come last, so they stay under the thumb."""

from collections.abc import Sequence
from typing import Any

from bot.boards import pictures
from bot.boards.picking import picker, target
from bot.boards.presenter import Scene
from bot.domain.match import BOT, GUESS, TEAM, Ending, Level, Match, Status
from bot.domain.turns import explained_ply
from bot.render import guessing
from bot.render.card import (
    Accent,
    Block,
    Button,
    Card,
    Row,
    action,
    bold,
    countdown,
    lines,
    link,
    mention,
    steps_blocks,
    title,
)
from bot.render.language import Voice, code
from solver.explanation import Step
from solver.text import Text, _

LEVELS = {Level.PERFECT: _("perfect"), Level.MEDIUM: _("medium"), Level.EASY: _("easy")}


def player_name(say: Voice, player: int | None) -> str:
    if player is None:
        return say(_("an open seat"))
    if player <= TEAM:
        return say(_("The channel") if player == TEAM else _("(erased)"))
    return "nimbot" if player == BOT else mention(player)


def card_link(match: Match) -> str | None:
    return link(match.place.guild_id, match.place.channel_id, match.message_id) if match.message_id else None


def move_line(say: Voice, match: Match, ply: int) -> str:
    what = match.ruleset.notation.describe(match.ruleset.notation.parse_move(match.moves[ply]))
    return f"**{player_name(say, match.players[ply % 2])}**: {say(what)}"


def past_of(match: Match) -> list[tuple[Any, Any]]:
    return list(zip(match.positions, map(match.ruleset.notation.parse_move, match.moves), strict=False))


def match_card(match: Match, reason: Sequence[Step], tapped: str = "", earlier: Match | None = None) -> Card:
    """`earlier` is the first game of a night's pairing, when this is the second."""
    say = Voice(match.place.language)
    blocks: list[Block] = [heading(say, match), *_story(say, match, reason)]
    if earlier and (match.finished or len(match.moves) < 2):
        blocks[0] = lines(
            str(blocks[0]), say(_("Game 1 (#{n}): {result}", n=earlier.id, result=outcome(say, earlier)))
        )
    past = past_of(match)
    if match.status is Status.PLAYING:
        ids = target("pick", "move", match.id, match.version)
        picking = picker(say, match.ruleset, match.positions[-1], past, tapped, ids)
        blocks += [picking.picture, lines(turn_line(say, match), picking.prompt), *picking.choices]
        if earlier and earlier.is_no_show and match.night and not match.moves:
            late = _(
                "{player}, press I'm here before your turn, or you forfeit this game too.",
                player=player_name(say, earlier.mover),
            )
            blocks[0] = lines(str(blocks[0]), say(late))
            here = Button(say(_("I'm here")), action("join", match.night.id), "success")
            return Card([*blocks, Row([*picking.back, here, *_playing_buttons(say, match)])])
        # Back stands in for Resign while a move is being picked, which keeps the row on one line.
        return Card([*blocks, Row([*picking.back, *_playing_buttons(say, match)][:3])])
    blocks.append(pictures.picture(say, match.ruleset, Scene(match.positions[-1], past)))
    if match.status is Status.PENDING:
        return Card([*blocks, *_challenge(say, match)], Accent.WAITING)
    blocks.append(bold(say(outcome(say, match))))
    if earlier:
        games = [(earlier, _("Review game 1")), (match, _("Review game 2"))]
        blocks.append(
            Row([Button(say(label), action("review", game.id, 0)) for game, label in games if game.moves])
        )
    elif not match.night and (match.moves or match.winner is not None):
        blocks.append(Row(_finished_buttons(say, match)))
    return Card(
        blocks, Accent.OVER if match.winner is None or match.players[match.winner] == BOT else Accent.GOOD
    )


def heading(say: Voice, match: Match) -> str:
    first, second = (
        player_name(say, player) + (f" ({say(LEVELS[match.level])})" if player == BOT else "")
        for player in match.players
    )
    stakes = _stakes(match)
    return lines(
        title(say(match.ruleset.name), match.notation()),
        say(_("{first} vs {second}", first=first, second=second)),
        f"-# {say(match.ruleset.rules)} {say(stakes)}" if len(match.moves) < 3 else f"-# {say(stakes)}",
    )


def _stakes(match: Match) -> Text:
    if match.night is None:
        return _("A casual match with hints.") if match.hinted else _("A casual match: it does not count.")
    if TEAM in match.players:
        return _("A team game (#{n}): it does not count for the season.", n=match.id)
    game = 2 if match.rematch_of else 1
    return _(
        "Round {round}, game {game} of 2 (#{n}): a win is a point.",
        round=match.night.round,
        game=game,
        n=match.id,
    )


def _story(say: Voice, match: Match, reason: Sequence[Step]) -> list[Block]:
    plies, explained = range(len(match.moves))[-2:], explained_ply(match)
    if explained is None:
        return [lines(*(move_line(say, match, ply) for ply in plies))] if plies else []
    before = [move_line(say, match, ply) for ply in plies if ply < explained and match.against_bot]
    if not match.against_bot:
        before = [say(_("The match turned on move {n}.", n=explained + 1))]
    text, *attached = steps_blocks(say, reason, room=2400)
    after = [move_line(say, match, ply) for ply in plies[-1:] if ply > explained]
    return [lines(*before, move_line(say, match, explained), str(text), *after), *attached]


def turn_line(say: Voice, match: Match) -> str:
    turn = bold(say(_("{player} to move", player=player_name(say, match.mover))))
    if match.deadline is None:
        return f"{turn} · " + say(_("⏸️ Paused by the host."))
    return f"{turn} ⏳ {countdown(match.deadline)}"


def _playing_buttons(say: Voice, match: Match) -> list[Button]:
    resign = Button(say(_("Resign")), action("resign", match.id, match.version), "danger")
    if match.night:
        return [resign]
    return [
        Button(say(_("Hint")), action("hint", match.id, match.version, 1)),
        Button(say(_("Explain")), action("explain", match.id)),
        resign,
    ]


def _finished_buttons(say: Voice, match: Match) -> list[Button]:
    return [
        Button(say(_("Rematch")), action("rematch", match.id), "primary"),
        *review_button(say, match),
        Button(say(_("Explain")), action("explain", match.id)),
    ]


def review_button(say: Voice, match: Match) -> list[Button]:
    return (
        [Button(say(_("Review")), action("review", match.id, 0))]
        if match.moves and match.game != GUESS
        else []
    )


def _challenge(say: Voice, match: Match) -> list[Block]:
    host, invited = mention(match.host), match.opponent_of(match.host)
    if invited is None:
        offer, yes, no = _("{host} is looking for an opponent.", host=host), _("Take the seat"), _("Withdraw")
    else:
        offer, yes, no = (
            _("{host} challenges {player}.", host=host, player=mention(invited)),
            _("Accept"),
            _("Decline"),
        )
    terms = _(
        "First move: {player}. Each move has {n} seconds. The offer ends {when}.",
        player=player_name(say, match.players[0]),
        n=match.clock,
        when=countdown(match.deadline or 0),
    )
    buttons = [
        Button(say(yes), action("accept", match.id, match.version), "success"),
        Button(say(no), action("decline", match.id, match.version)),
    ]
    return [lines(bold(say(offer)), say(terms)), Row(buttons)]


def outcome(say: Voice, match: Match) -> Text:
    if match.game == GUESS:
        return guessing.outcome(match)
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


def moved_card(match: Match) -> Card:
    """What is left of a card once `/board` has posted a fresh one."""
    say = Voice(match.place.language)
    return Card([say(_("This match continues [further down]({link}).", link=card_link(match)))], Accent.OVER)


def over_card(say: Voice, match: Match) -> Card:
    return Card(
        [lines(say(_("This match is over.")), say(outcome(say, match))), Row(review_button(say, match))],
        Accent.OVER,
    )


def played_card(say: Voice, match: Match, since: int) -> Card:
    """The private receipt for a typed move."""
    if match.game == GUESS:
        return Card([guessing.receipt(say, match), *go_to(say, match)], Accent.GOOD)
    result = say(outcome(say, match)) if match.finished else code(match.notation())
    played = lines(*(move_line(say, match, ply) for ply in range(since, len(match.moves))), result)
    return Card([played, *go_to(say, match)], Accent.GOOD)


def go_to(say: Voice, match: Match) -> list[Row]:
    address = card_link(match)
    return [Row([Button(say(_("Go to the card")), address, "link")])] if address else []


def other_open_card(say: Voice, match: Match) -> Card:
    text = _("You have an earlier match open here too. /move and /board follow your lowest card.")
    buttons = [
        Button(say(_("Resume the earlier one")), action("resume", match.id), "primary"),
        Button(say(_("End it")), action("end", match.id), "danger"),
    ]
    return Card([say(text), Row(buttons)], Accent.WAITING)
