"""The regular endings of English, for wording a schema's nouns and verbs."""

import re


def with_s(word: str) -> str:
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if re.search(r"(s|x|z|ch|sh|o)$", word) else "s")


def base_form(phrase: str) -> str:
    """A third-person verb phrase in its base form: "is made by" gives "be made by"."""
    verb, space, rest = phrase.partition(" ")
    irregular = {"is": "be", "has": "have"}.get(verb)
    return (irregular or re.sub(r"(?<=ss|ch|sh)es$|(?<!s)s$", "", re.sub("ies$", "y", verb))) + space + rest


def plural(noun: str) -> str:
    """Such as "genes", and "modes of inheritance"."""
    head, of, rest = noun.partition(" of ")
    return with_s(head) + of + rest


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else plural(noun)}"


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def participle(verb: str) -> str:
    return "bound" if verb == "bind" else re.sub("e?$", "ed", re.sub("(?<=[^aeiou])y$", "i", verb), count=1)
