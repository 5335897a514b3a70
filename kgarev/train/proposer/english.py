"""Just enough English grammar to inflect the phrases of the wording files."""

import random
import re

from kgarev.phrasebook.inflection import with_s

_MODALS = {"can", "may", "might", "could", "should", "must", "will", "would"}


def pick(phrases: list[str], rng: random.Random) -> str:
    """One phrase, with each (a|b) in it settled."""
    chosen = re.sub(r"\(([^()]*\|[^()]*)\)", lambda m: rng.choice(m[1].split("|")), rng.choice(phrases))
    return " ".join(chosen.split())


def noun_forms(noun: str) -> tuple[str, str]:
    singular, _, plural = noun.partition("/")
    return singular, plural or with_s(singular)


def finite(phrase: str, plural: bool) -> str:
    verb, _, rest = phrase.partition(" ")
    if verb == "be" or verb in _MODALS:
        return " ".join(auxiliary(phrase, plural))
    return phrase if plural else f"{'has' if verb == 'have' else with_s(verb)} {rest}"


def auxiliary(phrase: str, plural: bool) -> tuple[str, str]:
    """The word that questions and negations move, and what is left: ("does", "treat X")."""
    verb, _, rest = phrase.partition(" ")
    if verb == "be":
        return "are" if plural else "is", rest
    if verb in _MODALS:
        return verb, rest
    return "do" if plural else "does", phrase


def negated(phrase: str, plural: bool, rng: random.Random) -> str:
    helper, rest = auxiliary(phrase, plural)
    if helper in _MODALS:
        return f"cannot {rest}" if helper == "can" else negated(rest, plural, rng)
    return helper + rng.choice([" not", " not", " not", " NOT", "n't"]) + " " + rest


def gerund(phrase: str) -> str:
    """ "Bind X" gives "binding X"."""
    verb, _, rest = phrase.partition(" ")
    return f"{re.sub('(?<=[^e])e$', '', verb)}ing {rest}"


def is_plain(phrase: str) -> bool:
    """Whether a phrase opens with a main verb."""
    return phrase.partition(" ")[0] not in {"be", *_MODALS}


def enumerated(items: list[str], joiner: str, rng: random.Random) -> str:
    """ "A, B and C", as people punctuate it."""
    if len(items) < 2:
        return items[0]
    if joiner == "and" and rng.random() < 0.15:
        return rng.choice([" and ", " + ", " & ", " plus "] + [", ", ", ", "; "] * (len(items) > 2)).join(
            items
        )
    comma = "," * (len(items) > 2 and rng.random() < 0.4)
    return f"{', '.join(items[:-1])}{comma} {joiner} {items[-1]}"


def misspelt(word: str, rng: random.Random) -> str:
    at = rng.randrange(1, max(2, len(word) - 1))
    dropped, doubled = word[:at] + word[at + 1 :], word[: at + 1] + word[at:]
    return rng.choice([dropped, doubled, word[:at] + word[at : at + 2][::-1] + word[at + 2 :]])
