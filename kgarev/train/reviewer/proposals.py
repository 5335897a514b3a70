"""The triplets that a model volunteered in earlier answers, and what the graph made of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pydantic import BaseModel, ValidationError

from kgarev.errors import InputError
from kgarev.reviewer.arrays import GraphArrays, Pairs
from kgarev.storage.text_files import parse_json, read_lines


@dataclass(frozen=True, eq=False)
class Proposals:
    """Of one relation: those that were rejected as absent, and how many others were confirmed."""

    rejected: Pairs
    confirmed: int


class _End(BaseModel):
    id: str | None
    type: str | None


class _Predicate(BaseModel):
    id: str | None


class _Claim(BaseModel):
    head: _End
    relation: _Predicate
    tail: _End
    verdict: str
    reason: str | None = None
    negated: bool = False
    origin: str = "question"


class _Answer(BaseModel):
    """A row that failed has a status and no claims."""

    status: str
    claims: list[_Claim] = []


def read_proposals(files: Sequence[str], graph: GraphArrays) -> dict[str, Proposals]:
    """By relation ID, from files as `kgarev answer --output` writes them. Unknown IDs are passed over."""
    if not files:
        return {}
    claims = [claim for file in files for claim in _volunteered(Path(file).expanduser())]
    nodes = {key: node for node, key in enumerate(zip(graph.types, graph.ids, strict=True))}
    relations = {(one.head, one.predicate.id, one.tail): one.id for one in graph.schema.relations}
    rejected: dict[str, set[tuple[int, int]]] = defaultdict(set)
    confirmed: dict[str, set[tuple[int, int]]] = defaultdict(set)
    for claim in claims:
        head, tail = (nodes.get((end.type or "", end.id or "")) for end in (claim.head, claim.tail))
        relation_id = relations.get((claim.head.type or "", claim.relation.id, claim.tail.type or ""))
        if head is None or tail is None or relation_id is None:
            continue
        if claim.verdict == "confirmed":
            confirmed[relation_id].add((head, tail))
        elif claim.reason == "absent":
            rejected[relation_id].add((head, tail))
    if not rejected:
        raise InputError(
            "No triplet that a model volunteered in mistakes.answers was rejected as absent from this graph; "
            "name answers that were given on it with --deep, or remove the key."
        )
    return {
        relation_id: Proposals((heads, tails), len(confirmed[relation_id]))
        for relation_id, pairs in rejected.items()
        for heads, tails in [np.array(sorted(pairs), np.int64).T]
    }


def _volunteered(file: Path) -> Iterator[_Claim]:
    """A model that denies a triplet has made no mistake if the graph lacks it."""
    for number, line in read_lines(file):
        try:
            answer = _Answer.model_validate(parse_json(line))
        except ValidationError:
            raise InputError(
                f"{file}, line {number}: this is not an answer; in mistakes.answers name files that "
                "`kgarev answer --input FILE --output FILE` wrote."
            ) from None
        yield from (claim for claim in answer.claims if claim.origin == "model" and not claim.negated)
