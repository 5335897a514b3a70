"""Names of diseases that people use and Mondo does not list, derived from what it does record.

Each rule proposes pairs of a name and a disease. A name is taken only if no disease has it yet, and if all
the diseases that it is proposed for are one disease and its subtypes.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from kgarev.graph.loaders.med.mondo import Mondo
from kgarev.graph.loaders.med.names import Names, by_key, name_key
from kgarev.linking.abbreviations import definitions

_Proposal = tuple[str, str]
_HEREDITARY_DISEASE = "MONDO:0003847"
_HEREDITY = re.compile(r"(?i)\b(?:hereditary|familial|genetic|inherited|x-linked|autosomal \w+)\b,? ?")
_NUMBERED_HEREDITARY = re.compile(r"hereditary (\w+ [\w ]+ \d+[A-Z]?)")
_CAUSE = re.compile(r" (?:due to|caused by) (\S.* deficiency)$")
_NUMBER = re.compile(r",? (?:type )?(?:\d+[A-Za-z]?|[A-Z]|[IVX]+)$")
_LARGEST_FAMILY = 500
"""Above this many subtypes a term is a heading, such as "eye disorder", and no part of a disease's name."""


def with_derived_names(diseases: Names, findings: Names, mondo: Mondo, genes: Names) -> Names:
    """The diseases' names with the derived ones. `genes` gives the symbols of each disease's genes."""
    owners = by_key(diseases)
    own = {identifier: diseases[identifier] for identifier in mondo.diseases}
    proposals = (
        *_abbreviations(mondo, owners),
        *_without_number(own, mondo),
        *_shortened(own, _NamesByWord(diseases, findings), mondo),
        *_familial(mondo),
        *_gene_related(genes, mondo),
    )
    proposed: dict[str, dict[str, str]] = defaultdict(dict)
    for name, identifier in proposals:
        if (key := name_key(name)) not in owners:
            proposed[key].setdefault(identifier, name)
    result = {identifier: list(names) for identifier, names in diseases.items()}
    for names in proposed.values():
        if family := _broadest(names, mondo):
            result[family].append(names[family])
    return result


def _abbreviations(mondo: Mondo, owners: Mapping[str, set[str]]) -> Iterator[_Proposal]:
    """Those that any definition introduces: "... multiple sclerosis (MS) ..."."""
    for disease in mondo.diseases.values():
        for found in definitions(disease.definition):
            yield from ((found.short, named) for named in sorted(owners.get(name_key(found.long), ())))


def _without_number(diseases: Names, mondo: Mondo) -> Iterator[_Proposal]:
    """A family goes by the name that most of its children have before their numbers."""
    children = Counter(parent for disease in mondo.diseases.values() for parent in disease.parents)
    numbered: dict[str, dict[str, str]] = defaultdict(dict)
    for identifier, names in diseases.items():
        for name in names:
            if " " in (series := _NUMBER.sub("", name)) and series != name:
                numbered[name_key(series)][identifier] = series
    for members in numbered.values():
        parents = Counter(parent for member in members for parent in mondo.diseases[member].parents)
        for parent, count in parents.items():
            holds_all = all(parent in (member, *mondo.diseases[member].ancestors) for member in members)
            if count > 1 and 2 * count >= children[parent] and holds_all:
                yield min(members.values()), parent


def _shortened(diseases: Names, holders: "_NamesByWord", mondo: Mondo) -> Iterator[_Proposal]:
    """A name less its word of heredity, or the deficiency that it is due to, if nothing else is so called.

    Hypercholesterolemia is not only familial, while a number shows that "spastic paraplegia 4" is hereditary.
    """
    for identifier, names in diseases.items():
        for name in names:
            if numbered := _NUMBERED_HEREDITARY.fullmatch(name):
                yield numbered[1], identifier
            shorter = _CAUSE.findall(name)
            if len((plain := _HEREDITY.sub("", name, count=1)).split()) > 2 and plain != name:
                shorter.append(plain.strip(", "))
            for short in shorter:
                if _broadest(holders.having(short), mondo) == identifier:
                    yield short, identifier


def _familial(mondo: Mondo) -> Iterator[_Proposal]:
    """A family of hereditary diseases is also called familial."""
    families = {parent for disease in mondo.diseases.values() for parent in disease.parents}
    for identifier in sorted(families):
        family = mondo.diseases[identifier]
        if _HEREDITARY_DISEASE in family.ancestors and not _HEREDITY.search(family.name):
            yield f"familial {family.name}", identifier


def _gene_related(genes: Names, mondo: Mondo) -> Iterator[_Proposal]:
    """The CAV3-related distal myopathy is the one distal myopathy that has CAV3, if it has no other gene."""
    sizes = Counter(ancestor for disease in mondo.diseases.values() for ancestor in disease.ancestors)
    families = {
        identifier: disease.name
        for identifier, disease in mondo.diseases.items()
        if sizes[identifier] <= _LARGEST_FAMILY and not _NUMBER.search(disease.name)
        if "related" not in disease.name
    }
    holders = defaultdict(list)
    for identifier in sorted(genes.keys() & mondo.diseases.keys()):
        for family in sorted(mondo.diseases[identifier].ancestors & families.keys()):
            for gene in genes[identifier]:
                holders[gene, families[family]].append(identifier)
    for (gene, name), identifiers in holders.items():
        if gene not in name and (meant := _broadest(identifiers, mondo)) and len(genes[meant]) == 1:
            yield f"{gene}-related {name}", meant


def _broadest(identifiers: Collection[str], mondo: Mondo) -> str | None:
    """The one of them that all the others are subtypes of."""
    if not identifiers or not all(identifier in mondo.diseases for identifier in identifiers):
        return None
    top = min(identifiers, key=lambda identifier: len(mondo.diseases[identifier].ancestors))
    return top if all(one == top or top in mondo.diseases[one].ancestors for one in identifiers) else None


class _NamesByWord:
    def __init__(self, *tables: Names) -> None:
        self._owners: list[str] = []
        self._names: dict[str, set[int]] = defaultdict(set)
        for table in tables:
            for identifier, names in table.items():
                self._add(identifier, names)

    def having(self, text: str) -> set[str]:
        """The IDs that have a name with all the words of the text."""
        rarest, *others = sorted((self._names[word] for word in name_key(text).split()), key=len)
        return {self._owners[name] for name in rarest.intersection(*others)}

    def _add(self, identifier: str, names: Iterable[str]) -> None:
        for key in set(map(name_key, names)):
            for word in key.split():
                self._names[word].add(len(self._owners))
            self._owners.append(identifier)
