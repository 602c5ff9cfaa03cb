"""A file's bytes as text."""

from solver.core.text import InputError, _

_DIGITS_AND_SPACE = b"0123456789 \t\r\n"
_CONTROLS = [chr(code) for code in range(32) if chr(code) not in "\t\n\v\f\r"]
_DOS_END = "\x1a"
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1258", "cp1252"]
_ANY_MESS = 10.0
"""Judge input is mostly digits and marks, which the library would otherwise take for noise."""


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
    if not data.translate(None, _DIGITS_AND_SPACE):
        return data.decode()
    import charset_normalizer  # clean input never pays for loading it

    found = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=_ANY_MESS).best()
    if found is None:
        raise _not_text()
    return str(found)


def _not_text() -> InputError:
    return InputError(_("This is not a text file. Save it as plain text (.txt) and try again."))
