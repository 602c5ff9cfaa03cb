"""Discord's limits on a message, and the one place where any card is made to keep them.

Cards are designed to fit. This is for what nobody foresaw, since a card that Discord refuses is a match
that can be neither seen nor ended.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.core.cards import MENU_LENGTH, ROW_LENGTH, Block, Button, Card, File, Menu, Picture, Row
from bot.core.terms import kept_whole

MAX_TEXT, MAX_PLAIN_TEXT = 4000, 2000
MAX_COMPONENTS, MAX_FILES = 40, 10
MAX_LABEL, MAX_PLACEHOLDER, MAX_ID, MAX_ADDRESS = 80, 150, 100, 512
WHOLE_TEXT = "card.txt"
_SHORTEST_LINE = 60
_FENCE = "```"


def cut(text: str, room: int) -> str:
    """
    >>> cut("abcdef", 4), cut("abcd", 4)
    ('abc…', 'abcd')
    """
    return text if len(text) <= room else text[: room - 1] + "…"


def _cut_markup(text: str, room: int) -> str:
    """Code that is cut is closed, so that what follows stays as it was."""
    if len(text) <= room:
        return text
    kept = text[: max(0, room - len(f"…\n{_FENCE}"))].rstrip("`")
    if kept.count(_FENCE) % 2:
        return f"{kept}…\n{_FENCE}"
    return f"{kept}…`" if kept.count("`") % 2 else f"{kept}…"


def shortened(texts: Sequence[str], room: int) -> list[str]:
    """The longest lines give way first, and then the longest texts. Short ones, such as whose turn it is, stay."""
    if sum(map(len, texts)) <= room:
        return list(texts)
    lines = [text.split("\n") for text in texts]
    breaks = sum(len(own) - 1 for own in lines)
    longest_line = max(_SHORTEST_LINE, _share([len(line) for own in lines for line in own], room - breaks))
    texts = ["\n".join(_cut_markup(line, longest_line) for line in own) for own in lines]
    longest_text = _share(list(map(len, texts)), room)
    return [_cut_markup(text, longest_text) for text in texts]


def _share(lengths: Sequence[int], room: int) -> int:
    """The most that each may have, so that together they fit."""
    for served, length in enumerate(sorted(lengths)):
        if length > (share := room // (len(lengths) - served)):
            return share
        room -= length
    return max(lengths)


def with_whole_text(card: Card) -> Card:
    """Attaches the text of a card that will be shortened."""
    texts = [block for block in card.blocks if isinstance(block, str)]
    if sum(len(kept_whole(text)) for text in texts) <= MAX_TEXT:
        return card
    return replace(card, blocks=[*card.blocks, File(WHOLE_TEXT, "\n".join(texts).encode())])


def fitted(card: Card) -> list[Block]:
    """The blocks that Discord will take."""
    blocks = _few_enough(list(_valid(card.blocks)))
    texts = iter(shortened([kept_whole(block) for block in blocks if isinstance(block, str)], MAX_TEXT))
    return [next(texts) if isinstance(block, str) else block for block in blocks]


def _valid(blocks: Sequence[Block]) -> Iterator[Block]:
    """Without what is empty, or can never work. A move whose id is too long can still be typed."""
    ids: set[str] = set()
    files = 0
    for block in blocks:
        match block:
            case Row(buttons):
                if usable := _usable(buttons, ids)[:ROW_LENGTH]:
                    yield Row(usable)
            case Menu(placeholder, options):
                if usable := _usable(options, set())[:MENU_LENGTH]:
                    yield Menu(cut(placeholder, MAX_PLACEHOLDER), usable)
            case Picture() | File():
                if (files := files + 1) <= MAX_FILES:
                    yield block
            case str() if block.strip():
                yield block


def _usable(buttons: Sequence[Button], ids: set[str]) -> list[Button]:
    usable = []
    for button in buttons:
        is_link = button.style == "link"
        if len(button.action) <= (MAX_ADDRESS if is_link else MAX_ID) and (
            is_link or button.action not in ids
        ):
            ids.add(button.action)
            usable.append(
                button
                if len(button.label) <= MAX_LABEL
                else replace(button, label=cut(button.label, MAX_LABEL))
            )
    return usable


def _few_enough(blocks: list[Block]) -> list[Block]:
    """The last row stays, since it holds the way out. So does whatever follows it."""
    if _components(blocks) <= MAX_COMPONENTS:
        return blocks
    merged: list[Block] = []
    for block in blocks:
        if merged and isinstance(merged[-1], str) and isinstance(block, str):
            merged[-1] += "\n" + block
        else:
            merged.append(block)
    while _components(merged) > MAX_COMPONENTS:
        controls = [index for index, block in enumerate(merged) if isinstance(block, Row | Menu)]
        others = [index for index in range(len(merged)) if index not in controls]
        del merged[(controls[:-1] or others)[-1]]
    return merged


def _components(blocks: Sequence[Block]) -> int:
    """With the container round them."""
    inside = (len(block.buttons) if isinstance(block, Row) else isinstance(block, Menu) for block in blocks)
    return 1 + len(blocks) + sum(inside)
