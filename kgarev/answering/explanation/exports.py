"""An evidence map as a Mermaid drawing, and as a Markdown report. Every text stays text."""

import re
from collections.abc import Iterator, Sequence

from kgarev.answering.explanation.drawing import ARROWS, label_of, mermaid_text
from kgarev.answering.explanation.evidence_map import EvidenceMap, Fact
from kgarev.claims import DISCLAIMER, Quote

_MOST_DRAWN = 200
"""Mermaid refuses a drawing of more than 500 edges."""


def mermaid(evidence: EvidenceMap) -> str:
    facts = evidence.relations[:_MOST_DRAWN]
    drawn = {end for fact in facts for end in (fact.head, fact.tail)}
    lines = ["flowchart LR"]
    lines += (
        f'  {thing.id}["{mermaid_text(thing.name)}<br/>{mermaid_text(thing.type or "not in the graph")}"]'
        for thing in evidence.entities
        if thing.id in drawn or len(facts) == len(evidence.relations)
    )
    lines += (
        f'  {f.head} {ARROWS.get(f.verdict, "-.-x")}|"{mermaid_text(_label(f))}"| {f.tail}' for f in facts
    )
    lines += (f'  {q.id}[/"literature, {q.stance}: {mermaid_text(q.source)}"/]' for q in evidence.passages)
    notes = [caveat.text for caveat in evidence.caveats]
    notes += [f"{len(evidence.relations) - len(facts):,} more relations are not drawn."] * (
        facts != evidence.relations
    )
    lines += (f'  k{number}>"{mermaid_text(note)}"]' for number, note in enumerate(notes, 1))
    return "\n".join(lines)


def markdown(evidence: EvidenceMap) -> str:
    names = {thing.id: thing.name for thing in evidence.entities}
    verbs = {fact.id: fact.relation for fact in evidence.relations}
    sections = {
        "Relations": _table(
            ("ID", "Triplet", "Verdict", "Role", "Source"),
            [
                (", ".join(f.cited_as) or f.id, f.triplet, _verdict(f), f.role, " / ".join(f.sources))
                for f in evidence.relations
            ],
        ),
        "Paths": _table(
            ("ID", "Through", "By", "Supports"),
            [
                (
                    c.id,
                    " - ".join(map(names.__getitem__, c.entities)),
                    ", ".join(verbs.get(r, "not") for r in c.relations),
                    c.supports or "",
                )
                for c in evidence.paths
            ],
        ),
        "Literature": [line for quote in evidence.passages for line in _quote(quote)],
        "Entities": _table(
            ("Name", "Type", "IDs"),
            [(t.name, t.type or "not in the graph", ", ".join(t.ids)) for t in evidence.entities],
        ),
        "Caveats": [f"- {_text(caveat.text)}" for caveat in evidence.caveats],
        "Sources": [
            f"- {_text(source)}" for source in dict.fromkeys(t.source for t in evidence.entities if t.ids)
        ],
    }
    status = f"**{evidence.status.replace('_', ' ').capitalize()}** (graph {_text(evidence.graph)})"
    parts = [f"# {_text(evidence.question)}", status, *map(_text, re.split("\n+", evidence.text))]
    parts += (f"## {title}\n\n" + "\n".join(lines).rstrip() for title, lines in sections.items() if lines)
    return "\n\n".join([*parts, f"*{DISCLAIMER}*"])


def _label(fact: Fact) -> str:
    return label_of(fact.relation, fact.verdict, fact.reason)


def _verdict(fact: Fact) -> str:
    chance = "" if fact.probability is None else f", probability {min(fact.probability, 0.99):.2f}"
    return label_of(fact.verdict, fact.verdict, fact.reason) + chance


def _quote(quote: Quote) -> Iterator[str]:
    yield from (f"> {_text(quote.text)}", "", f"{quote.id}, {quote.stance}: {_text(quote.citation)}", "")


def _table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    lines = ["| " + " | ".join(map(_text, row)) + " |" for row in (headings, *rows)]
    return [lines[0], "|---" * len(headings) + "|", *lines[1:]] if rows else []


def _text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|#&~$]|^[-+=]|(?<=^\d)[.)]|:(?=//)", r"\\\g<0>", " ".join(text.split()))
