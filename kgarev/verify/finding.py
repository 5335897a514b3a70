"""Finds the claims of a text, as triplets that are still in words."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from textwrap import shorten

from kgarev.claims import Span
from kgarev.evidence.sentences import is_order, sentences, trimmed
from kgarev.loop.ground import Ground
from kgarev.loop.interpreting import Interpreter
from kgarev.loop.language import is_foreign
from kgarev.loop.phrasebook.glue import PREPOSITIONS, tokens
from kgarev.loop.reading import Triplet
from kgarev.models.base import LanguageModel
from kgarev.names.spotter import Mention
from kgarev.verify.clauses import Clauses, Statement
from kgarev.verify.framing import DEGREES, Setting, doubts_within, reach_of_doubt
from kgarev.verify.groups import Group, Groups
from kgarev.verify.pronouns import Discourse, Names
from kgarev.verify.results import Unread
from kgarev.verify.vouching import Phrasebook, Vouched, Wording
from kgarev.verify.words import DOUBT, SOME_PEOPLE, WEAKENS_A_DENIAL, affirmed, is_bare, without_detours

_MARKUP = re.compile(r"(?<!\n)(?<!\n )\*(?! )|(?<=\S)\*|`|\b_+|_+\b|\[(?:[a-z]?\d+[, \u2013-]*)+\]")
_LABEL = re.compile(r"^(?:Background|Introduction|Results?|Findings|Conclusions?|Summary|Answer|Note):", re.I)
_ODD_SPACE = re.compile(r"[^\S\n]|\n(?!\s*(?:[-*\u2022]|\d+[.)]) )")
_GLOSS = re.compile(r"\n\s*(?:[-*\u2022]|\d+[.)]) [^\n]+?((?: [-\u2013\u2014] |: )[^\n]+)")
_COMBINED = re.compile(r"\bplus\b")
_WHO = "whether this is said of something that the graph lacks"
_LEAST_CONFIDENCE = 0.5
_MOST_PAIRS = 200
_LONGEST_SENTENCE = 1500


@dataclass(frozen=True)
class Found:
    triplet: Triplet
    span: Span
    focus: Span
    unchecked: tuple[str, ...]
    guessed: bool = False
    """Only the model says that the words mean this relation."""


@dataclass(frozen=True)
class _Pair:
    first: Mention
    wording: Wording
    second: Mention
    vouched: list[Vouched]
    negated: bool
    conditions: tuple[str, ...]
    span: Span
    focus: Span

    @property
    def sentence(self) -> str:
        said = self.wording
        parts = said.before, self.first.text, said.between, self.second.text, said.after
        return " ".join(" ".join(parts).split()).replace(" 's", "'s").strip(" .") + "."


class Finder:
    """The phrasebook reads what it can. The model chooses where it leaves a doubt, and proposes the rest."""

    def __init__(self, ground: Ground, model: LanguageModel, taught: Collection[str] | None) -> None:
        self._ground, self._model, self._taught = ground, model, taught
        self._groups, self._phrasebook = Groups(ground.linker, ground.schema), Phrasebook(ground.schema)

    def __call__(self, text: str) -> tuple[list[Found], list[Unread]]:
        pairs: list[_Pair] = []
        unread: list[Unread] = []
        discourse, last, disowned = Discourse(), 0, tuple[str, ...]()
        setting = Setting(text)
        for sentence in sentences(text):
            plain, glosses = _plain(sentence.text)
            groups = self._groups(plain) if len(plain) <= _LONGEST_SENTENCE else []
            discourse.begin_sentence()
            reach, doubt = reach_of_doubt(plain, groups), shorten(plain.strip(" ."), 60, placeholder="...")
            if reach == "ahead":
                disowned = (doubt,)
            elif reach:
                start = last * (reach == "last")
                pairs[start:] = [
                    replace(pair, conditions=(*pair.conditions, doubt)) for pair in pairs[start:]
                ]
            last, limits = len(pairs), setting(sentence)
            if reason := _why_not(plain, groups):
                unread.append(Unread(sentence, reason, _names(groups)))
                _note_unread(discourse, plain, groups)
                continue
            clauses = Clauses(plain, groups)
            left, doubts = [*clauses.left, *glosses], (*disowned, *limits, *doubts_within(plain, groups))
            _note_opening(discourse, plain, groups[0], clauses)
            for statement in clauses.statements:
                own = self._pairs(statement, discourse, text, sentence.start)
                pairs += (replace(pair, conditions=(*pair.conditions, *doubts)) for pair in own)
                left += [_reach(statement.first, statement.second)] * (not own)
            if len(pairs) == last:
                _note_unread(discourse, plain, groups)
            discourse.note_strangers(plain, groups, self._ground.linker)
            unread += _left_over(text, sentence.start, left, groups)
        found, failed = self._read(pairs)
        return found, sorted(dict.fromkeys([*unread, *failed]), key=lambda part: part.span.start)

    def _pairs(self, statement: Statement, discourse: Discourse, text: str, offset: int) -> list[_Pair]:
        said = *without_detours(statement.before, statement.between), statement.after
        parts = list(map(affirmed, said))
        wording, denials = Wording(*(words for words, _ in parts)), sum(count for _, count in parts)
        firsts, seconds = self._ends(statement, discourse, wording)
        conditions = (*statement.conditions, *_doubts(statement, denials))
        for group, names in ((statement.first, firsts), (statement.second, seconds)):
            conditions += tuple(_COMBINED.findall(text, offset + group.start, offset + group.end))
            conditions += (_WHO,) * discourse.is_unsure(group, names)
        if firsts:
            discourse.note(firsts, subject=not (statement.aside or statement.second.pronoun))
        if seconds:
            discourse.note(seconds)
        ends = list(product(firsts, seconds))
        if "respectively" in wording.words and len(firsts) == len(seconds):
            ends = list(zip(firsts, seconds, strict=True))
            wording = replace(wording, after=wording.after.replace("respectively", ""))
        pairs = []
        for first, second in (pair for pair in ends if pair[0].text != pair[1].text):
            written = _written(first, statement.first), _written(second, statement.second)
            focus = written[0] if len(seconds) == 1 < len(statement.first.members) else written[1]
            focus = focus if focus.text else written[0]
            start, end = _reach(*written)
            span = _span(text, offset + start, offset + end)
            vouched = self._phrasebook(first, wording, second)
            mark = _span(text, offset + focus.start, offset + focus.end)
            pairs.append(_Pair(first, wording, second, vouched, denials > 0, conditions, span, mark))
        return pairs if len(pairs) <= _MOST_PAIRS else []

    def _ends(self, statement: Statement, discourse: Discourse, wording: Wording) -> tuple[Names, Names]:
        """A pronoun stands for its likeliest candidate of which the words can be said."""
        ways = [
            (firsts, seconds)
            for firsts, seconds in product(*map(discourse.candidates, (statement.first, statement.second)))
            if {name.text for name in firsts} != {name.text for name in seconds}
        ]
        readings = [
            self._phrasebook(firsts[0], wording, seconds[0])
            if len(ways) > 1 or _is_unspoken(statement)
            else []
            for firsts, seconds in ways
        ]
        held = [[one for one in own if self._ground.fits(one.triplet)] for own in readings]
        if _is_unspoken(statement):
            # With no word to stand for the other end, every word must be accounted for.
            plain = (
                way for way, own in zip(ways, held, strict=True) if any(not one.left_over for one in own)
            )
            return next(plain, ((), ())) if not is_bare(wording.between) else ((), ())
        sensible = (way for some in (held, readings) for way, own in zip(ways, some, strict=True) if own)
        return next(sensible, ways[0] if ways else ((), ()))

    def _read(self, pairs: Sequence[_Pair]) -> tuple[list[Found], list[Unread]]:
        doubtful = dict.fromkeys(
            pair.sentence
            for pair in pairs
            if len(pair.vouched) != 1 and pair.first.types and pair.second.types
        )
        readers = [Interpreter(sentence, (), self._ground, self._taught) for sentence in doubtful]
        replies = self._model.complete([reader.request for reader in readers]) if readers else []
        proposed: dict[str, Triplet] = {}
        for sentence, reader, reply in zip(doubtful, readers, replies, strict=True):
            reading = reader(reply.text)[0].reading
            triplets = list(reading.triplets)
            sure = reply.confidence is None or reply.confidence >= _LEAST_CONFIDENCE
            if sure and reading.ask == "check" and len(triplets) == 1 and not reading.negative:
                proposed[sentence] = triplets[0]
        found, failed = [], []
        for pair in pairs:
            if one := self._settled(pair, proposed.get(pair.sentence)):
                found.append(one)
            else:
                names = tuple(name.text for name in (pair.first, pair.second) if name.types)
                failed.append(Unread(pair.span, "no relation of the graph says this", names))
        return list(dict.fromkeys(found)), failed

    def _settled(self, pair: _Pair, proposed: Triplet | None) -> Found | None:
        def found(triplet: Triplet, left_over: Sequence[str], guessed: bool = False) -> Found:
            unchecked = tuple(dict.fromkeys((*filter(None, [" ".join(left_over)]), *pair.conditions)))
            return Found(replace(triplet, negated=pair.negated), pair.span, pair.focus, unchecked, guessed)

        agreed = [one for one in pair.vouched if proposed and self._same(one.triplet, proposed)]
        if len(pair.vouched) == 1 or agreed:
            return found((agreed or pair.vouched)[0].triplet, (agreed or pair.vouched)[0].left_over)
        if pair.vouched:
            grounding = [one for one in pair.vouched if self._ground.fits(one.triplet)]
            # Of meanings that the words leave open, one may hold the others: "treats or palliates".
            widest = max(grounding or pair.vouched, key=lambda one: len(one.triplet.verbs))
            covers = all(
                set(one.triplet.verbs) <= set(widest.triplet.verbs)
                and self._same_way(one.triplet, widest.triplet)
                for one in pair.vouched
            )
            doubt = self._phrasebook.strange(pair.wording) or tuple(pair.wording.words)
            return found(widest.triplet, widest.left_over if covers else doubt, not covers)
        if proposed and set(proposed.names) == {pair.first.text, pair.second.text}:
            words = (
                self._phrasebook.strange(pair.wording) or pair.wording.words or ["how the two are related"]
            )
            return found(proposed, words, guessed=True)
        return None

    def _same(self, one: Triplet, other: Triplet) -> bool:
        return set(one.verbs) == set(other.verbs) and self._same_way(one, other)

    def _same_way(self, one: Triplet, other: Triplet) -> bool:
        symmetric = all(fit.relation.symmetric for fit in self._ground.fits(one))
        return one.names == other.names or (symmetric and set(one.names) == set(other.names))


def _why_not(sentence: str, groups: Sequence[Group]) -> str | None:
    if len(sentence) > _LONGEST_SENTENCE:
        return f"it is over {_LONGEST_SENTENCE:,} characters long"
    if sentence.rstrip("\"') ").endswith("?") or is_order(sentence):
        return "it asks or orders, and states nothing"
    if not groups:
        return "it does not seem to be English" if is_foreign(sentence) else "it names nothing in the graph"
    return None


def _note_opening(discourse: Discourse, sentence: str, first: Group, clauses: Clauses) -> None:
    """A first clause with no claim still has the subject: "X is cheap, and it treats Y"."""
    lead = tokens(sentence[: first.start])
    if first.pronoun and any(start == 0 for start, _ in clauses.left) and not is_bare(" ".join(lead[:1])):
        discourse.lose_topic()
    elif not first.pronoun and clauses.statements and first.end < clauses.statements[0].first.start:
        discourse.note(first.members, subject=PREPOSITIONS.isdisjoint(lead) and is_bare(" ".join(lead)))


def _note_unread(discourse: Discourse, sentence: str, groups: Sequence[Group]) -> None:
    """A sentence with no claim still sets what the next one's pronouns mean."""
    own_subject = not groups or not is_bare(" ".join(tokens(sentence[: groups[0].start])[:1]))
    is_comment = tokens(sentence)[:1] == ["this"] and all(group.pronoun for group in groups)
    if own_subject and not is_comment and not sentence.endswith("?"):
        discourse.lose_topic()
    for place, group in enumerate(groups):
        if not group.pronoun and (not own_subject or sentence.endswith("?")):
            discourse.note(group.members, subject=place == 0)


