"""The English that the claim finder knows. Nothing here belongs to one graph."""

import re

from kgarev.linking.english import root
from kgarev.phrasebook.function_words import AUXILIARIES, HARMLESS, PREPOSITIONS, tokens
from kgarev.proposers.reader.audit.quantities import cue

CONNECTOR = re.compile(
    r"(?:\s*(?:[,;:()\u2014]|\s[-\u2013]\s|(?<![\w-])(?:and|but|or|nor|while|whereas|although|though|yet"
    r"|because|so|as well as|rather than)(?![\w-])))+\s*",
    re.I,
)
_DENIAL = re.compile(
    r"\b(?:it is |it's )?(?:false|untrue|wrong|a myth) that\b|\bfail(?:s|ed)? to\b|n['\u2019]t\b|"
    r"(?<=\bcan)not\b"
    r"|\b(?:not(?! only| just)|never|neither|nor|no|none of)\b(?!-)",
    re.I,
)
_NOT_ONLY = cue("not only|not just")
DOUBT = cue(
    r"not|no|never|false\w*|untrue|wrong\w*|incorrect\w*|myth\w*|disprove\w*|debunk\w*|refut\w+|retract\w*"
    r"|unproven|unclear|doubt\w*|lie|kidding|joking|nonsense|mistaken?|misconception|opposite|\w+n['\u2019]t"
)
NARROWS = cue("only|except|unless|solely|provided|as long as")
WEAKENS_A_DENIAL = cue("always|both|all|only|necessarily|may|might|evidence|study|studies")
_SOME_PEOPLE = "children|infants|adults|boys|girls|men|women|newborns|babies"
SOME_PEOPLE = cue(f"{_SOME_PEOPLE}|all patients")
_PEOPLE = f"people|patients|individuals|persons|those|users|sufferers|you|{_SOME_PEOPLE}"
_BEARERS = re.compile(
    rf"(?:\bin )?\b(?:(?:affected|many|most|some) )*(?:{_PEOPLE}|a (?:patient|person|child))"
    r"(?: (?:(with|who have|affected by|(?:diagnosed|living|born) with|suffering from)"
    r"|(on|taking|using|receiving|given|who (?:take|use|receive)|treated with)))?\s*$",
    re.I,
)
_BEFALLS = re.compile(
    r"\b(?:have|show|develop|experience|exhibit|display|report|get|suffer from|present with)\b"
)
_MEANS = re.compile(r"\b(?:works?|acts?|does (?:so|this))(?: \w+ly)? (?:by|through)(?= \w+ing\b)")
_STRUCTURAL = re.compile(
    rf"{_PEOPLE}|patient|person|child|(?:un)?like|rather|including|(?:is|are|do|does|ca)n['\u2019]t"
    r"|shows?|develop|experience|exhibit|display|report|get|suffer|present|lacks?|absent",
    re.I,
)
_CLINICIAN = (
    r"(?:your|a|an) (?:doctor|physician|GP|pharmacist|specialist|health ?care (?:provider|professional))"
)
_COURTESY = re.compile(
    r"(?:hello|hi|good (?:morning|afternoon|evening))(?: there)?|(?:good)?bye|thanks|thank you|sure|certainly"
    r"|(?:good|great) question|(?:I )?hope (?:this|that) helps|this is not medical advice"
    rf"|(?:please |always )?(?:(?:talk|speak) (?:to|with)|ask|see|consult(?: with)?) {_CLINICIAN}"
    rf"(?: or (?:{_CLINICIAN}|pharmacist))?(?: for (?:advice|more information))?"
    r"|introduction|overview|background|summary|conclusions?|references|in (?:short|summary|general)",
    re.I,
)


def is_courtesy(text: str) -> bool:
    """Whether the whole text is a greeting, a referral to a doctor or a stock heading.

    Any other words may be a claim, a dose or an instruction, so this errs towards no.
    """
    return bool(_COURTESY.fullmatch(" ".join(tokens(text))))


def affirmed(text: str) -> tuple[str, int]:
    """The words without their denials, and how many those were."""
    text = re.sub(r"\blacks?\b", "not have", re.sub(r"\babsent\b", "not present", text))
    plain, count = _DENIAL.subn(" ", _NOT_ONLY.sub(" ", text))
    return " ".join(re.sub(r"\b(ca|wo)\b(?= )", "can", plain).split()), count


def is_bare(text: str) -> bool:
    """Whether it has no verb, and nothing else that says anything."""
    return all(
        word in PREPOSITIONS or (word not in AUXILIARIES and root(word) in HARMLESS and word[:6] != "includ")
        for word in tokens(text)
    )


def is_consumed(word: str) -> bool:
    """Whether it says nothing, or the rules for clauses turn it into the shape of a statement."""
    return is_bare(affirmed(word)[0]) or bool(_STRUCTURAL.fullmatch(word) or CONNECTOR.fullmatch(word))


def without_detours(before: str, between: str) -> tuple[str, str]:
    """ "Patients taking X get Y" is "X causes Y", and "X works by binding Y" is "X binding Y"."""
    between = _MEANS.sub("", between)
    if not (bearers := _BEARERS.search(before)) or not (bearers[1] or bearers[2]):
        return before, between
    if bearers[2] and not _BEFALLS.search(between):
        return before, between
    return before[: bearers.start()], _BEFALLS.sub("present with" if bearers[1] else "cause", between)


def about_people(words: str) -> str | None:
    """The predicate of "Affected people often have", as it would be said of their disease or drug."""
    for gap in re.finditer(" ", words):
        if _BEARERS.search(words[: gap.start()]) and _BEFALLS.search(words, gap.start()):
            return _BEFALLS.sub("cause", words[gap.start() :])
    return None
