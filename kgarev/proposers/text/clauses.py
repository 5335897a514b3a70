"""Takes a sentence apart into statements, each of which joins two groups by some words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kgarev.linking.english import FUNCTION_WORDS
from kgarev.phrasebook.function_words import ADVERBS, AUXILIARIES, tokens
from kgarev.proposers.text.noun_groups import Group, unspoken
from kgarev.proposers.text.word_lists import (
    CONNECTOR,
    DOUBT,
    NARROWS,
    SOME_PEOPLE,
    about_people,
    affirmed,
    is_bare,
    is_consumed,
)

_RELATIVE = re.compile(r"(?:both of |all of |each of |(neither|none) of )?(?:which|who|that)\b\s*", re.I)
_APPOSITION = re.compile(r"(?:an?|one of the)\b", re.I)
_CONTRAST = re.compile(r"[;:]|\b(?:but|while|whereas|although|though|yet|because|so)\b", re.I)
_FRAME = re.compile(r".*\b(?:that|whether|if)\b", re.I | re.S)
_INVERTED = re.compile(r"\s*(?:nor|neither) (?:does|do|is|are|can)\s*", re.I)
_PARTICIPLE = r"(?:\w+ly )?(?:\w+ed|known|given|taken|seen) (?:as|by|to|with|for|in|against)\b"
# "Is a beta blocker that ...". After a preposition, "that" might belong to another noun.
_PLAIN_WORD = r"(?!(?:of|for|to|in|than|from|by|with|against|like|and|or|but|is|are|if) )[\w-]+"
_A_KIND = re.compile(rf"\s*is an?(?: {_PLAIN_WORD}){{1,6}}\W*")
_DESCRIBED = re.compile(
    rf"\s*(?:is an?|are(?= [\w -]*s )) (?:{_PLAIN_WORD} ){{1,6}}?"
    r"(?:(?<=disease )of the \w+ |(?<=disorder )of the \w+ )?"
    rf"(?=(?:that|which) |{_PARTICIPLE})"
)
_HAS_ITS_VERB = re.compile(
    r"\b(?:includ\w+|are|is|involv\w+|compris\w+|consists? of)\b(?: \w+ly| an?| the)?[\s:*\u2022-]*$"
)
_MUTUAL = re.compile(
    r"^[\w ']*\b(?:interact\w*|similar|alike|related|linked|associated|covary|other|another)\W*$"
)
_ELLIPSIS = re.compile(r"\s*(?:also )?(?:is|are|does|do|can)(?: ?not|n['\u2019]t| too| as well)?\W*")
_WORD = re.compile(r"[^\W_]+(?:['\u2019]\w+)?")
_COMPARISON = re.compile(r"\s*(?:like|unlike|as with|in contrast to|besides|along with)\s*", re.I)


@dataclass(frozen=True)
class Statement:
    """It reads: `before`, the first group, `between`, the second group, `after`."""

    before: str
    first: Group
    between: str
    second: Group
    after: str = ""
    conditions: tuple[str, ...] = ()
    """Words elsewhere in the text that limit it, or throw doubt on it."""
    aside: bool = False
    """It stands in a relative clause or an apposition, so its first group is not what the text is about."""


class Clauses:
    """One sentence, taken apart into `statements`. `left` holds the spans that are in none of them.

    "X binds A, but not B" gives two: X "binds" A, and X "not binds" B.
    """

    def __init__(self, sentence: str, groups: Sequence[Group]) -> None:
        self._text, self._groups = sentence, groups
        self.statements: list[Statement] = []
        self.left: list[tuple[int, int]] = []
        self._subject, self._before, self._open = groups[0], self._opening(), True
        self._conditions: tuple[str, ...] = ()
        self._compared: tuple[Group, bool] | None = None
        self._ended = False
        self._without_subject()
        for place in range(1, len(groups)):
            (self._after_subject if self._open else self._after_object)(place)
        self._close()
        if self._compared and self.statements:
            group, differs = self._compared
            self.statements.append(
                _said_of(group, self.statements[0], differs != _is_denied(self.statements[0]))
            )
        self.left += list(self._passed_over())

    def _passed_over(self) -> Iterator[tuple[int, int]]:
        """Words that say something and that no rule kept, so that none is lost without a trace."""
        kept = " ".join(
            words
            for one in self.statements
            for words in (one.before, one.between, one.after, *one.conditions)
        )
        known = FUNCTION_WORDS.union(tokens(kept))
        ends = [group for one in self.statements for group in (one.first, one.second)]
        covered = [*self.left, *((group.start, group.end) for group in ends)]
        done = 0
        for start, end in sorted([*covered, (len(self._text), len(self._text))]):
            lost = [
                word
                for word in _WORD.finditer(self._text, done, start)
                if not known.issuperset(tokens(word[0])) and not is_consumed(word[0])
            ]
            if lost:
                yield lost[0].start(), lost[-1].end()
            done = max(done, end)

    def _without_subject(self) -> None:
        """ "Side effects include X" is about what the text was about."""
        first, lead = self._groups[0], self._before
        predicate = about_people(lead) or (lead if _HAS_ITS_VERB.search(lead) and tokens(lead)[1:] else None)
        if predicate and not first.pronoun and not self._has_predicate(0):
            self._subject, self._before = unspoken(first.start - len(lead)), ""
            self._conditions += tuple(SOME_PEOPLE.findall(lead))
            self._state(self._subject, predicate, first)

    def _opening(self) -> str:
        """The words before the first group, less any clause of their own."""
        lead = self._text[: self._groups[0].start]
        cuts = list(_CONTRAST.finditer(lead))
        earlier = lead[: cuts[-1].start()] if cuts else ""
        if not cuts or (earlier and (len(tokens(earlier)) <= 3 or DOUBT.search(earlier))):
            return lead
        self.left.append((0, cuts[-1].start()))
        return lead[cuts[-1].end() :]

    def _gap(self, place: int) -> str:
        end = self._groups[place].start if place < len(self._groups) else len(self._text)
        return self._text[self._groups[place - 1].end : end]

    def _after_subject(self, place: int) -> None:
        gap, group = self._gap(place), self._groups[place]
        own, *rest = CONNECTOR.split(gap)
        gap = re.sub(r"(?<=\n)\s*\d+[.)] ", lambda number: " " * len(number[0]), gap)
        listed = gap.rstrip(" \n\r-*\u2022").endswith(":")
        if (
            (described := _DESCRIBED.match(gap))
            and not DOUBT.search(described[0])
            and not is_bare(described[0][4:])
        ):
            start = self._groups[place - 1].end
            self.left.append((start, start + described.end()))
            self._state(self._subject, _as_aside(gap[described.end() :]) or gap, group)
        elif not rest or (listed and not self._has_predicate(place)):
            self._state(self._subject, gap, group)
        elif is_bare(own) and len(rest) == 1 and (aside := _as_aside(rest[0])) and self._more(place):
            self.statements.append(Statement("", self._subject, aside, group, aside=True))
            self._open = False
        elif is_bare(own) and len(rest) == 2 and _as_aside(rest[0]):
            start = self._groups[place - 1].end + gap.index(rest[0])
            self.left.append((start, start + len(rest[0])))
            self._state(self._subject, f"{own} {rest[1]}", group)
        elif is_bare(rest[-1]) and self._has_predicate(place):
            self._new_clause_after_phrase(place, own, rest[-1])
        elif not is_bare(own) and _goes_on(gap[: gap.rindex(rest[-1])], rest[-1]):
            # "X is cheap and treats Y"
            start = self._groups[place - 1].end
            self.left.append((start, start + gap.rindex(rest[-1])))
            self._state(self._subject, _RELATIVE.sub("", rest[-1], count=1), group)
        else:
            self._state(self._subject, gap, group)

    def _new_clause_after_phrase(self, place: int, own: str, lead: str) -> None:
        """ "In asthma, X causes Y" limits what follows. "Unlike Z, X causes Y" does not."""
        start, end = max(self._subject.start - len(self._before), 0), self._subject.end + len(own)
        if _COMPARISON.fullmatch(self._before):
            self._compared = self._subject, bool(re.search("(?i)unlike|contrast", self._before))
        elif not is_bare(own) or re.search("[:;]", self._gap(place)):
            self.left.append((start, end))
        else:
            self._conditions += (self._text[start:end].strip(),)
        self._subject, self._before = self._groups[place], lead

    def _after_object(self, place: int) -> None:
        gap, previous, group = self._gap(place), self._groups[place - 1], self._groups[place]
        own, *rest = CONNECTOR.split(gap)
        if not rest:
            return self._continued(gap, previous, group)
        self._finish(own)
        lead, joint, last = rest[-1], CONNECTOR.findall(gap)[-1].casefold(), self.statements[-1]
        for aside in rest[:-1]:
            self._set_aside(previous.end + gap.index(aside), aside)
        if _INVERTED.fullmatch(f"{joint.strip(' ,;')} {lead}"):
            self._subject, self._before, self._open = group, "not ", True
        elif (
            is_bare(lead)
            and _ELLIPSIS.fullmatch(ending := self._gap(place + 1))
            and not self._groups[place + 1 :]
        ):
            self.statements.append(_said_of(group, last, bool(affirmed(ending)[1])))
            self._ended = True
        elif lead.strip() in ("in which", "in whom") and not self._groups[place + 1 :]:
            predicate = self._gap(place + 1).rstrip(".! ")
            self.statements.append(Statement("", group, f"{predicate} in ", previous, aside=True))
            self._ended = True
        elif is_bare(affirmed(lead)[0]) and not self._has_predicate(place) and not _as_aside(lead):
            self._listed_on(last, f"{joint} {lead}", group)
        elif (aside := _as_aside(lead)) and not re.search(r"[a-z;]", joint):
            nearer = tuple(words.strip() for words in (own, *rest[:-1]) if not is_bare(words))
            self.statements.append(Statement("", previous, aside, group, "", nearer, aside=True))
        elif self._has_predicate(place) and not _opens_with_a_verb(lead):
            frame = None if _CONTRAST.search(joint) else _FRAME.match(self._before)
            self._subject, self._before, self._open = group, f"{frame[0] if frame else ''} {lead}", True
            if ";" in joint:
                self._conditions = ()
        else:
            denied = re.search(r"\bn?or\b", joint) and affirmed(last.between)[1]
            self._state(self._subject, f"not {lead}" if denied else lead, group)
        return None

    def _listed_on(self, last: Statement, joint: str, group: Group) -> None:
        """ "X binds A, but not B" and "X does not bind A but B" use their verb again."""
        plain, denials = affirmed(last.between)
        if affirmed(joint)[1] or "rather" in joint:
            self.statements.append(replace(last, between=f"not {plain}", second=group, after=""))
        elif re.search(r"\b(?:and|or|but|including|such as|well as)\b", joint) or joint.strip(" )") == ",":
            between = plain if denials and "but" in joint else last.between
            self.statements.append(replace(last, between=between, second=group, after=""))
        else:
            self._limit(f"{joint.strip(' ,(')} {self._text[group.start : group.end]}".strip())

    def _continued(self, gap: str, previous: Group, group: Group) -> None:
        if re.match(r"\s*(?:by|through) \w+ing\b", gap):
            self._state(self._subject, re.sub(r"^\s*\w+", "", gap), group)
        elif re.fullmatch(r"\s*(?:such as|including|like)\s*", gap):
            self._listed_on(self.statements[-1], "including", group)
        elif re.fullmatch(r"\s*is an? \s*", self.statements[-1].between) and (
            described := _DESCRIBED.match(f"is a thing{gap}")
        ):
            self._state(self._subject, _as_aside(f"is a thing{gap}"[described.end() :]) or gap, group)
        else:
            self._limit(self._text[previous.end : group.end].strip())
            if aside := _as_aside(gap.strip()):
                self.statements.append(Statement("", previous, aside, group, aside=True))

    def _close(self) -> None:
        last, gap = self._groups[-1], self._gap(len(self._groups))
        if self._ended:
            return
        if not self._open:
            own, *rest = CONNECTOR.split(gap)
            self._finish(own)
            for aside in rest:
                self._set_aside(last.end + gap.rindex(aside), aside)
        elif len(last.members) == 2 and (_MUTUAL.search(gap) or self._before.endswith(" between ")):
            # "A and B interact."
            first, second = (Group((member,)) for member in last.members)
            self.statements.append(
                Statement(
                    self._before.replace(" between ", " "),
                    first,
                    "",
                    second,
                    re.sub("each other|one another", "", gap),
                )
            )
        elif (
            last is self._subject and not last.pronoun and not CONNECTOR.search(gap) and is_bare(self._before)
        ):
            # "Nausea is a common side effect."
            self._state(last, gap.rstrip(".! ") + " in", unspoken(len(self._text.rstrip(".! "))))
        else:
            self.left.append((max(self._subject.start - len(self._before), 0), len(self._text)))

    def _state(self, subject: Group, between: str, group: Group) -> None:
        owner = "'s " if subject.pronoun and subject.pronoun.possessive else ""
        self.statements.append(Statement(self._before, subject, owner + between, group, "", self._conditions))
        self._open = False

    def _finish(self, after: str) -> None:
        last = self.statements[-1]
        self.statements[-1] = replace(last, after=f"{last.after} {after}")

    def _set_aside(self, start: int, words: str) -> None:
        """Words after a statement are a clause of their own, unless they limit it or take it back."""
        if (DOUBT.search(words) or NARROWS.search(words)) and re.match(r"(?i)(?:which|this|that)\b", words):
            self._limit(words, everything=True)
        elif re.match(
            r"(?:only|if|unless|when|except|in|at|during|provided|according|supposedly|not)\b|\d", words
        ):
            self._limit(words)
        elif words.strip(" .") == "respectively":
            self._finish(words)
        elif not is_bare(words):
            self.left.append((start, start + len(words)))

    def _limit(self, words: str, everything: bool = False) -> None:
        for place in range(0 if everything else len(self.statements) - 1, len(self.statements)):
            one = self.statements[place]
            self.statements[place] = replace(one, conditions=(*one.conditions, words.strip(" .")))

    def _more(self, place: int) -> bool:
        return bool(tokens(self._gap(place + 1))) or place + 1 < len(self._groups)

    def _has_predicate(self, place: int) -> bool:
        """Whether the group is followed by a verb, and so is a subject."""
        own, *rest = CONNECTOR.split(self._gap(place + 1))
        if len(rest) == 2 and is_bare(own) and _as_aside(rest[0]):
            own = rest[1]
        pronoun = self._groups[place].pronoun
        subject = pronoun and self._groups[place].members[0].text.casefold() in ("its", "their", "they")
        return bool(subject) or (
            not is_bare(own) and _opens_with_a_verb(re.sub(r"^['\u2019]s\b", "is", own), 2)
        )


def _said_of(subject: Group, statement: Statement, denied: bool) -> Statement:
    plain = affirmed(statement.between)[0]
    between = f"not {plain}" if denied else plain
    return replace(
        statement, before=affirmed(statement.before)[0], first=subject, between=between, aside=True
    )


def _goes_on(said: str, words: str) -> bool:
    """Whether the words are a second predicate of the subject. "Which" means the nearest noun."""
    if DOUBT.search(said):
        return False
    if _RELATIVE.match(words):
        return bool(_A_KIND.fullmatch(said))
    return _opens_with_a_verb(words) and not re.match(r"(?:not|never)\b", words)


def _is_denied(statement: Statement) -> bool:
    return bool(affirmed(f"{statement.before} {statement.between}")[1])


def _as_aside(words: str) -> str | None:
    """A relative clause or an apposition, as a predicate."""
    if relative := _RELATIVE.match(words):
        predicate = words[relative.end() :]
        return f"not {predicate}" if relative[1] else predicate
    if words.startswith("whose "):
        return f"'s {words[6:]}"
    participle = re.match(_PARTICIPLE, words)
    return f"is {words}" if _APPOSITION.match(words) or participle else None


def _opens_with_a_verb(words: str, reach: int = 1) -> bool:
    found = [word for word in tokens(affirmed(words)[0]) if word not in ADVERBS]
    nominal = found[1:2] in (["of"], ["in"], ["with"]) and found[0] in ("mutations", "variants", "patients")
    if not found or nominal or (found[-1] == "of" and not AUXILIARIES.intersection(found) and len(found) < 4):
        return False
    preposition = found[0] in ("in", "at", "during", "among", "with", "for", "of", "to", "by", "as", "on")
    return not preposition and (reach > 1 or found[0] in AUXILIARIES or bool(re.search("s$|ed$", found[0])))
