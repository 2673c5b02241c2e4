"""Writes reports in each format that radsift reads. A row has `id`, `text`, and perhaps `patient` and `date`."""

import base64
import csv
import json
import textwrap
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from html import escape
from pathlib import Path

FIELDS = ("id", "patient", "date", "text")
OFFICE = "http://schemas.openxmlformats.org"
PAGE_LINES = 55


def write_lines(path: Path, values: Iterable[dict]) -> None:
    with path.open("w", encoding="utf-8") as out:
        out.writelines(json.dumps(value, ensure_ascii=False) + "\n" for value in values)


def write_csv(path: Path, rows: Iterable[dict]) -> None:
    with path.open("w", encoding="utf-8", newline="") as out:
        writer = csv.DictWriter(out, FIELDS)
        writer.writeheader()
        writer.writerows(rows)


def relation(kind: str, target: str) -> str:
    link = f'<Relationship Id="r" Type="{OFFICE}/officeDocument/2006/relationships/{kind}" Target="{target}"/>'
    return f'<Relationships xmlns="{OFFICE}/package/2006/relationships">{link}</Relationships>'


def write_office(path: Path, parts: dict[str, str]) -> None:
    """The first part is the main one."""
    frame = {"[Content_Types].xml": "<Types/>", "_rels/.rels": relation("officeDocument", next(iter(parts)))}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package:
        for name, part in (frame | parts).items():
            package.writestr(name, part)


def write_xlsx(path: Path, rows: Iterable[dict]) -> None:
    cell = '<c t="inlineStr"><is><t>{}</t></is></c>'.format
    table = (FIELDS, *([row[field] for field in FIELDS] for row in rows))
    sheet = "".join(f"<row>{''.join(cell(escape(value)) for value in row)}</row>" for row in table)
    book = f'<workbook xmlns:r="{OFFICE}/officeDocument/2006/relationships">'
    parts = {
        "xl/workbook.xml": f'{book}<sheets><sheet name="Reports" sheetId="1" r:id="r"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": relation("worksheet", "worksheets/sheet1.xml"),
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{sheet}</sheetData></worksheet>",
    }
    write_office(path, parts)


def segments(row: dict) -> Iterator[str]:
    """A result with an OBX for each line, as most systems send it."""
    day = row["date"].replace("-", "")
    yield f"MSH|^~\\&|RIS|NORTH|||{day}||ORU^R01|{row['id']}|P|2.5"
    yield f"PID|1||{row['patient']}^^^NORTH^MR"
    yield f"OBR|1||{row['id']}||||{day}{'|' * 17}RAD|F"
    escapes = str.maketrans({"\\": "\\E\\", "|": "\\F\\", "^": "\\S\\", "&": "\\T\\", "~": "\\R\\"})
    for number, line in enumerate(row["text"].translate(escapes).splitlines(), 1):
        yield f"OBX|{number}|TX|REPORT||{line}||||||F"


def write_hl7(path: Path, rows: Iterable[dict]) -> None:
    with path.open("w", encoding="utf-8", newline="") as out:
        out.writelines(f"{segment}\r" for row in rows for segment in segments(row))


def resource(row: dict) -> dict:
    return {
        "resourceType": "DiagnosticReport",
        "id": row["id"],
        "status": "final",
        "subject": {"reference": f"Patient/{row['patient']}"},
        "effectiveDateTime": row["date"],
        "presentedForm": [{"contentType": "text/plain", "data": base64.b64encode(row["text"].encode()).decode()}],
    }


def write_bundle(path: Path, rows: Iterable[dict]) -> None:
    entries = [{"resource": resource(row)} for row in rows]
    write_lines(path, [{"resourceType": "Bundle", "type": "collection", "entry": entries}])


def write_pdf(path: Path, lines: list[str]) -> None:
    """Wrapped lines in a standard font, on compressed pages."""
    escapes = str.maketrans({mark: f"\\{mark}" for mark in "\\()"})
    lines = [part.translate(escapes) for line in lines for part in textwrap.wrap(line, 95) or [""]]
    pages = [lines[at : at + PAGE_LINES] for at in range(0, len(lines), PAGE_LINES)]
    kids = b" ".join(b"%d 0 R" % (4 + 2 * at) for at in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[%s]/Count %d/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>>>" % (kids, len(pages)),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for page in pages:
        shown = "".join(f"({line}) Tj T*\n" for line in page)
        stream = zlib.compress(f"BT /F 10 Tf 13 TL 60 780 Td\n{shown}ET".encode("cp1252", "replace"))
        objects.append(b"<</Type/Page/Parent 2 0 R/Contents %d 0 R>>" % (len(objects) + 2))
        objects.append(b"<</Length %d/Filter/FlateDecode>>\nstream\n%s\nendstream" % (len(stream), stream))
    body, index = bytearray(b"%PDF-1.4\n"), b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, content in enumerate(objects, 1):
        index += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    trailer = b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (len(objects) + 1, len(body))
    path.write_bytes(body + index + trailer)


def marked(lines: list[str], template: str) -> str:
    return "".join(template.format(escape(line)) for line in lines)


def write_docx(path: Path, lines: list[str]) -> None:
    body = marked(lines, '<w:p><w:r><w:t xml:space="preserve">{}</w:t></w:r></w:p>')
    document = f'<w:document xmlns:w="{OFFICE}/wordprocessingml/2006/main"><w:body>{body}</w:body></w:document>'
    write_office(path, {"word/document.xml": document})


def write_rtf(path: Path, lines: list[str]) -> None:
    def letter(one: str) -> str:
        return one if one.isascii() and one not in "\\{}" else f"\\u{ord(one)}?"

    path.write_text("{\\rtf1\\ansi\n" + "".join(f"{''.join(map(letter, line))}\\par\n" for line in lines) + "}")


def write_html(path: Path, lines: list[str]) -> None:
    path.write_text(f"<!doctype html><meta charset=utf-8><body>{marked(lines, '<p>{}</p>')}</body>", "utf-8")


def write_cda(path: Path, lines: list[str]) -> None:
    section = f"<section><text>{marked(lines, '<paragraph>{}</paragraph>')}</text></section>"
    body = f"<component><structuredBody><component>{section}</component></structuredBody></component>"
    path.write_text(f'<ClinicalDocument xmlns="urn:hl7-org:v3">{body}</ClinicalDocument>', "utf-8")


def folder_of(write_one: Callable[[Path, list[str]], None]) -> Callable[[Path, Iterable[dict]], None]:
    """A document holds one report, so several make a folder."""

    def write(folder: Path, rows: Iterable[dict]) -> None:
        folder.mkdir()
        for row in rows:
            write_one(folder / f"{row['id']}{folder.suffix}", row["text"].splitlines())

    return write


WRITERS = {
    ".jsonl": write_lines,
    ".csv": write_csv,
    ".xlsx": write_xlsx,
    ".hl7": write_hl7,
    ".ndjson": lambda path, rows: write_lines(path, map(resource, rows)),
    ".json": write_bundle,
    ".pdf": folder_of(write_pdf),
    ".docx": folder_of(write_docx),
    ".rtf": folder_of(write_rtf),
    ".html": folder_of(write_html),
    ".xml": folder_of(write_cda),
}
