"""The things that a sentence speaks of: names, pronouns, and lists of them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kgarev.graph.schema import Schema
from kgarev.linking.english import FUNCTION_WORDS, question_roots, root
from kgarev.linking.linker import Linker
from kgarev.linking.spotter import Mention, spot
from kgarev.phrasebook.function_words import ADVERBS, AUXILIARIES, DETERMINERS, HARMLESS, PREPOSITIONS, tokens
from kgarev.proposers.reader.audit.checks import key_root
from kgarev.proposers.reader.notation import any_of
from kgarev.proposers.text.word_lists import CONNECTOR

_SEPARATOR = re.compile(
    r"(?:\s*(?:[,/&]|\n\s*(?:[-*\u2022]|\d+[.)])|(?<![\w-])(?:and|or|nor|as well as|but also|"
    r"plus)(?![\w-])))+\s*",
    re.I,
)
_DUMMY_IT = re.compile(
    r"(?:'s| (?:is|was|has|seems|appears|remains|turns|should))\b[^,;|]*?\b(?:that|whether|if)\b"
)
_ASKED_IT = re.compile(
    r" (?:true|false|correct|known|possible|likely|safe|the case|a fact) (?:that|whether|if|to)\b"
)
_NARROWED = re.compile(r" (?:of|used|given|prescribed|linked|associated|implicated|involved)\b")
_LONGEST_UNKNOWN = 4


@dataclass(frozen=True)
class Pronoun:
    """What a pronoun tells of the thing that it stands for. `plural` is None where it does not tell."""

    plural: bool | None
    types: tuple[str, ...] = ()
    """Those that its noun allows, as in "this drug"."""
    place: int | None = None
    """For "the former" 0, and for "the latter" -1."""
    possessive: bool = False
    unspoken: bool = False
    """As the drug is in "Side effects include nausea"."""


@dataclass(frozen=True)
class Group:
    """One name or a list. A name that the graph lacks has no types."""

    members: tuple[Mention, ...]
    pronoun: Pronoun | None = None

    @property
    def start(self) -> int:
        return self.members[0].start

    @property
    def end(self) -> int:
        return self.members[-1].end


def unspoken(place: int) -> Group:
    """An empty group at that place, for a subject or an object that the sentence leaves out."""
    return Group((Mention(place, place, "", ()),), Pronoun(None, unspoken=True))


def without_names(sentence: str, groups: Sequence[Group]) -> str:
    """The sentence with "|" for each group, so that no word of a name is taken for a hedge."""
    for group in reversed(groups):
        sentence = f"{sentence[: group.start]}|{sentence[group.end :]}"
    return sentence


class Groups:
    """Finds a sentence's groups, in order: "It binds EGFR and KIT" has a pronoun and a list of two names."""

    def __init__(self, linker: Linker, schema: Schema) -> None:
        self._linker, self._schema = linker, schema
        self._nouns: dict[str, tuple[str, ...]] = {}
        for kind in schema.types:
            for noun in (kind.name, *kind.aliases):
                self._nouns[noun.casefold()] = (*self._nouns.get(noun.casefold(), ()), kind.name)
        noun = f"({any_of(self._nouns)})(e?s)?"
        self._pronoun = re.compile(
            rf"\b(?:(?:this|that|these|those|both|the(?: same)?|the (former|latter)) {noun}"
            rf"|the (former|latter|(?:first|last)(?: of (?:these|them)))|it|its|they|their|them|^both|"
            rf"^each|^this(?= (?!is|was)\w+s\b))\b(?!-)",
            re.I,
        )
        self._verbs = {key_root(relation.name) for relation in schema.relations} - {""}

    def __call__(self, sentence: str) -> list[Group]:
        names = self._without_glosses(sentence, spot(sentence, self._linker, self._schema))
        found = [Group((name,)) for name in names] + list(self._pronouns(sentence, names))
        lists = self._joined(sentence, sorted(found, key=lambda group: group.start))
        return self._with_unknown_end(sentence, lists[0]) if len(lists) == 1 else lists

    def _without_glosses(self, sentence: str, names: Sequence[Mention]) -> list[Mention]:
        """ "Tylenol (acetaminophen)" is one name."""
        kept: list[Mention] = []
        for name in names:
            bracketed = kept and sentence[kept[-1].end : name.start].strip() == "("
            if (
                bracketed
                and sentence.startswith(")", name.end)
                and self._linker.meant(name.text) & self._linker.meant(kept[-1].text)
            ):
                kept[-1] = replace(kept[-1], end=name.end + 1)
            else:
                kept.append(name)
        return kept

    def _pronouns(self, sentence: str, names: Sequence[Mention]) -> Iterator[Group]:
        for found in self._pronoun.finditer(sentence):
            word, (start, end) = found[0].casefold(), found.span()
            # In "the drug metformin" and "the disease is called X" the noun stands for no earlier name.
            beside = any(name.start - 2 <= end and start < name.end for name in names)
            in_apposition = found[2] and re.match(
                r" (?:that|which|of|for|in|with)\b|\s*$|\.$", sentence[end:]
            )
            copula = (
                found[2] and re.search(r"\b(?:is|are)\s+$|,\s*$", sentence[:start]) and word[:4] == "the "
            )
            dummy = word == "it" and (
                _DUMMY_IT.match(_barred(sentence, names), end) or _ASKED_IT.match(sentence, end)
            )
            narrowed = _NARROWED.match(sentence, end) or sentence[:start].lower().endswith(
                ("one of ", "among ")
            )
            if word[:4] == "the " and found[2] and narrowed:
                continue
            if (beside and word not in ("its", "their")) or dummy or copula or (in_apposition and start == 0):
                continue
            order = (found[1] or found[4] or "").casefold()
            pronoun = Pronoun(
                plural=None if order else bool(found[3]) or word in ("they", "their", "them", "both", "each"),
                types=self._nouns[found[2].casefold()] if found[2] else (),
                place={"former": 0, "first": 0, "latter": -1, "last": -1}.get(order.partition(" ")[0]),
                possessive=word in ("its", "their"),
            )
            yield Group((Mention(start, end, found[0], ()),), pronoun)

    def _joined(self, sentence: str, groups: Sequence[Group]) -> list[Group]:
        lists: list[Group] = []
        closed = False
        for place, group in enumerate(groups):
            last = lists[-1] if lists else None
            gap = sentence[last.end : group.start] if last else ""
            ahead = sentence[group.end : groups[place + 1].start] if groups[place + 1 :] else ""
            # "X binds A, and B regulates C": B opens a clause. So does Y in "Unlike X, Y treats Z".
            opens = self._is_predicate(ahead) and (len(lists) > 1 or closed or gap.strip() == ",")
            opens |= bool(re.fullmatch(r", an? ", gap)) and not re.match(r",? (?:and|or) |, an? ", ahead)
            between = self._listed_between(sentence, last, group) if last and not opens else None
            if last and between is not None:
                lists[-1] = Group((*last.members, *between, *group.members))
                closed = bool(re.search(r"\b(?:and|or|nor)\b", gap)) and "," in gap
            else:
                lists.append(group)
                closed = False
        return self._with_unknown_items(sentence, lists)

    def _listed_between(self, sentence: str, first: Group, second: Group) -> list[Mention] | None:
        """The unknown names that stand between two members of a list. None if these are not such."""
        if first.pronoun or second.pronoun:
            return None
        gap = sentence[first.end : second.start]
        if gap.count(")") > gap.count("("):
            return None  # The first stands in a bracket, and the second outside it.
        parts = list(_parts(sentence, first.end, second.start))
        if len(parts) < 2 or not all(self._is_padding(part.text) for part in (parts[0], parts[-1])):
            return None
        unknown = parts[1:-1]
        return unknown if all(self._may_be_a_name(part.text) for part in unknown) else None

    def _with_unknown_items(self, sentence: str, lists: list[Group]) -> list[Group]:
        """Those that end the sentence's last list."""
        if len(lists) < 2 or lists[-1].pronoun:
            return lists
        last = lists[-1]
        first, *rest = _parts(sentence, last.end, len(sentence.rstrip(".!")))
        if rest and self._is_padding(first.text) and all(self._may_be_a_name(part.text) for part in rest):
            return [*lists[:-1], replace(last, members=(*last.members, *rest))]
        return lists

    def _with_unknown_end(self, sentence: str, known: Group) -> list[Group]:
        """In "Florbex treats asthma" the graph's own verb shows where the other name stands."""
        for word in re.finditer(r"[\w-]+", sentence):
            is_verb = root(word[0].casefold()) in self._verbs and not word[0].startswith("includ")
            if is_verb and not known.start <= word.start() < known.end:
                if word.start() < known.start:
                    found = re.match(
                        r"(.+?)(?: (?:is|are|does|do|can|may|not|also|often))* $", sentence[: word.start()]
                    )
                    start = 0
                else:
                    found = re.fullmatch(r" (?:(?:to|with|by|in) )?(.+?)[.!]?", sentence[word.end() :])
                    start = word.end()
                if found and self._may_be_a_name(found[1]):
                    name = Mention(start + found.start(1), start + found.end(1), found[1], ())
                    return sorted([known, Group((name,))], key=lambda group: group.start)
        return [known]

    def _is_padding(self, text: str) -> bool:
        return all(
            word in DETERMINERS | ADVERBS | PREPOSITIONS or word.removesuffix("s") in self._nouns
            for word in tokens(text)
        )

    def _may_be_a_name(self, text: str) -> bool:
        found = tokens(text)
        if not 0 < len(found) <= _LONGEST_UNKNOWN or CONNECTOR.search(text):
            return False
        verbal = len(found) > 1 and re.search(r"(?<![sui])s$|ed$", found[0])
        asking = all(root(word) in question_roots(self._schema) | HARMLESS for word in found)
        return not (
            verbal or asking or found == ["respectively"] or FUNCTION_WORDS.intersection(found) - {"of"}
        )

    def _is_predicate(self, gap: str) -> bool:
        """Whether the words after a name open with its verb."""
        found = [w for w in tokens(CONNECTOR.split(gap)[0]) if w not in ADVERBS and not self._is_padding(w)]
        return bool(found) and (
            found[0] in AUXILIARIES or root(found[0]) in self._verbs or bool(re.search("[^s]s$", found[0]))
        )


def _parts(sentence: str, start: int, end: int) -> Iterator[Mention]:
    """What the separators of a list leave."""
    for found in _SEPARATOR.finditer(sentence, start, end):
        yield Mention(start, found.start(), sentence[start : found.start()], ())
        start = found.end()
    yield Mention(start, end, sentence[start:end], ())


def _barred(sentence: str, names: Sequence[Mention]) -> str:
    for name in names:
        sentence = sentence[: name.start] + "|" * (name.end - name.start) + sentence[name.end :]
    return sentence
