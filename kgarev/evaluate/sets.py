"""From records to items. The keys are those of kgarev's own rows, and of the published sets."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from kgarev.claims import Question
from kgarev.errors import InputError
from kgarev.evaluate.items import EvalItem, Gold
from kgarev.evaluate.records import HUB, Record, read_records
from kgarev.proposers.reader.inline_options import split_options
from kgarev.questions.limits import MAX_QUESTION, make_question

_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_KINDS = ("choice", "boolean", "number", "list", "text", "abstain")
_COUNT = re.compile(r"(\d{1,19}|[1-9]\d{0,2}(?:,\d{3}){1,5})(?:\.0)?")  # A spreadsheet writes 1,200 or 12.0.
_DECISIONS = {"A": "yes", "B": "no", "C": "maybe"}
_GOLD_KEYS = ("answer_idx", "final_decision", "correct_node", "cop", "answer", "label")


@dataclass(frozen=True)
class Sets:
    """The questions to score, and the number of records that cannot be."""

    items: list[EvalItem]
    left_out: Counter[str]
    """By reason."""


def read_sets(sources: Sequence[str], incomplete: bool = False, prose: bool = False) -> Sets:
    """A record that cannot be understood is an error, since a figure without it would mislead."""
    items, left_out = [], Counter[str]()
    for source in dict.fromkeys(sources):
        name = source.removeprefix(HUB) if source.startswith(HUB) else Path(source).name.partition(".")[0]
        for place, found in read_records(source):
            try:
                if not isinstance(found, dict):
                    raise InputError("This is not a JSON object; correct it.")
                record = _in_our_keys({str(key).lower(): value for key, value in found.items()})
                if reason := _why_left_out(record, incomplete, prose):
                    left_out[reason] += 1
                else:
                    items.append(_item(record, name, place, prose))
            except InputError as error:
                raise InputError(f"{source}, {place}: {error}") from None
    if not items:
        reasons = "".join(f"; {count:,} left out as {reason}" for reason, count in left_out.items())
        cure = "Judge the text with --prose." if "free text" in left_out else "Give another set."
        raise InputError(f"There is no question to score{reasons}. {cure}")
    return Sets(items, left_out)


def sample(items: Sequence[EvalItem], most: int, seed: int) -> list[EvalItem]:
    """At most so many of each set, in their order. A larger sample holds the smaller, so it can resume."""
    by_set = defaultdict(list)
    for place, item in enumerate(items):
        by_set[item.set].append(place)
    for name, places in by_set.items():
        random.Random(f"{seed} {name}").shuffle(places)
    return [items[place] for place in sorted(place for places in by_set.values() for place in places[:most])]


def with_options(question: Question) -> Question:
    """Those that stand labelled inside the text, apart from it."""
    return split_options(question, lambda _: [])


def _in_our_keys(record: Record) -> Record:
    """MindMap's dialogues wrap each text in markers, and spell one key so."""
    if "answer_output" not in record:
        return record
    said = (str(record.get(key, "")) for key in ("qustion_output", "answer_output"))
    question, answer = (text.replace("<CLS>", "").partition("<SEP>")[0].strip() for text in said)
    return {"question": question, **record, "answer": answer, "kind": "text"}


def _reference(record: Record, question: Question) -> Gold:
    answer = record.get("answer")
    is_prose = isinstance(answer, str) and _kind(record) in (None, "text") and not question.options
    return Gold("text", answer if is_prose else None)


def _why_left_out(record: Record, incomplete: bool, prose: bool) -> str | None:
    if _kind(record) == "text" and not prose:
        return "free text"
    return "incomplete" if str(record.get("complete")).lower() == "false" and not incomplete else None


def _item(record: Record, source: str, place: str, prose: bool) -> EvalItem:
    text = _first(record, ("question", "query", "text"))
    if not isinstance(text, str):
        raise InputError('The record has no "question"; add one.')
    # Published sets have a few questions that are too long. Each fails when it is asked, and counts.
    question = replace(make_question(text[:MAX_QUESTION], _options(record)), text=text.strip())
    id = _first(record, ("id", "qid", "pubid"))
    group, graph = record.get("set"), record.get("graph")
    return EvalItem(
        id=place if id is None else str(id),
        set=f"{source}/{group}" if group and group != source else source,
        graph=str(graph) if graph else None,
        question=question,
        gold=_reference(record, question) if prose else _gold(record, question),
    )


def _options(record: Record) -> Any:
    if "final_decision" in record:
        return _DECISIONS
    if isinstance(combined := record.get("options_combined"), str):
        return {name.strip(): name for name in combined.split(",")}
    if "opa" in record:
        return [record.get(f"op{letter}") for letter in "abcd"]
    lettered = {label: record[label.lower()] for label in ascii_uppercase if record.get(label.lower())}
    return _first(record, ("options", "choices")) or (lettered if {"A", "B"} <= lettered.keys() else None)


def _gold(record: Record, question: Question) -> Gold:
    if _kind(record) == "abstain":
        return Gold("list", None)
    answer, kind = _first(record, _GOLD_KEYS), _kind(record)
    if answer is None:
        raise InputError('The record has no "answer"; add one, or use `kgarev answer --input`.')
    if kind in (None, "choice") and (options := with_options(question).options):
        return Gold("choice", _label(answer, dict(options), counted=bool(question.options)))
    if isinstance(answer, list) and all(isinstance(name, str) for name in answer):
        return Gold("list", tuple(answer) or None)
    text = str(answer).strip()
    if kind in (None, "boolean") and text.lower() in _TRUTHS:
        return Gold("boolean", _TRUTHS[text.lower()])
    if kind in (None, "number") and (count := _COUNT.fullmatch(text)):
        return Gold("number", int(count[1].replace(",", "")))
    if text.startswith(("['", '["', "[]")):
        raise InputError("The answer is a list written as text; separate its names by commas, or use JSON.")
    if kind in (None, "list") and isinstance(answer, str):
        return Gold("list", tuple(text.split(", ")), joined=True)
    raise InputError(f"The answer {text[:40]!r} is no {kind or 'label, truth, count or list'}; correct it.")


def _label(answer: object, options: dict[str, str], counted: bool) -> str:
    """The answer is a label, else a place among the options, counted from zero, else an option's text."""
    text = str(answer).strip()
    if text in options:
        return text
    if (
        counted
        and type(answer) is int
        and 0 <= answer < len(options)
        and set(options) <= set(ascii_uppercase)
    ):
        return list(options)[answer]
    for label, option in options.items():
        if text.casefold() in (label.casefold(), option.casefold()):
            return label
    raise InputError(f"The answer {text[:40]!r} is none of the options {', '.join(options)}; correct it.")


def _kind(record: Record) -> str | None:
    kind = str(record.get("kind") or "").strip().lower()
    if kind and kind not in _KINDS:
        raise InputError(f"The kind {kind[:40]!r} is unknown; use one of {', '.join(_KINDS)}.")
    return kind or None


def _first(record: Record, keys: Sequence[str]) -> Any:
    return next((record[key] for key in keys if record.get(key) not in (None, "")), None)
