"""Time to answer, with the model loaded: against the method as published, and by runtime.

    python scripts/bench_speed.py latency
    python scripts/bench_speed.py published FILE [COUNT]
    python scripts/bench_speed.py runtimes

The graph named hetionet must be loaded. No two questions are worded alike, so no reply is reused. FILE is a
question set, of which COUNT rows about Hetionet are drawn.
"""

import random
import re
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from statistics import median
from unittest.mock import patch

from own_questions import essence, own_questions

from kgarev import InputError, Kgarev
from kgarev.claims import Question
from kgarev.evaluate.sets import read_sets, with_options
from kgarev.models import half_precision
from kgarev.models.int8 import to_int8
from kgarev.models.pretrained import DEFAULT_MODEL, load_pretrained

# Shorter than the published limits, and with no Revise, which both favour the published method.
TRIPLET_TOKENS, ANSWER_TOKENS = 96, 16


def opened() -> Kgarev:
    kgarev = Kgarev(graph="hetionet", closed_world=True, knowledge="never")
    kgarev.answer("How does one get from aspirin to gout?")
    return kgarev


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def in_a_batch(kgarev: Kgarev, questions: Sequence[Question]) -> list[str | None]:
    kgarev.read_ahead((one.text, one.options or None) for one in questions)
    return [kgarev.answer(one.text, one.options or None).reading for one in questions]


def latency() -> None:
    groups = {
        "one hop": [r for r in own_questions("hetionet") if r["group"] in ("list", "yesno", "choice")][::2],
        "several": [r for r in own_questions("hetionet", "hard") if r["group"] in ("chain", "sets", "top")],
    }
    with opened() as kgarev:
        for name, rows in groups.items():
            seconds = sorted(kgarev.answer(row["question"]).usage.seconds for row in rows)
            print(f"{name}: median {median(seconds):.2f} s, slowest {seconds[-1]:.2f} s, of {len(rows)}")


def published(file: str, count: str = "12") -> None:
    items = [item for item in read_sets([file], False).items if item.graph in (None, "hetionet")]
    questions = [with_options(item.question) for item in random.Random(0).sample(items, int(count))]
    model, tokenizer = load_pretrained(DEFAULT_MODEL)

    def generate(prompt: str, most: int) -> str:
        chat = [{"role": "user", "content": prompt}]
        inputs = tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_tensors="pt")
        output = model.generate(**inputs, max_new_tokens=most, do_sample=False)
        return tokenizer.decode(output[0, inputs["input_ids"].shape[1] :], skip_special_tokens=True)

    def as_published(kgarev: Kgarev, question: Question) -> str:
        facts = []
        for option in question.options.values() or [""]:
            task = "Write the medical facts that bear on this as triplets: (head, relation, tail)."
            said = generate(f"{question.text} {option}\n{task}", TRIPLET_TOKENS)
            for triplet in re.findall(r"\(([^,()]+), ([^,()]+), ([^,()]+)\)", said):
                with suppress(InputError):
                    facts += [" ".join(triplet)] * (kgarev.check(*triplet).verdict == "confirmed")
        return generate("\n".join([*facts, question.text, *question.options.values()]), ANSWER_TOKENS)

    generate("Hello", 2)
    with opened() as kgarev:
        ours = timed(lambda: in_a_batch(kgarev, questions))
        theirs = timed(lambda: [as_published(kgarev, question) for question in questions])
    rates = f"kgarev {len(questions) / ours:.2f}, as published {len(questions) / theirs:.3f}"
    print(f"Questions a second, of {len(questions)}: {rates}; {theirs / ours:.1f} times")


def runtimes() -> None:
    rows = [row for row in own_questions("hetionet") if row["group"] not in ("abstain", "text")][::2]
    questions = [Question(row["question"]) for row in rows]

    def singly(kgarev: Kgarev, questions: Sequence[Question]) -> list[str | None]:
        return [kgarev.answer(one.text).reading for one in questions]

    for name, change, ask in (
        ("as loaded", lambda _: None, singly),
        ("16-bit weights", half_precision.halve, singly),
        ("16-bit weights, in batches", half_precision.halve, in_a_batch),
        ("int8", to_int8, singly),
    ):
        with patch.object(half_precision, "halve", change), opened() as kgarev:
            started, readings = time.perf_counter(), ask(kgarev, questions)
            rate = len(rows) / (time.perf_counter() - started)
        right = sum(essence(got) == essence(row["reading"]) for got, row in zip(readings, rows, strict=True))
        print(f"{name}: {rate:.2f} questions a second, {right} of {len(rows)} read right")


if __name__ == "__main__":
    {"latency": latency, "published": published, "runtimes": runtimes}[sys.argv[1]](*sys.argv[2:])
