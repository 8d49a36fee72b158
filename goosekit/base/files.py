"""Text files as editors really save them."""

import codecs
from pathlib import Path

from goosekit.base.errors import InputError


def read_bytes(path: Path, megabytes: int) -> bytes:
    """A file's contents, refused without being read whole if it is over the limit."""
    limit = megabytes * 2**20
    try:
        if path.is_dir():
            raise InputError("This is a folder, not a file.")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError("There is no such file.") from None
    except OSError as error:
        raise InputError(f"The file cannot be read: {error.strerror}.") from None
    if len(data) > limit:
        raise InputError(f"The file is larger than the limit of {megabytes} MB.")
    return data


def decode(data: bytes) -> str:
    """The text in UTF-8, UTF-16 or Windows-1252 bytes, with plain line ends."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")):
        raise InputError("This is a document or a spreadsheet, not plain text. Save it as text.")
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    raise InputError("This is not a text file. Save it as plain text, in UTF-8.")


def _likely_encodings(data: bytes) -> list[str]:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return ["utf-32"]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["utf-16"]
    if 0 in data[:2]:  # UTF-16 with no mark: every other byte of plain letters is zero
        return ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    return ["utf-8", "cp1252"]
