"""Weights kept in 16 bits and multiplied in 32, for x86 processors that lack bfloat16.

Writing a token is bound by the speed of memory, so half the bytes take about half the time.
"""

import warnings

import torch
from torch import nn


class _HalvedLinear(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.in_features, self.out_features = linear.in_features, linear.out_features
        self._packed = torch.ops.quantized.linear_prepack_fp16(linear.weight, linear.bias)

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        product: torch.Tensor = torch.ops.quantized.linear_dynamic_fp16(values, self._packed)
        return product


def halve(model: nn.Module) -> None:
    """In place, and only where it pays. The model can no longer be trained."""
    weight = next(model.parameters())
    usable = torch.backends.quantized.engine in ("x86", "fbgemm") and torch.cpu.get_capabilities().get("avx2")
    if not usable or (weight.device.type, weight.dtype) != ("cpu", torch.float32):
        return
    with warnings.catch_warnings(action="ignore"):
        for parent in list(model.modules()):
            for name, child in parent.named_children():
                if type(child) is nn.Linear:
                    setattr(parent, name, _HalvedLinear(child))
