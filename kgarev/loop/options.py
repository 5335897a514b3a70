"""Finds the options of a multiple-choice question that stand inside its text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from string import ascii_uppercase

from kgarev.claims import Question
from kgarev.names.spotter import Mention

_Split = tuple[str, dict[str, str]]

_LABEL = re.compile(
    r"(?<![^\s?:;,])(?P<open>[(\[]?)(?P<label>\d{1,2}|[A-Za-z]|[ivx]{2,4}|[IVX]{2,4})"
    r"(?P<close>[)\]][.:]?|[.:](?=\s|[A-Z][a-z])| [-\u2013](?= ))"
)
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_HEADING = re.compile(
    r"(?:^|(?<=[\n?.!:]))\s*(?:the\s+)?(?:(?:answer|possible)\s+)?(?:options?|choices?|answers)(?:\s+are)?\s*:?\s*$"
    r"|\s(?:options|choices)\s*:\s*$",
    re.IGNORECASE,
)
_NUMBERED = re.compile(
    r"\b(?:type|class|grade|stage|factor|group|vitamin|hepatitis|chromosome) $", re.IGNORECASE
)
_BULLET = re.compile(r"^[ \t]*[-*\u2022\u2013][ \t]+", re.MULTILINE)
_ASKS_WHICH = re.compile(
    r"\b(?:which|what)(?: one)? (?:of|among)\b|\b(?:choose|select|pick)\b|\bexcept\W*$", re.IGNORECASE
)
# "has all of these: a, b and c" gives conditions, whereas "all of these bind X except:" offers a choice.
_CONDITIONS = re.compile(
    r"\b(?:(?:all|both|any|each|either|none|(?<!which )(?<!what )one|two|three|more|some) of (?:these|the following)"
    r"|(?:with|has|have|having|by|to|for|in|treats?|causes?) (?:these|the following|both|either))"
    r"(?: \w+){0,2}\W*$",
    re.IGNORECASE,
)
_INSTRUCTION = re.compile(
    r"(?:please|answer|respond|reply|choose|select|pick|output|give|return|provide|explain|list|tell|show|name"
    r"|which|what|why|how|who|is|are|does|do|can|if|and|or|also|i|my|we|he|she|it|they|thanks?|e\.g|for|such)\b",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"\s*(?:[,;]\s+(?:(?:or|and)\s+)?|\s(?:or|and|[/|])\s+|\n)\s*")
_OR = re.compile(r"\sor\s")
_OPENING = re.compile(r":\s|\s[-\u2013\u2014]{1,2}\s|\u2014")
_WHICH_OF = re.compile(r"\b(?:which|what)(?: one)? (?:of|among|out of) ", re.IGNORECASE)
_VERB = re.compile(
    r",?\s(?:is|are|was|were|has|have|had|does|do|did|can|cannot|could|may|might|would|will|should|\w+n't"
    r"|[a-z]+(?:[^sui\W]s|sses))\b"
)
_LONGEST_ITEM = 12


def split_options(question: Question, mentions: Callable[[str], list[Mention]]) -> Question:
    """The question with stem and options apart, if options stand inside its text. Otherwise it is unchanged."""
    if question.options:
        return question
    text = question.text.strip()
    found = _labelled(text) or _bulleted(text) or _unlabelled(text, mentions)
    if not found:
        return question
    stem, options = found
    stem = _HEADING.sub("", stem).strip()
    return replace(question, text=stem, options=options) if stem else question


def _labelled(text: str) -> _Split | None:
    styles: dict[tuple[str, str, str], list[re.Match[str]]] = {}
    for mark in _LABEL.finditer(text):
        for series in _series(mark["label"]):
            styles.setdefault((mark["open"], series, mark["close"]), []).append(mark)
    runs = [_run(text, marks, series) for (_, series, _), marks in styles.items()]
    # Numbered statements may come before lettered options, so the last list wins.
    run = max(runs, key=lambda run: (run[-1].start(), len(run)) if run else (0, 0), default=[])
    if not run:
        return None
    items = [text[mark.end() : following.start()] for mark, following in zip(run, run[1:], strict=False)]
    return _assemble(text[: run[0].start()], [mark["label"] for mark in run], items, text[run[-1].end() :])


def _series(label: str) -> list[str]:
    if label.isdigit():
        return ["digit"]
    case = "upper" if label.isupper() else "lower"
    return [case] * (len(label) == 1) + [f"{case} roman"] * (label.lower() in _ROMAN)


def _position(label: str, series: str) -> int:
    if series.endswith("roman"):
        return _ROMAN.index(label.lower())
    return int(label) if label.isdigit() else ord(label)


def _run(text: str, marks: list[re.Match[str]], series: str) -> list[re.Match[str]]:
    """The marks of one style that label options: they follow a stem, and leave no gap in their series."""
    on_own_lines = [mark for mark in marks if re.search(r"\n[ \t]*\Z", text[: mark.start()])]
    if len(on_own_lines) > 1 and _is_series(on_own_lines, series) and _ends_alone(text, on_own_lines, marks):
        return on_own_lines
    for first, opening in enumerate(marks):
        if _follows_stem(text, opening):
            rest = marks[first:]
            # In "A. hepatitis B. B. measles", the first B belongs to an option.
            sure = [mark for mark in rest if not _NUMBERED.search(text[: mark.start()])]
            for run in (rest, sure, _in_sequence(sure, series), _in_sequence(rest, series)):
                if len(run) > 1 and run[0] is opening and _is_series(run, series) and _has_texts(text, run):
                    return run
    return []


def _ends_alone(text: str, run: list[re.Match[str]], marks: list[re.Match[str]]) -> bool:
    """False where the lines hold several options each."""
    others = [mark for mark in marks if mark not in run and mark.start() > run[0].start()]
    new = {mark["label"] for mark in others if not _NUMBERED.search(text[: mark.start()])}
    return len(new - {mark["label"] for mark in run}) < 2


def _follows_stem(text: str, mark: re.Match[str]) -> bool:
    before = text[: mark.start()]
    if re.search(r"[?:.!\n]\s*\Z", before):
        return True
    starts = mark["label"] in ("1", "a", "A", "i") and not _NUMBERED.search(before)
    return bool(before.strip()) and starts and (mark["close"] != "." or "?" not in text[mark.end() :])


def _is_series(run: Sequence[re.Match[str]], series: str) -> bool:
    positions = sorted(_position(mark["label"], series) for mark in run)
    return positions == list(range(positions[0], positions[0] + len(positions)))


def _in_sequence(marks: Sequence[re.Match[str]], series: str) -> list[re.Match[str]]:
    run = list(marks[:1])
    for mark in marks[1:]:
        if _position(mark["label"], series) == _position(run[-1]["label"], series) + 1:
            run.append(mark)
    return run


def _has_texts(text: str, run: Sequence[re.Match[str]]) -> bool:
    ends = [*(mark.start() for mark in run[1:]), len(text)]
    return all(text[mark.end() : end].strip() for mark, end in zip(run, ends, strict=True))


def _bulleted(text: str) -> _Split | None:
    stem, *items = _BULLET.split(text)
    if not 1 < len(items) <= len(ascii_uppercase):
        return None
    return _assemble(stem, ascii_uppercase[: len(items)], items[:-1], items[-1])


def _assemble(stem: str, labels: Sequence[str], items: list[str], rest: str) -> _Split | None:
    """A marked list as options, unless it holds conditions, findings or further questions."""
    last, after = _end_of_option(rest.strip())
    if _CONDITIONS.search(stem) or any(item.rstrip().endswith("?") for item in items):
        return None
    if "?" in after and "?" not in stem and not _ASKS_WHICH.search(stem):
        return None
    texts = [_tidy(item) for item in (*items, last)]
    if after and not ("?" in stem and _INSTRUCTION.match(after) and "?" not in after):
        stem = f"{stem.strip()} {after}"
    return (stem, dict(zip(labels, texts, strict=True))) if all(texts) else None


def _end_of_option(rest: str) -> tuple[str, str]:
    """The last option, and any sentence that comes after the list."""
    for gap in re.finditer(r"\s*\n\s*|(?<=[.?]) +(?=[A-Z])", rest):
        after = rest[gap.end() :]
        if gap[0].count("\n") > 1 or _INSTRUCTION.match(after) or after.endswith("?"):
            return rest[: gap.start()], after
    return rest, ""


def _tidy(item: str) -> str:
    return re.sub(r"(?:[,;]? (?:or|and)|[,;.?|]| /)$", "", " ".join(item.split())).strip()


def _unlabelled(text: str, mentions: Callable[[str], list[Mention]]) -> _Split | None:
    if not _SEPARATOR.search(text):
        return None
    # Commas, colons and "or" inside a name separate nothing, so names are blanked out before looking.
    masked = text
    for mention in mentions(text):
        masked = masked[: mention.start] + "\0" * (mention.end - mention.start) + masked[mention.end :]
    found = _after_question(text, masked) or _after_opening(text, masked) or _mid_sentence(text, masked)
    if not found or not 1 < len(found[1]) <= len(ascii_uppercase):
        return None
    return found[0], dict(zip(ascii_uppercase, found[1], strict=False))


def _after_question(text: str, masked: str) -> tuple[str, list[str]] | None:
    """ "Which drug binds EGFR? Aspirin, gefitinib or insulin" """
    end = masked.rstrip("?. ").rfind("?") + 1
    heading = re.match(r"\s*(?:[\w ]{1,24}:\s)?\s*", masked[end:])
    start = end + (heading.end() if heading else 0)
    if not end or _CONDITIONS.search(masked[:end]) or _INSTRUCTION.match(masked, start):
        return None
    if ":" in masked[end:start] and not re.search(
        r"(?i)option|choice|choose|select|pick|answers", text[end:start]
    ):
        return None
    items = _items(text[start:], masked[start:])
    return (text[:end], items) if items else None


def _after_opening(text: str, masked: str) -> tuple[str, list[str]] | None:
    """ "Which drug binds EGFR: aspirin, gefitinib or insulin?" """
    openings = list(_OPENING.finditer(masked))
    if not openings:
        return None
    end, start = openings[-1].span()
    stem = text[:end].strip()
    if _CONDITIONS.search(masked[:end]) or _INSTRUCTION.match(masked, start):
        return None
    headed = _HEADING.search(f"{stem}:")
    asks = re.search(r"(?i)\b(?:which|what|who)\b", stem) and _OR.search(masked, start)
    if not (headed or asks or _ASKS_WHICH.search(stem)):
        return None
    items = _items(text[start:], masked[start:])
    mark = ":" if headed else "?" if text.endswith("?") and not stem.endswith("?") else ""
    return (stem + mark, items) if items else None


def _mid_sentence(text: str, masked: str) -> tuple[str, list[str]] | None:
    """ "Which of aspirin, gefitinib or insulin binds EGFR?" """
    opening = _WHICH_OF.search(masked)
    if not opening or re.match(r"(?i)(?:the|these|those|them|its|my)\b", masked[opening.end() :]):
        return None
    start = opening.end()
    joint = re.compile(r"\s(?:or|and)\s+").search(masked, start)
    if not joint or _VERB.search(masked, start, joint.start()):
        return None
    name = re.compile(r"\0+(?=,? [a-z])").match(masked, joint.end())
    verb = _VERB.search(masked, joint.end())
    end = name.end() if name else verb.start() if verb else None
    if end is None:
        return None
    items = _items(text[start:end], masked[start:end])
    return (f"{text[:start]}these{text[end:].removeprefix(',')}", items) if items else None


def _items(text: str, masked: str) -> list[str]:
    """The members of a list, or none if the text reads as prose."""
    gaps = list(_SEPARATOR.finditer(masked))
    # Lines or semicolons, where there are any, leave commas to the items; "or" does the same for "and".
    for strong in ("\n", ";"):
        if any(strong in gap[0] for gap in gaps):
            gaps = [
                gap
                for gap in gaps
                if strong in gap[0] or (strong == ";" and gap is gaps[-1] and "or" in gap[0])
            ]
            break
    gaps = [gap for gap in gaps if gap[0].strip() != "and" or gap is gaps[-1]]
    bounds = list(
        zip([0, *(gap.end() for gap in gaps)], [*(gap.start() for gap in gaps), len(text)], strict=True)
    )
    if not gaps or any(len(masked[start:end].split()) > _LONGEST_ITEM for start, end in bounds):
        return []
    items = [_tidy(text[start:end]) for start, end in bounds]
    return items if all(items) else []
