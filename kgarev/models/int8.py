"""Weights and inputs multiplied as 8-bit integers, so that a model of billions of parameters suits a CPU.

A few channels of a language model's activations are far larger than the rest, and would leave the others no
precision. So inputs and weights are both rotated first, block by block. That spreads the large values out,
and leaves their product as it was (QuaRot; Ashkboos and others, 2024).
"""

import warnings
from functools import cache
from math import gcd

import torch
from torch import nn

_BLOCK = 128
_ROWS_AT_ONCE = 4096


class _Int8Linear(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        parts = [
            _rounded(_rotated(rows.float())) for rows in torch.split(linear.weight.detach(), _ROWS_AT_ONCE)
        ]
        integers, scales = (torch.cat(part) for part in zip(*parts, strict=True))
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


def to_int8(model: nn.Module) -> None:
    """In place, one layer at a time. What is not a linear layer becomes float32. Training is over."""
    with warnings.catch_warnings(action="ignore"):
        for parent in [module for module in model.modules() if not isinstance(module, nn.Linear)]:
            for name in [name for name, child in parent.named_children() if type(child) is nn.Linear]:
                setattr(parent, name, _Int8Linear(getattr(parent, name)))
    model.float()


def _rounded(rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    scales = _sizes(rows) / 127
    return rows.div_(scales).round_().to(torch.int8), scales.flatten()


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
