"""Tuning the deep reviewer's top layers, or all of them, on the examples that the quick one is unsure of."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from peft import PeftModel
from safetensors.numpy import save
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from kgarev.errors import InputError
from kgarev.models.adapter import save_adapter
from kgarev.models.pretrained import load_pretrained
from kgarev.progress import Progress
from kgarev.reviewer.arrays import Floats, Ints
from kgarev.reviewer.backbone import frozen_dtype
from kgarev.reviewer.deep.backbone import FrozenReading, SplitBackbone, drop_frozen_layers
from kgarev.reviewer.deep.network import DeepNetwork, DeepRow, Located, collate_deep, deep_rows, with_states
from kgarev.reviewer.deep.statements import Statements
from kgarev.reviewer.manifest import ADAPTER, NETWORK
from kgarev.reviewer.scorer import Scorer
from kgarev.train.deep.examples import DeepExamples
from kgarev.train.deep.recipe import DeepRecipe
from kgarev.train.lora import adapted
from kgarev.train.reviewer.sample import subset
from kgarev.train.reviewer.split import Share, Sort
from kgarev.train.reviewer.tuning import Task, tune
from kgarev.train.schedule import Schedule


@dataclass(frozen=True, eq=False)
class Material:
    """What a network is tuned and tested on."""

    scorer: Scorer
    statements: Statements
    wordings: Mapping[str, str]
    examples: Mapping[str, DeepExamples]
    readings: Mapping[Located, FrozenReading]

    def unsure(self, relation_id: str) -> list[Located]:
        own = self.examples[relation_id]
        ends = (own.examples.heads[own.unsure].tolist(), own.examples.tails[own.unsure].tolist())
        return [(relation_id, head, tail) for head, tail in zip(*ends, strict=True)]

    def untuned(self, relation_id: str) -> Floats:
        """The model's logit of each unsure example, before any tuning."""
        return np.array([self.readings[one].untuned for one in self.unsure(relation_id)], np.float32)


@dataclass(frozen=True, eq=False)
class TunedDeep:
    network: DeepNetwork
    lora: PeftModel
    rows: Mapping[str, list[DeepRow]]
    """By relation, the network's input for each unsure example."""
    schedule: Schedule

    def write(self, folder: Path) -> None:
        weights = {name: w.detach().cpu().half().numpy() for name, w in self.network.own_weights().items()}
        save_adapter(self.lora, folder / ADAPTER)
        (folder / NETWORK).write_bytes(save(weights))


def tune_deep(
    material: Material,
    recipe: DeepRecipe,
    device: torch.device,
    seconds: float,
    folder: Path,
    progress: Progress,
    with_prefix: bool = True,
) -> TunedDeep:
    """From a fresh copy of the model's tuned layers. It goes on from the state that it finds in `folder`."""
    tuning = recipe.tuning
    # On a CPU the weights are only mapped, in the form that they are published in, until they are widened.
    stored = torch.bfloat16 if device.type == "cpu" else frozen_dtype(device)
    model, tokenizer = load_pretrained(tuning.model, str(device), dtype=stored)
    drop_frozen_layers(model.requires_grad_(False), tuning.tuned_layers)
    torch.nn.Module.to(model, frozen_dtype(device))
    torch.manual_seed(recipe.seed)
    lora = adapted(model, tuning.lora_modules, tuning.lora_rank)
    backbone = SplitBackbone(model, tokenizer, tuning.tuned_layers)
    network = DeepNetwork(backbone, material.scorer, list(material.wordings), with_prefix).eval()
    rows = {}
    for place, (relation_id, own) in enumerate(material.examples.items()):
        unsure = material.unsure(relation_id)
        found = deep_rows(network, material.scorer, material.statements, material.wordings, unsure)
        readings = [material.readings[one] for one in unsure]
        rows[relation_id] = with_states(found, readings) if backbone.frozen_layers else found
        fitted = _fitted_rows(own)
        said = network.preferences([rows[relation_id][row] for row in fitted])
        network.mix.data[place] = torch.tensor(fitted_mix(own, said))
    label = "Tuning the model" if with_prefix else "Tuning it without the prefix, to compare"
    schedule = tune(
        Task(network, rows, collate_deep, lambda batch: batch["evidence"][:, 0], label),
        {key: subset(own.examples, np.flatnonzero(own.unsure)) for key, own in material.examples.items()},
        tuning,
        seconds=seconds,
        seed=recipe.seed,
        progress=progress,
        folder=folder,
    )
    for place, own in enumerate(material.examples.values()):
        network.mix.data[place, -1] += _odds_of_the_unsure(own)
    return TunedDeep(network, lora, rows, schedule)


def cascade(own: DeepExamples, of_the_unsure: Floats) -> Floats:
    """A logit for every example: the model's where it was asked, and elsewhere the quick reviewer's."""
    logits = logit(own.probability).astype(np.float32)
    logits[own.unsure] = of_the_unsure
    return np.asarray(logits)


def with_untuned(own: DeepExamples, untuned: Floats) -> Floats:
    """The cascade's logits if the model's own word is only added to the graph score, with nothing tuned."""
    of_graph, of_model, bias = fitted_mix(own, untuned[_fitted_rows(own)])
    logits = of_graph * own.graph_score[own.unsure] + of_model * untuned + bias + _odds_of_the_unsure(own)
    return cascade(own, logits.astype(np.float32))


def fitted_mix(own: DeepExamples, said: Floats) -> list[float]:
    """The weights of the graph score and of what the model `said` of the fitted examples, and a bias."""
    rows = np.flatnonzero(own.unsure)[_fitted_rows(own)]
    values, truths = np.column_stack([own.graph_score[rows], said]), own.examples.sorts[rows] == Sort.TRUE
    line = LogisticRegression(class_weight="balanced").fit(values, truths)
    return [*line.coef_[0].tolist(), float(line.intercept_[0])]


def can_be_tuned(own: DeepExamples) -> bool:
    """Whether the quick reviewer is unsure of true and false examples in both shares that tuning uses."""
    truths, shares = own.examples.sorts[own.unsure] == Sort.TRUE, own.examples.shares[own.unsure]
    return all(len(set(truths[shares == share].tolist())) == 2 for share in (Share.TUNING, Share.VALIDATION))


def too_few_unsure() -> InputError:
    return InputError(
        "The quick reviewer is unsure of too few examples to tune a deep one on; raise `edges` or widen "
        "`unsure` in the recipe, or use a larger graph."
    )


def _fitted_rows(own: DeepExamples) -> Ints:
    """Among the unsure examples."""
    return np.flatnonzero(~own.examples.tested[own.unsure])


def _odds_of_the_unsure(own: DeepExamples) -> float:
    """Tuning weighs the unsure true and false alike. In an even mix of all, more of the unsure are true."""
    fitted, true = ~own.examples.tested, own.examples.sorts == Sort.TRUE
    return float(np.log(own.unsure[fitted & true].mean() / own.unsure[fitted & ~true].mean()))
