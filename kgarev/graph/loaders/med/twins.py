"""Decides which IDs of other databases are exactly one Mondo disease.

The shipped cross-references are those of an older Mondo, and do not say which are exact. An exact one is one
to one, so the rule is: one disease lists the ID, and lists no other ID of that database. The names of the IDs
that the HPO annotates settle more cases. scripts/audit_twins.py measures the rule against Mondo's own.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from kgarev.graph.loaders.med.mondo import Mondo
from kgarev.graph.loaders.med.names import by_key, name_key


def exact_twins(
    mondo: Mondo, xrefs: Mapping[str, Sequence[str]], titles: Mapping[str, str]
) -> dict[str, str]:
    """From a foreign ID to its Mondo ID. `titles` are the names of the foreign IDs, where they are known."""
    listing = _Listing(mondo, xrefs)
    twins = {xref: listing.one_to_one(xref) for xref in listing.diseases}
    twins |= {xref: listing.with_title(xref, name_key(title)) for xref, title in titles.items()}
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

    def with_title(self, xref: str, title: str) -> str | None:
        listing, database = self.diseases.get(xref, set()), _database(xref)
        labelled, named = _only(self._labelled.get(title, ())), self._named.get(title, set())
        # OMIM often gives a family's name to its first subtype, so its title cannot lead to a broader term.
        if labelled and (database == "ORPHA" or listing & self._mondo.diseases[labelled].ancestors):
            return labelled
        if listing:
            return _only(listing & named) or self.one_to_one(xref)
        # Terms that are newer than the cross-references carry the title of the entry that they were made for.
        return _only(disease for disease in named if not self._listed.get((disease, database)))


def _database(xref: str) -> str:
    return xref.partition(":")[0]


def _only(diseases: Iterable[str]) -> str | None:
    found = list(diseases)
    return found[0] if len(found) == 1 else None
