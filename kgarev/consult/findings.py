"""What a case says: the things that are named in it, and the sentences that ask."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kgarev.claims import Entity
from kgarev.evidence.sentences import sentences
from kgarev.loop.ground import Ground, Group
from kgarev.loop.quantities import cue
from kgarev.names.english import FUNCTION_WORDS, question_roots, root
from kgarev.names.forms import form_of
from kgarev.names.spotter import spot

_CLAUSE = re.compile(r"[;:]|\b(?:but|however|although)\b", re.I)
_PHRASE = re.compile(r",|\band\b")
_ABSENT = cue(
    r"no|not|never|without|den(?:y|ies|ied)|negative for|family history|(?:do|does|did|have|"
    r"has)n['\u2019]t(?= (?:have|had))"
)
_PERSON = cue(
    r"I(?: have|'ve| am|'m| feel| keep| was| had| get| got| think)(?! (?:looking|seeking|interested|"
    r"searching))|my"
    r"|patient|man|woman|boy|girl|child|infant|baby|year.old|he|she"
)
_RETRIEVED = 100


@dataclass(frozen=True)
class Finding:
    text: str
    entities: Group

    @property
    def type(self) -> str | None:
        return self.entities[0].type


def findings_in(text: str, ground: Ground) -> list[Finding]:
    """One for each thing and type. What the case denies is left out."""
    found: dict[object, Finding] = {}
    for sentence in sentences(text):
        for clause in _CLAUSE.split(sentence.text):
            affirmed = _ABSENT.split(clause)[0]
            for finding in (*_named(affirmed, ground), *_reworded(affirmed, ground)):
                found.setdefault(finding.entities[0].identity, finding)
    return list(found.values())


def asking_part(text: str) -> str:
    every = [sentence.text for sentence in sentences(text)]
    asking = [sentence for sentence in every if sentence.rstrip('" ').endswith("?")] or every[-1:]
    # A table of results has no full stop before the question that follows it.
    return " ".join(re.split(r"\s(?=Wh(?:ich|at) )", sentence)[-1] for sentence in asking)


def is_about_a_person(text: str) -> bool:
    return bool(_PERSON.search(text.replace("\u2019", "'")))


def _named(text: str, ground: Ground) -> Iterator[Finding]:
    for name in spot(text, ground.linker, ground.schema):
        for type in name.types:
            if len(groups := ground.linker.resolve(name.text, type)) == 1:
                yield Finding(name.text, groups[0])


def _reworded(text: str, ground: Ground) -> Iterator[Finding]:
    """Names whose words all stand in one phrase: "pain in my legs" for leg pain."""
    index, asking = ground.linker.index, question_roots(ground.schema)
    for phrase in _PHRASE.split(text):
        stems = set(form_of(phrase).stems)
        roots = set(map(root, stems))
        for key in index.retrieve(sorted(stems - FUNCTION_WORDS), _RETRIEVED):
            words = {root(word) for word in key.split() if word not in FUNCTION_WORDS - {"no", "not", "a"}}
            if len(words) > 1 and words <= roots and words - asking:
                named: list[Entity] = [n.entity for n in index.with_key(key) if " " in n.entity.name]
                yield from (Finding(phrase.strip(), index.twins(entity)) for entity in named)
