"""Reading text files as editors really save them, and writing them safely."""

import codecs
import errno
import os
import shutil
from contextlib import suppress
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


def write_whole(path: Path, text: str) -> None:
    """Write all of the text, or raise OSError and leave the old file as it was."""
    if path.exists() and not path.is_file():  # a pipe or a device, which must not be replaced
        path.write_text(text, encoding="utf-8")
        return
    target = Path(os.path.realpath(path))  # so that a link stays a link
    draft = target.with_name(f"goosekit-{os.urandom(6).hex()}.tmp")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            with suppress(OSError):  # the file is new, or its disk has no permissions
                shutil.copymode(target, draft)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def decode(data: bytes) -> str:
    """The text in UTF-8, UTF-16, Windows-1252 or Mac Roman bytes, with plain line ends."""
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
    # An old Mac ends its lines so, but then its accents must read as letters too.
    if (
        b"\r" in data
        and b"\n" not in data
        and _letters(data, "mac-roman") >= _letters(data, "cp1252")
    ):
        return ["utf-8", "mac-roman"]
    return ["utf-8", "cp1252", "mac-roman"]


def _letters(data: bytes, encoding: str) -> tuple[int, int]:
    """How many of the bytes beyond ASCII are letters, and how many are small ones."""
    text = data.translate(None, delete=bytes(range(128))).decode(encoding, errors="ignore")
    return sum(map(str.isalpha, text)), sum(map(str.islower, text))
