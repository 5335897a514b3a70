"""The names of diseases, whose synonyms come without their scope, and the findings that share them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from kgarev.graph.loaders.med.mondo import Mondo
from kgarev.graph.loaders.med.names import Names, by_key, is_abbreviation, name_key
from kgarev.graph.loaders.med.schema import ALIASES, DISEASE

_TYPE_NOUNS = {name_key(noun) for noun in ("disease", *ALIASES[DISEASE])}
_OMIM_QUALIFIER = re.compile(r"\b(modifier of|susceptibility to|resistance to|protection against)\b", re.I)
_ONE_FORM = re.compile(
    r"^(hereditary|familial|inherited|inborn|isolated|non-syndromic|autosomal) |susceptib| \d+$"
)
"""Marks a disease that is one form of a finding, among others."""
_ROOT_LETTERS = 7


def disease_names(mondo: Mondo, titles: Mapping[str, Sequence[str]]) -> Names:
    """Mondo's names with the `titles` of the twins, less the synonyms that mean something else.

    A synonym goes if it is another disease's name, if an ancestor has it too, or if it is OMIM's name for a
    modifier of the disease or a susceptibility to it.
    """
    given = {id: [*one.synonyms, *titles.get(id, ())] for id, one in mondo.diseases.items()}
    labelled, owners = by_key({id: [one.name] for id, one in mondo.diseases.items()}), by_key(given)

    def fits(identifier: str, synonym: str) -> bool:
        disease, key = mondo.diseases[identifier], name_key(synonym)
        if key in labelled:
            return identifier in labelled[key]
        if _OMIM_QUALIFIER.search(synonym) and not _OMIM_QUALIFIER.search(disease.name):
            return False
        return key not in _TYPE_NOUNS and owners[key].isdisjoint(disease.ancestors)

    return {
        id: _distinct([mondo.diseases[id].name, *(synonym for synonym in synonyms if fits(id, synonym))])
        for id, synonyms in given.items()
    }


def same_conditions(
    diseases: Names, findings: Names, xrefs: Collection[tuple[str, str]], annotated: Collection[str]
) -> dict[str, str]:
    """From a disease to the finding that is the same condition. Each takes part once.

    Equal names count first, then cross-references, then a name that is the other's synonym.

    Args:
        xrefs: Pairs of a disease and a finding that share an ID.
        annotated: The diseases that have findings of their own. Mondo often ties one to its chief finding, as
            Hurler syndrome to dysostosis multiplex, so for these only the HPO's exact synonyms count.
    """
    finding_named = by_key({id: names[:1] for id, names in findings.items()})
    finding_called = by_key({id: _spelt_out(names[1:]) for id, names in findings.items()})
    labels = {id: names[:1] for id, names in diseases.items()}
    synonyms = {id: _spelt_out(names[1:]) for id, names in diseases.items() if id not in annotated}
    by_synonym = {
        (disease, finding)
        for disease, finding in (*_pairs(labels, finding_called), *_pairs(synonyms, finding_named))
        if not _ONE_FORM.search(diseases[disease][0])
    }
    by_xref = {
        (d, f)
        for d, f in xrefs
        if f in findings and d not in annotated and not _ONE_FORM.search(diseases[d][0])
        if _share_a_root(diseases[d][0], findings[f][0])
    }
    tiers = (
        set(_pairs(labels, finding_named)),
        by_xref | by_synonym.intersection(xrefs),
        {(d, f) for d, f in by_synonym if not _one_is_narrower(diseases[d][0], findings[f][0])},
    )
    same: dict[str, str] = {}
    for tier in tiers:
        taken = set(same.values())
        pairs = sorted((d, f) for d, f in tier if d not in same and f not in taken)
        uses = Counter(identifier for pair in pairs for identifier in pair)
        same |= {disease: finding for disease, finding in pairs if uses[disease] == uses[finding] == 1}
    return same


def with_twins_names(own: Names, other: Names, twins: Mapping[str, str]) -> Names:
    """Each entry of `own` also gets the names of its twin in `other` that no entry of `own` has."""
    known, owners = by_key(own), by_key(other)
    gained = {
        identifier: [
            name
            for name in other[twin]
            if ":" not in name and (key := name_key(name)) not in known and len(owners[key]) == 1
        ]
        for identifier, twin in twins.items()
    }
    return {identifier: [*names, *gained.get(identifier, ())] for identifier, names in own.items()}


def _pairs(diseases: Names, findings: Mapping[str, set[str]]) -> Iterator[tuple[str, str]]:
    for disease, names in diseases.items():
        for name in names:
            yield from ((disease, finding) for finding in findings.get(name_key(name), ()))


def _one_is_narrower(name: str, other: str) -> bool:
    """As "isolated microcephaly" is, beside "Microcephaly"."""
    words, others = (set(name_key(text).split()) - _TYPE_NOUNS for text in (name, other))
    return words < others or others < words


def _share_a_root(name: str, other: str) -> bool:
    """As "hypertensive disorder" and "Hypertension" do, and "epilepsy" and "Seizure" do not."""
    roots, others = ({word[:_ROOT_LETTERS] for word in name_key(text).split()} for text in (name, other))
    return not roots.isdisjoint(others)


def _spelt_out(names: Sequence[str]) -> list[str]:
    return [name for name in names if not is_abbreviation(name) and ":" not in name]


def _distinct(names: Sequence[str]) -> list[str]:
    """Of phrases that differ only in case, the first."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(name.casefold() if " " in name else name, name)
    return list(first.values())
