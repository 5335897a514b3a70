"""Pronouns that stand for nothing in their own text."""

import re
from collections.abc import Sequence

from kgarev.literature.sentences import sentences
from kgarev.pipeline.ground import Ground
from kgarev.proposers.text.noun_groups import Group, Groups


def loose_pronoun(question: str, ground: Ground) -> str | None:
    """The pronoun of a question that needs an earlier one, as in "Does it cause asthma?"; else None."""
    if not re.search(r"(?i)\b(?:it|they|them)\b", question) or len(list(sentences(question))) > 1:
        return None
    groups = Groups(ground.linker, ground.schema)(question)
    words = (group.members[0].text for group in dangling_pronouns(question, groups) if len(groups) == 2)
    return next((word for word in words if word in ("it", "they", "them")), None)


def dangling_pronouns(text: str, groups: Sequence[Group]) -> list[Group]:
    """The pronouns with no name before them, or only the subject of the verb that they are the object of."""
    found = []
    for place, group in enumerate(groups):
        names = [other for other in groups[:place] if not other.pronoun]
        verb = names[-1:] and re.fullmatch(
            r"(?: (?!that|which|and|or)[\w']+){1,3} ", text[names[-1].end : group.start]
        )
        if group.pronoun and (not names or (len(names) == 1 and verb and not group.pronoun.possessive)):
            found.append(group)
    return found
