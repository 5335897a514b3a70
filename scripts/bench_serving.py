"""The server on the graph hpo, on loopback. Run it on an idle machine.

python scripts/bench_serving.py latency | load [MINUTES] | page [SCREENSHOT]
"""

import random
import re
import shutil
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import product

import httpx2
import numpy as np
import psutil

from kgarev.graph.catalog import Catalog
from kgarev.settings import load_settings

OPENINGS = ("Is", "Tell me, is", "Please, is", "I wonder: is", "Quick question: is", "So is", "Now, is")
VERBS = ("associated with", "linked to", "related to", "tied to", "implicated in", "involved in")


@contextmanager
def server() -> Iterator[tuple[httpx2.Client, psutil.Process]]:
    command = [sys.executable, "-m", "kgarev", "serve", "--port", "0", "--graph", "hpo"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(found[0] for line in process.stderr if (found := re.search(r"http://\S+", line)))
            with httpx2.Client(base_url=f"{address}/api/", timeout=300, trust_env=False) as client:
                client.post("answer", json={"question": "Does Marfan syndrome cause polydactyly?"})
                yield client, psutil.Process(process.pid)
        finally:
            process.terminate()


def edges() -> list[tuple[str, str]]:
    """Genes and diseases, by ID."""
    with closing(Catalog.of(load_settings()).graph("hpo")) as graph:
        found = graph.find("gene_disease", None, None)
    return [(one.head.id, one.tail.id) for one in random.Random(0).sample(found, 2000)]


def questions(pairs: list[tuple[str, str]]) -> list[str]:
    """Names are masked for the model, so each needs its own wording, or its reading would be reused."""
    return [
        f"{start} {gene} {verb} {disease}?"
        for (start, verb), (gene, disease) in zip(product(OPENINGS, VERBS), pairs, strict=False)
    ]


def timed(client: httpx2.Client, route: str, **body: str) -> tuple[float, dict]:
    started = time.perf_counter()
    response = client.post(route, json=body).raise_for_status()
    return time.perf_counter() - started, response.json()


def report(what: str, seconds: list[float]) -> None:
    print(
        "{}: median {:.0f} ms, 95th percentile {:.0f} ms".format(
            what, *np.percentile(seconds, [50, 95]) * 1000
        ),
        f"({len(seconds)})",
    )


def latency() -> None:
    pairs = edges()
    with server() as (client, _):
        asked = [timed(client, "answer", question=question) for question in questions(pairs)]
        own = [seconds - answer["usage"]["seconds"] for seconds, answer in asked]
        report("An answer", [seconds for seconds, _ in asked])
        report("Of that, the server and the client", own)
        print(f"Overhead: {sum(own) / sum(answer['usage']['seconds'] for _, answer in asked):.1%}")
        writing = threading.Thread(
            target=lambda: [
                timed(client, "answer", question=one, explain=True) for one in questions(pairs[100:108])
            ]
        )
        writing.start()
        links, checks = [], []
        while writing.is_alive():
            gene, disease = random.choice(pairs)
            seconds, claim = timed(client, "check", head=gene, relation="associated with", tail=disease)
            assert claim["verdict"] == "confirmed"
            checks.append(seconds)
            links.append(timed(client, "link", text=claim["tail"]["name"])[0])
            time.sleep(0.1)
        report("link, while answers are written", links)
        report("check, while answers are written", checks)


def load(minutes: float) -> None:
    pairs, counts, memory, lock = edges(), Counter(), [], threading.Lock()
    with server() as (client, process), ThreadPoolExecutor(20) as pool:
        end = time.monotonic() + 60 * minutes

        def one_client(seed: int) -> None:
            chance = random.Random(seed)
            while time.monotonic() < end:
                gene, disease = chance.choice(pairs)
                question = f"{chance.choice(OPENINGS)} {gene} {chance.choice(VERBS)} {disease}?"
                route, body = chance.choice(
                    [
                        ("answer", {"question": question}),
                        ("answer/events", {"question": question}),
                        ("verify", {"text": f"{gene} is associated with {disease}."}),
                        ("check", {"head": gene, "relation": "associated with", "tail": disease}),
                        ("link", {"text": disease}),
                        ("paths", {"start": gene, "end": disease}),
                    ]
                )
                response = client.post(route, json=body)
                own = (
                    disease in response.text
                    and (route == "link" or gene in response.text)
                    and "event: error" not in response.text
                )
                with lock:
                    counts[response.status_code if own or response.status_code != 200 else "mixed up"] += 1
                time.sleep(0.3)

        clients = [pool.submit(one_client, seed) for seed in range(20)]
        while time.monotonic() < end:
            time.sleep(30)
            memory.append(round(process.memory_info().rss / 1e6))
        for done in clients:
            done.result()
    print(dict(counts), "MB every 30 s:", memory)


def page(screenshot: str | None) -> None:
    from playwright.sync_api import sync_playwright

    watch = """async (question) => {
      const field = document.getElementById("question"), times = [], started = performance.now();
      field.value = question;
      field.form.requestSubmit();
      for (const ready of [".steps li", ".steps li:nth-child(2)", "#answer"]) {
        while (!document.querySelector(ready)) await new Promise(requestAnimationFrame);
        times.push((performance.now() - started) / 1000);
      }
      return times;
    }"""
    with server() as (client, _), sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(
            viewport={"width": 1080, "height": 900}
        )
        tab.goto(str(client.base_url).removesuffix("api/"))
        tab.wait_for_selector("#examples button")
        times = []
        for question in questions(edges())[:20]:
            times.append(tab.evaluate(watch, question))
            tab.wait_for_selector("[data-drawn]")
        for what, seconds in zip(
            ("The first step", "The model's reading", "The answer"), zip(*times, strict=True), strict=True
        ):
            report(what, list(seconds))
        if screenshot:
            tab.get_by_role("button", name="New conversation").click()
            tab.evaluate(watch, "Which genes are associated with Marfan syndrome?")
            tab.wait_for_selector("[data-drawn]")
            tab.get_by_role("button", name="Evidence c1").click()
            tab.set_viewport_size({"width": 1080, "height": 1060})
            tab.evaluate("scrollTo(0, 0)")
            tab.screenshot(path=screenshot)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["latency"]:
            latency()
        case ["load", *minutes]:
            load(float(minutes[0]) if minutes else 5)
        case ["page", *file]:
            page(file[0] if file else None)
        case _:
            sys.exit(__doc__)
