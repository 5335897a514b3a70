"""Retrieval, and what a corpus costs. Run `cost` on an idle machine.

    python scripts/bench_passages.py recall DATA [--rerank]
    python scripts/bench_passages.py cost DATA

`cost` makes its 10,000 abstracts from the 1,000, by putting their sentences in other orders.
"""

import json
import random
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import bm25s
import numpy as np
import Stemmer
from bench_commands import run

from kgarev.literature import index
from kgarev.literature.corpus_store import CorpusStore
from kgarev.literature.documents import read_documents
from kgarev.literature.sentences import sentences
from kgarev.models.encoder import SentenceEncoder
from kgarev.settings import load_settings
from kgarev.storage.versions import current

SETTINGS = load_settings()


def recall(home: Path, abstracts: Path, rows: list[dict], rerank: bool) -> None:
    documents, shelf = read_documents([abstracts], []), CorpusStore(home)
    shelf.add("bench", documents, SETTINGS.encoder)
    options = {"stopwords": "en", "stemmer": Stemmer.Stemmer("english"), "show_progress": False}
    alone = bm25s.BM25()
    alone.index(bm25s.tokenize([one.pages[0] for one in documents], **options), show_progress=False)
    places, _ = alone.retrieve(
        bm25s.tokenize([row["question"] for row in rows], **options), k=5, show_progress=False
    )
    found = {"bm25s alone": [[documents[place].id for place in own] for own in places]}
    for name, reranker in [("kgarev", None), ("with the reranker", SETTINGS.reranker)][: 1 + rerank]:
        with closing(shelf.open("bench", reranker)) as corpus:
            found[name] = [[one.source for one in corpus.search(row["question"], "", 5)] for row in rows]
    for name, lists in found.items():
        hits = [
            sum(str(row["pmid"]) in own[:k] for row, own in zip(rows, lists, strict=True)) for k in (1, 5)
        ]
        print("{}: first {}, in the first five {}, of {}".format(name, *hits, len(rows)), flush=True)


def cost(home: Path, abstracts: Path, rows: list[dict]) -> None:
    shelf, encoder, chance = CorpusStore(home), SentenceEncoder(SETTINGS.encoder), random.Random(0)
    encoder.encode(["The libraries are loaded before either is timed."])
    started = time.perf_counter()
    shelf.add("small", documents := read_documents([abstracts], []), SETTINGS.encoder)
    indexing, texts = (
        time.perf_counter() - started,
        index.titled(index.read_passages(current(home / "corpora/small"))),
    )
    started = time.perf_counter()
    encoder.encode(texts)
    alone = time.perf_counter() - started
    print(
        f"1,000 abstracts: {indexing:.1f} s, the encoder alone {alone:.1f} s: {indexing / alone:.2f} times",
        flush=True,
    )
    with (file := home / "large.jsonl").open("w") as lines:
        for number in range(10_000):
            said = [one.text for one in sentences(documents[number % len(documents)].pages[0])]
            print(json.dumps({"id": number, "text": " ".join(chance.sample(said, len(said)))}), file=lines)
    print(
        "10,000 abstracts: {:.0f} s, {:.2f} GB".format(*run(["corpus", "add", str(file)], str(home))),
        flush=True,
    )
    print(
        "A search, in a new process: {:.1f} s, {:.2f} GB".format(
            *run(["corpus", "search", "default", "gout"], str(home))
        )
    )
    with closing(shelf.open("default")) as corpus:
        seconds = []
        for row in rows:
            started = time.perf_counter()
            corpus.search(row["question"], "", 5)
            seconds.append(time.perf_counter() - started)
    print(
        "Once loaded: median {:.0f} ms, 95th percentile {:.0f} ms".format(
            *np.percentile(seconds[1:], [50, 95]) * 1000
        )
    )


def main() -> None:
    if len(sys.argv) < 3 or sys.argv[1] not in ("recall", "cost"):
        sys.exit(__doc__)
    data = Path(sys.argv[2])
    rows = list(map(json.loads, (data / "qa/pubmedqa.dev.jsonl").read_text("utf-8").splitlines()))
    with tempfile.TemporaryDirectory() as folder:
        given = Path(folder), data / "passages/pubmedqa.jsonl.gz", rows
        recall(*given, "--rerank" in sys.argv) if sys.argv[1] == "recall" else cost(*given)


if __name__ == "__main__":
    main()
