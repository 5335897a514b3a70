"""Decides which IDs of other databases are exactly one Mondo disease.

The shipped cross-references are those of an older Mondo, and do not say which are exact. An exact one is one
to one, so the rule is: one disease lists the ID, and lists no other ID of that database. The names of the IDs
that the HPO annotates settle more cases. scripts/audit_twins.py measures the rule against Mondo's own.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from kgarev.graph.loaders.med.mondo import Mondo
from kgarev.graph.loaders.med.names import by_key, name_key

_AFTER_NUMBER = re.compile(r"(?<=\d), .*")
"""OMIM goes on after a subtype's number: "Immunodeficiency 118, mycobacteriosis"."""
_FIRST = re.compile(r"(.+?),?[ -]1[Aa]?")
"""Not "type 1", which is a clinical form, as in Pfeiffer syndrome."""


def exact_twins(
    mondo: Mondo, xrefs: Mapping[str, Sequence[str]], titles: Mapping[str, str]
) -> dict[str, str]:
    """From a foreign ID to its Mondo ID. `titles` are the names of the foreign IDs, where they are known."""
    listing = _Listing(mondo, xrefs)
    twins = {xref: listing.one_to_one(xref) for xref in listing.diseases}
    twins |= {xref: listing.with_title(xref, title, titles) for xref, title in titles.items()}
    first_subtypes = listing.first_subtypes()
    twins |= {
        xref: first_subtypes[disease]
        for xref, disease in twins.items()
        if _database(xref) == "OMIM" and disease in first_subtypes
    }
    return {xref: disease for xref, disease in twins.items() if disease}


class _Listing:
    def __init__(self, mondo: Mondo, xrefs: Mapping[str, Sequence[str]]) -> None:
        self.diseases: dict[str, set[str]] = defaultdict(set)
        """The diseases that list each foreign ID."""
        self._listed: dict[tuple[str, str], set[str]] = defaultdict(set)
        """What each disease lists of each database."""
        self._alone: set[str] = set()
        """The IDs that some term listed as its only one of the database, before Mondo merged any terms."""
        for former, listed in xrefs.items():
            if disease := mondo.current.get(former):
                databases = [_database(xref) for xref in listed]
                for xref, database in zip(listed, databases, strict=True):
                    self.diseases[xref].add(disease)
                    self._listed[disease, database].add(xref)
                    if databases.count(database) == 1:
                        self._alone.add(xref)
        self._mondo = mondo
        self._labelled = by_key({id: [one.name] for id, one in mondo.diseases.items()})
        self._named = by_key({id: [one.name, *one.synonyms] for id, one in mondo.diseases.items()})

    def one_to_one(self, xref: str) -> str | None:
        return _only(self.diseases.get(xref, ())) if xref in self._alone else None

    def with_title(self, xref: str, name: str, in_use: Collection[str]) -> str | None:
        listing, database, title = self.diseases.get(xref, set()), _database(xref), name_key(name)
        labelled, named = _only(self._labelled.get(title, ())), self._named.get(title, set())
        # OMIM often gives a family's name to its first subtype, so its title cannot lead to a broader term.
        if labelled and (database == "ORPHA" or listing & self._mondo.diseases[labelled].ancestors):
            return labelled
        called = _only(named)
        if called and listing & self._mondo.diseases[called].ancestors and not self._listed[called, database]:
            return called
        if listing:
            # A disease may list retired entries beside the one that is in use.
            alone = (one for one in listing if sum(x in in_use for x in self._listed[one, database]) == 1)
            return _only(listing & named) or self.one_to_one(xref) or (_only(listing) and _only(alone))
        # Terms that are newer than the cross-references carry the title of the entry that they were made for.
        reworded = _AFTER_NUMBER.sub("", name).replace("Deafness", "Hearing loss")
        named = named or self._named.get(name_key(reworded), set())
        return _only(one for one in named if not any(x in in_use for x in self._listed[one, database]))

    def first_subtypes(self) -> dict[str, str]:
        """From a disease to its new subtype 1, which took its OMIM entry when a second gene was found."""
        return {
            parent: identifier
            for identifier, disease in self._mondo.diseases.items()
            if not self._listed.get((identifier, "OMIM")) and (first := _FIRST.fullmatch(disease.name))
            for parent in disease.parents
            if parent in self._named.get(name_key(first[1]), ())
        }


def _database(xref: str) -> str:
    return xref.partition(":")[0]


def _only(diseases: Iterable[str]) -> str | None:
    found = list(diseases)
    return found[0] if len(found) == 1 else None
