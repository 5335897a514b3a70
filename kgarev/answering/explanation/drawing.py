"""Claims as a picture that other programs draw: Mermaid or GraphML. Every name stays text."""

import re
from collections.abc import Iterable, Sequence
from xml.etree import ElementTree

from kgarev.claims import Claim, Entity, Rejection, Verdict

ARROWS = {"confirmed": "-->", "inferred": "-.->"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FIELDS = {"node": ("identifier", "name", "type"), "edge": ("relation", "label", "verdict", "properties")}


def mermaid(claims: Sequence[Claim]) -> str:
    numbers = _numbers(claims)
    lines = ["flowchart LR"]
    lines += (
        f'  n{n}["{mermaid_text(e.name)}<br/>{mermaid_text(e.type or "unknown")}"]'
        for e, n in numbers.items()
    )
    for claim in claims:
        arrow, label = ARROWS.get(claim.verdict, "-.-x"), mermaid_text(_label(claim))
        lines.append(f'  n{numbers[claim.head]} {arrow}|"{label}"| n{numbers[claim.tail]}')
    return "\n".join(lines)


def graphml(claims: Sequence[Claim]) -> str:
    root = ElementTree.Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for domain, names in _FIELDS.items():
        for name in names:
            ElementTree.SubElement(
                root, "key", {"id": name, "for": domain, "attr.name": name, "attr.type": "string"}
            )
    graph, numbers = ElementTree.SubElement(root, "graph", edgedefault="directed"), _numbers(claims)
    for entity, number in numbers.items():
        _fill(ElementTree.SubElement(graph, "node", id=f"n{number}"), (entity.id, entity.name, entity.type))
    for claim in claims:
        edge = ElementTree.SubElement(
            graph, "edge", source=f"n{numbers[claim.head]}", target=f"n{numbers[claim.tail]}"
        )
        said = (
            f"{key}: {', '.join(values)}" for row in claim.sources for key, values in row.properties.items()
        )
        _fill(edge, (claim.relation.id, _label(claim), claim.verdict, "; ".join(dict.fromkeys(said))))
    ElementTree.indent(root)
    return str(ElementTree.tostring(root, encoding="us-ascii", xml_declaration=True), "ascii")


def label_of(verb: str, verdict: Verdict, reason: Rejection | None) -> str:
    """The verb, and unless the edge is recorded, how it stands."""
    standing = "recorded as false" if reason == "recorded_negative" else "not recorded"
    note = {"confirmed": "", "inferred": " (not recorded; predicted)"}.get(verdict, f" ({standing})")
    return verb + note


def _label(claim: Claim) -> str:
    return label_of(claim.relation.name, claim.verdict, claim.reason)


def mermaid_text(text: str) -> str:
    """Marks become entity codes, since Mermaid reads HTML, Markdown and its own syntax even inside quotes."""
    return re.sub(r"[^\w ,.()+/'-]|_", lambda mark: f"#{ord(mark[0])};", " ".join(text.split()))


def _numbers(claims: Iterable[Claim]) -> dict[Entity, int]:
    ends = dict.fromkeys(end for claim in claims for end in (claim.head, claim.tail))
    return {entity: number for number, entity in enumerate(ends, 1)}


def _fill(element: ElementTree.Element, values: Sequence[str | None]) -> None:
    for key, value in zip(_FIELDS[element.tag], values, strict=True):
        if value:
            ElementTree.SubElement(element, "data", key=key).text = _NOT_XML.sub("\ufffd", value)
