"""The default graph, whole and as its core alone. Times are CPU times.

    python scripts/bench_med.py build HOMES FOLDER    builds both under HOMES, from the sources in FOLDER
    python scripts/bench_med.py genes HOMES [PROSE]   "Which genes cause X?", and modifiers given as causes
    python scripts/bench_med.py speed HOMES           an answer, against the graph hpo

HOMES must not exist before `build`. PROSE is a file of JSON lines, each with the name of a `disease`.
"""

import csv
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from own_questions import own_questions

from kgarev import Kgarev
from kgarev.claims import Answer

BUILDS = ("whole", "core")
TIMED_QUESTIONS = 30
SETTINGS = {"knowledge": "never", "strict": True}
"""Only `med` comes with a reviewer, so none is used."""


def build(homes: Path, folder: str) -> None:
    homes.mkdir()
    commands = (["fetch", "med", "--from", folder], ["info", "med"])
    for name, command in zip(BUILDS, commands, strict=True):
        environment = os.environ | {"KGAREV_HOME": str(homes / name), "KGAREV_OFFLINE": "1"}
        arguments = [sys.executable, "-m", "kgarev", "graph", *command]
        process = subprocess.Popen(arguments, env=environment, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"Building the {name} failed.")
        gigabytes = usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)
        print(f"{name}: {usage.ru_utime + usage.ru_stime:.1f} s, {gigabytes:.2f} GB", flush=True)


@contextmanager
def opened(homes: Path) -> Iterator[dict[str, Kgarev]]:
    with ExitStack() as stack:
        graphs: dict[str, Kgarev] = {}
        for name in BUILDS:
            kgarev = Kgarev(home=homes / name, graph="med", sharing=graphs.get("whole"), **SETTINGS)
            graphs[name] = stack.enter_context(kgarev)
        yield graphs


def pairs(name: str) -> list[dict[str, str]]:
    lines = (Path(__file__).parent / "questions" / f"{name}.tsv").read_text("utf-8").splitlines()
    return list(csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t"))


def listed(answer: Answer) -> list[str]:
    return list(answer.value) if isinstance(answer.value, list | tuple) else []


def report(title: str, asked: int, missed: list[str]) -> None:
    print(f"{title}: {asked - len(missed)} of {asked}. Missed: {'; '.join(missed)}", flush=True)


def genes(homes: Path, prose: str | None = None) -> None:
    with opened(homes) as graphs:
        for name, kgarev in graphs.items():
            gives_the_gene(name, kgarev, "disease_genes_unseen")
            gives_the_gene(name, kgarev, "disease_genes")
            modifiers(name, kgarev)
            if prose:
                gives_some_gene(name, kgarev, Path(prose))


def gives_the_gene(name: str, kgarev: Kgarev, file: str) -> None:
    rows = pairs(file)
    answers = ((row, kgarev.answer(f"Which genes cause {row['name']}?")) for row in rows)
    missed = [row["name"] for row, answer in answers if row["gene"] not in listed(answer)]
    report(f"{name}, {file}, gives the gene", len(rows), missed)


def gives_some_gene(name: str, kgarev: Kgarev, prose: Path) -> None:
    names = [json.loads(line)["disease"] for line in prose.read_text("utf-8").splitlines()]
    missed = [one for one in names if not listed(kgarev.answer(f"Which genes cause {one}?"))]
    report(f"{name}, {prose.name}, gives some gene", len(names), missed)


def modifiers(name: str, kgarev: Kgarev) -> None:
    """Only a modifier that the graph links to its disease could be given as its cause."""
    rows = pairs("modifiers")
    claims = kgarev.check_all([(row["gene"], "gene_disease", row["name"]) for row in rows])
    linked = [row for row, claim in zip(rows, claims, strict=True) if claim.verdict == "confirmed"]
    given = []
    for row in linked:
        answer = kgarev.answer(f"Which genes cause {row['name']}?")
        as_cause = {
            c.head.name for c in answer.claims if (c.relation.id, c.verdict) == ("causes", "confirmed")
        }
        if row["gene"] in as_cause or (answer.status == "answered" and row["gene"] in listed(answer)):
            given.append(f"{row['gene']} for {row['name']}")
    print(
        f"{name}, modifiers given as causes: {len(given)} of {len(linked)} that it links. {given}", flush=True
    )


def speed(homes: Path) -> None:
    rows = own_questions("hpo")
    first, *questions = (row["question"] for row in rows[:: len(rows) // TIMED_QUESTIONS])
    with (
        opened(homes) as graphs,
        Kgarev(home=homes / "whole", graph="hpo", sharing=graphs["whole"], **SETTINGS) as hpo,
    ):
        graphs = {"hpo": hpo, **graphs}
        for kgarev in graphs.values():
            kgarev.answer(first)
        seconds = dict.fromkeys(graphs, 0.0)
        for question in questions:
            for name, kgarev in graphs.items():
                started = time.process_time()
                kgarev.answer(question)
                seconds[name] += time.process_time() - started
    for name, total in seconds.items():
        mean = total / len(questions)
        print(f"{name}: mean {mean:.2f} s of {len(questions)}, {total / seconds['hpo']:.2f} times hpo's")


if __name__ == "__main__":
    {"build": build, "genes": genes, "speed": speed}[sys.argv[1]](Path(sys.argv[2]), *sys.argv[3:])
