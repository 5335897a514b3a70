"""One tiny real training run, and what its checkpoint does."""

import json
import shutil
import subprocess
import sys
import time
from contextlib import closing, redirect_stdout
from io import StringIO
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from graphs import make_catalog
from reviewer_graphs import grouped, quick_recipe, relation
from safetensors.numpy import load_file
from sklearn.metrics import roc_auc_score

from kgarev import Kgarev
from kgarev.claims import Entity
from kgarev.cli.main import main
from kgarev.errors import InputError, KgarevError, StoredDataError
from kgarev.models.pretrained import DEFAULT_MODEL
from kgarev.reviewer.arrays import GraphArrays
from kgarev.reviewer.checkpoint import find_checkpoint
from kgarev.reviewer.reviewer import Reviewer
from kgarev.storage import versions
from kgarev.train.reviewer import run, stages
from kgarev.train.reviewer.recipe import ReviewerRecipe

RECIPE = """
split: {held_out: 0.25, negatives: 300}
embeddings: {dimensions: 8, negatives: 32, max_epochs: 30}
"""
TYPES = {"d": "Drug", "g": "Gene", "o": "Organ"}


def triplet(head, relation_id, tail):
    return Entity(head, head, TYPES[head[0]]), relation_id, Entity(tail, tail, TYPES[tail[0]])


def withheld(folder, parts, relation_id):
    """True edges that the reviewer never saw."""
    graph = GraphArrays.from_tables(*parts)
    hidden = np.unpackbits(load_file(folder / "vectors.safetensors")["withheld"], count=len(graph.heads))
    edges = np.random.default_rng(0).permutation(np.flatnonzero(hidden & graph.of_relation(relation_id)))
    return [(graph.ids[graph.heads[edge]], relation_id, graph.ids[graph.tails[edge]]) for edge in edges]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    home = tmp_path_factory.mktemp("trained")
    nodes, edges, relations, _ = grouped(complete=True)
    denied = [(f"d{n}", "binds", f"g{n + 6}") for n in range(20)]
    catalog = make_catalog(home, nodes, edges, relations, negatives=denied)
    (home / "recipe.yaml").write_text(RECIPE)
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(StringIO()) as printed:
        patch.setenv("KGAREV_HOME", str(home))
        assert (
            main(["train-reviewer", "--graph", "tiny", "--config", str(home / "recipe.yaml"), "--json"]) == 0
        )
    with closing(catalog.graph("tiny")) as graph:
        parts = graph.schema, graph.node_table(), graph.edge_table()
        slot = catalog.reviewer_slot("tiny")
        folder = find_checkpoint(slot, graph.fingerprint)
        yield SimpleNamespace(
            catalog=catalog,
            graph=graph,
            slot=slot,
            folder=folder,
            parts=parts,
            reviewer=Reviewer(folder, *parts),
            report=json.loads(printed.getvalue()),
            left_out=withheld(folder, parts, "binds")[:60],
        )


def test_it_separates_edges_that_it_never_saw(trained):
    true = trained.reviewer.judge([triplet(*edge) for edge in trained.left_out])
    false = trained.reviewer.judge(
        [triplet(head, "binds", f"g{(int(tail[1:]) + 5) % 180}") for head, _, tail in trained.left_out]
    )
    assert roc_auc_score([1] * 60 + [0] * 60, [found.probability for found in true + false]) > 0.95
    assert sum(found.accepted for found in true) > 45
    assert sum(found.accepted for found in false) < 8


def test_the_report_says_which_relations_infer_nothing_and_why(trained):
    relations = {item["id"]: item for item in trained.report["relations"]}
    assert {key: item["silent_because"] for key, item in relations.items()} == {
        "binds": None,
        "resembles": None,
        "upsets": "too little skill in calibration",
        "blocks": "too few edges",
        "is_a": "it is the hierarchy",
    }
    binds, upsets = (relations[key]["figures"]["against"]["matched"] for key in ("binds", "upsets"))
    assert binds["auroc"]["value"] > 0.95
    assert 0.3 < upsets["auroc"]["value"] < 0.7
    assert Path(trained.report["checkpoint"]) == trained.folder
    card = (trained.folder / "README.md").read_text()
    assert f"| {binds['auroc']['value']:.3f} ±" in card
    assert "| blocks | 20 | too few edges |" in card
    assert card.splitlines()[2].startswith("A probability of 0.8 means")
    assert "It has no language model" in card and "Untuned" not in card
    assert "| binds | head with a like name |" in card
    assert all(
        kind["false_accepts"] <= 0.05 for kind in relations["binds"]["figures"]["look_alikes"].values()
    )


