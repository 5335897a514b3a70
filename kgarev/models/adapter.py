"""Saving and loading a LoRA adapter, in peft's standard layout.

Plain LoRA is merged here, and every other kind by peft. peft takes twice as long, since it first builds a
module round each layer, and that would add 0.6 s or more to every command. Its merge also rounds much of a
small update away in 16-bit weights.
"""

import hashlib
import json
import math
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from kgarev.errors import KgarevError, StoredDataError

if TYPE_CHECKING:
    from peft import PeftModel
    from transformers import PreTrainedModel

CONFIG = "adapter_config.json"
WEIGHTS = "adapter_model.safetensors"
_PREFIX, _DOWN, _UP = "base_model.model.", ".lora_A.weight", ".lora_B.weight"
_BASE_MARK = "base_model_signs"
_EARLIER_BASE_MARK = "base_model_fingerprint"
_MARKED_TOKENS = 1024
_MOST_LOST = 0.05
"""The greatest rounding error, as a share of the update, at which a layer is merged."""
# The only options that may be set in an adapter merged here. Any other, known or not, is left to peft.
_PLAIN_OPTIONS = frozenset(
    {"peft_type", "peft_version", "task_type", "auto_mapping", "inference_mode", "base_model_name_or_path"}
    | {"revision", "target_modules", "exclude_modules", "layers_to_transform", "layers_pattern", "bias"}
    | {"r", "lora_alpha", "lora_dropout", "use_rslora", "init_lora_weights", "fan_in_fan_out"}
    | {"megatron_core", "qalora_group_size"}
)

Model = TypeVar("Model", bound="PreTrainedModel")
Weights = dict[str, torch.Tensor]


def save_adapter(peft_model: "PeftModel", folder: Path) -> None:
    """Write the adapter in float16. peft's own save adds a README and the path of a local base model."""
    from peft import get_peft_model_state_dict

    state = get_peft_model_state_dict(peft_model, save_embedding_layers=False)
    weights = {key: tensor.detach().to("cpu", torch.float16).contiguous() for key, tensor in state.items()}
    if not any(tensor.any() for key, tensor in weights.items() if key.endswith(_UP)):
        raise KgarevError("The adapter has learnt nothing, so it was not saved; train for longer.")
    if not all(tensor.isfinite().all() for tensor in weights.values()):
        raise KgarevError("The adapter's weights have overflowed; lower the learning rate.")
    config = peft_model.active_peft_config.to_dict() | {"inference_mode": True}
    base = config["base_model_name_or_path"]
    if base and Path(base).exists():
        config["base_model_name_or_path"] = Path(base).resolve().name
    metadata = {
        "format": "pt",
        _BASE_MARK: _fingerprint(cast("PreTrainedModel", peft_model.get_base_model())),
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / WEIGHTS).write_bytes(save(weights, metadata))
    (folder / CONFIG).write_text(
        json.dumps(config, indent=1, sort_keys=True, default=sorted) + "\n", encoding="utf-8"
    )


def load_adapter(base_model: Model, folder: Path) -> Model:
    """Put the adapter into `base_model`, in place, or raise `StoredDataError` if it does not fit.

    Merged into the weights it costs nothing at each token. But weights of 16 bits can round much of an update
    away, and then it is kept beside them in float32, as it was in training. Beside quantised weights it
    always is.
    """
    config, weights = _read(base_model, folder)
    if not _is_plain(config, weights):
        adapted = attach_adapter(base_model, folder)
        exact = {weight.dtype for weight in base_model.parameters()} == {torch.float32}
        return cast(Model, (adapted.merge_and_unload() if exact else adapted.get_base_model()).eval())
    with torch.no_grad():
        for layer, down, up in _updates(base_model, folder, config, weights):
            if not (isinstance(layer, torch.nn.Linear) and _merge(layer, down, up)):
                layer.register_forward_hook(partial(_add_update, down, up))
    return base_model


class SwitchableAdapter:
    """A plain LoRA adapter for a model that others use too. It acts only within `applied`."""

    def __init__(self, base_model: "PreTrainedModel", folder: Path) -> None:
        self._updates = _updates(base_model, folder, *_read(base_model, folder))

    @contextmanager
    def applied(self) -> Iterator[None]:
        with ExitStack() as hooks:
            for layer, down, up in self._updates:
                hooks.enter_context(layer.register_forward_hook(partial(_add_update, down, up)))
            yield


