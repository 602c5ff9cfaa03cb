"""A slash command that was typed or pasted whole, such as `/nim position:3 4 5`, as Discord reads it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from bot.core.errors import Refusal
from bot.core.names import unaccented
from solver.core.text import Code, Text, _, quoted

Described = Mapping[str, Any]
"""A command or an option, as the page's list of commands has it."""

_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_LARGEST = 2**53 - 1


class TypedCommand(NamedTuple):
    command: Described
    options: dict[str, object]


def read(text: str, commands: Sequence[Described], members: Mapping[str, int]) -> TypedCommand:
    """`members` has the id of each name that can follow an @."""
    line = re.sub(r"\s", " ", text).strip().removeprefix("/")
    for command in commands:
        name = " +".join(command["path"])
        if found := re.fullmatch(rf"(?i){name}(?: +(.*))?", line):
            return TypedCommand(command, _options(command, found[1] or "", members))
    group = [line.partition(" ")[0].lower()]
    if members_of_group := [command["path"][1] for command in commands if command["path"][:-1] == group]:
        choices = _("one of {choices}", choices=", ".join(members_of_group))
        raise Refusal(_("{option} takes {what}.", option=Code(f"/{group[0]}"), what=choices))
    raise Refusal(
        _("There is no command {name}. Type / alone to see them all.", name=quoted("/" + line.split(":")[0]))
    )


def _options(command: Described, text: str, members: Mapping[str, int]) -> dict[str, object]:
    declared = {option["name"]: option for option in command["options"]}
    typed = _split(command, text)
    for name, option in declared.items():
        if option["required"] and name not in typed:
            raise Refusal(_("{command} needs {option}.", command=_name(command), option=Code(f"{name}:")))
    return {name: _value(declared[name], value, members) for name, value in typed.items()}


def _split(command: Described, text: str) -> dict[str, str]:
    """What is typed for each option. As in Discord, text before any name belongs to the first."""
    names = [option["name"] for option in command["options"]]
    unnamed, *pieces = re.split(rf"(?i)(?<!\S)({'|'.join(names)}):", text) if names else [text]
    if unnamed and not names:
        raise Refusal(_("{command} takes no options.", command=_name(command)))
    if unknown := re.match(r"(?i)[a-z]+:", unnamed):
        raise Refusal(
            _(
                "{command} has no option {option}. It has {options}.",
                command=_name(command),
                option=quoted(unknown[0]),
                options=", ".join(names),
            )
        )
    typed = {names[0]: unnamed.strip()} if unnamed else {}
    for name, value in zip(map(str.lower, pieces[::2]), pieces[1::2], strict=True):
        if name in typed:
            raise Refusal(_("{option} is given twice.", option=Code(f"{name}:")))
        if not value.strip():
            raise Refusal(_("Type a value after {option}", option=Code(f"{name}:")))
        typed[name] = value.strip()
    return typed


def _name(command: Described) -> Code:
    return Code("/" + command["invocation"])


def _value(option: Described, text: str, members: Mapping[str, int]) -> object:
    """In the form that the page would send."""
    if option["choices"]:
        by_name = {choice["name"]: choice["value"] for choice in option["choices"]}
        by_value = {choice["value"]: choice["value"] for choice in option["choices"]}
        return _chosen(option, text, by_name, by_value)
    match option["type"]:
        case "boolean":
            return _chosen(option, text, {"True": True, "False": False}, _TRUTHS)
        case "user":
            bare = {name: str(user_id) for name, user_id in members.items()}
            return _chosen(option, text, {f"@{name}": user_id for name, user_id in bare.items()}, bare)
        case "integer":
            return str(_whole_number(option, text))
        case "attachment":
            raise _takes(option, _("a file: pick the command from the list, and then the file"))
    return text


def _chosen(
    option: Described, text: str, offered: Mapping[str, object], also: Mapping[str, object]
) -> object:
    for spelling, value in [*offered.items(), *also.items()]:
        if unaccented(spelling) == unaccented(text):
            return value
    raise _takes(option, _("one of {choices}", choices=", ".join(offered)))


def _whole_number(option: Described, text: str) -> int:
    low = -_LARGEST if option["minValue"] is None else option["minValue"]
    high = _LARGEST if option["maxValue"] is None else option["maxValue"]
    if re.fullmatch("-?[0-9]{1,16}", text) and low <= int(text) <= high:
        return int(text)
    raise _takes(option, _("a whole number from {low} to {high}", low=low, high=high))


def _takes(option: Described, what: Text) -> Refusal:
    return Refusal(_("{option} takes {what}.", option=Code(f"{option['name']}:"), what=what))
