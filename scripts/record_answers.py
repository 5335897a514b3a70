"""Records what kgarev answers, and compares two recordings. It shows what a change to the code changed.

    python scripts/record_answers.py sets DATA/qa OUTPUT [--rounds 10]
    python scripts/record_answers.py manual OUTPUT
    python scripts/record_answers.py compare BEFORE AFTER [--examples 3]

It uses only the documented interface, so it also records another checkout: put that on PYTHONPATH. The
graphs named hpo and hetionet must be loaded. A recording is a file of JSON lines, without times. What it
holds already is not asked again.

`sets` asks a fixed sample of the development sets. Each round takes the next rows of every set, so a short
run covers every kind of question. `manual` runs the examples of this checkout's manual on a copy of the home.
`compare` ends with status 1 if anything differs.
"""

import argparse
import gzip
import io
import json
import os
import random
import re
import shlex
import shutil
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from kgarev import Kgarev, KgarevError, Settings, to_json
from kgarev.cli.main import main as run_command

ROOT = Path(__file__).parents[1]
ABSENT = "(absent)"


@dataclass(frozen=True)
class Sample:
    """How a set is asked. `graph` serves the rows that name neither hpo nor hetionet."""

    file: str
    graph: str
    rows_a_round: int = 1
    settings: dict[str, bool] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return "+".join([self.file.partition(".")[0], *self.settings])


SAMPLES = (
    Sample("everyday.dev.jsonl", "hetionet", 5),
    Sample("natural.dev.jsonl", "hpo", 3),
    Sample("escargot.dev.jsonl", "hetionet", 3, {"closed_world": True}),
    Sample("grbench.dev.jsonl", "hetionet"),
    Sample("biomixqa.dev.jsonl", "hetionet"),
    Sample("bioasq.dev.jsonl", "hetionet"),
    Sample("bioasq-entities.dev.jsonl", "hpo"),
    Sample("pubmedqa.dev.jsonl", "hetionet"),
    Sample("medddx.dev.jsonl", "hetionet"),
    Sample("mmlu.dev.jsonl", "hetionet", 1, {"unverified": True}),
    Sample("medqa.dev.jsonl.gz", "hpo"),
    Sample("emckg.dev.jsonl", "hpo"),
    Sample("claims.dev.jsonl", "hpo"),
    Sample("chatbot.dev.jsonl", "hpo"),
    Sample("nih-prose.dev.jsonl", "hpo"),
)

# The manual's commands that are run, and whether each takes --json. The others train, serve or download.
COMMANDS = {
    "answer": True,
    "verify": True,
    "check": True,
    "link": True,
    "paths": True,
    "corpus search": True,
    "corpus add": False,
    "corpus list": False,
    "corpus remove": False,
    "graph load": False,
    "graph add": False,
    "graph remove": False,
    "graph delete": False,
}
NEEDS_A_SERVER = {"--web", "--settings", "--endpoint"}
HEADER = "head,relation,tail,head_type,tail_type\n"
ESSAY = "Marfan syndrome is linked to CFTR. Green tea improves memory. Rett syndrome causes seizures."
# Made-up contents for the files that the manual names.
FILES = {
    "edges.csv": f"{HEADER}allopurinol,treats,gout,Drug,Disease\nsalbutamol,treats,asthma,Drug,Disease\n"
    "arsenic,treats,asthma,Drug,Disease\nrofecoxib,treats,gout,Drug,Disease\n",
    "new-edges.csv": f"{HEADER}febuxostat,treats,gout,Drug,Disease\n",
    "retracted.csv": f"{HEADER}arsenic,treats,asthma,Drug,Disease\n",
    "withdrawn.csv": "name\nrofecoxib\n",
    "brands.tsv": "id\tsynonym\nCompound::DB00331\tZorbaphage\n",
    "notes.txt": "Colchicine treats gout within a day.\n",
    "papers/tea.txt": "Green tea improves memory in older adults. Coffee does not improve sleep.\n",
    "export.nbib": "PMID- 123\nTI  - Tea and recall.\nAB  - Green tea improved recall in a small trial.\n",
    "essay.txt": ESSAY,
    "texts.jsonl": json.dumps({"id": "t1", "text": ESSAY}) + "\n",
    "triplets.tsv": "FBN1\tassociated with\tMarfan syndrome\nCFTR\tassociated with\tMarfan syndrome\n"
    "Zorblatt\tassociated with\tMarfan syndrome\nFBN1\tassociated with\tCFTR\n",
    "questions.jsonl": '{"id": "q1", "question": "Is FBN1 associated with Marfan syndrome?"}\n'
    '{"question": "Which gene is associated with cystic fibrosis?", "options": ["CFTR", "FBN1"]}\n',
}

Jobs = Iterator[tuple[str, Callable[[], object]]]


def read_rows(path: Path) -> list[Any]:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [json.loads(line) for line in data.splitlines()]


def read_recording(path: Path) -> dict[str, object]:
    return {row["key"]: row["result"] for row in read_rows(path)}


def without_times(value: object) -> object:
    if isinstance(value, dict):
        return {key: without_times(item) for key, item in value.items() if key != "seconds"}
    if isinstance(value, list):
        return [without_times(item) for item in value]
    return value


def ask(kgarev: Kgarev, row: dict[str, Any]) -> object:
    try:
        if "question" in row:
            return to_json(kgarev.answer(row["question"], row.get("options")))
        return to_json(kgarev.verify(row["text"]))
    except KgarevError as error:
        return {"error": str(error)}


