"""A card as plain data, and the ids of its buttons.

A button's id is `verb:argument:...` and holds everything that a press needs, so buttons outlive
the process that posted them. Posted ids are public: a verb keeps its meaning for ever.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from hashlib import sha256
from typing import Literal

from bot.core.language import Voice, code
from bot.core.players import Bot, Channel, Erased, OpenSeat, Person, Place, Player
from solver.core.text import Text, _

ROW_LENGTH = 5
MENU_LENGTH = 25
MAX_ALT = 1024
HANDLE_MARK = "@"
_START_OF_2015 = 1_420_070_400
_GAME_IN_AN_ID, _POSITION_IN_AN_ID = 24, 68


class Accent(IntEnum):
    PLAIN = 0x5865F2
    WAITING = 0xF0B232
    GOOD = 0x3BA55D
    BAD = 0xED4245
    OVER = 0x80848E


@dataclass(frozen=True)
class Button:
    label: str
    action: str
    """An id made by `action`, or the address of a link."""
    style: Literal["primary", "secondary", "success", "danger", "link"] = "secondary"
    disabled: bool = False


@dataclass(frozen=True)
class Row:
    buttons: Sequence[Button]


@dataclass(frozen=True)
class Menu:
    """A select whose options act as buttons do."""

    placeholder: str
    options: Sequence[Button]


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt: str
    in_words: str = ""
    """What stands in its place where nothing can be attached, if not the start of `alt`."""


@dataclass(frozen=True)
class File:
    name: str
    data: bytes


Block = str | Row | Menu | Picture | File


@dataclass(frozen=True)
class Card:
    blocks: Sequence[Block]
    accent: Accent = Accent.PLAIN
    pings: Sequence[Person] = ()
    """Who is notified when it is posted. The text must mention them; an edit notifies nobody."""


def action(verb: str, *arguments: object) -> str:
    return ":".join([verb, *map(str, arguments)])


def game_handle(game: str) -> str:
    """What stands for a game in an id: itself, or a handle for which `texts.keep` has to be called."""
    return game if len(game) <= _GAME_IN_AN_ID and ":" not in game else _handle(game)


def position_handle(position: str) -> str:
    """It has to stand last in its id."""
    return position if len(position) <= _POSITION_IN_AN_ID else _handle(position)


def _handle(text: str) -> str:
    return HANDLE_MARK + sha256(text.encode()).hexdigest()[: _GAME_IN_AN_ID - 1]


def rows(buttons: Sequence[Button]) -> list[Row]:
    return [Row(buttons[start : start + ROW_LENGTH]) for start in range(0, len(buttons), ROW_LENGTH)]


def page_turner(page: int, count: int, size: int, turn_to: Callable[[int], str]) -> tuple[int, Row]:
    """The nearest page that there is, and its buttons, if there is more than one."""
    last = max(0, count - 1) // size
    page = min(max(page, 0), last)
    buttons = [
        Button("◀", turn_to(page - 1), disabled=page == 0),
        Button(f"{page + 1}/{last + 1}", turn_to(page), disabled=True),
        Button("▶", turn_to(page + 1), disabled=page == last),
    ]
    return page, Row(buttons if last else [])


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


def joined(blocks: Sequence[Block]) -> list[Block]:
    """Neighbouring texts as one, which saves height, and components under Discord's limit of 40."""
    merged: list[Block] = []
    for block in filter(None, blocks):
        if isinstance(block, str) and merged and isinstance(merged[-1], str):
            merged[-1] = lines(merged[-1], block)
        else:
            merged.append(block)
    return merged


def fenced(text: str) -> str:
    return f"```\n{text}\n```"


def mention(person: Person) -> str:
    return f"<@{person.id}>"


def player_name(say: Voice, player: Player) -> str:
    match player:
        case Person():
            return mention(player)
        case Erased():
            return say(_("(erased)"))
        case Bot():
            return "nimbot"
        case Channel():
            return say(_("The channel"))
        case OpenSeat():
            return say(_("an open seat"))


def question_card(say: Voice, question: str, label: Text, then: str) -> Card:
    """Asks before something that cannot be undone."""
    buttons = [Button(say(label), then, "danger"), Button(say(_("Cancel")), action("cancel"))]
    return Card([question, Row(buttons)], Accent.BAD)


def rule_guide_button(say: Voice) -> Button:
    return Button(say(_("How to write a rule")), action("rule-language"))


def countdown(at: float) -> str:
    return f"<t:{int(round(at, 3))}:R>"


def day_of_message(message_id: int) -> str:
    """An id begins with its time, in milliseconds from the start of 2015."""
    return f"<t:{(message_id >> 22) // 1000 + _START_OF_2015}:d>"


def link(place: Place, message_id: int) -> str:
    return f"https://discord.com/channels/{place.guild_id or '@me'}/{place.channel_id}/{message_id}"


def bold(text: str) -> str:
    return f"**{text}**"


def headline(fact: str) -> str:
    """The one thing that a card says first."""
    return f"### {fact}"


def small(text: str) -> str:
    return f"-# {text}" if text else ""


def title(name: str, position: str) -> str:
    """Says which position a card is about. It stands beside the name where both fit a phone's line."""
    gap = " · " if len(name + position) <= 26 else "\n-# "
    return f"-# {name}{gap}{code(position)}"
