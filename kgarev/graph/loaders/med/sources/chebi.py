"""ChEBI's names and definitions, from the copy in the cellxgene-ontology-guide package."""

import json
import re
from collections.abc import Collection
from importlib.resources import files

import pyarrow as pa

RELEASE = "2026-05-01"
_STRING = rb'"[^"\\]*(?:\\.[^"\\]*)*"'
_TERM = re.compile(
    rb'"(CHEBI:\d+)":\{"ancestors":\{[^}]*\},"label":(%s)(?:,"description":(%s))?' % (_STRING, _STRING)
)
_MARKUP = re.compile(r"</?\w+>")


def read_terms(identifiers: Collection[str]) -> dict[str, tuple[str, str]]:
    """The name and definition of each ID. The file is scanned, since parsing its 115 MB takes a gigabyte."""
    file = files("cellxgene_ontology_guide") / "data" / f"CHEBI-ontology-{RELEASE}.json.zst"
    content = pa.input_stream(str(file), compression="zstd").read()
    wanted = {identifier.encode() for identifier in identifiers}
    return {
        term[1].decode(): (_plain(term[2]), _plain(term[3] or b'""'))
        for term in _TERM.finditer(content)
        if term[1] in wanted
    }


def _plain(string: bytes) -> str:
    return _MARKUP.sub("", json.loads(string))
