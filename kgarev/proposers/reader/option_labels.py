"""Options that are marked in a question's text, by labels or by bullets."""

import re
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_uppercase

Split = tuple[str, dict[str, str]]
"""A stem, and its options from label to text."""
_Marks = list[re.Match[str]]

ASKS_WHICH = re.compile(
    r"(?i)\b(?:which|what)(?: one)? (?:of|among)\b|\b(?:choose|select|pick)\b|\bexcept\W*$"
)
VERB = re.compile(
    r",?\s(?:is|are|was|were|has|have|had|does|do|did|can|cannot|could|may|might|would|will|should|\w+n't"
    r"|[a-z]+(?:[^sui\W]s|sses))\b(?=\s)"
)
_LABEL = re.compile(
    r"(?<![^\s?:;,])(?P<open>[(\[]?)(?P<label>\d{1,2}|[A-Za-z]|[ivx]{2,4}|[IVX]{2,4})"
    r"(?P<close>[)\]][.:]?|[.:](?=\s|[A-Za-z]{2})| [-\u2013](?= ))"
)
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_NUMBERED = re.compile(r"(?i)\b(?:type|class|grade|stage|factor|group|vitamin|hepatitis|chromosome) \Z")
_BULLET = re.compile(r"^[ \t]*[-*\u2022\u2013][ \t]+", re.MULTILINE)
_CONDITIONS = re.compile(
    r"(?is)\b(?:which|what|who|does|do|is|are|list|find|name)\b.*\b"
    r"(?:(?:all|both|any|each|either|none|(?<!which )(?<!what )one|two|three|more|some) of"
    r"|with|has|have|having|by|to|for|treats?|causes?|binds?|shows?) (?:these|the following)(?: \w+){0,2}\W*$"
)
_HOW_TO_ANSWER = re.compile(
    r"(?i)(?:please|answer|respond|reply|choose|select|pick|output|give|return|provide)\b"
)


def marked_options(text: str) -> Split | None:
    return _labelled(text) or _bulleted(text)


def introduces_conditions(stem: str) -> bool:
    """True of "Which disease has all of these:". The list after it is part of what is asked."""
    points_back = stem.rstrip().endswith("?") and ". " in stem and "following" not in stem
    return not points_back and bool(_CONDITIONS.search(stem))


def tidy(item: str) -> str:
    """An option without the punctuation and conjunction that joined it to the next."""
    return re.sub(r"(?:[,;]? (?:or|and)|[,;.?|]| /)$", "", " ".join(item.split())).strip()


def _labelled(text: str) -> Split | None:
    styles: dict[tuple[str, str, str], _Marks] = {}
    for mark in _LABEL.finditer(text):
        for series in _series(mark["label"]):
            styles.setdefault((mark["open"], series, mark["close"]), []).append(mark)
    runs = [run for (_, series, _), marks in styles.items() if (run := _run(text, marks, series))]
    if not runs:
        return None
    # Numbered statements may come before lettered options, so capital letters win, and else the last list.
    run = max(runs, key=lambda run: (run[0]["label"].isupper() and run[0]["label"] != "I", run[-1].start()))
    stem, labels = text[: run[0].start()], [mark["label"] for mark in run]
    if not labels[0].isupper() and introduces_conditions(stem):
        return None
    items = [text[mark.end() : following.start()] for mark, following in pairwise(run)]
    return _assemble(stem, labels, items, text[run[-1].end() :])


def _bulleted(text: str) -> Split | None:
    stem, *items = _BULLET.split(text)
    if not 1 < len(items) <= len(ascii_uppercase) or introduces_conditions(stem):
        return None
    return _assemble(stem, ascii_uppercase[: len(items)], items[:-1], items[-1])


def _series(label: str) -> list[str]:
    if label.isdigit():
        return ["digit"]
    case = "upper" if label.isupper() else "lower"
    return [case] * (len(label) == 1) + [f"{case} roman"] * (label.lower() in _ROMAN)


def _position(mark: re.Match[str], series: str) -> int:
    label = mark["label"]
    if series.endswith("roman"):
        return _ROMAN.index(label.lower())
    return int(label) if label.isdigit() else ord(label)


def _run(text: str, marks: _Marks, series: str) -> _Marks:
    """The marks of one style that label options: they follow a stem, and leave no gap in their series."""
    for first, opening in enumerate(marks):
        if not _follows_stem(text[: opening.start()], opening, text[opening.end() :]):
            continue
        rest = marks[first:]
        # In "A. hepatitis B. B. measles", the first B belongs to an option.
        sure = [mark for mark in rest if not _NUMBERED.search(text, 0, mark.start())]
        lines = [opening, *(mark for mark in rest[1:] if text[: mark.start()].rstrip(" \t").endswith("\n"))]
        guesses = [sure, lines] if len(lines) > 1 else []
        for run in (*guesses, rest, sure, _in_sequence(text, sure, series), _in_sequence(text, rest, series)):
            if len(run) > 1 and run[0] is opening and _is_series(run, series) and _has_texts(text, run):
                return run
    return []


def _follows_stem(before: str, mark: re.Match[str], after: str) -> bool:
    if re.search(r"[?:.!\n]\s*\Z", before):
        return True
    starts = mark["label"] in ("1", "a", "A", "i") and not _NUMBERED.search(before)
    return bool(before.strip()) and starts and (mark["close"] != "." or "?" not in after)


def _is_series(run: _Marks, series: str) -> bool:
    positions = sorted(_position(mark, series) for mark in run)
    return positions == list(range(positions[0], positions[0] + len(positions)))


def _in_sequence(text: str, marks: _Marks, series: str) -> _Marks:
    """Each next label in turn, once the one before it has a text: "B. C. difficile C. ..."."""
    run = marks[:1]
    for mark in marks[1:]:
        if (
            _position(mark, series) == _position(run[-1], series) + 1
            and text[run[-1].end() : mark.start()].strip()
        ):
            run.append(mark)
    return run


def _has_texts(text: str, run: _Marks) -> bool:
    ends = [*(mark.start() for mark in run[1:]), len(text)]
    return all(text[mark.end() : end].strip() for mark, end in zip(run, ends, strict=True))


def _assemble(stem: str, labels: Sequence[str], items: list[str], rest: str) -> Split | None:
    """A marked list as options, unless it holds findings, clauses or further questions."""
    stem, (last, after) = stem.strip(), _end_of_option(rest.strip())
    if re.search(r"(?i)\bwhich(?: one)? of$", stem) and (verb := VERB.search(last)):
        stem, last = f"{stem} these{last[verb.start() :].removeprefix(',')}", last[: verb.start()]
    elif stem[-1:].isalnum() and items[-1].rstrip().endswith(" and"):  # "drugs that (1) do this and (2) that"
        return None
    findings = "?" in after and "?" not in stem and not ASKS_WHICH.search(stem)
    if findings or any(item.rstrip().endswith("?") for item in items):
        return None
    if after and ("?" in after or not _HOW_TO_ANSWER.match(after)):
        stem = f"{stem} {after}"
    texts = [tidy(item) for item in (*items, last)]
    return (stem, dict(zip(labels, texts, strict=True))) if all(texts) else None


def _end_of_option(rest: str) -> tuple[str, str]:
    """The last option, and any sentence that comes after the list."""
    for gap in re.finditer(r"\s*\n\s*|(?<=\w\w[.?]) +(?=[A-Z])", rest):
        after = rest[gap.end() :]
        new_line = "\n" in gap[0] and after[0].isupper()
        if new_line or _HOW_TO_ANSWER.match(after) or after.endswith("?"):
            return rest[: gap.start()], after
    return rest, ""
