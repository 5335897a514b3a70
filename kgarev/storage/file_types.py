"""Names the format of a file, so that a reader can refuse by name what it would otherwise misread."""

import re

TABLE, JSON = "a CSV or TSV table", "JSON or JSON lines"
TAR, PACKED, OLD_EXCEL = "a tar archive", "packed with neither gzip nor zip", "an old or encrypted Excel file"

_BY_BYTES = {
    TAR: rb"(?s).{257}ustar[\0 ][0 ]",
    PACKED: rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a",
    OLD_EXCEL: rb"\xd0\xcf\x11\xe0",
    "an SQLite database": rb"SQLite format 3",
    "a PDF file": rb"%PDF-",
}
# Each format's name, its suffixes, and how its text begins. The first that fits counts.
_FORMATS = (
    ("an OBO ontology", "", r"(?:format-version|data-version): |\[(?:Term|Typedef)\]\n"),
    ("RDF in Turtle", "", r"(?i)@?prefix\s+[\w.-]*:\s*<|@?base\s+<"),
    ("RDF in N-Triples", "", r"(?:<\S+>|_:\S+)\s+<\S+>\s.*\.\s*\n"),
    ("GraphML", "", r"(?s)(?=<).*<graphml\b"),
    ("GEXF", "", r"(?s)(?=<).*<gexf\b"),
    ("OWL or RDF/XML", "", r"(?s:(?=<).*<(?:rdf:RDF|Ontology)\b)|Prefix\(\w*:="),
    ("HTML", ".html .htm .xhtml", r"(?i)<!doctype html|<html\b"),
    ("XML", ".xml .nxml", r"<\?xml\b|<!DOCTYPE "),
    ("RTF", ".rtf", r"\{\\rtf"),
    ("OBO Graphs JSON", "", r'\{\s*"graphs"'),
    (JSON, "", r'\{|\[\s*[\[{"]'),
    ("GML", "", r'(?:Creator ".*\n\s*)?graph\s*\['),
    ("Graphviz DOT", "", r"(?:strict )?(?:di)?graph\b.*\{"),
    ("RIS", ".ris", r"(?:.*\n){0,8}TY {1,2}- +[A-Z]{3,7} *\n"),
    ("BibTeX", ".bib .bibtex", r"(?:(?:%.*)?\n)*@[A-Za-z]+\s*\{[^\s,]*,"),
    ("EndNote's format", ".enw .enl", r"%0 \w.*\n%"),
    ("Web of Science's format", ".ciw", r"FN .*\nVR 1|PT [JBSP]\nAU "),
    ("PubMed's Summary (text) format", "", r"1: (?:.+\n){0,12}?.*PMID:\s\d+"),
    (
        TABLE,
        ".csv .tsv .tab",
        r'(?i)(?=(?:.*[,;\t])?"?(?:title|ti)"?[,;\t\n])(?:"?[\w /().-]{0,30}"?[,;\t])+"?[\w /().-]{0,30}"?\n',
    ),
    ("a word processor's document", ".doc .docx .odt .pages", None),
    ("a spreadsheet", ".xls .xlsx .ods", None),
    ("an EPUB book", ".epub", None),
    ("an archive", ".zip .tar .tgz", None),
)


def format_of_bytes(start: bytes) -> str | None:
    """Name the binary format of a file that begins with these bytes."""
    return next((name for name, mark in _BY_BYTES.items() if re.match(mark, start)), None)


def format_of_text(start: str) -> str | None:
    """Name the format of a file that begins with this text. Prose and most tables give None."""
    return next((name for name, _, opening in _FORMATS if opening and re.match(opening, start)), None)


def format_of_suffix(suffix: str) -> str | None:
    """Name the format of a file whose name ends so, as in ".docx"."""
    return next((name for name, suffixes, _ in _FORMATS if suffix in suffixes.split()), None)
