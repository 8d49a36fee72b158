"""A file of results as text, with a spreadsheet's cells between tabs, as if they were pasted."""

import csv
import io
import zipfile
from collections.abc import Iterable, Iterator
from xml.etree import ElementTree

from goosekit.base.errors import InputError
from goosekit.base.files import decode

MAX_UNPACKED = 200 * 2**20
MAX_CELLS = 5_000_000
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"


def needs_openpyxl(data: bytes) -> bool:
    return data.startswith(ZIP) and b"xl/workbook.xml" in data


def text_of(data: bytes) -> str:
    """Several sheets come one under another."""
    if data.startswith(OLD_EXCEL):
        raise InputError("This spreadsheet is old or has a password. Paste its cells instead.")
    if not data.startswith(ZIP):
        return decode(data)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise InputError(f"It unpacks to over the limit of {MAX_UNPACKED // 2**20} MB.")
            return _pasted(_xlsx(data) if needs_openpyxl(data) else _ods(archive))
    except (InputError, ImportError):
        raise
    except Exception as error:  # a damaged file can fail anywhere in a parser
        raise InputError(
            "This is damaged, or is no spreadsheet. Paste its cells, or save it as CSV."
        ) from error


def _pasted(rows: Iterable[list[str]]) -> str:
    file, cells = io.StringIO(), 0
    writer = csv.writer(file, delimiter="\t", lineterminator="\n")
    for row in rows:
        while row and not row[-1]:
            row.pop()
        # With a tab in every line, no comma in a cell can be taken for a separator.
        writer.writerow([*row, ""] if len(row) == 1 and not row[0][:1].isdigit() else row)
        _check_cells(cells := cells + len(row) + 1)
    return file.getvalue().rstrip("\n") + "\n"


def _check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"The spreadsheet has over {MAX_CELLS:,} cells, the limit.")


def _xlsx(data: bytes) -> Iterator[list[str]]:
    import openpyxl  # here, as a page fetches it only when such a file is opened

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs state them wrongly
        if sheet.sheet_state == "visible":
            for row in sheet.iter_rows(values_only=True):
                yield ["" if value is None else str(value) for value in row]
            yield []


def _ods(archive: zipfile.ZipFile) -> Iterator[list[str]]:
    content = ElementTree.fromstring(archive.read("content.xml"))
    if content.find(f"{OFFICE}body/{OFFICE}spreadsheet") is None:
        raise ValueError
    for sheet in content.iter(f"{TABLE}table"):
        empty_rows = 0  # a sheet ends with a million of them, which are never written out
        for row in sheet.iter(f"{TABLE}table-row"):
            times, cells = int(row.get(f"{TABLE}number-rows-repeated", 1)), _ods_cells(row)
            if not cells:
                empty_rows += times
                continue
            _check_cells(empty_rows + times * len(cells))
            yield from [[]] * empty_rows + [cells] * times
            empty_rows = 0
        yield []


def _ods_cells(row: ElementTree.Element) -> list[str]:
    cells, empty = list[str](), 0
    for cell in row:
        times = int(cell.get(f"{TABLE}number-columns-repeated", 1))
        lines = ("".join(line.itertext()) for line in cell.findall(f"{TEXT}p"))
        if text := cell.get(f"{OFFICE}value") or " ".join(lines):
            _check_cells(len(cells) + empty + times)
            cells += [""] * empty + [text] * times
            empty = 0
        else:
            empty += times
    return cells
