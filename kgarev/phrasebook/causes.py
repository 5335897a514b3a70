"""Finds the words that claim a cause, where the graph has only a relation that is not causal."""

import re
from collections.abc import Collection

from kgarev.graph.schema import Relation

CAUSE = re.compile(
    r"\b(?:(?P<before_cause>(?:caused|produced|induced|triggered|driven|explained|brought (?:about|on)) by"
    r"|(?:result|aris|stem|com)\w* from|arose from|(?:due|attribut\w+) to|(?:because|result|consequences?) of"
    r"|causal|causative|pathogenic for)"
    r"|caus(?:e[sd]?|ing|ally|ation)|(?:leads?|leading|led|rise) to|result(?:s|ed|ing)? in|responsible"
    r"|underl(?:ies?|ying)|behind|dri(?:ves?|vers?|ving)|mutated|(?:produc|induc)(?:e[sd]?|ing)"
    r"|trigger(?:s|ed|ing)?|brings? (?:about|on)|accounts? for|to blame|culprits?"
    r"|a?etiolog\w+|genetic basis)\b",
    re.IGNORECASE,
)
"""The group `before_cause` holds the phrases that are followed by the cause, and not by the effect."""


def unsupported_causes(text: str, relations: Collection[Relation]) -> list[str]:
    """The text's words for a cause, unless one of the relations that it was read as is causal.

    Give the text without its names. A relation's own phrase, such as "may cause", claims no more than it.
    """
    if any(relation.causal for relation in relations):
        return []
    for phrase in (relation.name for relation in relations if " " in relation.name):
        text = re.sub(rf"(?i)\b{re.escape(phrase)}\b", "", text)
    return [found[0] for found in CAUSE.finditer(text)]
