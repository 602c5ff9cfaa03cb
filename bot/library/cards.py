"""The library's list, and one entry. All are private."""

from collections.abc import Mapping, Sequence

from bot.core.cards import (
    Accent,
    Block,
    Button,
    Card,
    File,
    Menu,
    Row,
    action,
    fenced,
    game_handle,
    lines,
    page_turner,
)
from bot.core.language import Voice, code
from bot.library.model import MAX_ENTRIES, MAX_POSITIONS, SET_EXAMPLE, Saved, SavedRule, SavedSet, written
from solver.core.text import Code, Text, _, plural

PAGE = 15
_MAX_SHOWN, _MAX_RULE_LISTED = 1500, 80


def as_text(entry: Saved, names: Mapping[str, str]) -> str:
    """What would save it again."""
    if isinstance(entry, SavedRule):
        return entry.game
    return "\n".join(written(task, names) for task in entry.tasks)


def _content(entry: Saved, names: Mapping[str, str], file: str) -> Block:
    text = as_text(entry, names)
    return fenced(text) if len(text) <= _MAX_SHOWN else File(file, text.encode())


def _size(entry: SavedSet) -> Text:
    return plural("{n} position", "{n} positions", len(entry.tasks))


def entry_card(
    say: Voice,
    heading: Text,
    entry: Saved,
    names: Mapping[str, str],
    old: Saved | None = None,
    left_behind: Sequence[str] = (),
) -> Card:
    """`left_behind` names the sets that have positions of the rule that was replaced."""
    blocks = [f"### {say(heading)}", _content(entry, names, "set.txt")]
    if old and as_text(old, names) != as_text(entry, names):
        blocks += [say(_("It replaces this:")), _content(old, names, "old.txt")]
    if left_behind:
        stale = _(
            "⚠️ These sets keep the old rule: {sets}. To change one, open it in /library list, press Edit, "
            "and put {name} in place of the rule.",
            sets=", ".join(map(code, left_behind)),
            name=Code(entry.name),
        )
        blocks.append(say(stale))
    if isinstance(entry, SavedRule):
        use = _(
            "Its name now works as the game of any command, such as /play, /solve or /night start, and in sets."
        )
        button = Button(say(_("Practise")), action("practise", game_handle(entry.game)))
    else:
        use = _(
            "{size}. Use it with {night} or {homework}.",
            size=_size(entry),
            night=Code(f"/night start set:{entry.name}"),
            homework=Code("/homework assign"),
        )
        button = Button(say(_("Edit")), action("library-edit", entry.name))
    return Card([*blocks, f"-# {say(use)}", Row([button])], Accent.GOOD)


def removed_card(say: Voice, entry: Saved, names: Mapping[str, str]) -> Card:
    text = _(
        "{name} is removed. Matches, nights and homework that use it go on. It was:", name=Code(entry.name)
    )
    return Card([say(text), _content(entry, names, "set.txt")])


def refused_card(say: Voice, why: Text, name: str) -> Card:
    return Card(
        [say(why), Row([Button(say(_("Correct it")), action("library-correct", name), "primary")])],
        Accent.BAD,
    )


def list_card(say: Voice, entries: Sequence[Saved], page: int, is_coach: bool) -> Card:
    """Only a coach sees what is in a set."""
    page, turner = page_turner(page, len(entries), PAGE, lambda to: action("library", to))
    shown = entries[page * PAGE : (page + 1) * PAGE]

    def about(entry: Saved) -> str:
        if isinstance(entry, SavedSet):
            return say(_size(entry))
        return code(
            entry.game if len(entry.game) <= _MAX_RULE_LISTED else entry.game[:_MAX_RULE_LISTED] + "…"
        )

    empty = _(
        "Nothing is saved yet. A coach can save a rule with /library rule, "
        "or a set such as {example} with /library set.",
        example=Code(SET_EXAMPLE),
    )
    limits = _(
        "{used} of {n} entries are used. A set holds up to {positions} positions.",
        used=len(entries),
        n=MAX_ENTRIES,
        positions=MAX_POSITIONS,
    )
    listed = [f"- {code(entry.name)} · {about(entry)}" for entry in shown] or [say(empty)]
    options = [Button(entry.name, action("library-show", entry.name)) for entry in shown]
    menu = [Menu(say(_("Open an entry")), options)] if is_coach and options else []
    return Card([lines("### " + say(_("📚 Library")), *listed, f"-# {say(limits)}"), *menu, turner])
