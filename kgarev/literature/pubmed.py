"""PubMed's exports: its own tagged format (.nbib), XML, and "Abstract (text)"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from kgarev.errors import InputError
from kgarev.literature.passages import PMID, Document

_TAGGED = re.compile(r"(?m)^PMID- *\d")
_CLOSING = re.compile(r"(?m)^PMID: (\d+).*$")
_RETRACTED_TYPES = {"Retracted Publication", "Retraction of Publication", "Retraction Notice"}
_RETRACTED_TITLE = re.compile(r"\[?(?:RETRACTED|WITHDRAWN)(?: ARTICLE)?[:.]")
# In "Abstract (text)", a list of related articles has a heading on a line of its own.
_NO_ABSTRACT = re.compile(
    r"[A-Z][A-Za-z ]{3,40} (?:in|on|of|for|from)\n {2,}|(?:Author information|Collaborators|DOI|PMCID):"
    r"|Conflict of interest statement|Copyright|Published by|\(c\) *\d{4}|.{0,60}\u00a9"
)


@dataclass(frozen=True)
class _Article:
    pmid: str
    title: str = ""
    abstract: str = ""
    withdrawn: bool = False
    """It was retracted or deleted, or is a notice of retraction."""


def is_export(text: str) -> bool:
    listed = text.startswith("1. ") and _CLOSING.search(text)
    return bool(_TAGGED.search(text[:500]) or "<PubmedArticle" in text[:2000] or listed)


def articles(file: Path, text: str, notes: list[str]) -> Iterator[Document]:
    """Each article that has an abstract, and a `withdrawn` document for each that is retracted or deleted."""
    if text.startswith("<"):
        found = list(_xml(file, text))
    else:
        found = list(_tagged(text) if _TAGGED.search(text[:500]) else _listed(text))
    bare = []
    for article in found:
        id = PMID + article.pmid
        if article.withdrawn or _RETRACTED_TITLE.match(article.title):
            yield Document(id, article.title, (), pmid=article.pmid, withdrawn=True)
        elif article.abstract:
            yield Document(id, article.title, (article.abstract,), pmid=article.pmid)
        else:
            bare.append(article.pmid)
    if bare:
        notes.append(
            f"{file}: left out {len(bare):,} articles that have no abstract, such as PMID {bare[0]}."
        )


def _tagged(text: str) -> Iterator[_Article]:
    for record in re.split(r"(?m)^(?=PMID-)", re.sub(r"\n[ \t]+(?=\S)", " ", text)):
        fields: dict[str, list[str]] = {}
        for tag, value in re.findall(r"(?m)^([A-Z]{2,4}) *- *(.*)$", record):
            fields.setdefault(tag, []).append(" ".join(value.split()))
        if "PMID" in fields:
            title, abstract = (" ".join(fields.get(tag, ())) for tag in ("TI", "AB"))
            withdrawn = "RIN" in fields or not _RETRACTED_TYPES.isdisjoint(fields.get("PT", ()))
            yield _Article(fields["PMID"][0], title, abstract, withdrawn)
            yield from _retracted_in(" ".join(fields.get("ROF", ())))


def _listed(text: str) -> Iterator[_Article]:
    """Each has paragraphs for its journal, title and authors, then perhaps notes, and its abstract."""
    parts = _CLOSING.split(text)
    for record, pmid in zip(parts[::2], parts[1::2], strict=False):
        blocks = [block.strip() for block in re.split(r"\n\s*\n", record) if block.strip()]
        # What stands before its number, such as a statement of interests, belongs to the article before.
        start = next((n for n, block in enumerate(blocks) if re.match(r"\d+\. ", block)), 0)
        retracts = [block for block in blocks if block.startswith("Retraction of\n")]
        withdrawn = bool(retracts) or "RETRACTED ARTICLE" in record or "\nRetraction in\n" in record
        blocks = [block for block in blocks[start:] if not block.startswith("[Article in ")]
        abstract = " ".join(block for block in blocks[3:] if not _NO_ABSTRACT.match(block))
        yield _Article(pmid, " ".join("".join(blocks[1:2]).split()), " ".join(abstract.split()), withdrawn)
        yield from _retracted_in(" ".join(retracts))


def _retracted_in(citations: str) -> Iterator[_Article]:
    return (_Article(pmid, withdrawn=True) for pmid in re.findall(r"PMID:\s*(\d+)", citations))


def _xml(file: Path, text: str) -> Iterator[_Article]:
    try:
        root = fromstring(text)
        for article in (*root.iter("PubmedArticle"), *root.iter("PubmedBookArticle")):
            yield _xml_article(article)
    except (ParseError, DefusedXmlException, RecursionError) as error:
        raise InputError(
            f"{file} is broken or truncated XML, or defines entities; export it again."
        ) from error
    for path in ("DeleteCitation", "DeleteDocument", "CommentsCorrections[@RefType='RetractionOf']"):
        yield from (_Article(pmid, withdrawn=True) for pmid in _texts(root, f"{path}/PMID"))


def _xml_article(article: Element) -> _Article:
    pmid, title = ("".join(_texts(article, tag)[:1]) for tag in ("PMID", "ArticleTitle"))
    sections = []
    for section in article.iterfind(".//Abstract/AbstractText"):
        label = section.get("Label", "").strip().rstrip(":")
        if words := _text(section).split():
            sections += words if label in ("", "UNLABELLED") else [f"{label}:", *words]
    notice = article.find(".//CommentsCorrections[@RefType='RetractionIn']")
    withdrawn = notice is not None or not _RETRACTED_TYPES.isdisjoint(_texts(article, "PublicationType"))
    return _Article(pmid, title, " ".join(sections), withdrawn)


def _texts(element: Element, path: str) -> list[str]:
    return [" ".join(_text(found).split()) for found in element.iterfind(f".//{path}")]


def _text(element: Element) -> str:
    """The words without their markup. A superscript is written with ^, so that 10^6 is not read as 106."""
    name = element.tag.rpartition("}")[2]
    if name == "msup" and len(element) == 2:  # MathML
        return _text(element[0]).strip() + _raised(_text(element[1]))
    text = element.text or ""
    for child in element:
        inner = _text(child)
        if child.tag == "sup":
            inner = _raised(inner)
        elif child.tag == "sub" and text[-1:].isdigit() and inner[:1].isdigit():
            inner = f"_{inner}"
        text += inner + (child.tail or "")
    return text


def _raised(text: str) -> str:
    core = text.strip()
    if core in ("", "\u00ae", "\u2122", "st", "nd", "rd", "th"):
        return text
    return text.replace(core, f"^({core})" if " " in core else f"^{core}")
