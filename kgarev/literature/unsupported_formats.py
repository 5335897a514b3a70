"""Formats that a corpus does not read. Taken for prose, their records would run together."""

import re
from pathlib import Path

from kgarev.errors import InputError

# The name of each format, its suffixes, and how a file of it begins, whatever the file is called.
_FORMATS = (
    ("RIS", ".ris", r"(?:.*\n){0,8}TY {1,2}- +[A-Z]{3,7} *\n"),
    ("BibTeX", ".bib .bibtex", r"(?:(?:%.*)?\n)*@[A-Za-z]+\s*\{[^\s,]*,"),
    ("EndNote's format", ".enw .enl", r"%0 \w.*\n%"),
    ("Web of Science's format", ".ciw", r"FN .*\nVR 1|PT [JBSP]\nAU "),
    ("PubMed's Summary (text) format", "", r"1: (?:.+\n){0,12}?.*PMID:\s\d+"),
    (
        "a CSV or TSV table",
        ".csv .tsv .tab",
        r'(?i)(?=(?:.*[,;\t])?"?(?:title|ti)"?[,;\t\n])(?:"?[\w /().-]{0,30}"?[,;\t])+"?[\w /().-]{0,30}"?\n',
    ),
    ("HTML", ".html .htm .xhtml", r"(?i)<!doctype html|<html\b"),
    ("XML other than PubMed's", ".xml .nxml", r"<\?xml\b|<!DOCTYPE "),
    ("RTF", ".rtf", r"\{\\rtf"),
    ("a word processor's document", ".doc .docx .odt .pages", None),
    ("a spreadsheet", ".xls .xlsx .ods", None),
    ("an EPUB book", ".epub", None),
    ("an archive", ".zip .tar .tgz", None),
)


def refuse_by_suffix(file: Path, suffix: str) -> None:
    for name, suffixes, _ in _FORMATS:
        if suffix in suffixes.split():
            raise _refusal(file, name)


def refuse_by_content(file: Path, text: str) -> None:
    for name, _, opening in _FORMATS:
        if opening and re.match(opening, text[:3000]):
            raise _refusal(file, name)


def _refusal(file: Path, name: str) -> InputError:
    return InputError(
        f"{file} is {name}, which a corpus does not read; save it as text, Markdown, PDF or JSON lines, or "
        "export it from PubMed in PubMed's own format."
    )