def test_baselines_stand_beside_it_and_degree_tells_nothing(trained):
    binds = trained.report["relations"][0]
    against = binds["figures"]["against"]
    assert set(against) == {"matched", "random", "look_alikes"}
    rivals = {name: found["auroc"]["value"] for name, found in against["matched"]["rivals"].items()}
    assert set(rivals) == {"cheap", "degree", "embedding", "trees", "linear"}
    assert 0.4 < rivals["degree"] < 0.6
    assert min(rivals["embedding"], rivals["trees"]) > 0.85
    assert binds["ranking"]["hits_at_10"] > 0.5


def test_a_run_leaves_its_figure_and_log_and_no_unfinished_work(trained):
    assert (trained.folder / "report.png").read_bytes().startswith(b"\x89PNG")
    log = [json.loads(line) for line in (trained.folder / "metrics.jsonl").read_text().splitlines()]
    assert {entry["stage"] for entry in log} == {"embeddings"}
    assert not (trained.folder / "adapter").exists()
    assert not versions.unfinished(trained.slot).exists()


def test_the_shortlist_is_of_absent_edges_with_the_true_ones_first(trained):
    drug, _, _ = triplet(*trained.left_out[0])
    group = int(drug.id[1:]) % 12
    (gene,) = trained.reviewer.shortlist([drug], "binds", None, 1)
    (other,) = trained.reviewer.shortlist(None, "binds", [gene], 1)
    assert int(gene.id[1:]) % 12 == int(other.id[1:]) % 12 == group
    among = [Entity(f"g{group + 27}", f"gene {group + 27}", "Gene"), gene]
    assert trained.reviewer.shortlist([drug], "binds", None, 5, among) == among[::-1]
    assert trained.reviewer.shortlist([drug], "upsets", None, 5) == []


def test_a_stricter_rate_accepts_less_at_the_same_probabilities(trained):
    triplets = [triplet(*edge) for edge in trained.left_out]
    usual = trained.reviewer.judge(triplets)
    strict = Reviewer(trained.folder, *trained.parts, false_accepts=0.0001).judge(triplets)
    assert [found.probability for found in strict] == [found.probability for found in usual]
    assert any(found.accepted for found in usual)
    assert not any(found.accepted for found in strict)


def test_a_relation_without_skill_is_never_accepted(trained):
    judged = trained.reviewer.judge([triplet(f"d{n}", "upsets", f"o{n}") for n in range(60)])
    assert any(judged)
    assert not any(found.accepted for found in judged if found)


def test_what_it_was_not_calibrated_on_gets_no_judgement(trained):
    triplets = [
        triplet("d50", "blocks", "g3"),
        triplet("o30", "is_a", "o40"),
        triplet("d1", "cures", "g3"),
        triplet("d1", "binds", "g999"),
        triplet("g3", "binds", "d1"),
        triplet("d1", "resembles", "d1"),
        triplet("d0", "binds", "g1"),  # d0 blocks g1
        (Entity(None, "nothing", None), "binds", Entity("g1", "gene 1", "Gene")),
    ]
    assert trained.reviewer.judge(triplets) == [None] * len(triplets)
    assert trained.reviewer.judge([]) == []


def test_a_judgement_depends_on_neither_order_nor_batch_mates(trained):
    triplets = [triplet(*edge) for edge in trained.left_out[:4]]
    triplets += [triplet("d100", "binds", "g5"), triplet("d3", "resembles", "d118"), triplet("d1", "x", "g1")]
    together = trained.reviewer.judge(triplets)
    assert trained.reviewer.judge(triplets[::-1]) == together[::-1]
    for one, batched in zip(triplets[:-1], together, strict=False):
        (alone,) = trained.reviewer.judge([one])
        assert alone.probability == pytest.approx(batched.probability, abs=2e-4)
        assert alone.accepted == batched.accepted


