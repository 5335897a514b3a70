"""What a case says: the things that are named in it, how each is given, and the words that were not read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from kgarev.claims import Identity, Span
from kgarev.linking.english import ASKING_WORDS, FUNCTION_WORDS, nouns_of, question_roots, root, words
from kgarev.linking.forms import form_of
from kgarev.linking.spotter import spot
from kgarev.literature.sentences import sentences
from kgarev.phrasebook.schema_wording import wording_of
from kgarev.pipeline.ground import Ground, Group
from kgarev.proposers.neighbours.presence import CUE_WORDS, PERSON, Presence, presences

_WORD = re.compile(r"\w+(?:['\u2019./-]\w+)*")
_BREAK = re.compile(r"[,;:()?!\n]|\.(?!\d)|\b(?:and|but|with|without)\b|$", re.I)
_QUESTION = re.compile(
    r"(?:^|[,:;\u2013-]\s+)(?:so |and |then |please |in |for )?(?:wh(?:at|ich|y|o)|how|is|are|do|does"
    r"|can|could|should|would|list|name|find|give|show|count)\b",
    re.I,
)
_TELLING_WORDS = words("""
    doctor dr hello hi thanks suspect experience experiencing feel feeling suffer came come comes got keep
    think going likely test exam examination evidence i'm i've it's what's responsible differential ddx
    suggest consider notice reason lately recently sometimes lot really quite
""")
_RETRIEVED = 100


@dataclass(frozen=True)
class StoryFinding:
    text: str
    entities: Group
    presence: Presence = "present"

    @property
    def type(self) -> str | None:
        return self.entities[0].type

    @property
    def identity(self) -> Identity:
        return self.entities[0].identity


@dataclass(frozen=True)
class Story:
    findings: tuple[StoryFinding, ...]
    """One for each thing, type and way in which it is given."""
    unread: tuple[str, ...]
    """The phrases that may say something of the case, and name nothing in the graph."""

    @property
    def present(self) -> list[StoryFinding]:
        return [finding for finding in self.findings if finding.presence == "present"]


@dataclass(frozen=True)
class _SpottedName:
    span: Span
    entities: Group
    words: tuple[Span, ...]
    """The parts of the span that the name accounts for."""


def read_story(text: str, ground: Ground) -> Story:
    """Find the names in a case. A finding that it both affirms and denies is only possible."""
    names = list(_named(text, ground))
    symptom = wording_of(ground.schema).types.get("symptom")
    names += _reworded(text, ground, [name.span for name in names if name.entities[0].type == symptom])
    names += _misspelt(_unread(text, names, ground), ground)
    names.sort(key=lambda name: name.span.start)
    given = list(zip(names, presences(text, [name.span for name in names]), strict=True))
    affirmed, denied = (
        {name.entities for name, presence in given if presence == one} for one in ("present", "absent")
    )
    found: dict[object, StoryFinding] = {}
    for name, stated in given:
        presence = "possible" if name.entities in affirmed & denied and stated != "relative" else stated
        found.setdefault((name.entities, presence), StoryFinding(name.span.text, name.entities, presence))
    unread = dict.fromkeys(span.text for span in _unread(text, names, ground))
    return Story(tuple(found.values()), tuple(unread))


def asking_part(text: str) -> str:
    every = [sentence.text for sentence in sentences(text)]
    asking = [sentence for sentence in every if sentence.rstrip('" ').endswith("?")] or every[-1:]
    # A table of results has no full stop before the question that follows it.
    return " ".join(re.split(r"\s(?=Wh(?:ich|at) )", sentence)[-1] for sentence in asking)


def telling_part(text: str) -> str:
    """What a text states, apart from what it asks."""
    told = []
    for sentence in sentences(text):
        asks = sentence.text.rstrip('" ').endswith("?")
        question = _QUESTION.search(sentence.text) if asks else _QUESTION.match(sentence.text)
        if question:
            told.append(sentence.text[: question.start()])
        elif not asks:
            told.append(sentence.text)
    return " ".join(told)


def is_about_a_person(text: str) -> bool:
    return bool(PERSON.search(text.replace("\u2019", "'")))


def _named(text: str, ground: Ground) -> Iterator[_SpottedName]:
    for name in spot(text, ground.linker, ground.schema):
        span = Span(name.start, name.end, name.text)
        for type in () if CUE_WORDS.fullmatch(name.text) else name.types:
            if len(groups := ground.linker.resolve(name.text, type)) == 1:
                yield _SpottedName(span, groups[0], (span,))


def _reworded(text: str, ground: Ground, taken: Sequence[Span]) -> list[_SpottedName]:
    """Names whose words all stand in one phrase: "pain in my legs" for leg pain."""
    index, asking, found = ground.linker.index, question_roots(ground.schema), []
    plain = CUE_WORDS.sub(lambda cue: "," * len(cue[0]), text)
    for phrase in _phrases(plain):
        spans = {
            root(stem): Span(word.start(), word.end(), word[0])
            for word in _WORD.finditer(text, phrase.start, phrase.end)
            for stem in form_of(word[0]).stems
        }
        for key in index.retrieve(sorted(set(form_of(phrase.text).stems) - FUNCTION_WORDS), _RETRIEVED):
            roots = {root(word) for word in key.split() if word not in FUNCTION_WORDS - {"no", "not", "a"}}
            if len(roots) < 2 or not roots <= spans.keys() or not roots - asking:
                continue
            own = tuple(spans[one] for one in roots)
            if not all(_is_within(word, taken) for word in own):
                start, end = min(word.start for word in own), max(word.end for word in own)
                named = (name.entity for name in index.with_key(key) if " " in name.entity.name)
                found += [
                    _SpottedName(Span(start, end, text[start:end]), index.twins(one), own) for one in named
                ]
    return found


def _misspelt(phrases: Iterable[Span], ground: Ground) -> list[_SpottedName]:
    return [
        _SpottedName(phrase, ground.linker.index.twins(match.entity), (phrase,))
        for phrase in phrases
        for match in ground.linker.misspelt(phrase.text)[:1]
    ]


def _unread(text: str, names: Sequence[_SpottedName], ground: Ground) -> Iterator[Span]:
    """Of each phrase between the names, the stretch from its first to its last word that is not ordinary."""
    cues = [Span(cue.start(), cue.end(), cue[0]) for cue in CUE_WORDS.finditer(text)]
    ordinary = nouns_of(ground.schema) | set(map(root, ASKING_WORDS | _TELLING_WORDS))
    rest = text
    for word in (word for name in names for word in name.words):
        rest = rest[: word.start] + "," * len(word.text) + rest[word.end :]
    for phrase in _phrases(rest):
        left = [
            word
            for word in _WORD.finditer(text, phrase.start, phrase.end)
            if (plain := word[0].casefold().replace("\u2019", "'")) not in FUNCTION_WORDS
            and root(plain) not in ordinary
            and not _is_within(Span(word.start(), word.end(), word[0]), cues)
        ]
        if left:
            yield Span(left[0].start(), left[-1].end(), text[left[0].start() : left[-1].end()])


def _phrases(text: str) -> Iterator[Span]:
    start = 0
    for found in _BREAK.finditer(text):
        yield Span(start, found.start(), text[start : found.start()])
        start = found.end()


def _is_within(word: Span, spans: Iterable[Span]) -> bool:
    return any(span.start <= word.start and word.end <= span.end for span in spans)
