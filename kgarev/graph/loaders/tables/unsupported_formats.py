"""Names the formats that are not read, so that none of them is taken for a table."""

import re

from kgarev.errors import InputError
from kgarev.graph.loaders.files import Source, head, magic

_UNPACK = "unpack it, and load the files in it"
_EXPORT = "export its edges as a CSV or TSV table of head, relation and tail"
_BY_BYTES = {
    rb"(?s).{257}ustar[\0 ][0 ]": ("a tar archive", _UNPACK),
    rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a": ("packed with neither gzip nor zip", _UNPACK),
    rb"\xd0\xcf\x11\xe0": ("an old or encrypted Excel file", "save it as xlsx or as CSV"),
    rb"SQLite format 3": ("an SQLite database", _EXPORT),
    rb"%PDF-": ("a PDF file", _EXPORT),
}
# Matched at the first line that is neither blank nor a comment. The first that fits counts.
_BY_TEXT = {
    r"(?:format-version|data-version): |\[(?:Term|Typedef)\]\n": "an OBO ontology",
    r"(?i:@?prefix\s+[\w.-]*:\s*<|@?base\s+<)": "RDF in Turtle",
    r"(?:<\S+>|_:\S+)\s+<\S+>\s.*\.\s*\n": "RDF in N-Triples",
    r"(?s:(?=<).*<graphml\b)": "GraphML",
    r"(?s:(?=<).*<gexf\b)": "GEXF",
    r"(?s:(?=<).*<(?:rdf:RDF|Ontology)\b)|Prefix\(\w*:=": "OWL or RDF/XML",
    r"<\?xml|<!DOCTYPE|<html": "XML or HTML",
    r'\{\s*"graphs"': "OBO Graphs JSON",
    r"\{.*\}\s*\n": "JSON or JSON lines",
    r'\{|\[\s*[\[{"]': "JSON",
    r'(?:Creator ".*\n\s*)?graph\s*\[': "GML",
    r"(?:strict )?(?:di)?graph\b.*\{": "Graphviz DOT",
}


def check_format(source: Source) -> None:
    """Refuses a file that is plainly something other than a table."""
    start = magic(source)
    for mark, (name, cure) in _BY_BYTES.items():
        if re.match(mark, start):
            raise InputError(f"{source} is {name}, which kgarev does not read; {cure}.")
    lines = [line.strip() for line in head(source) if line.strip() and not line.startswith(("#", "!"))]
    text = "\n".join(lines) + "\n"
    for pattern, name in _BY_TEXT.items():
        if re.match(pattern, text):
            raise InputError(f"{source} is {name}, which kgarev does not read as a table; {_EXPORT}.")
    if source.name.endswith("-header.csv") and len(lines) == 1:
        raise InputError(
            f"{source} is a header of a neo4j-admin or BioCypher export, kept apart from its rows; "
            "put each header at the top of its part files, and load those."
        )
