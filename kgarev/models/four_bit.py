"""Frozen weights in 4 bits, by bitsandbytes, as in QLoRA (Dettmers and others, 2023)."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from kgarev.errors import ModelError

if TYPE_CHECKING:
    import torch
    from transformers import BitsAndBytesConfig, PreTrainedModel

_BYTES = 0.52
"""For each weight, with its share of the scales."""


def require_bitsandbytes() -> None:
    """Raise `ModelError` unless the optional library is installed."""
    if find_spec("bitsandbytes") is None:
        raise ModelError(
            "A model in 4 bits needs bitsandbytes, which is not installed; run `pip install bitsandbytes`."
        )


def four_bit_config(dtype: "torch.dtype") -> "BitsAndBytesConfig":
    """NF4 with quantised scales. Products are worked out in `dtype`."""
    from transformers import BitsAndBytesConfig

    require_bitsandbytes()
    return BitsAndBytesConfig(  # type: ignore[no-untyped-call]
        load_in_4bit=True,
        bnb_4bit_quant_type="nf4",
        bnb_4bit_use_double_quant=True,
        bnb_4bit_compute_dtype=dtype,
    )


def keep_trainable(model: "PreTrainedModel") -> None:
    """On a CPU with AVX512-BF16, bitsandbytes would repack a layer at its first use outside training.

    The repacked layer passes no gradient, so every step after the first validation would learn less.
    """
    for layer in model.modules():
        if hasattr(layer, "support_avx512bf16_for_cpu"):
            vars(layer)["support_avx512bf16_for_cpu"] = False


def four_bit_bytes(model: "PreTrainedModel", dtype: "torch.dtype") -> float:
    """What a model, or its outline, takes once it is in 4 bits. Its embeddings stay in `dtype`."""
    ends = (model.get_input_embeddings(), model.get_output_embeddings())  # type: ignore[no-untyped-call]
    kept = {id(weight) for end in ends for weight in end.parameters()}
    return sum(
        weight.numel() * (dtype.itemsize if id(weight) in kept or weight.ndim < 2 else _BYTES)
        for weight in model.parameters()
    )