def set_jobs(folder: Path, rounds: int) -> Jobs:
    rows = {sample.file: read_rows(folder / sample.file) for sample in SAMPLES}
    for some in rows.values():
        random.Random(0).shuffle(some)
    with ExitStack() as stack:
        first = stack.enter_context(Kgarev(graph="hpo"))
        opened: dict[tuple[str, ...], Kgarev] = {("hpo",): first}
        for turn in range(rounds):
            for sample in SAMPLES:
                start = turn * sample.rows_a_round
                for row in rows[sample.file][start : start + sample.rows_a_round]:
                    graph = row["graph"] if row.get("graph") in ("hpo", "hetionet") else sample.graph
                    key = (graph, *sample.settings)
                    if key not in opened:
                        opened[key] = stack.enter_context(
                            Kgarev(graph=graph, sharing=first, **sample.settings)
                        )
                    yield f"{sample.name}/{row['id']}", partial(ask, opened[key], row)


def examples(page: Path) -> Iterator[list[str]]:
    """The arguments of each command in the page's code blocks."""
    for block in re.findall(r"(?ms)^```\w*\n(.*?)^```", page.read_text("utf-8")):
        for line in re.findall(r"(?m)^(?:\$ )?(?:kgarev|scripts/run) (.*[^\\\n])$", block):
            yield shlex.split(line, comments=True)


def run_example(arguments: list[str]) -> object:
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = run_command(arguments)
    if status:
        return {"exit": status, "error": err.getvalue().splitlines()[-1:], "printed": out.getvalue()}
    if "--output" in arguments:
        output = Path(arguments[arguments.index("--output") + 1])
        rows = read_rows(output)
        output.unlink()
        return {"rows": rows}
    if "--json" not in arguments:
        return {"printed": re.sub(r"[\d.]+ s\b", "", out.getvalue()).splitlines()}
    if "--input" in arguments:
        return {"rows": [json.loads(line) for line in out.getvalue().splitlines()]}
    return json.loads(out.getvalue())


def manual_jobs(done: dict[str, object]) -> Jobs:
    """A command that stores something runs even if it is `done`, since later ones need what it stores."""
    with TemporaryDirectory() as folder, chdir(folder):
        home = shutil.copytree(Settings().home, Path(folder, "home"), symlinks=True)
        os.environ.update(KGAREV_HOME=str(home), KGAREV_GRAPH="hpo", COLUMNS="120")
        for name, text in FILES.items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(text, "utf-8")
        for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))):
            for arguments in examples(page):
                command = next((name for name in COMMANDS if " ".join(arguments).startswith(name)), None)
                if command is None or NEEDS_A_SERVER.intersection(arguments):
                    continue
                key = f"manual/{shlex.join(arguments)}"
                if COMMANDS[command] and not {"--json", "--format", "--output"}.intersection(arguments):
                    arguments.append("--json")
                if key in done and not COMMANDS[command]:
                    run_example(arguments)
                yield key, partial(run_example, arguments)


def record(jobs: Jobs, output: Path, done: dict[str, object]) -> None:
    with output.open("a", encoding="utf-8") as file:
        for key, job in jobs:
            if key not in done:
                print(key, file=sys.stderr)
                done[key] = without_times(job())
                print(json.dumps({"key": key, "result": done[key]}), file=file, flush=True)


def differences(before: object, after: object, path: str = "") -> Iterator[tuple[str, object, object]]:
    """Each field that differs, with both values. Lists of unequal length give their unshared items."""
    if isinstance(before, dict) and isinstance(after, dict):
        for name in before | after:
            yield from differences(before.get(name, ABSENT), after.get(name, ABSENT), f"{path}.{name}")
    elif isinstance(before, list) and isinstance(after, list):
        if len(before) == len(after):
            for old, new in zip(before, after, strict=True):
                yield from differences(old, new, f"{path}[]")
        else:
            lost = [item for item in before if item not in after]
            yield f"{path} (length)", lost, [item for item in after if item not in before]
    elif before != after:
        yield path, before, after


def compare(before: dict[str, object], after: dict[str, object], shown: int) -> bool:
    """Print the differences by field, and say whether the recordings agree on all that both hold."""
    shared = [key for key in before if key in after]
    fields: dict[str, dict[str, tuple[object, object]]] = defaultdict(dict)
    for key in shared:
        for path, old, new in differences(before[key], after[key]):
            fields[path.removeprefix(".")].setdefault(key, (old, new))
    changed = {key for cases in fields.values() for key in cases}
    print(f"{len(changed)} of {len(shared)} results differ.", end=" ")
    print(f"Only in the first: {len(before) - len(shared)}. Only in the second: {len(after) - len(shared)}.")
    for path, cases in sorted(fields.items()):
        print(f"\n{path}: {len(cases)}")
        for key, (old, new) in list(cases.items())[:shown]:
            print(f"  {key}\n    - {json.dumps(old):.400}\n    + {json.dumps(new):.400}")
    return bool(shared) and not changed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    sets, manual, comparing = map(commands.add_parser, ("sets", "manual", "compare"))
    sets.add_argument("folder", type=Path)
    sets.add_argument("output", type=Path)
    sets.add_argument("--rounds", type=int, default=10)
    manual.add_argument("output", type=Path)
    comparing.add_argument("before", type=Path)
    comparing.add_argument("after", type=Path)
    comparing.add_argument("--examples", type=int, default=3)
    given = parser.parse_args()
    if given.command == "compare":
        same = compare(read_recording(given.before), read_recording(given.after), given.examples)
        return 0 if same else 1
    output = given.output.resolve()
    done = read_recording(output) if output.exists() else {}
    record(
        set_jobs(given.folder, given.rounds) if given.command == "sets" else manual_jobs(done), output, done
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())
