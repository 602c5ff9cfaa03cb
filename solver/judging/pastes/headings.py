"""The words that head an example's input and output, in English and Vietnamese, as judges and students write them.

Every pattern's repeats are bounded or possessive, which keeps the time linear.
"""

import re

_FILLER = r"sample|examples?|test|case|data|standard|the|ví dụ|vi du|vd|mẫu|mau|bài|bai|đề|copy"
_INPUT = (
    r"inputs?|inp|stdin|(?:bộ )?dữ liệu(?! ra)(?: vào)?|du lieu(?! ra)(?: vao)?|đầu vào|dau vao|nhập"
    r"|winstrat|样例输入"
)
_OUTPUT = (
    r"outputs?|out|stdout|kết quả(?: ra)?|ket qua|dữ liệu ra|du lieu ra|đầu ra|dau ra|xuất|đáp án|样例输出"
)
_WHOSE = r"expected|correct|right|actual|my|your|user"
_OF_WHOM = r"(?: (?:mẫu|đúng|dung|(?:của|cua) [^\W\d]{1,6}+))?"
_AFTERWORD = r"explanations?|notes?|giải thích|giai thich|ghi chú|lưu ý"
_DECOR = r"[ #*_=.-]{0,20}+"
_LABEL = r"(?:[ #]{1,3}+[0-9]{1,3}+\b)"
_WORDS = rf"(?:{_DECOR}(?:{_FILLER}|{_INPUT})(?![^\W_]))"
# A number belongs to a heading when a colon or the end of the line follows it.
_ENDING = rf"(?:{_LABEL}(?:{_DECOR}(?::|$)|(?= ++copy\b))|[ *_]{{0,20}}+:)?(?:[*_=]{{1,20}}+)?(?:\s{{1,20}}+copy\b)?"
_OUTPUT_HEADING = (
    rf"(?:{_DECOR}(?:{_FILLER}|{_WHOSE})\b){{0,3}}{_DECOR}(?:{_OUTPUT})(?![^\W_]){_OF_WHOM}{_ENDING}"
)
_FLAGS = re.IGNORECASE | re.MULTILINE
_STATEMENT_WORDS = 25

TITLE = re.compile(rf"{_WORDS}{{1,6}}+(?:{_LABEL}(?={_WORDS}){_WORDS}{{1,6}}+)?{_ENDING}", _FLAGS)
INPUT_AHEAD = re.compile(rf"(?<![^\W_])(?:{_INPUT}|examples?|ví dụ)(?![^\W_])(?: mẫu)?", _FLAGS)
OUTPUT = re.compile(rf"(?<!\S){_OUTPUT_HEADING}", _FLAGS)
OUTPUT_NEXT = re.compile(rf"[\s*_|:]*+{_OUTPUT_HEADING}", _FLAGS)
OUTPUT_WORD = re.compile(_OUTPUT, re.IGNORECASE)
AFTER_OUTPUT = re.compile(
    rf"(?<!\S){_DECOR}(?:{_AFTERWORD}|(?P<more>{_INPUT}|sample|example|ví dụ))\b", _FLAGS
)
LOOSE_LABEL = re.compile(rf"{_LABEL}(?= ++[0-9])")
SPELLINGS = (
    (re.compile(r"(?<=[0-9])copy\b", re.IGNORECASE), ""),
    (re.compile(r"\b(?:input(?:copy|\.txt)|[a-z]\w{0,20}+\.inp?)\b", re.IGNORECASE), "input"),
    (
        re.compile(
            r"\b(?:output(?:copy|\.txt| for (?:the )?sample input)|[a-z]\w{0,20}+\.(?:out|ans))\b",
            re.IGNORECASE,
        ),
        "output",
    ),
)


def looks_like_a_statement(text: str) -> bool:
    return len(re.findall(r"\b(?![IX]++\b)[^\W\d_]{2,}+", text[:20_000])) >= _STATEMENT_WORDS
