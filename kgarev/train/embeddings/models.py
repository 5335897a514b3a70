"""PyKEEN's three models, with interactions, a loss and a regularizer that suit shared negatives."""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from kgarev.train.embeddings.pykeen_classes import losses, models, modules, regularizers, triples
from kgarev.train.embeddings.recipe import EmbeddingRecipe

_FIRST_SPREAD = 0.05
# The root's gradient is infinite at zero, and rounding can take a square below it.
_NEAREST = 1e-6

Model = models.ERModel[Tensor, Tensor, Tensor]


class _TransE(modules.TransEInteraction):
    def score_t(self, h: Tensor, r: Tensor, all_entities: Tensor, slice_size: int | None = None) -> Tensor:
        return -_squared_distances(h + r, all_entities)


class _RotatE(modules.RotatEInteraction):
    def score_t(self, h: Tensor, r: Tensor, all_entities: Tensor, slice_size: int | None = None) -> Tensor:
        return -_squared_distances(_real(h * r), _real(all_entities)).clamp_min(_NEAREST).sqrt()


class _ComplEx(modules.ComplExInteraction):
    def score_t(self, h: Tensor, r: Tensor, all_entities: Tensor, slice_size: int | None = None) -> Tensor:
        # Only the real part is wanted, which is half the work of a complex product.
        return _real(h * r) @ _real(all_entities).mT


class _GroupLoss(losses.CrossEntropyLoss):
    def forward(self, x: Tensor, target: Tensor, weight: Tensor | None = None) -> Tensor:
        """A softmax over each row of scores, where `target` holds the true column."""
        return functional.cross_entropy(x.flatten(0, -2), target.flatten())


class N3(regularizers.Regularizer):
    """The sum of the cubed moduli."""

    def forward(self, x: Tensor) -> Tensor:
        penalty: Tensor = _Cubes.apply(x)  # type: ignore[no-untyped-call]
        return penalty


class _Cubes(torch.autograd.Function):
    """Autograd's own way through a complex modulus costs more than the rest of a step."""

    @staticmethod
    def forward(ctx: Any, x: Tensor) -> Tensor:
        parts = torch.view_as_real(x).square() if x.is_complex() else None
        squares = x.square() if parts is None else parts[..., 0] + parts[..., 1]
        moduli = squares.sqrt()
        ctx.save_for_backward(x, moduli)
        return torch.dot(squares.flatten(), moduli.flatten())

    @staticmethod
    def backward(ctx: Any, outer: Tensor) -> Tensor:
        x, moduli = ctx.saved_tensors
        gradient: Tensor = x * (moduli * (3 * outer))
        return gradient


def make_model(recipe: EmbeddingRecipe, nodes: int, relations: int, seed: int) -> Model:
    """A model with reciprocal relations, whose interaction's `score_t` is a batched matrix product."""
    size = recipe.dimensions
    shared: dict[str, Any] = {
        "triples_factory": triples.KGInfo(nodes, relations, create_inverse_triples=True),
        "entity_initializer": _small,
        "loss": _GroupLoss(),
        "regularizer": None,
        "random_seed": seed,
    }
    model: Model
    if recipe.model == "transe":
        model = models.TransE(
            embedding_dim=2 * size, relation_initializer=_small, entity_constrainer=None, **shared
        )
        model.interaction = _TransE(p=2, power_norm=True)
    elif recipe.model == "rotate":
        model = models.RotatE(embedding_dim=size, relation_initializer=_slight_turns, **shared)
        model.interaction = _RotatE()
    else:
        model = models.ComplEx(embedding_dim=size, relation_initializer=_near_one, **shared)
        model.interaction = _ComplEx()
    return model


def _small(weight: Tensor) -> Tensor:
    return torch.nn.init.normal_(weight, std=_FIRST_SPREAD)


def _near_one(weight: Tensor) -> Tensor:
    """With relations near zero, a product of three small factors would take long to get going."""
    return _small(weight) + weight.new_tensor([0.5, 0])


def _slight_turns(weight: Tensor) -> Tensor:
    return functional.normalize(_near_one(weight), dim=-1)


def _real(vectors: Tensor) -> Tensor:
    return torch.view_as_real(vectors).flatten(-2)


def _squared_distances(queries: Tensor, targets: Tensor) -> Tensor:
    lengths = queries.square().sum(-1)[..., :, None] + targets.square().sum(-1)[..., None, :]
    return lengths + (-2 * queries) @ targets.mT
