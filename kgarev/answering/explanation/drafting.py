"""The specialist drafts prose from the evidence map, and sees nothing else."""

import re
from collections.abc import Mapping
from dataclasses import replace

from kgarev.answering.explanation.evidence_map import EvidenceMap, Fact
from kgarev.claims import Quote, Sentence
from kgarev.models.base import LanguageModel, Request
from kgarev.proposers.reader.notation import any_of

CitableFacts = Mapping[str, Fact | Quote]
MOST_EVIDENCE = 6
CONTEXT = "Evidence:\n"
_INSTRUCTIONS = """\
You turn evidence into a short, plain paragraph that answers a question. Say only what the evidence says,
with its names. End each sentence with the labels of its evidence, in brackets.
Call a prediction a prediction.
"""
# From outside medicine, because a small model copies the names in its examples.
_EXAMPLES = (
    (
        "[c1] The Danube flows through Austria.\n[c2] The Danube flows through Hungary.\n"
        "Question: Where does the Danube flow?\n",
        "The Danube flows through Austria and Hungary [c1, c2].",
    ),
    (
        "[c1] Vienna lies in Austria.\n[c2] It is predicted, but not recorded, that Vienna "
        "trades with Linz.\n"
        "Question: What is known of Vienna?\n",
        "Vienna is located in Austria [c1]. It is predicted, but not recorded, that Vienna trades "
        "with Linz [c2].",
    ),
)
_SENTENCE = re.compile(r"\s*(.+?)(?:\s*\[([a-z]\d+(?:, ?[a-z]\d+)*)\]\.?|[.!?](?=\s|$)(?! \[)|$)")


def chosen(evidence: EvidenceMap, more: tuple[str, ...] = ()) -> dict[str, Fact | Quote]:
    """What decides the answer, up to a few, and then those that were asked for."""
    facts = [f for f in evidence.relations if f.verdict != "ungrounded" and f.reason != "type_mismatch"]
    quotes = [quote for quote in evidence.passages if quote.stance != "related"]
    deciding: list[Fact | Quote] = [*quotes, *(fact for fact in facts if fact.role == "answer")]
    return {one.id: one for one in (*deciding[:MOST_EVIDENCE], *(fact for fact in facts if fact.id in more))}


def said_by(one: Fact | Quote) -> str:
    return one.text if isinstance(one, Quote) else one.statement


def prompt(question: str, evidence: CitableFacts) -> str:
    lines = "".join(f"[{id}] {said_by(one)}\n" for id, one in evidence.items())
    return f"{lines}Question: {' '.join(question.split())}\n"


def draft(whole: EvidenceMap, evidence: CitableFacts, model: LanguageModel) -> list[Sentence]:
    label = any_of(evidence)
    sentence = rf"[A-Z0-9](?:[^.\[\]\n]|[0-9]\.[0-9]){{5,400}} \[{label}(?:, {label}){{0,7}}\]\."
    pattern = f"{sentence}(?: {sentence}){{0,{len(evidence) - 1}}}"
    request = Request(
        CONTEXT, prompt(whole.question, evidence), pattern, _INSTRUCTIONS, _EXAMPLES, max_tokens=300
    )
    return [_relabelled(one, evidence, whole) for one in parsed(model.complete([request])[0].text)]


def _relabelled(sentence: Sentence, evidence: CitableFacts, whole: EvidenceMap) -> Sentence:
    """A small model miscounts its labels, so a sentence about facts cites those whose two ends it names."""
    if not sentence.cites or not all(isinstance(evidence.get(id), Fact) for id in sentence.cites):
        return sentence
    names = {thing.id: thing.name.casefold() for thing in whole.entities}
    longest_first = "|".join(map(re.escape, sorted(names.values(), key=len, reverse=True)))
    named = set(re.findall(rf"(?<!\w)(?:{longest_first})(?!\w)", sentence.text.casefold()))
    by_ends: dict[frozenset[str], list[str]] = {}
    for fact in (one for one in evidence.values() if isinstance(one, Fact)):
        if (ends := frozenset((names[fact.head], names[fact.tail]))) <= named:
            by_ends.setdefault(ends, []).append(fact.id)
    # Of several relations between two ends, the model's choice stands.
    cites = [id for ids in by_ends.values() for id in [one for one in ids if one in sentence.cites] or ids]
    return replace(sentence, cites=tuple(cites) or sentence.cites)


def parsed(text: str) -> list[Sentence]:
    text = re.sub(r"^(?:Yes|No)[,.] (.)", lambda opening: opening[1].upper(), text)  # Code says that.
    found = ((one[1].rstrip("."), re.findall(r"\w+", one[2] or "")) for one in _SENTENCE.finditer(text))
    return list(dict.fromkeys(Sentence(f"{words}.", tuple(dict.fromkeys(cites))) for words, cites in found))


def written(sentences: list[Sentence] | tuple[Sentence, ...]) -> str:
    """Those that stand, with their citations."""
    return " ".join(f"{one.text[:-1]} [{', '.join(one.cites)}]." for one in sentences if not one.fault)