def test_a_symmetric_relation_is_judged_alike_both_ways(trained):
    edge = withheld(trained.folder, trained.parts, "resembles")[0]
    one, other = trained.reviewer.judge([triplet(*edge), triplet(*edge[::-1])])
    assert one == other
    assert one.accepted


@pytest.fixture(scope="module")
def tuned(trained, tiny_model, tmp_path_factory):
    """A reviewer whose recipe names a language model."""
    slot = tmp_path_factory.mktemp("tuned") / "slot"
    report = run.train_reviewer(trained.graph, slot, quick_recipe(tiny_model))
    return SimpleNamespace(folder=versions.current(slot), report=report)


def test_a_recipe_that_names_a_model_tunes_it_and_measures_what_it_adds(tuned):
    assert tuned.report.run.tuning_steps == 12
    assert {"text", "untuned"} < set(tuned.report.overall.matched.rivals)
    assert "| binds | Look-alikes | " in (tuned.folder / "README.md").read_text()


@pytest.mark.parametrize(
    "file",
    [
        "manifest.json",
        *(f"{name}.safetensors" for name in ("vectors", "scores", "network", "adapter/adapter_model")),
    ],
)
@pytest.mark.parametrize("harm", ["cut", "delete", "change"])
def test_a_damaged_checkpoint_is_refused(trained, tuned, tmp_path, file, harm):
    folder = shutil.copytree(tuned.folder, tmp_path / "copy")
    content = (folder / file).read_bytes()
    (folder / file).unlink()
    if harm != "delete":
        (folder / file).write_bytes(content[:-40] + (b"\1" * 40 if harm == "change" else b""))
    with pytest.raises(StoredDataError, match=r"damaged; train one with `kgarev train-reviewer`"):
        Reviewer(folder, *trained.parts)


def test_a_checkpoint_of_another_graph_is_refused(trained, tmp_path):
    schema, nodes, edges = trained.parts
    with pytest.raises(StoredDataError, match="made for another graph"):
        Reviewer(trained.folder, schema, nodes, edges.slice(1))
    assert find_checkpoint(trained.slot, "another") is None
    assert find_checkpoint(tmp_path, "another", trained.folder) is None


def test_a_chosen_checkpoint_may_be_a_folder_or_a_slot(trained, tmp_path):
    for chosen in (trained.folder, trained.slot):
        assert find_checkpoint(tmp_path, trained.graph.fingerprint, chosen) == trained.folder
    assert find_checkpoint(tmp_path, trained.graph.fingerprint) is None
    with pytest.raises(StoredDataError, match="missing or damaged"):
        find_checkpoint(trained.slot, trained.graph.fingerprint, tmp_path / "absent")


def assert_unharmed(trained):
    assert [path for path in trained.slot.iterdir() if path.is_dir()] == [trained.folder]
    assert versions.current(trained.slot) == trained.folder
    assert not versions.unfinished(trained.slot).exists()


def test_a_checkpoint_that_loads_differently_is_kept_and_not_published(
    trained, tiny_model, tmp_path, monkeypatch
):
    write_network = stages.write_network

    def write_other_weights(folder, network, lora):
        network.gain.data.fill_(100)
        write_network(folder, network, lora)

    monkeypatch.setattr(stages, "write_network", write_other_weights)
    slot, steps = tmp_path / "slot", []
    with pytest.raises(KgarevError, match="does not repeat") as refusal:
        run.train_reviewer(trained.graph, slot, quick_recipe(tiny_model))
    kept = versions.unfinished(slot) / "finished"
    assert f"kept in {kept}" in str(refusal.value)
    assert versions.current(slot) is None
    assert all(Reviewer(kept, *trained.parts).judge([triplet("d100", "binds", "g5")]))
    monkeypatch.undo()
    run.train_reviewer(trained.graph, slot, quick_recipe(tiny_model), progress=lambda *s: steps.append(s[0]))
    assert versions.current(slot) and "Tuning the language model" not in steps


