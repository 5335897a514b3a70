"""Weights and inputs multiplied as 8-bit integers, so that a model of billions of parameters suits a CPU.

A few channels of a language model's activations are far larger than the rest, and would leave the others no
precision. So inputs and weights are both rotated first, block by block. That spreads the large values out,
and leaves their product as it was (QuaRot; Ashkboos and others, 2024).
"""

import warnings
from copy import deepcopy
from functools import cache
from math import gcd

import torch
from torch import nn
from transformers import PreTrainedModel

_BLOCK = 128
_WEIGHTS_AT_ONCE = 1 << 17
"""So few stay in the processor's cache while they are converted."""


class _Int8Linear(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.in_features, self.out_features = linear.in_features, linear.out_features
        integers, scales = _rounded(linear.weight.detach())
        zeros = torch.zeros(len(scales), dtype=torch.long)
        weight = torch._make_per_channel_quantized_tensor(integers, scales.double(), zeros, 0)
        self._packed = torch.ops.quantized.linear_prepack(weight, None)
        self._bias = None if linear.bias is None else linear.bias.detach().float()

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        # The kernel has one scale for its whole input, so each token is brought to the same size first.
        values = _rotated(values)
        sizes = _sizes(values)
        product: torch.Tensor = torch.ops.quantized.linear_dynamic(values / sizes, self._packed, True) * sizes
        return product if self._bias is None else product + self._bias


def has_int8(device: torch.device) -> bool:
    """Whether torch has quick 8-bit kernels for the device."""
    return device.type == "cpu" and torch.backends.quantized.engine in ("x86", "fbgemm", "qnnpack")


def to_int8(model: PreTrainedModel) -> None:
    """In place, one layer at a time. What is not a linear layer computes in float32. Training is over."""
    with warnings.catch_warnings(action="ignore"):
        for parent in [module for module in model.modules() if not isinstance(module, nn.Linear)]:
            for name in [name for name, child in parent.named_children() if type(child) is nn.Linear]:
                setattr(parent, name, _Int8Linear(getattr(parent, name)))
    # The embeddings stay as they were stored. They are copied, so that the mapped file can be let go.
    table = deepcopy(model.get_input_embeddings())
    table.register_forward_hook(lambda _, __, vectors: vectors.float())
    model.set_input_embeddings(nn.Identity())
    nn.Module.float(model)
    model.set_input_embeddings(table)


def _rounded(weight: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """The rotated rows as integers, and the scale of each."""
    integers, scales = torch.empty(weight.shape, dtype=torch.int8), torch.empty(len(weight), 1)
    step = max(1, _WEIGHTS_AT_ONCE // weight.shape[1])
    for start in range(0, len(weight), step):
        some = slice(start, start + step)
        rows = _rotated(weight[some].float())
        scales[some] = _sizes(rows) / 127
        integers[some] = rows.div_(scales[some]).round_()
    return integers, scales.flatten()


def _sizes(rows: torch.Tensor) -> torch.Tensor:
    return rows.abs().amax(-1, keepdim=True).clamp_(min=1e-12)


def _rotated(rows: torch.Tensor) -> torch.Tensor:
    block = gcd(rows.shape[-1], _BLOCK)
    return (rows.reshape(-1, block) @ _hadamard(block)).reshape(rows.shape)


@cache
def _hadamard(size: int) -> torch.Tensor:
    if size == 1:
        return torch.ones(1, 1)
    return torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]) / 2**0.5, _hadamard(size // 2))
