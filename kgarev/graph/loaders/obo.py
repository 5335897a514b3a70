"""Reads the terms of an ontology in the OBO format.

fastobo and obonet each take four times as long on hp.obo, and neither gives a term's line for a message.
"""

import re
from dataclasses import dataclass, field

from kgarev.graph.loaders.files import Source, batches
from kgarev.progress import Progress

_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(.*)')


@dataclass
class Term:
    """One `[Term]` of an ontology, with the line on which it starts."""

    line: int
    id: str = ""
    name: str = ""
    definition: str = ""
    obsolete: bool = False
    synonyms: list[str] = field(default_factory=list)
    """Exact ones only: a broader or related name would ground a question on another finding."""
    xrefs: list[str] = field(default_factory=list)
    parents: list[str] = field(default_factory=list)
    former_ids: list[str] = field(default_factory=list)
    replaced_by: list[str] = field(default_factory=list)


def read_obo(source: Source, progress: Progress) -> tuple[str, list[Term]]:
    """The ontology's data version, and its terms."""
    version = ""
    terms: list[Term] = []
    term: Term | None = None
    for first, lines in batches(source, progress):
        for number, line in enumerate(map(str.strip, lines), first):
            tag, colon, value = line.partition(":")
            if line.startswith("["):
                term = Term(number) if line == "[Term]" else None
                terms += [term] if term else []
            elif line and not colon and not line.startswith("!"):
                raise source.error(number, "expected an OBO line such as `name: ...`; check the file")
            elif tag == "data-version":
                version = value.strip()
            elif term and not _take(term, tag, value.strip()):
                raise source.error(number, f"the {tag} lacks its quoted text; check the file")
    for term in terms:
        if not term.id or not term.name:
            raise source.error(term.line, "the term lacks its id or name; check that the file is whole")
    if not terms:
        raise source.error(1, "the file has no [Term]; check the file and --format")
    return version, terms


def _take(term: Term, tag: str, value: str) -> bool:
    """Add one line to a term. False if it is malformed."""
    word = value.partition(" ")[0]
    match tag:
        case "id":
            term.id = word
        case "name":
            term.name = _unescaped(value)
        case "is_a":
            term.parents.append(word)
        case "xref":
            term.xrefs.append(word)
        case "alt_id":
            term.former_ids.append(word)
        case "replaced_by":
            term.replaced_by.append(word)
        case "is_obsolete":
            term.obsolete = word == "true"
        case "def" | "synonym":
            if not (quoted := _QUOTED.fullmatch(value)):
                return False
            text, scope = _unescaped(quoted[1]), quoted[2]
            if tag == "def":
                term.definition = text
            elif scope.startswith("EXACT") and "obsolete_synonym" not in scope:
                term.synonyms.append(text)
    return True


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda found: " " if found[1] in "ntW" else found[1], text).strip()