def test_a_checkpoint_of_format_1_is_calibrated_on_look_alikes_once(trained, tmp_path):
    folder = shutil.copytree(trained.folder, tmp_path / "old")
    manifest = json.loads((folder / "manifest.json").read_text()) | {"format_version": 1}
    for calibration in manifest["calibrations"].values():
        del calibration["look_alikes"], calibration["top_ranked"]
        # As loose as a threshold can be: every triplet would pass, at the highest probability.
        calibration |= {"intercept": 100, "cutoffs": [-100]}
    (folder / "manifest.json").write_text(json.dumps(manifest))
    true = [triplet(*edge) for edge in trained.left_out]
    false = [triplet(f"d{n}", "binds", f"g{n + 3}") for n in range(100)]
    for times_calibrated in (1, 0):
        steps = []
        reviewer = Reviewer(folder, *trained.parts, progress=steps.append, slot=tmp_path / "slot")
        assert sum(found.accepted for found in reviewer.judge(true)) > 45
        assert sum(found.accepted for found in reviewer.judge(false)) <= 5
        assert max(found.probability for found in reviewer.judge(true)) < 0.99
        assert sum("look-alikes" in step for step in steps) == times_calibrated
    assert json.loads((folder / "manifest.json").read_text()) == manifest


def test_a_reviewer_of_another_graph_is_left_unused_with_a_note(trained, tmp_path):
    make_catalog(tmp_path, *grouped()[:3])
    (head, _, tail), notes = grouped()[1][0], []
    with Kgarev(
        home=tmp_path, graph="tiny", reviewer=trained.folder, progress=lambda *n: notes.append(n[0])
    ) as kg:
        recorded, absent = kg.check_all([(head, "binds", tail), ("d100", "binds", "g5")])
    assert (recorded.verdict, absent.reason, absent.probability) == ("confirmed", "absent", None)
    assert any("made for another graph" in note for note in notes)


def test_a_language_model_that_is_not_muted_is_loaded_and_moves_judgements(
    trained, tiny_model, tmp_path, monkeypatch
):
    found = []
    for gain in (0, 5):
        monkeypatch.setattr("kgarev.train.schedule.Schedule.best_step", 0)
        monkeypatch.setattr(stages.Network, "mute", lambda self, gain=gain: self.gain.data.fill_(gain))
        run.train_reviewer(trained.graph, tmp_path / "slot", quick_recipe(tiny_model))
        reviewer = Reviewer(versions.current(tmp_path / "slot"), *trained.parts)
        found.append(reviewer.judge([triplet(*edge) for edge in trained.left_out]))
    assert found[0] != found[1]


def test_it_learns_that_a_place_which_is_taken_is_not_free_for_a_relative(tmp_path):
    """Each disease of a series has one gene, of one family. To a score that only adds likeness, all fit."""
    members = [(family, number) for family in range(150) for number in range(6)]
    nodes = [(f"g{f}.{n}", f"gene {f} {'abcdef'[n]}", "Gene") for f, n in members]
    nodes += [(f"o{f}.{n}", f"series {f} {'uvwxyz'[n]}", "Organ") for f, n in members]
    nodes += [(f"d{f}", f"drug {f}", "Drug") for f in range(150)]
    edges = [(f"g{f}.{n}", "harms", f"o{f}.{n}") for f, n in members]
    edges += [
        (f"d{f}", verb, f"{end}{f}.{n}")
        for f, n in members
        for verb, end in (("binds", "g"), ("upsets", "o"))
    ]
    kinds = [("harms", "Gene", "Organ"), ("binds", "Drug", "Gene"), ("upsets", "Drug", "Organ")]
    catalog = make_catalog(tmp_path, nodes, edges, [relation(*kind) for kind in kinds])
    recipe = ReviewerRecipe(relations=["harms"], embeddings={"dimensions": 8, "negatives": 32, "steps": 100})
    with closing(catalog.graph("tiny")) as graph:
        figures = run.train_reviewer(graph, tmp_path / "slot", recipe).overall
    assert figures.matched.auroc.value > 0.95
    assert figures.against["look_alikes"].auroc.value > 0.9
    assert figures.against["look_alikes"].rivals["linear"].auroc.value < 0.75


