"""Takes the wrapping off pasted input: fences, quotes, brackets, titles and an output section.

Line breaks are never added or removed, so a line number means the same before and after.
Every pattern's repeats are bounded or possessive, which keeps the time linear.
"""

import re
import unicodedata
from typing import NamedTuple

from solver.text import Text, _, quoted

_INVISIBLE = "[\u200b-\u200f\u202a-\u202e\u2060\ufeff\u00ad]"
_HIDDEN_GAP = re.compile(f"[0-9]{_INVISIBLE}++[0-9]")
_ODD_SPACE = re.compile(r"[^\S\n ]")
_FENCE = re.compile(r"(?:```|~~~)[`~]*+(?:[a-z][a-z+#]{0,11}+(?=\s))?")
_LINE_QUOTE = re.compile(r"^[ >]++", re.MULTILINE)
_BRACKETED = re.compile(r"[(\[{][0-9 ,]*+[)\]}]")
_MARKS = re.compile(r"""[`"“”«»„()\[\]{};]|(?<![0-9])['‘’,]|['‘’,](?![0-9])|(?<!\S)/(?!\S)""")
_LEADING_ZEROS = re.compile(r",0[0-9]")
_PAIRS_LINE = re.compile(r"^ *+(?:[0-9]++,(?!0[0-9])[0-9]++ *+)++$", re.MULTILINE)

_FILLER = r"sample|example|test|case|data|standard|the|ví dụ|vi du|vd|mẫu|mau|bài|bai|đề|copy"
_INPUT = r"inputs?|inp|stdin|(?:bộ )?dữ liệu(?: vào)?|du lieu(?: vao)?|đầu vào|dau vao|nhập|winstrat"
_OUTPUT = r"outputs?|out|stdout|kết quả(?: ra)?|ket qua|dữ liệu ra|du lieu ra|đầu ra|dau ra|xuất|đáp án"
_AFTERWORD = r"explanations?|notes?|giải thích|giai thich|ghi chú|lưu ý"
_DECOR = r"[ #*_=.-]{0,20}+"
_LABEL = r"(?:[ #]{1,3}+[0-9]{1,3}+\b)"
_WORDS = rf"(?:{_DECOR}(?:{_FILLER}|{_INPUT})(?![^\W_]))"
# A number belongs to a heading when a colon or the end of the line follows it.
_ENDING = rf"(?:{_LABEL}{_DECOR}(?::|$)|[ *_]{{0,20}}+:)?(?:[*_=]{{1,20}}+)?(?:\s{{1,20}}+copy\b)?"
_FLAGS = re.IGNORECASE | re.MULTILINE
_HEADING = re.compile(rf"{_WORDS}{{1,6}}+(?:{_LABEL}(?={_WORDS}){_WORDS}{{1,6}}+)?{_ENDING}", _FLAGS)
_OUTPUT_HEADING = re.compile(
    rf"(?<!\S)(?:{_DECOR}(?:{_FILLER}|expected)\b){{0,3}}{_DECOR}(?:{_OUTPUT})(?![^\W_])(?: mẫu)?{_ENDING}",
    _FLAGS,
)
_AFTER_OUTPUT = re.compile(
    rf"(?<!\S){_DECOR}(?:{_AFTERWORD}|(?P<more>{_INPUT}|sample|example|ví dụ))\b", _FLAGS
)
_OUTPUT_WORD = re.compile(_OUTPUT, re.IGNORECASE)
_RULE = re.compile(r"^[-=_* ]++$", re.MULTILINE)
_LOOSE_LABEL = re.compile(rf"{_LABEL}(?= ++[0-9])")
_PROSE = re.compile(r"[ #*_/=-]*+[^\W\d_]")
_DIGIT = re.compile(r"[0-9]")
_SPACE = re.compile(r"\s*+")
_ACCENTED = re.compile(r"[^\W\d]?[\u0300-\u036f]{1,4}")
_MAYBE_THOUSANDS = re.compile(r"\b[0-9]{1,3},[0-9]{3}\b")
_TRAILING_LABEL = re.compile(r" ([0-9]{1,3}) *+$")
_SPELLINGS = (
    (re.compile(r"\b(?:input(?:copy|\.txt)|[a-z]\w{0,20}+\.inp?)\b", re.IGNORECASE), "input"),
    (
        re.compile(
            r"\b(?:output(?:copy|\.txt| for (?:the )?sample input)|[a-z]\w{0,20}+\.(?:out|ans))\b",
            re.IGNORECASE,
        ),
        "output",
    ),
)
_MAX_TITLE_LINES = 40


