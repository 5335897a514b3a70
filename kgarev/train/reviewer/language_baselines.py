"""The two baselines that read only the names: the text alone with no prefix, and the untuned model."""

import time
from collections.abc import Mapping, Sequence

import torch

from kgarev.reviewer.arrays import Floats, GraphArrays
from kgarev.reviewer.backbone import Backbone, load_language_model
from kgarev.reviewer.network import collate_text
from kgarev.train.lora import adapted
from kgarev.train.reviewer.recipe import ReviewerRecipe
from kgarev.train.reviewer.scoring import Place
from kgarev.train.reviewer.split import Examples
from kgarev.train.reviewer.text_scorer import TextScorer, score_report_share
from kgarev.train.reviewer.tuning import Rows, Task, tune
from kgarev.train.work_folder import WorkFolder

_FOR_TUNING = 0.75
_LONGEST_NAME = 80
_QUESTION = "True or False: {head} {verb} {tail}.\nAnswer:"


def text_alone(
    name: str,
    rows: Rows,
    examples: Mapping[str, Examples],
    recipe: ReviewerRecipe,
    seconds: float,
    device: str,
    work: WorkFolder,
) -> dict[str, Floats]:
    """The reviewer's model, examples and recipe, with an adapter of its own."""
    deadline = time.monotonic() + seconds
    tuning = recipe.tuning.model_copy(update={"steps": None, "stop_after": None})
    model, tokenizer = load_language_model(name, tuning.layers, device, work.report, tuning.weights)
    torch.manual_seed(recipe.seed)
    adapted(model, tuning.lora_modules, tuning.lora_rank)
    scorer = TextScorer(Backbone(model, tokenizer), tuned=True)
    texts = {key: [{"tokens": row["tokens"]} for row in part] for key, part in rows.items()}

    task = Task(
        scorer, texts, collate_text, lambda batch: 0 * batch["truth"], "Baseline: tuning on the text alone"
    )
    tune(
        task,
        examples,
        tuning,
        seconds=_FOR_TUNING * (deadline - time.monotonic()),
        seed=recipe.seed,
        progress=work.report,
        folder=work.stage("text"),
    )

    def encode(places: Sequence[Place]) -> list[list[int]]:
        return [texts[relation_id][index]["tokens"] for relation_id, index in places]

    return score_report_share(scorer, encode, examples, deadline, "Baseline: the text alone", work.report)


def untuned(
    name: str,
    graph: GraphArrays,
    examples: Mapping[str, Examples],
    recipe: ReviewerRecipe,
    deadline: float,
    device: str,
    work: WorkFolder,
) -> dict[str, Floats]:
    """The whole model, asked outright."""
    model, tokenizer = load_language_model(name, None, device, work.report, recipe.tuning.weights)

    def question(relation_id: str, index: int) -> str:
        found = examples[relation_id]
        head, tail = (graph.names[ends[index]][:_LONGEST_NAME] for ends in (found.heads, found.tails))
        return _QUESTION.format(head=head, verb=graph.schema.relation(relation_id).name, tail=tail)

    def encode(places: Sequence[Place]) -> list[list[int]]:
        return list(tokenizer([question(*place) for place in places])["input_ids"])

    scorer = TextScorer(Backbone(model, tokenizer), tuned=False)
    label, most = "Baseline: the untuned model", recipe.untuned_examples
    return score_report_share(scorer, encode, examples, deadline, label, work.report, most)
