"""Finds the claims of a text, as triplets that are still in words."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from textwrap import shorten

from kgarev.claims import Span, Unread
from kgarev.linking.spotter import Mention, spot
from kgarev.literature.sentences import trimmed
from kgarev.models.base import LanguageModel
from kgarev.phrasebook.function_words import PREPOSITIONS, tokens
from kgarev.pipeline.ground import Ground
from kgarev.proposers.reader.foreign_language import is_foreign
from kgarev.proposers.reader.interpreter import Interpreter
from kgarev.proposers.text.clauses import Clauses, Statement
from kgarev.proposers.text.hedges import DEGREES, ClaimContext, doubts_within, reach_of_doubt
from kgarev.proposers.text.noun_groups import Group, Groups, without_names
from kgarev.proposers.text.pronouns import Discourse, Names
from kgarev.proposers.text.relation_words import RelationMatch, RelationWords, Wording
from kgarev.proposers.text.units import LONGEST_UNIT, Unit, units_of
from kgarev.proposers.text.word_lists import (
    DOUBT,
    SOME_PEOPLE,
    WEAKENS_A_DENIAL,
    affirmed,
    is_bare,
    is_courtesy,
    without_detours,
)
from kgarev.questions.reading import Triplet

_MARKUP = re.compile(r"(?<!\n)(?<!\n )\*(?! )|(?<=\S)\*|`|\b_+|_+\b|\[(?:[a-z]?\d+[, \u2013-]*)+\]")
_LABEL = re.compile(r"^(?:Background|Introduction|Results?|Findings|Conclusions?|Summary|Answer|Note):", re.I)
_ODD_SPACE = re.compile(r"[^\S\n]|\n(?!\s*(?:[-*\u2022]|\d+[.)]) )")
_GLOSS = re.compile(r"\n\s*(?:[-*\u2022]|\d+[.)]) [^\n]+?((?: [-\u2013\u2014] |: )[^\n]+)")
_COMBINED = re.compile(r"\bplus\b")
_WHO = "whether this is said of something that the graph lacks"
_LEAST_CONFIDENCE = 0.5
_MOST_PAIRS = 200
_LONGEST_HEADING = 3
"""In words."""


@dataclass(frozen=True)
class StatedClaim:
    """A triplet, the words that state it, the name to mark, and the words of it that nothing checks."""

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
    vouched: list[RelationMatch]
    negated: bool
    conditions: tuple[str, ...]
    span: Span
    focus: Span
    unit: Unit

    @property
    def sentence(self) -> str:
        said = self.wording
        parts = said.before, self.first.text, said.between, self.second.text, said.after
        return " ".join(" ".join(parts).split()).replace(" 's", "'s").strip(" .") + "."


class ClaimFinder:
    """Finds claims: `claims, unread = ClaimFinder(ground, model, None)("FBN1 causes Marfan syndrome.")`.

    The phrasebook reads what it can. The model chooses where that leaves a doubt, and proposes the rest.
    `taught` holds the stems of the words that a tuned model was trained on.
    """

    def __init__(self, ground: Ground, model: LanguageModel, taught: Collection[str] | None) -> None:
        self._ground, self._model, self._taught = ground, model, taught
        self._groups, self._phrasebook = Groups(ground.linker, ground.schema), RelationWords(ground.schema)

    def __call__(self, text: str) -> tuple[list[StatedClaim], list[Unread]]:
        pairs: list[_Pair] = []
        unread: list[Unread] = []
        discourse, last, disowned = Discourse(), 0, tuple[str, ...]()
        setting = ClaimContext(text)
        for units in units_of(text, partial(spot, linker=self._ground.linker, schema=self._ground.schema)):
            first = len(pairs)
            limits = setting(_span(text, (units[0].lead_in or units[0].own).start, units[-1].own.end))
            discourse.begin_sentence()
            discourses, listed = [discourse.copy() for _ in units], list[Mention]()
            for unit, own_discourse in zip(units, discourses, strict=True):
                plain, glosses = _plain(unit.text)
                groups = self._groups(plain) if len(plain) <= LONGEST_UNIT else []
                reach, doubt = (
                    reach_of_doubt(plain, groups),
                    shorten(plain.strip(" ."), 60, placeholder="..."),
                )
                if reach == "ahead":
                    disowned = (doubt,)
                elif reach:
                    start = last if reach == "last" else 0
                    pairs[start:] = [_limited(pair, [doubt]) for pair in pairs[start:]]
                last = first
                own, left = self._in_unit(unit, plain, groups, own_discourse)
                pairs += (_limited(pair, (*disowned, *limits, *doubts_within(plain, groups))) for pair in own)
                unread += (*left, *(_left_over(unit, glosses, groups) if own else ()))
                listed += _names_of_item(unit, groups)
            if lead_in := units[0].lead_in:
                if len(pairs) == first:
                    unread.append(Unread(lead_in, "no item of its list makes a claim with it"))
                discourse.note_list(discourses, tuple(listed))
            else:
                discourse = discourses[0]
        found, failed = self._read(pairs)
        return found, sorted(dict.fromkeys([*unread, *failed]), key=lambda part: part.span.start)

    def _in_unit(
        self, unit: Unit, plain: str, groups: Sequence[Group], discourse: Discourse
    ) -> tuple[list[_Pair], list[Unread]]:
        """Its pairs of names, and the words that are in none. An item always gives one or the other."""
        if whole := self._why_not(unit, plain, groups):
            _note_unread(discourse, plain, groups)
            return [], [whole]
        clauses = Clauses(plain, groups)
        _note_opening(discourse, plain, groups[0], clauses)
        pairs, left = list[_Pair](), list(clauses.left)
        for statement in clauses.statements:
            own = self._pairs(statement, discourse, unit)
            if len(own) > _MOST_PAIRS:
                reason = f"its lists make over {_MOST_PAIRS} claims; split it"
                return [], [Unread(unit.own, reason, _names(groups), status="incomplete")]
            pairs += own
            if not own:
                left.append(_reach(statement.first, statement.second))
        discourse.note_strangers(plain, groups, self._ground.linker)
        whole = _unjoined(unit.own, _names(groups))
        if not pairs:
            _note_unread(discourse, plain, groups)
            return [], [whole]
        unread = list(_left_over(unit, left, groups))
        marks = (*(pair.focus for pair in pairs), *(part.span for part in unread))
        return pairs, unread if any(mark.end > unit.own.start for mark in marks) else [*unread, whole]

    def _why_not(self, unit: Unit, plain: str, groups: Sequence[Group]) -> Unread | None:
        """Why no claim is sought in it, if none is."""
        span, names = unit.own, _names(groups)
        if len(plain) > LONGEST_UNIT:
            return Unread(span, f"it is over {LONGEST_UNIT:,} characters long; split it", status="incomplete")
        if is_courtesy(unit.text) or (not groups and self._is_heading(unit.text)):
            return Unread(span, "it is a courtesy or a heading, and states nothing", status="unchecked")
        # A word with a capital may be a symbol, such as Na or DES.
        if is_foreign(re.sub(r"\b[A-Z]\w*", "", without_names(plain, groups))):
            return Unread(span, "it does not seem to be English; translate it", names, status="incomplete")
        if plain.rstrip("\"') ").endswith("?"):
            return Unread(span, "it asks, and states nothing", names)
        return None if groups else _unjoined(span, ())

    def _is_heading(self, text: str) -> bool:
        """Whether it is a few words such as "Key facts" or "Common symptoms", which cannot say anything."""
        wording = Wording("", text, "")
        is_short = len(wording.words) <= _LONGEST_HEADING and not text.endswith((".", "!"))
        return is_short and not self._phrasebook.strange(wording)

    def _pairs(self, statement: Statement, discourse: Discourse, unit: Unit) -> list[_Pair]:
        said = *without_detours(statement.before, statement.between), statement.after
        parts = list(map(affirmed, said))
        wording, denials = Wording(*(words for words, _ in parts)), sum(count for _, count in parts)
        firsts, seconds = self._ends(statement, discourse, wording)
        conditions = (*statement.conditions, *_doubts(statement, denials))
        for group, names in ((statement.first, firsts), (statement.second, seconds)):
            conditions += tuple(_COMBINED.findall(unit.text, group.start, group.end))
            if discourse.is_unsure(group, names):
                conditions += (_WHO,)
        if firsts:
            discourse.note(firsts, subject=not (statement.aside or statement.second.pronoun))
        if seconds:
            discourse.note(seconds)
        ends = list(product(firsts, seconds))
        if "respectively" in wording.words and len(firsts) == len(seconds):
            ends = list(zip(firsts, seconds, strict=True))
            wording = replace(wording, after=wording.after.replace("respectively", ""))
        pairs = []
        for first, second in ends:
            if first.text == second.text and (statement.first.pronoun or statement.second.pronoun):
                continue
            written = _written(first, statement.first), _written(second, statement.second)
            focus = written[0] if len(seconds) == 1 < len(statement.first.members) else written[1]
            focus = focus if focus.text else written[0]
            span, mark = unit.span(*_reach(*written)), unit.span(focus.start, focus.end)
            vouched = self._phrasebook(first, wording, second)
            pairs.append(_Pair(first, wording, second, vouched, denials > 0, conditions, span, mark, unit))
        return pairs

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

    def _read(self, pairs: Sequence[_Pair]) -> tuple[list[StatedClaim], list[Unread]]:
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
                failed.append(
                    Unread(pair.unit.clipped(pair.span), "no relation of the graph says this", names)
                )
        return list(dict.fromkeys(found)), failed

    def _settled(self, pair: _Pair, proposed: Triplet | None) -> StatedClaim | None:
        def found(triplet: Triplet, left_over: Sequence[str], guessed: bool = False) -> StatedClaim:
            unchecked = tuple(dict.fromkeys((*filter(None, [" ".join(left_over)]), *pair.conditions)))
            return StatedClaim(
                replace(triplet, negated=pair.negated), pair.span, pair.focus, unchecked, guessed
            )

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


def _limited(pair: _Pair, words: Sequence[str]) -> _Pair:
    return replace(pair, conditions=(*pair.conditions, *words))


def _names_of_item(unit: Unit, groups: Sequence[Group]) -> list[Mention]:
    """The first names after the lead-in of a list."""
    own = (group for group in groups if unit.span(group.start, group.end).start >= unit.own.start)
    return next((list(group.members) for group in own if not group.pronoun), [])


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


def _names(groups: Sequence[Group], start: int = 0, end: int = LONGEST_UNIT) -> tuple[str, ...]:
    members = (name for group in groups for name in group.members if name.types or group.pronoun)
    return tuple(dict.fromkeys(name.text for name in members if start <= name.start < end))


def _left_over(unit: Unit, spans: Sequence[tuple[int, int]], groups: Sequence[Group]) -> Iterator[Unread]:
    for start, end in spans:
        part = unit.clipped(unit.span(start, end))
        for span in trimmed(unit.source, part.start, part.end):
            yield _unjoined(span, _names(groups, start, end))


def _unjoined(span: Span, names: tuple[str, ...]) -> Unread:
    reason = "it does not join two names of the graph" if names else "it names nothing in the graph"
    return Unread(span, reason, names)