def attach_adapter(base_model: "PreTrainedModel", folder: Path, trainable: bool = False) -> "PeftModel":
    """The model with the adapter beside its weights, unmerged, and checked as in `load_adapter`."""
    from peft import PeftModel

    # Were a file missing, peft would take the folder for a name on the hub.
    config, _ = _read(base_model, folder)
    try:
        return PeftModel.from_pretrained(base_model, folder, is_trainable=trainable)
    except (RuntimeError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise _for_another_model(folder, config) from error


def _merge(layer: torch.nn.Linear, down: torch.Tensor, up: torch.Tensor) -> bool:
    """Add the update to the layer's weights, unless they cannot hold it, and tell whether it was added."""
    if not layer.weight.is_floating_point():
        return False
    before, update = layer.weight.float(), up @ down
    merged = (before + update).to(layer.weight.dtype)
    if (
        merged.dtype != torch.float32
        and (merged.float() - before - update).norm() > _MOST_LOST * update.norm()
    ):
        return False
    layer.weight.copy_(merged)
    return True


def _add_update(
    down: torch.Tensor,
    up: torch.Tensor,
    _: torch.nn.Module,
    inputs: tuple[torch.Tensor],
    output: torch.Tensor,
) -> torch.Tensor:
    return (output + inputs[0].float() @ down.T @ up.T).to(output.dtype)


def _read(model: "PreTrainedModel", folder: Path) -> tuple[dict[str, Any], Weights]:
    try:
        config = json.loads((folder / CONFIG).read_text(encoding="utf-8"))
        with safe_open(folder / WEIGHTS, framework="pt") as file:
            weights = {key: file.get_tensor(key) for key in file.keys()}  # noqa: SIM118 (not a mapping)
            metadata = file.metadata() or {}
        sound = config["peft_type"] != "LORA" or (config["r"] > 0 and config["lora_alpha"] > 0)
    except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
        raise _damaged(folder) from error
    if not (sound and weights and all(tensor.isfinite().all() for tensor in weights.values())):
        raise _damaged(folder)
    marks = {_BASE_MARK: _fingerprint, _EARLIER_BASE_MARK: _earlier_fingerprint}
    if any(metadata[key] != mark_of(model) for key, mark_of in marks.items() if key in metadata):
        raise _for_another_model(folder, config)
    return config, weights


def _is_plain(config: dict[str, Any], weights: Weights) -> bool:
    """Whether merging is just W + scale * B A on linear layers."""
    return (
        config["peft_type"] == "LORA"
        and config.get("init_lora_weights", True) in (True, False, "gaussian")
        and not config.get("fan_in_fan_out")
        and all(option in _PLAIN_OPTIONS for option, value in config.items() if value)
        and all(key.endswith((_DOWN, _UP)) and "lm_head" not in key for key in weights)
    )


def _updates(
    model: "PreTrainedModel", folder: Path, config: dict[str, Any], weights: Weights
) -> list[tuple[torch.nn.Module, torch.Tensor, torch.Tensor]]:
    """Each layer to change, with the two factors of its update. All are checked before any is changed."""
    modules = dict(model.named_modules())
    scale = config["lora_alpha"] / (math.sqrt(config["r"]) if config.get("use_rslora") else config["r"])
    updates = []
    for layer in {key.removesuffix(_DOWN).removesuffix(_UP) for key in weights}:
        down, up = weights.get(layer + _DOWN), weights.get(layer + _UP)
        if down is None or up is None or not down.shape[:1] == up.shape[1:] == (config["r"],):
            raise _damaged(folder)
        module = modules.get(layer.removeprefix(_PREFIX))
        # A quantised layer's weights are packed, and have another shape.
        shape = tuple(getattr(module, size, None) for size in ("out_features", "in_features"))
        if module is None or shape != (len(up), *down.shape[1:]):
            raise _for_another_model(folder, config)
        down, up = (factor.to(model.device, torch.float32) for factor in (down, up))
        updates.append((module, down, scale * up))
    return updates


def _fingerprint(model: "PreTrainedModel") -> str:
    """Tells apart models of one shape, whatever their folder is called and whichever dtype they run in."""
    # No rounding changes a sign, whereas float16 and bfloat16 each lose digits that the other keeps.
    return _digest(_first_embeddings(model).signbit())


def _earlier_fingerprint(model: "PreTrainedModel") -> str:
    """What the adapters of release 1745e3d carry."""
    return _digest(_first_embeddings(model).bfloat16().float())


def _first_embeddings(model: "PreTrainedModel") -> torch.Tensor:
    return next(model.get_input_embeddings().parameters()).detach()[:_MARKED_TOKENS].cpu()


def _digest(values: torch.Tensor) -> str:
    return hashlib.sha256(values.numpy().tobytes()).hexdigest()[:16]


def _damaged(folder: Path) -> StoredDataError:
    return StoredDataError(
        f"The adapter in {folder} is missing or damaged; give a folder with a whole {CONFIG} and {WEIGHTS}, "
        "or train it again."
    )


def _for_another_model(folder: Path, config: dict[str, Any]) -> StoredDataError:
    base = config.get("base_model_name_or_path") or "unnamed"
    return StoredDataError(
        f"The adapter in {folder} was made for another model ({base}); use that model, or train an adapter "
        "for this one."
    )
