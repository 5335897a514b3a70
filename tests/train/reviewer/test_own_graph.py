"""The whole loop on a table that is not biomedical, in both stores: load, train, answer, update."""

import random

import bolt
import pytest

RECIPE = """
relations: [acted in]
split: {held_out: 0.25, negatives: 200}
embeddings: {dimensions: 8, negatives: 32, steps: 150}
"""
HEADER = "subject,predicate,object,subject_category,object_category\n"
STUDIOS = 10


def name(kind, number):
    return f"{kind} {'BCDFGHKLMNPRSTV'[number % 15]}{'aeiou'[number // 15 % 5]}{'lmn'[number // 75]}ford"


def row(actor, film):
    return f"{name('Ann', actor)},acted in,{name('Return to', film)},Person,Film\n"


@pytest.fixture
def films(kgarev, write, monkeypatch):
    """Actors keep to the films of their studio. Gives the pairs that were left out, and those kept."""
    pairs = [(actor, film) for actor in range(100) for film in range(150) if (actor - film) % STUDIOS == 0]
    random.Random(0).shuffle(pairs)
    kgarev.json("graph", "load", write(HEADER + "".join(row(*pair) for pair in pairs[8:])), "--name", "films")
    monkeypatch.setenv("KGAREV_GRAPH", "films")
    monkeypatch.chdir(write(RECIPE, "recipe.yaml").parent)
    return pairs[:8], pairs[8:]


def judged(kgarev, write, pairs):
    lines = "".join(f"{name('Ann', actor)}\tacted in\t{name('Return to', film)}\n" for actor, film in pairs)
    return [
        claim.partition(": ")[2]
        for claim in kgarev("check", "--input", write(lines, "asked.tsv"))[1].splitlines()[: len(pairs)]
    ]


def test_it_is_trained_on_and_answered_from(kgarev, write, films, store, monkeypatch):
    left_out, kept = films
    if store == "server":
        for variable, value in bolt.variables(bolt.empty_database()).items():
            monkeypatch.setenv(variable, value)
        kgarev.json("graph", "push", "films")
        monkeypatch.delenv("KGAREV_GRAPH")
    # The missing edges are among the look-alikes, where they count as false, so the rate must leave room.
    kgarev.json("train-reviewer", "--config", "recipe.yaml", "--false-accepts", "0.4")
    accepted = [
        sum(
            "inferred" in line
            for line in judged(kgarev, write, [(actor, (film + shift) % 150) for actor, film in left_out])
        )
        for shift in (0, 5)
    ]
    assert accepted[0] >= 6 and accepted[1] <= 2
    answer = kgarev.json("answer", f"Which films has {name('Ann', 3)} acted in?")
    assert sorted(answer["value"]) == sorted(name("Return to", film) for actor, film in kept if actor == 3)


def test_after_updates_the_reviewer_judges_what_it_knows_and_says_when_it_is_due(kgarev, write, films):
    left_out, kept = films
    kgarev.json("train-reviewer", "--config", "recipe.yaml")
    before = judged(kgarev, write, left_out[:5])
    assert kgarev.json("graph", "add", write(HEADER + row(200, 0), "new.csv"))["retraining_due"] is None
    kgarev.json("graph", "remove", write(HEADER + row(*kept[0]), "gone.csv"))
    *after, new, removed = judged(kgarev, write, [*left_out[:5], (200, 10), kept[0]])
    assert after == before and all("probability" in line for line in after)
    assert all("not recorded" in line and "probability" not in line for line in (new, removed))
    many = HEADER + "".join(row(actor, actor + 1) for actor in range(100))
    assert "due for retraining" in kgarev.json("graph", "add", write(many, "many.csv"))["retraining_due"]
    edited = write(HEADER + "".join(row(*pair) for pair in kept[100:]), "edited.csv")
    loaded = kgarev.json("graph", "load", edited, "--name", "films", "--replace")
    assert "due for retraining" in loaded["retraining_due"]
    assert all("probability" in line for line in judged(kgarev, write, left_out[:5]))