def _plain(sentence: str) -> tuple[str, list[tuple[int, int]]]:
    """Blanks take the place of markup and of what describes a list's items, so that every span still fits.

    The spans of those descriptions come with it.
    """
    plain = _MARKUP.sub(lambda mark: " " * len(mark[0]), sentence)
    plain = _LABEL.sub(lambda mark: " " * len(mark[0]), plain)
    glosses = [found.span(1) for found in _GLOSS.finditer(plain) if not DOUBT.search(found[1])]
    for start, end in glosses:
        plain = plain[:start] + " " * (end - start) + plain[end:]
    return _ODD_SPACE.sub(" ", plain), [(start + 2, end) for start, end in glosses]


def _doubts(statement: Statement, denials: int) -> Iterator[str]:
    said = f"{statement.before} {statement.between} {statement.after}"
    yield from SOME_PEOPLE.findall(statement.before)
    if denials > 1 and not re.search(r"(?i)\bneither\b", said):
        yield "a double negative"
    if affirmed(statement.after)[1] and not is_bare(statement.between):
        yield statement.after.strip(" .")  # It may deny only the last of a list, or something else.
    if denials:
        yield from (*WEAKENS_A_DENIAL.findall(said), *DEGREES.findall(said))


def _is_unspoken(statement: Statement) -> bool:
    return any(group.pronoun and group.pronoun.unspoken for group in (statement.first, statement.second))


def _reach(*ends: Mention | Group) -> tuple[int, int]:
    return min(end.start for end in ends), max(end.end for end in ends)


def _written(name: Mention, group: Group) -> Mention:
    return group.members[0] if group.pronoun else name


def _span(text: str, start: int, end: int) -> Span:
    return Span(start, end, text[start:end])


def _names(groups: Sequence[Group], start: int = 0, end: int = _LONGEST_SENTENCE) -> tuple[str, ...]:
    members = (name for group in groups for name in group.members if name.types or group.pronoun)
    return tuple(dict.fromkeys(name.text for name in members if start <= name.start < end))


def _left_over(
    text: str, offset: int, spans: Sequence[tuple[int, int]], groups: Sequence[Group]
) -> Iterator[Unread]:
    for start, end in spans:
        for span in trimmed(text, offset + start, offset + end):
            names = _names(groups, start, end)
            reason = "it does not join two names of the graph" if names else "it names nothing in the graph"
            yield Unread(span, reason, names)
