"""Where LoRA goes, in a causal model of any family."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, cast

from peft import LoraConfig, PeftModel, get_peft_model
from torch import nn

from kgarev.errors import InputError
from kgarev.reviewer.backbone import blocks_of

if TYPE_CHECKING:
    from transformers import PreTrainedModel

Modules = Literal["auto", "all"] | Sequence[str]
# Queries and values. Phi-3, GPT-NeoX and GPT-2 make them in one layer, together with the keys.
_USUAL = (("q_proj", "v_proj"), ("qkv_proj",), ("query_key_value",), ("c_attn",))


def lora_targets(model: "PreTrainedModel", modules: Modules) -> list[str]:
    """The names of the layers to adapt, among the linear ones of the decoder's blocks."""
    paths = _linear_paths(model)
    linear = sorted({path.rpartition(".")[2] for path in paths})
    if not linear:
        raise InputError(
            f"The model {model.name_or_path} has no blocks with linear layers to adapt; "
            "choose a causal transformer, such as one of the Llama or Qwen family."
        )
    if modules == "all":
        return linear
    choose = f"set tuning.lora_modules to some of {', '.join(linear)}"
    if modules != "auto":
        if missing := set(modules) - set(linear):
            raise InputError(f"The model {model.name_or_path} has no layer named {min(missing)}; {choose}.")
        return list(modules)
    attention = {path.rpartition(".")[2] for path in paths if "attn" in path or "attention" in path.lower()}
    if not attention:
        raise InputError(
            f"The model {model.name_or_path} has no attention layers to adapt; "
            f"choose a transformer, or {choose}."
        )
    return next((list(names) for names in _USUAL if attention.issuperset(names)), sorted(attention))


def adapted(
    model: "PreTrainedModel", modules: Modules, rank: int, layers: list[int] | None = None
) -> PeftModel:
    """Put LoRA layers into the model, in place. They are in float32, whatever the model is in."""
    config = LoraConfig(
        r=rank,
        lora_alpha=2 * rank,
        target_modules=lora_targets(model, modules),
        exclude_modules=_outside_the_decoder(model) or None,
        layers_to_transform=layers,
        fan_in_fan_out=any(_is_transposed(part) for part in model.modules()),
    )
    return cast(PeftModel, get_peft_model(model, config))


def _decoder(model: "PreTrainedModel") -> nn.Module:
    decoder: nn.Module = model.get_decoder()  # type: ignore[no-untyped-call]
    return decoder


def _outside_the_decoder(model: "PreTrainedModel") -> list[str]:
    """The larger Gemma 3 models also read images, with layers that have the same names and are never run."""
    inside = set(_decoder(model).modules())
    own = model.base_model.modules()
    others = {part for part in own if isinstance(part, nn.Linear) and part not in inside}
    return [path for path, part in model.named_modules() if part in others]


def _linear_paths(model: "PreTrainedModel") -> list[str]:
    parts = blocks_of(model).named_modules()
    return [path for path, part in parts if isinstance(part, nn.Linear) or _is_transposed(part)]


def _is_transposed(module: nn.Module) -> bool:
    """Models of the GPT-2 family have a linear layer of their own."""
    return type(module).__name__ == "Conv1D"