class Cleaned(NamedTuple):
    text: str
    warnings: tuple[Text, ...] = ()
    pasted_output: str | None = None
    may_open_with_label: bool = False
    """In "Sample Input 1 4 100 ..." the first number may be the title's own."""
    label: str = ""
    """A number that ended a title's line. It was dropped, but may be the case count."""


def unfence(text: str) -> str:
    """Text without what a chat adds: invisible characters, odd spaces, code fences and quoted lines."""
    # Composed a few characters at a time, since NFC takes quadratic time on a long run of accents.
    text = _ACCENTED.sub(lambda found: unicodedata.normalize("NFC", found[0]), text)
    return _LINE_QUOTE.sub("", _FENCE.sub(" ", _ODD_SPACE.sub(" ", re.sub(_INVISIBLE, "", text))))


def clean(text: str, pairs: str) -> Cleaned:
    """
    >>> clean("Sample Input 1\\n(2, 3)\\nOutput: 1", "small")[:3]
    ('\\n2  3 \\n', (), ' 1')
    """

    def split_commas(found: re.Match[str]) -> str:
        """A comma that could be a thousands mark stays, for the reader to refuse."""
        unsure = _LEADING_ZEROS.search(found[0]) or (pairs != "small" and _MAYBE_THOUSANDS.search(found[0]))
        return found[0] if unsure else found[0].replace(",", " ")

    warnings = []
    if gap := _HIDDEN_GAP.search(text):
        line = text.count("\n", 0, gap.start()) + 1
        warnings.append(_("Line {line}: an invisible character inside a number was ignored.", line=line))
    text = _RULE.sub("", _MARKS.sub(" ", _BRACKETED.sub(split_commas, unfence(text))))
    for spelling, heading_word in _SPELLINGS:
        text = spelling.sub(heading_word, text)
    start, may_open_with_label, label = _skip_titles(text, warnings)
    text, pasted = "\n" * text.count("\n", 0, start) + text[start:], None
    word = _OUTPUT_WORD.search(text)
    if word and (heading := _OUTPUT_HEADING.search(text, max(0, word.start() - 100))):
        text, pasted = text[: heading.start()], text[heading.end() :]
        if afterword := _AFTER_OUTPUT.search(pasted):
            pasted = pasted[: afterword.start()]
            if afterword["more"]:
                warnings.append(_("There is more than one example here. Only the first was read."))
    if pairs != "no":
        text = _PAIRS_LINE.sub(split_commas, text)
    return Cleaned(text, tuple(warnings), pasted, may_open_with_label, label)


def _skip_titles(text: str, warnings: list[Text]) -> tuple[int, bool, str]:
    """Where the data begins, whether its first number may be a title's, and a title's last number."""
    position, label = 0, ""
    for _line in range(_MAX_TITLE_LINES):
        space = _SPACE.match(text, position)
        position = space.end() if space else position
        end = text.find("\n", position)
        line = text[position:] if end < 0 else text[position:end]
        heading = _HEADING.match(line)
        rest = line[heading.end() :] if heading else line
        if heading and (not rest.strip() or rest.lstrip()[0].isdigit()):
            position += heading.end()
            if rest.strip():
                return position, ":" not in heading[0] and bool(_LOOSE_LABEL.match(rest)), ""
            label = found[1] if (found := _TRAILING_LABEL.search(line)) else label
        elif _PROSE.match(line) and end >= 0 and _DIGIT.search(text, end):
            if _DIGIT.search(rest):
                number = text.count("\n", 0, position) + 1
                warnings.append(
                    _(
                        "Line {line}, {words}, was skipped as a title.",
                        line=number,
                        words=quoted(line.strip()),
                    )
                )
            position = end
        else:
            break
    return position, False, label
