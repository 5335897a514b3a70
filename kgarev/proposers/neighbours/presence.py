"""Whether a case gives a finding as present, absent, only possible, or someone else's.

As in the ConText algorithm, a cue acts on the names before or after it, as far as the end of its clause.
The names are blanked first, so that "absent speech" denies nothing. A doubtful finding is never present.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from kgarev.claims import Span
from kgarev.literature.sentences import sentences
from kgarev.proposers.reader.audit.quantities import cue

Presence = Literal["present", "absent", "possible", "relative"]
_BLANK = "\u00a7"

_CHILD = r"son|daughter|child|kid|baby"
_FEMALE = r"(?:grand)?(?:mother|daughter)|mum|mom|grandma|sister|aunt|niece|wife"
_MALE = r"(?:grand)?(?:father|son)|dad|grandpa|brother|uncle|nephew|husband"
_KIN = (
    rf"(?:{_FEMALE}|{_MALE}|(?:grand)?parent|sib(?:ling)?|twin|cousin|relative|partner|friend|neighbou?r"
    r"|family(?: member)?|(?:m|p)aternal (?:side|history)|FHx?)s?"
)
_PATIENT = (
    r"patient|pt|proband|man|woman|lady|gentleman|boy|girl|child|kid|infant|baby|newborn|neonate|toddler"
    r"|teenager|adolescent|someone|(?:year|month|week|day).old"
)
PERSON = cue(
    r"I(?: have|'ve| am|'m| feel| keep| was| had| get| got| think)(?! (?:looking|seeking|interested|"
    rf"searching))|my|our (?:{_CHILD})|he|she|{_PATIENT}|\d\d? ?y/?o|\d\d[MF](?=,| with| pres| [cp]/)"
)
PARTICULAR_PERSON = cue(rf"(?:my|our|this) (?:{_KIN}|{_PATIENT})|(?:year|month|week|day).old")
_HOLDER = cue(
    rf"(?P<own>(?:my|our)(?: [\w-]+){{0,2}}? (?:{_KIN}|{_CHILD})(?!'s (?:\w+ )?(?:{_KIN})))"
    rf"|(?P<kin>{_KIN}|(?:his|her|their|other|another|previous) (?:\w+ )?(?:child|children|baby))"
    rf"|(?P<pronoun>s?he|they)|(?P<speaker>I|my)|{_PATIENT}"
)
_TELLS = re.compile(
    r" (?:\w+ )?(?:says?|said|reports?|states?|notic\w+|notes?|noted|brings?|brought|describ\w+|den(?:y|ies)"
    r"|thinks?|think|wonder|worr\w+|concerned|saw|see|found|examined)\b"
)
_ESCORT = re.compile(r"(?i)\b(?:by|to|with) (?:his|her|their|the) (?:\w+ )?$")
_HAS = re.compile(r" history|,? who")
_IN_KIN = re.compile(
    rf"(?i){_BLANK} (?:[a-z]+ ){{0,3}}?(?:\(|(?:in|on|among|affects?) (?:[\w']+ ){{0,3}}?)(?:{_KIN})\b"
)

_VERB = (
    r"has|have|had|shows?|showed|presents|presented|reports?|complains?|develop(?:s|ed)|suffers?"
    r"|reveal(?:s|ed)"
)
_AFFIRMS = cue(rf"{_VERB}|with|positive for")
_CLAUSE = re.compile(
    r";|\n\s*(?=[\w ]+:)|\b(?:but|however|although|though|whereas|while|except|apart from|other than)\b"
    rf"|(?:,|\band\b)\s+(?=(?:also |now |just )?"
    rf"(?:{_VERB}|is|was|only|I|s?he|they|there|my|his|her|what|which)\b)",
    re.I,
)
_RULED_OUT = r"(?:rul(?:ed|es) out|exclud(?:ed|es))"
_NOT = r"(?:not(?! only)|never|cannot|\w+n't)"
_UNSETTLED = rf"{_NOT} (?:\w+ ){{0,2}}(?:{_RULED_OUT}|rule out|exclude|sure|certain|known|tested|assessed)"
_POSSIBLE_BEFORE = cue(
    rf"{_UNSETTLED}|(?:to )?rule out|to exclude|r/o|whether|if|unless|in case|were to|possibl[ey]|probabl[ey]"
    r"|perhaps|maybe|suspect(?:s|ed)?|suspicion|question(?:able| of)|query|unclear|unsure|risk (?:of|for)"
    r"|(?:may|might|could|will|would|should|can) (?:\w+ )?(?:have|develop|get|be|appear)"
    r"|(?:worried|concerned) (?:about|that)|concern for|afraid|fears?|prevent\w*"
    r"|(?:watch|monitor|screen|test|check|look)\w* for"
)
_ABSENT_BEFORE = cue(
    rf"(?P<short>no|{_NOT}|without|w/o)|neither|nor|den(?:y|ies|ied)|negatives?|(?:absence|free) of"
    rf"|rather than|instead of|absent|lack\w*|{_RULED_OUT}"
)
_SEEN = (
    r"present|seen|found|noted|observed|reported|detected|documented|confirmed|identified|evident|occurred"
)
_AUXILIARIES = r"(?:(?:is|are|was|were|has|have|had|been|be|both|all|also|since|now|yet|\w+ly) )*"
_AFTER = re.compile(
    rf"{_BLANK}[ :(=\u2013-]*(?P<verb>{_AUXILIARIES})"
    rf"(?:(?P<possible>(?:(?:can|could) )?{_UNSETTLED}|may|might|possible|likely|unlikely|uncertain|unclear"
    r"|unknown|suspected|questionable)"
    rf"|(?P<absent>(?:{_RULED_OUT}|absent|denied|negative|lacking|none|no|free)(?! +(?:for|of|{_BLANK}))"
    rf"(?=\W*$|\s*[,)]| (?:by|on|in|at|and|after|with|since|so)\b)"
    rf"|(?:(?:do|does|did) )?{_NOT} {_AUXILIARIES}(?:{_SEEN}|occur|there|an? \w+))"
    rf"|(?P<other>(?<=[ers] )(?:{_NOT} )?(?!{_SEEN}|diagnosed|started|continued|worsened|increased|marked)"
    r"[a-z]+ed(?! (?:by|with|in)\b)))\b",
    re.I,
)
_BRACKETS = re.compile(rf"\([^(){_BLANK}]*{_BLANK}[^()]*\)")
_ASIDE = re.compile(rf"(?i)\b(?:{_PATIENT}),? (?:born )?(?:(?P<whose>whose)|of|to) (?:[\w-]+ ){{0,3}}$")
_OR = cue(r"n?or")
CUE_WORDS = re.compile(
    "|".join(
        (
            *(one.pattern for one in (_POSSIBLE_BEFORE, _ABSENT_BEFORE, _AFFIRMS)),
            rf"\b(?:{_KIN}|{_PATIENT}|{_SEEN}|family history|history|however|although)\b",
        )
    ),
    re.I,
)
"""The words that say who has a finding, and whether. They name no finding themselves."""


def presences(text: str, names: Sequence[Span]) -> list[Presence]:
    """How the text gives each of the names in it."""
    text = text.replace("\u2019", "'")
    blanked = text
    for name in names:
        blanked = blanked[: name.start] + _BLANK * (name.end - name.start) + blanked[name.end :]
    clauses = [Span(one.start, one.end, blanked[one.start : one.end]) for one in _clauses(text, blanked)]
    homes = [next(one for one in reversed(clauses) if one.start <= name.start) for name in names]
    holders = [_holder(blanked, clause, name) for clause, name in zip(homes, names, strict=True)]
    patient = _patient(holders)
    first = min(homes, key=lambda clause: clause.start, default=None)
    return [
        _stated(clause.text, name.start - clause.start, name.end - clause.start, opens=clause == first)
        if holder in (patient, "patient")
        else "relative"
        for name, clause, holder in zip(names, homes, holders, strict=True)
    ]


def _clauses(text: str, blanked: str) -> Iterator[Span]:
    for sentence in sentences(text):
        start = sentence.start
        for found in _CLAUSE.finditer(blanked, sentence.start, sentence.end):
            yield Span(start, found.start(), "")
            start = found.end()
        yield Span(start, sentence.end, "")


def _holder(text: str, clause: Span, name: Span) -> str:
    """Who has a finding: "patient", "speaker", "relative", or the words for one of the speaker's kin."""
    theirs = _IN_KIN.search(text, name.end - 1, clause.end)
    if theirs and name.start - clause.start >= _reach(text[clause.start : theirs.start()]):
        return "relative"
    holder, last, patient = "patient", None, "patient"
    for person in _HOLDER.finditer(text, 0, name.start):
        escorts = person["kin"] and _ESCORT.search(text, 0, person.start())
        if not person["own"] and (
            _TELLS.match(text, person.end()) or (escorts and not _HAS.match(text, person.end()))
        ):
            continue
        if person["own"]:
            holder, last = person["own"].casefold().split()[-1], person
        elif person["kin"]:
            holder, last = "relative", person
        elif person["speaker"]:
            holder, last = "speaker", None
        elif not (person["pronoun"] and last and _may_mean(person["pronoun"], last[0])):
            holder, last = patient, None
        if patient == "patient" and person["own"]:
            patient = holder
    # A sentence with no one in it is about the patient again, unless it only lists more.
    after_kin = text[last.end() : name.start] if last and holder == "relative" else ""
    if re.search(r"[.;]\s", after_kin) and not re.search(r"(?i)\b(?:s?he|they)\b", after_kin):
        return patient
    # In "a boy whose father has seizures has ataxia", the second verb is the boy's.
    if last and (aside := _ASIDE.search(text, 0, last.start())):
        own_verbs = 1 if aside["whose"] or _HAS.match(after_kin) else 0
        if len(re.findall(rf"\b(?:{_VERB})\b", after_kin)) > own_verbs:
            return patient
    return holder


