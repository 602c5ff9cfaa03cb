"""Names: finding them without their accents, and shortening them so that different people never look the same."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import product

FIXED_ZONE = "Etc/GMT"
_MAX_WORDS = 7


def unaccented(text: str) -> str:
    return unicodedata.normalize("NFD", text.lower().replace("đ", "d")).encode("ascii", "ignore").decode()


def zone_name(zone: str) -> str:
    """The zones with no place have the sign the other way round.

    >>> zone_name("Etc/GMT-7"), zone_name("Asia/Ho_Chi_Minh")
    ('UTC+7', 'Asia/Ho_Chi_Minh')
    """
    return f"UTC{-int(zone.removeprefix(FIXED_ZONE) or 0):+}" if zone.startswith(FIXED_ZONE) else zone


def _printable(name: str) -> str:
    letters = unicodedata.normalize("NFC", name.replace("`", "'"))
    return " ".join("".join(letter for letter in letters if letter.isprintable()).split())


def _forms(name: str, room: int) -> list[str]:
    """Best first. The last word stays longest: a Vietnamese name ends with the one that people are called by."""
    if len(name) <= room:
        return [name]
    *words, last = name.split()
    spellings = product(*((f"{word[0]}.", f"{word} ") for word in words)) if len(words) < _MAX_WORDS else ()
    initialled = (form for spelling in spellings if len(form := "".join(spelling) + last) <= room)
    return [
        *sorted(initialled, key=len, reverse=True),
        *([f"…{last}"] if words and len(last) < room else []),
        # A first word that is cut may turn into another: Nguyễn into an insult.
        *([f"{name[: 1 if words else 3]}…{name[(2 if words else 4) - room :]}"] if room > 4 else []),
        f"{name[: room - 1]}…",
    ]


def shortened(names: Sequence[str], room: int) -> list[str]:
    """
    >>> shortened(["Nguyễn Thị Phương Anh", "Nguyễn Văn Phương Anh", "An", "An"], 11)
    ['N.Thị P.Anh', 'N.Văn P.Anh', 'An #1', 'An #2']
    >>> shortened(["Nguyễn Thị Phương Thảo"], 8)
    ['…Thảo']
    """
    whole = list(map(_printable, names))
    forms = {name: _forms(name, room) for name in whole}
    claims = Counter(form for own in forms.values() for form in set(own))
    chosen = [next((form for form in forms[name] if claims[form] == 1), forms[name][0]) for name in whole]
    counts, taken, number = Counter(chosen), set(chosen), Counter[str]()
    for index, name in enumerate(whole):
        shared = chosen[index]
        while counts[shared] > 1 and chosen[index] in taken:
            number[shared] += 1
            suffix = f" #{number[shared]}"
            chosen[index] = _forms(name, room - len(suffix))[0] + suffix
        taken.add(chosen[index])
    return chosen