def test_a_loss_that_is_no_number_ends_the_run(trained, tiny_model):
    with pytest.raises(KgarevError, match="not a number"):
        run.train_reviewer(trained.graph, trained.slot, quick_recipe(tiny_model, learning_rate=1e30))
    assert_unharmed(trained)


@pytest.mark.parametrize(
    ("probe", "found", "message"),
    [
        ("kgarev.train.hardware.free_memory", 1000, "of memory, and 0 MB is free"),
        ("shutil.disk_usage", SimpleNamespace(free=1000), "of disk under .* set KGAREV_HOME"),
    ],
)
def test_too_little_memory_or_disk_is_said_before_any_work(trained, monkeypatch, probe, found, message):
    monkeypatch.setattr(probe, lambda _: found)
    steps = []
    with pytest.raises(KgarevError, match=message):
        run.train_reviewer(
            trained.graph, trained.slot, ReviewerRecipe(), progress=lambda *step: steps.append(step)
        )
    assert not steps
    assert_unharmed(trained)


def test_a_gpu_recipe_is_refused_without_one(trained, monkeypatch):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    with pytest.raises(InputError, match="needs a GPU, and torch finds none"):
        run.train_reviewer(trained.graph, trained.slot, ReviewerRecipe(requires_gpu=True))


def test_a_spent_budget_still_gives_a_reviewer_from_the_least_work(trained, tiny_model, tmp_path):
    recipe = quick_recipe(tiny_model, max_epochs=100_000, steps=None).model_copy(update={"minutes": 1})
    report = run.train_reviewer(trained.graph, tmp_path / "slot", recipe, started=time.monotonic() - 60)
    assert report.run.tuning_steps < 1000
    assert [item.silent_because for item in report.relations[:2]] == [None, "the recipe leaves it out"]


def test_a_second_run_on_one_graph_is_refused(trained):
    with (
        versions.publishing(trained.slot.with_name("busy"), "it"),
        pytest.raises(KgarevError, match="Another"),
    ):
        run.train_reviewer(trained.graph, trained.slot.with_name("busy"), ReviewerRecipe())


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"relations": ["cures"]}, "has no relation cures"),
        ({"relations": ["blocks"]}, "too small"),
        ({"tuning": {"model": DEFAULT_MODEL, "lora_modules": ["c_attn"]}}, "no layer named c_attn.*q_proj"),
        ({"embeddings": {"folder": "absent"}}, "missing or no PyKEEN model"),
        ({"mistakes": {"answers": ["absent.jsonl"]}}, "absent.jsonl"),
    ],
)
def test_a_recipe_that_does_not_fit_is_refused(trained, fields, message):
    with pytest.raises(InputError, match=message):
        run.train_reviewer(trained.graph, trained.slot, ReviewerRecipe(**fields))


@pytest.mark.parametrize(("side", "message"), [(3, "too small to train"), (20, "too small or too dense")])
def test_a_graph_that_gives_no_examples_is_refused(tmp_path, monkeypatch, capsys, side, message):
    nodes = [(f"{kind}{n}", f"{kind}{n}", TYPES[kind]) for kind in "dg" for n in range(side)]
    edges = [(f"d{d}", "binds", f"g{g}") for d in range(side) for g in range(side)]
    catalog = make_catalog(tmp_path, nodes, edges, [relation("binds", "Drug", "Gene")])
    monkeypatch.setenv("KGAREV_HOME", str(tmp_path))
    assert main(["train-reviewer", "--graph", "tiny"]) == 2
    assert message in capsys.readouterr().err.splitlines()[-1]
    assert versions.current(catalog.reviewer_slot("tiny")) is None


def test_answering_needs_none_of_the_training_libraries():
    code = "import sys, kgarev.reviewer.reviewer; print({'pykeen', 'peft', 'datasets'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
