"""Reads a user's files into documents: text, Markdown, JSON lines, PDF and PubMed's exports."""

import io
import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from kgarev.errors import InputError
from kgarev.literature import pubmed
from kgarev.literature.passages import Document
from kgarev.literature.pdf_text import page_text
from kgarev.storage.file_types import JSON, format_of_suffix, format_of_text
from kgarev.storage.text_files import decoded, encodable, parse_json, read_bytes

LARGEST_FILE = 200_000_000
LONGEST_DOCUMENT = 2_000_000
MOST_PAGES = 2000
_SUFFIXES = {".txt", ".text", ".md", ".markdown", ".jsonl", ".ndjson", ".json", ".pdf", ".nbib", ".xml"}
_TEXT_KEYS = ("text", "abstract", "content", "contents", "body", "passage")
_ID_KEYS = ("id", "_id", "pmid", "doi", "url")


def read_documents(paths: Sequence[Path], notes: list[str]) -> list[Document]:
    """A file that cannot be read is an error. What is passed over goes into the notes."""
    documents: list[Document] = []
    for file in _files(paths, notes):
        found = list(_read(file, notes))
        if not found:
            raise InputError(f"{file} holds no text; leave it out.")
        if long := next((one for one in found if sum(map(len, one.pages)) > LONGEST_DOCUMENT), None):
            raise InputError(f"{long.id} in {file} has over {LONGEST_DOCUMENT:,} characters; split it.")
        documents += (replace(one, file=str(file.resolve())) for one in found)
    return documents


def _files(paths: Sequence[Path], notes: list[str]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        inside = [f for f in sorted(path.rglob("*")) if f.is_file() and "/." not in f"/{f.relative_to(path)}"]
        known = [file for file in inside if _suffix(file) in _SUFFIXES]
        if not known:
            raise InputError(f"{path} holds no documents; they end in {', '.join(sorted(_SUFFIXES))}.")
        if others := sorted({*inside} - {*known}):
            types = ", ".join(sorted({_suffix(file) or file.name for file in others})[:10])
            notes.append(f"Passed over {len(others):,} of the files in {path}, of types not read: {types}.")
        yield from known


def _read(file: Path, notes: list[str]) -> Iterator[Document]:
    data = read_bytes(file, LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise InputError(f"{file} holds over {LARGEST_FILE // 10**6} MB; split it.")
    if b"%PDF-" in data[:1024] or _suffix(file) == ".pdf":
        yield _pdf(file, data, notes)
        return
    try:
        text = decoded(file, data).strip()
    except InputError:
        _refuse(file, format_of_suffix(_suffix(file)))
        raise
    if not text:
        return
    if _suffix(file) in (".jsonl", ".ndjson", ".json") or re.match(r'\[?\s*\{\s*"', text):
        yield from _records(file, text)
    elif pubmed.is_export(text):
        yield from pubmed.articles(file, text, notes)
    else:
        _refuse(file, format_of_text(text[:3000]))
        _refuse(file, format_of_suffix(_suffix(file)))
        yield from _prose(file, text)


def _refuse(file: Path, format: str | None) -> None:
    """Refuse a format whose records would run together as prose. What only opens like JSON is prose."""
    if format and format != JSON:
        raise InputError(
            f"{file} is {format}, which a corpus does not read; save it as text, Markdown, PDF or JSON "
            "lines, or export it from PubMed in PubMed's own format."
        )


def _prose(file: Path, text: str) -> Iterator[Document]:
    if any(map(str.isalpha, text)):
        markdown = _suffix(file) in (".md", ".markdown")
        heading = re.search(r"(?m)^# +(.+)", text) if markdown else None
        yield Document(
            file.name, heading[1].strip() if heading else "", (_plain(text) if markdown else text,)
        )


def _pdf(file: Path, data: bytes, notes: list[str]) -> Document:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    # A damaged file surfaces as many types.
    try:
        reader = PdfReader(io.BytesIO(data))
        if reader.is_encrypted and not reader.decrypt(""):
            raise InputError(f"{file} is locked with a password; save a copy without one.")
        if len(reader.pages) > MOST_PAGES:
            raise InputError(f"{file} has over {MOST_PAGES:,} pages; split it.")
        pages = tuple(map(page_text, reader.pages))
        title = str(reader.metadata.title or "") if reader.metadata else ""
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{file} is an empty or damaged PDF; copy or download it again.") from error
    blank = sum(not any(map(str.isalpha, page)) for page in pages)
    if blank == len(pages):
        raise InputError(f"{file} has no text: it is blank or scanned; run OCR on it first.")
    if blank:
        notes.append(f"{file}: {blank:,} of {len(pages):,} pages have no text, and may be scans.")
    return Document(file.name, encodable(title), tuple(map(encodable, pages)), paged=True)


def _records(file: Path, text: str) -> Iterator[Document]:
    whole = parse_json(text)
    rows: list[tuple[str, object]]
    if isinstance(whole, list | dict):
        rows = [
            (f"record {n}", row) for n, row in enumerate(whole if isinstance(whole, list) else [whole], 1)
        ]
    else:
        lines = enumerate(text.split("\n"), 1)
        rows = [(f"line {n}", parse_json(line)) for n, line in lines if line.strip()]
    for place, row in rows:
        if not isinstance(row, dict):
            raise InputError(f"{file}, {place}: this is not a JSON object; correct it.")
        fields = {str(key).strip().lower(): value for key, value in row.items() if value not in (None, "")}
        body = next((fields[key] for key in _TEXT_KEYS if key in fields), None)
        if not isinstance(body, str) or not any(map(str.isalpha, body)):
            raise InputError(f'{file}, {place}: there is no "text"; add it, or remove the row.')
        id = next((str(fields[key]) for key in _ID_KEYS if key in fields), f"{file.name}, {place}")
        title = encodable(str(fields.get("title", "")))
        given = str(fields.get("pmid", id if "PMID:" in id else "")).strip()
        pmid = re.fullmatch(r"(?:PMID:)? *([0-9]+)(?:\.0)?", given)  # pandas adds .0 if a column has gaps.
        yield Document(encodable(id), title, (encodable(body),), pmid=pmid[1] if pmid else None)


def _plain(markdown: str) -> str:
    """What a reader of the rendered page would see, less code."""
    text = re.sub(r"(?s)\A---\n.*?\n---\n|<!--.*?-->|```.*?```", "\n", markdown)
    return re.sub(r"\*\*|__|`", "", re.sub(r"!?\[([^\][\n]*)\]\([^()\n]*\)", r"\1", text))


def _suffix(file: Path) -> str:
    return Path(file.name.lower().removesuffix(".gz")).suffix
