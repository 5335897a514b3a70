"""PubMed's exports: its own tagged format (.nbib), XML, and "Abstract (text)"."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from kgarev.errors import InputError
from kgarev.evidence.passages import Document

Article = tuple[str, str, str, bool]
"""The PMID, the title, the abstract, and whether it was retracted."""
_TAGGED = re.compile(r"(?m)^PMID- *\d")
_CLOSING = re.compile(r"(?m)^PMID: (\d+).*$")
_NO_ABSTRACT = re.compile(
    r"Author information|Comment (?:in|on)|Erratum|Update (?:in|of)|Retraction|Collaborators|Conflict of"
    r"|Copyright|\u00a9|DOI:|PMCID:|\[Article in"
)


def is_export(text: str) -> bool:
    listed = text.startswith("1. ") and _CLOSING.search(text)
    return bool(_TAGGED.search(text[:500]) or "<PubmedArticle" in text[:2000] or listed)


def articles(file: Path, text: str, notes: list[str]) -> Iterator[Document]:
    if text.startswith("<"):
        found = list(_xml(file, text))
    else:
        found = list((_tagged if _TAGGED.search(text[:500]) else _listed)(text))
    for what, ids in (
        ("were retracted", [id for id, _, _, retracted in found if retracted]),
        ("have no abstract", [id for id, _, abstract, _ in found if not abstract]),
    ):
        if ids:
            notes.append(f"{file}: left out {len(ids):,} articles that {what}, such as PMID {ids[0]}.")
    for id, title, abstract, retracted in found:
        if abstract and not retracted:
            yield Document(f"PMID:{id}", title, (abstract,))


def _tagged(text: str) -> Iterator[Article]:
    for record in re.split(r"(?m)^(?=PMID-)", re.sub(r"\n {2,}(?=\S)", " ", text)):
        fields = re.findall(r"(?m)^([A-Z]{2,4}) *- *(.*?)\s*$", record)
        first = dict(reversed(fields))
        if "PMID" in first:
            retracted = ("PT", "Retracted Publication") in fields
            yield first["PMID"], " ".join(first.get("TI", "").split()), first.get("AB", ""), retracted


def _listed(text: str) -> Iterator[Article]:
    """Each has paragraphs for its journal, title and authors, then perhaps notes and the abstract."""
    parts = _CLOSING.split(text)
    for record, id in zip(parts[::2], parts[1::2], strict=False):
        opening = re.search(r"(?m)^\d+\. ", record)
        blocks = [
            " ".join(b.split()) for b in re.split(r"\n\s*\n", record[opening.start() if opening else 0 :])
        ]
        retracted = "RETRACTED ARTICLE" in record or "\nRetraction in" in record
        blocks = [block for block in blocks if block and block != "RETRACTED ARTICLE"]
        abstract = max((block for block in blocks[3:] if not _NO_ABSTRACT.match(block)), key=len, default="")
        yield id, "".join(blocks[1:2]), abstract, retracted


def _xml(file: Path, text: str) -> Iterator[Article]:
    try:
        root = fromstring(text)
    except (ParseError, DefusedXmlException) as error:
        raise InputError(
            f"{file} is broken or truncated XML, or defines entities; export it again."
        ) from error
    for article in (*root.iter("PubmedArticle"), *root.iter("PubmedBookArticle")):
        id, title = (" ".join(_texts(article, tag)[:1]) for tag in ("PMID", "ArticleTitle"))
        retracted = "Retracted Publication" in _texts(article, "PublicationType")
        yield id, title, " ".join(_texts(article, "Abstract/AbstractText")).strip(), retracted


def _texts(element: Element, path: str) -> list[str]:
    return ["".join(found.itertext()).strip() for found in element.iterfind(f".//{path}")]
