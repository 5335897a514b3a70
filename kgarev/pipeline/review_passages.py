"""Review's second source: passages of the user's corpus, or of the web. They never confirm a triplet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from kgarev.claims import Quote
from kgarev.errors import SearchError
from kgarev.literature.entailment import Line, Literature
from kgarev.literature.passages import PassageSource

SourceName = Literal["passages", "web"]
MOST_STATEMENTS = 20


@dataclass(frozen=True)
class PassageQuery:
    """Statements to check against every source, or a topic to search one source for."""

    statements: Sequence[str] = ()
    topic: str = ""
    source: SourceName | None = None


@dataclass(frozen=True)
class Passages:
    """What the literature gave."""

    quotes: Mapping[str, Sequence[Quote]] = field(default_factory=dict)
    """For each statement, the sentences that support or contradict it."""
    lines: Sequence[Line] = ()
    """The sentences on the topic."""
    failures: Sequence[str] = ()
    """Why a source could not be searched."""
    is_cut: bool = False
    """Whether there were more than `MOST_STATEMENTS`. The rest were not searched for."""


@dataclass(frozen=True)
class PassageReview:
    literature: Literature
    sources: Mapping[SourceName, PassageSource]

    def __call__(self, query: PassageQuery) -> Passages:
        """Search the sources. One that fails is not asked again, and is named in `failures`."""
        if query.source is None:
            return self._check(list(dict.fromkeys(query.statements))) if self.sources else Passages()
        try:
            return Passages(lines=self.literature.lines(self.sources[query.source], query.topic))
        except SearchError as error:
            return Passages(failures=(str(error),))

    def _check(self, statements: Sequence[str]) -> Passages:
        """Each statement takes its quotes from the first source that has any."""
        quotes: dict[str, list[Quote]] = {}
        failures: dict[SourceName, str] = {}
        for statement in statements[:MOST_STATEMENTS]:
            for name, source in self.sources.items():
                if name in failures or quotes.get(statement):
                    continue
                try:
                    lines = self.literature.lines(source, statement)
                except SearchError as error:
                    failures[name] = str(error)
                else:
                    quotes[statement] = self.literature.weigh(statement, lines)
        return Passages(quotes, failures=tuple(failures.values()), is_cut=len(statements) > MOST_STATEMENTS)