def _may_mean(pronoun: str, kin: str) -> bool:
    other_sex = {"she": _MALE, "he": _FEMALE}.get(pronoun.casefold())
    return not (other_sex and re.search(rf"(?i)\b(?:{other_sex}|family)\b", kin))


def _patient(holders: Sequence[str]) -> str:
    """A case is of the speaker's child if it tells of one, or else of the speaker, or else of their kin."""
    children = [holder for holder in holders if re.fullmatch(_CHILD, holder)]
    others = [holder for holder in holders if holder != "relative"]
    return next(iter(children or [holder for holder in others if holder == "speaker"] or others), "patient")


def _stated(clause: str, start: int, end: int, opens: bool) -> Presence:
    """What the clause says of the name at that place. An "if" that opens the case only introduces it."""
    # A cue in brackets says nothing of the names outside them.
    clause = _BRACKETS.sub(
        lambda one: one[0] if one.start() < start < one.end() else " " * len(one[0]), clause
    )
    for after in _AFTER.finditer(clause, end - 1):
        subject = clause[: after.start()]
        # With no verb, as in "ataxia, seizures absent", a cue is about one item.
        reach = _reach(subject) if after["verb"] else subject.rfind(",")
        if (after["verb"] or not after["other"]) and start >= reach:
            return "absent" if after["absent"] else "possible"
    before = clause[:start]
    if opens:
        before = re.sub(r"(?i)^if\b(?=.*\b(?:has|have|presents|shows)\b)", "", before)
    # What a cue has said of an earlier name, it does not say of this one.
    before = _AFTER.sub(
        lambda after: _BLANK if after["absent"] or after["possible"] else after[0], before + _BLANK
    )
    if _POSSIBLE_BEFORE.search(before) or clause[start - 1 : start] == "?":
        return "possible"
    denials = list(_ABSENT_BEFORE.finditer(before))
    if not denials:
        return "present"
    # "No fever, cough and rash" may deny one of them or all.
    between = before[denials[-1].end() :]
    if (
        denials[-1]["short"]
        and re.search(r",|\band\b", between)
        and not _OR.search(clause, denials[-1].end())
    ):
        return "possible"
    return "absent"


def _reach(subject: str) -> int:
    """Where the names begin that a following cue is about: not the "ataxia" of "has ataxia and ..."."""
    last_comma, affirmed = subject.rfind(","), _AFFIRMS.search(subject)
    if not affirmed:
        return 0
    if ", and " in subject:
        return subject.rfind(", and ")
    first = re.search(rf"{_BLANK}+[^{_BLANK}]", subject[affirmed.end() :])
    return max(last_comma, affirmed.end() + (first.end() if first else 0))
