"""Wrote trained-1.tar.xz. It runs only against a checkout of release 1745e3d:

    PYTHONPATH=CHECKOUT:CHECKOUT/tests python -P tests/released/write_1745e3d.py trained-1.tar.xz

The data is made up, and the model in `model/` is tiny and random. `expected.json` holds what that release
read back from what it had stored. The model's path is made relative, so the files work anywhere.
"""

import io
import json
import os
import random
import shutil
import sys
import tarfile
from contextlib import chdir, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import bolt
import torch
from kgarev.evaluate.sheet import write_sheet
from tokenizers import ByteLevelBPETokenizer
from transformers import AutoModelForCausalLM, LlamaConfig, PreTrainedTokenizerFast

from kgarev.claims import Question
from kgarev.cli.main import main
from kgarev.models.base import Request
from kgarev.models.local import LocalModel

PHARMACY = """head,relation,tail,head_type,tail_type,negated,study
zorbamide,treats,blue fever,Drug,Disease,,first trial
quellitol,treats,blue fever,Drug,Disease,yes,second trial
zorbamide,binds,ZRB1,Drug,Gene,,
"""
FOREIGN = """CREATE (fever:Disease {name: 'blue fever'}), (rash:Symptom {name: 'green rash'}),
(:Symptom {name: 'dry cough'}), (fever)-[:has_symptom {source: 'a book'}]->(rash)"""
QUESTIONS = '{"id": "q1", "question": "Does zorbamide treat blue fever?", "answer": "yes"}\n'
RECIPES = {
    "reviewer.yaml": "relations: [acted in]\nsplit: {held_out: 0.25, negatives: 200}\nuntuned_examples: 10\n"
    "embeddings: {dimensions: 8, negatives: 32, steps: 150}\ntuning: {model: model, steps: 4}\n",
    "proposer.yaml": "{model: model, start: scratch, max_steps: 3, examples_per_step: 2, test_steps: 1, "
    "lora_rank: 2, learning_rate: 0.05}",
    "writer.yaml": "{model: model, lora_rank: 2, learning_rate: 0.05}",
}


def kgarev(*arguments):
    with redirect_stdout(io.StringIO()) as out:
        assert main([*arguments, "--json"]) == 0
    return out.getvalue()


def save_model():
    pieces = ByteLevelBPETokenizer()
    pieces.train_from_iterator([" True False"] * 2, vocab_size=270, special_tokens=["</s>"])
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_object=pieces._tokenizer, eos_token="</s>", pad_token="</s>"
    )
    tokenizer.save_pretrained("model")
    torch.manual_seed(0)
    sizes = {"hidden_size": 8, "intermediate_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = LlamaConfig(
        vocab_size=len(tokenizer), max_position_embeddings=8192, initializer_range=0.3, **sizes
    )
    AutoModelForCausalLM.from_config(config).save_pretrained("model")


def save_files():
    """Outputs of the commands that can be resumed or read again."""
    Path("pharmacy.csv").write_text(PHARMACY)
    Path("questions.jsonl").write_text(QUESTIONS)
    kgarev("graph", "load", "pharmacy.csv", "--name", "pharmacy")
    graph = "--graph", "pharmacy"
    kgarev("answer", *graph, "--input", "questions.jsonl", "--output", "answers.jsonl")
    kgarev("eval", *graph, "questions.jsonl", "--output", "predictions.jsonl")
    kgarev("answer", *graph, "Does zorbamide bind ZRB1?", "--explain", "--save-approved", "approved.jsonl")
    Path("examples.yaml").write_text("invented_schemas: 0")
    kgarev("train-proposer", *graph, "--config=examples.yaml", "--write-examples=examples.jsonl", "--count=8")
    item = mock.Mock(question=Question("Does zorbamide treat blue fever?"), gold=mock.Mock(reference="Yes."))
    write_sheet(Path("sheet.csv"), [item], {"kgarev": ["Yes, it is recorded."], "direct": ["No, it is not."]})


def save_trained():
    """Actors mostly keep to the films of their studio. The exceptions keep probabilities off 0 and 1."""
    pairs = [(actor, film) for actor in range(100) for film in range(150) if (actor - film) % 10 == 0]
    chance = random.Random(0)
    chance.shuffle(pairs)
    pairs += [
        (actor, (actor + chance.randint(1, 4) + 10 * n) % 150) for actor in range(100) for n in range(6)
    ]
    rows = "".join(f"actor {actor},acted in,film {film},Person,Film\n" for actor, film in pairs[8:])
    Path("films.csv").write_text(f"head,relation,tail,head_type,tail_type\n{rows}")
    absent = [*pairs[:8], *((actor, (film + 5) % 150) for actor, film in pairs[:8])]
    Path("absent.tsv").write_text(
        "".join(f"actor {actor}\tacted in\tfilm {film}\n" for actor, film in absent)
    )
    for name, recipe in RECIPES.items():
        Path(name).write_text(recipe)
    kgarev("graph", "load", "films.csv", "--name", "films")
    kgarev("train-reviewer", "--graph", "films", "--config", "reviewer.yaml")
    kgarev("train-proposer", "--graph", "films", "--config", "proposer.yaml")
    kgarev("train-writer", "approved.jsonl", "--config", "writer.yaml")
    (manifest,) = Path("home").glob("reviewers/*/*/manifest.json")
    manifest.write_text(manifest.read_text().replace(f"{Path.cwd()}/", ""))
    claims = map(json.loads, kgarev("check", "--graph", "films", "--input", "absent.tsv").splitlines())
    expected = {"reviewer": [{key: claim[key] for key in ("verdict", "probability")} for claim in claims]}
    for kind in ("proposer", "writer"):
        (weights,) = Path("home").glob(f"{kind}s/*/*/adapter_model.safetensors")
        (reply,) = LocalModel("model", weights.parent, "cpu").complete([Request("A", " b", "c")])
        expected[kind] = reply.confidence
    return expected


def save_databases():
    """A pushed graph as the rows of its database, and the mirror of a database that kgarev did not make."""
    pushed, foreign = bolt.empty_database(), bolt.empty_database()
    with mock.patch.dict(os.environ, bolt.variables(pushed)):
        kgarev("graph", "push", "pharmacy")
    nodes = bolt.cypher(pushed, "MATCH (n) RETURN elementId(n), labels(n), properties(n)")
    edges = bolt.cypher(
        pushed, "MATCH (a)-[e]->(b) RETURN elementId(a), elementId(b), type(e), properties(e)"
    )
    Path("pushed.json").write_text(json.dumps({"nodes": nodes, "edges": edges}))
    bolt.cypher(foreign, FOREIGN)
    Path("foreign.cypher").write_text(FOREIGN)
    with mock.patch.dict(os.environ, bolt.variables(foreign)):
        kgarev("check", "blue fever", "has symptom", "green rash")
    shutil.move(f"home/servers/neo4j.{foreign.digest}", "mirror")


def anonymous(member):
    member.uname, member.gname, member.mtime = "", "", 0
    return None if member.name.endswith((".lock", ".png")) else member


if __name__ == "__main__":
    target = Path(sys.argv[1]).resolve()
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ["KGAREV_HOME"] = str(Path("home").resolve())
        save_model()
        save_files()
        Path("expected.json").write_text(json.dumps(save_trained()))
        save_databases()
        with tarfile.open(target, "w:xz") as archive:
            for name in sorted(Path().iterdir()):
                archive.add(name, filter=anonymous)
