"""Takes the wrapping off pasted input: fences, quotes, brackets, titles and an output section.

Line breaks are never added or removed, so a line number means the same before and after.
Every pattern's repeats are bounded or possessive, which keeps the time linear.
"""

import re
import unicodedata
from functools import partial
from typing import NamedTuple

from solver.core.text import Text, _, quoted
from solver.judging.pastes import examples, headings
from solver.judging.pastes.examples import Count
from solver.judging.problem import AnyProblem

_INVISIBLE = "[\u200b-\u200f\u202a-\u202e\u2060\ufeff\u00ad]"
_HIDDEN_GAP = re.compile(f"[0-9]{_INVISIBLE}++[0-9]")
_ODD_SPACE = re.compile(r"[^\S\n ]")
_FENCE = re.compile(r"(?:```|~~~)[`~]*+(?:[a-z][a-z+#]{0,11}+(?=\s))?")
_NAMED_FENCE = re.compile(r"(?i)```(input|output)[0-9]{0,3}(?=\s)")
"""As Hydro and other judges mark their examples."""
_LINE_QUOTE = re.compile(r"^[ >]++", re.MULTILINE)
_BRACKETED = re.compile(r"[(\[{][0-9 ,]*+[)\]}]")
_MARKS = re.compile(r"""[`"“”«»„()\[\]{};]|(?<![0-9])['‘’,]|['‘’,](?![0-9])|(?<!\S)/(?!\S)""")
_LEADING_ZEROS = re.compile(r",0[0-9]")
_PAIRS_LINE = re.compile(r"^ *+(?:[0-9]++,(?!0[0-9])[0-9]++ *+)++$", re.MULTILINE)

_RULE = re.compile(r"^[-=_* ]++$", re.MULTILINE)
_PROSE = re.compile(r"[ #*_/=-]*+[^\W\d_]")
_DIGIT = re.compile(r"[0-9]")
_SPACE = re.compile(r"\s*+")
_ACCENTED = re.compile(r"[^\W\d]?[\u0300-\u036f]{1,4}")
_MAYBE_THOUSANDS = re.compile(r"\b[0-9]{1,3},[0-9]{3}\b")
_TRAILING_LABEL = re.compile(r" ([0-9]{1,3}) *+$")
_MAX_TITLE_LINES = 40
_MORE_EXAMPLES = _("There is more than one example here. Only the first was read.")


class Cleaned(NamedTuple):
    text: str
    warnings: tuple[Text, ...] = ()
    pasted_output: str | None = None
    may_open_with_label: bool = False
    """In "Sample Input 1 4 100 ..." the first number may be the title's own."""
    label: str = ""
    """A number that ended a title's line. It was dropped, but may be the case count."""
    is_statement: bool = False
    """It is mostly prose, and no example was found in it."""


def unfence(text: str) -> str:
    """Text without what a chat adds: invisible characters, odd spaces, code fences and quoted lines."""
    # Composed a few characters at a time, since NFC takes quadratic time on a long run of accents.
    text = _ACCENTED.sub(lambda found: unicodedata.normalize("NFC", found[0]), text)
    return _LINE_QUOTE.sub("", _FENCE.sub(" ", _ODD_SPACE.sub(" ", re.sub(_INVISIBLE, "", text))))


def _split_commas(found: re.Match[str], pairs: str) -> str:
    """A comma that could be a thousands mark stays, for the reader to refuse."""
    unsure = _LEADING_ZEROS.search(found[0]) or (pairs != "small" and _MAYBE_THOUSANDS.search(found[0]))
    return found[0] if unsure else found[0].replace(",", " ")


def _unwrapped(text: str, pairs: str) -> str:
    text = _RULE.sub("", _MARKS.sub(" ", _BRACKETED.sub(partial(_split_commas, pairs=pairs), unfence(text))))
    for spelling, heading_word in headings.SPELLINGS:
        text = spelling.sub(heading_word, text)
    return text


def clean(raw: str, problem: AnyProblem, count: Count) -> Cleaned:
    """`count` takes text that has been cleaned."""

    def count_in(piece: str) -> int | None:
        cleaned = _parted(_unwrapped(piece, problem.pairs), problem.pairs, [])
        without_label = cleaned.text.split(None, 1)[-1] if cleaned.may_open_with_label else ""
        return count(cleaned.text) or count(without_label)

    raw = _NAMED_FENCE.sub(r"``` \1", raw)
    warnings = []
    if gap := _HIDDEN_GAP.search(raw):
        line = raw.count("\n", 0, gap.start()) + 1
        warnings.append(_("Line {line}: an invisible character inside a number was ignored.", line=line))
    text = _unwrapped(examples.untabled(raw, problem), problem.pairs)
    if example := examples.example(text, problem, count_in):
        text = example.text
        if example.has_others:
            warnings.append(_MORE_EXAMPLES)
    elif "`" in raw and not count(text) and (block := examples.code_block(raw, count_in)):
        text = _unwrapped(block, problem.pairs)
    cleaned = _parted(text, problem.pairs, warnings)._replace(
        is_statement=headings.looks_like_a_statement(text)
    )
    if (pasted := cleaned.pasted_output) is None:
        return cleaned
    return cleaned._replace(pasted_output=pasted[: examples.answers_end(pasted, 0, problem)])


def _parted(text: str, pairs: str, warnings: list[Text]) -> Cleaned:
    """
    >>> _parted("Sample Input 1\\n2,3\\nOutput: 1", "small", [])[:3]
    ('\\n2 3\\n', (), ' 1')
    """
    start, may_open_with_label, label = _skip_titles(text, warnings)
    text, pasted = "\n" * text.count("\n", 0, start) + text[start:], None
    word = headings.OUTPUT_WORD.search(text)
    if word and (heading := headings.OUTPUT.search(text, max(0, word.start() - 100))):
        text, pasted = text[: heading.start()], text[heading.end() :]
        if afterword := headings.AFTER_OUTPUT.search(pasted):
            pasted = pasted[: afterword.start()]
            if afterword["more"]:
                warnings.append(_MORE_EXAMPLES)
    if pairs != "no":
        text = _PAIRS_LINE.sub(partial(_split_commas, pairs=pairs), text)
    return Cleaned(text, tuple(warnings), pasted, may_open_with_label, label)


def _skip_titles(text: str, warnings: list[Text]) -> tuple[int, bool, str]:
    """Where the data begins, whether its first number may be a title's, and a title's last number."""
    position, label = 0, ""
    for _line in range(_MAX_TITLE_LINES):
        space = _SPACE.match(text, position)
        position = space.end() if space else position
        end = text.find("\n", position)
        line = text[position:] if end < 0 else text[position:end]
        heading = headings.TITLE.match(line)
        rest = line[heading.end() :] if heading else line
        if heading and (not rest.strip() or rest.lstrip()[0].isdigit()):
            position += heading.end()
            if rest.strip():
                return position, ":" not in heading[0] and bool(headings.LOOSE_LABEL.match(rest)), ""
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
