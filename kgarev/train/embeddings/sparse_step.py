"""One step of training, which reads and writes only the vectors of its batch."""

from collections.abc import Mapping

import torch
from torch import Tensor

from kgarev.reviewer.vectors import Vectors
from kgarev.train.embeddings.models import N3, make_model
from kgarev.train.embeddings.recipe import EmbeddingRecipe
from kgarev.train.embeddings.sampling import Batch

_RULED_OUT = -30.0
# The higher, the sooner the average forgets: with 4, the last fifth of the steps weighs two thirds.
_FORGETTING = 4


class SparseStep:
    """A PyKEEN model with its optimiser. Call `step` on each batch, `average` now and then, and `vectors`."""

    def __init__(
        self, recipe: EmbeddingRecipe, nodes: int, relations: int, seed: int, device: torch.device
    ) -> None:
        self._kind, self._device = recipe.model, device
        rates = recipe.rates()
        self.model = make_model(recipe, nodes, relations, seed).to(device)
        self._n3 = N3(weight=rates.n3).to(device)
        self._entities = _VectorTable(self.model.entity_representations[0], rates.learning_rate)
        self._relations = _VectorTable(self.model.relation_representations[0], rates.learning_rate)

    def step(self, batch: Batch) -> Tensor:
        """Learn from a batch in both directions, and return its loss."""
        nodes, offsets, known = (
            torch.from_numpy(part).to(self._device) for part in (batch.nodes, batch.offsets, batch.known)
        )
        places = torch.tensor([2 * batch.place, 2 * batch.place + 1], device=self._device)
        entities, relations = self._entities.rows(nodes.flatten()), self._relations.rows(places)
        loss, penalty = self._loss(entities.view(*nodes.shape, -1), relations, offsets, known, batch.edges)
        of_entities, of_relations = torch.autograd.grad(loss + penalty, [entities, relations])
        self._entities.update(nodes.flatten(), of_entities)
        self._relations.update(places, of_relations)
        self.model.relation_representations[0].post_parameter_update()  # type: ignore[no-untyped-call]
        return loss.detach()

    def average(self, count: int) -> None:
        """Fold the weights into their running average for the `count`th time; the first replaces it.

        It removes the noise that a falling learning rate would, with no need to know when training ends.
        """
        for table in (self._entities, self._relations):
            table.average.lerp_(table.weight, (_FORGETTING + 1) / (count + _FORGETTING))

    def vectors(self) -> Vectors:
        """The running average of the weights, in float16."""
        relations = self._relations.average
        if self._kind == "rotate":
            pairs = torch.unflatten(relations, 1, (-1, 2))
            relations = torch.nn.functional.normalize(pairs, dim=-1).flatten(1)
        entities, relations = (part.to("cpu", torch.float16) for part in (self._entities.average, relations))
        return Vectors(
            entities.numpy(),
            relations.numpy().reshape(len(relations) // 2, 2, -1),
            self._kind,
            powered=self._kind == "transe",
        )

    def tensors(self) -> dict[str, Tensor]:
        """All that training changes. These are the live tensors, not copies."""
        return {
            f"{name}.{part}": getattr(table, part)
            for name, table in (("entities", self._entities), ("relations", self._relations))
            for part in ("weight", "squares", "average")
        }

    def restore(self, saved: Mapping[str, Tensor]) -> None:
        """Take up what `tensors` gave."""
        for name, tensor in self.tensors().items():
            tensor.copy_(saved[name])

    def _loss(
        self, entities: Tensor, relations: Tensor, offsets: Tensor, known: Tensor, edges: int
    ) -> tuple[Tensor, Tensor]:
        sources = entities[:, :, :edges]
        scores = self.model.interaction.score_t(sources, relations[:, None, None], entities.flip(0))
        ruled_out = torch.stack([known[:, :edges], known.mT[:, :edges]]).view(torch.uint8)
        shifts = torch.add(offsets.flip(0)[:, :, None], ruled_out.float(), alpha=_RULED_OUT)
        own = torch.arange(edges, device=self._device).expand(scores.shape[:-1])
        penalty = self._n3(sources) * (2 / own.numel())
        if self._kind == "complex":
            penalty = penalty + self._n3(relations) / 2
        return self.model.loss(scores + shifts, own), self._n3.weight * penalty


class _VectorTable:
    """A PyKEEN embedding under Adagrad, with one accumulator for each vector."""

    def __init__(self, representation: torch.nn.Module, rate: float) -> None:
        self._parameter = next(representation.parameters())
        self._is_complex = representation.is_complex
        self._rate = rate
        self.squares = self.weight.new_zeros(len(self.weight))
        self.average = self.weight.clone()

    @property
    def weight(self) -> Tensor:
        # Not kept, since PyKEEN's constrainers replace the parameter's data.
        return self._parameter.data

    def rows(self, places: Tensor) -> Tensor:
        rows = self.weight.index_select(0, places)
        return (rows.view(torch.complex64) if self._is_complex else rows).requires_grad_()

    def update(self, places: Tensor, gradient: Tensor) -> None:
        gradient = gradient.resolve_conj().contiguous().view(torch.float32)
        self.squares.index_add_(0, places, gradient.square().mean(dim=1))
        rates = -self._rate / (self.squares[places, None].sqrt() + 1e-10)
        self.weight.index_add_(0, places, gradient * rates)
