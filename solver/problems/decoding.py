"""Bytes to text, in the encodings that editors and shells really write."""

import codecs

from solver.text import InputError, _

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROLS = [chr(code) for code in range(32) if chr(code) not in "\t\n\v\f\r"]
_DOS_END = "\x1a"


def decode(data: str | bytes) -> str:
    """The text of a file, with `\\n` for every line break.

    >>> decode("1\\r\\n2\\r\\n\\x1a".encode("utf-16"))
    '1\\n2\\n'
    """
    text = data if isinstance(data, str) else _from_bytes(bytes(data))
    body, end, tail = text.rpartition(_DOS_END)
    if end and not tail.strip():
        text = body.rstrip(_DOS_END)
    if any(control in text for control in _CONTROLS):
        raise _not_text()
    # "\r\r\n" is what a Windows program makes of text that already had "\r\n".
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff")


def _from_bytes(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and 0 in data[:64]:
        encoding = "utf-16-le" if data[1:64:2].count(0) > data[0:64:2].count(0) else "utf-16-be"
        if data.count(0) * 4 < len(data):
            raise _not_text()
    for attempt in [encoding] if encoding else ["utf-8", "cp1258", "cp1252"]:
        try:
            return data.decode(attempt)
        except UnicodeDecodeError:
            continue
    raise _not_text()


def _not_text() -> InputError:
    return InputError(_("This is not a text file. Save it as plain text (.txt) and try again."))
