"""Loading a Hugging Face causal model: quietly, from the cache if it is there, in a dtype that suits."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging import CRITICAL
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kgarev.errors import ModelError
from kgarev.progress import Progress, silent

if TYPE_CHECKING:
    import torch
    from transformers import PreTrainedModel, PreTrainedTokenizerBase

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"

Pretrained = tuple["PreTrainedModel", "PreTrainedTokenizerBase"]


def load_pretrained(name: str, device: str = "auto", progress: Progress = silent) -> Pretrained:
    """A fresh copy, in eval mode, of a model named by its hub ID or its folder."""
    progress(f"Loading the model {name}")
    place = choose_device(device)
    with _quiet():
        # A missing or damaged model surfaces as many types, some of them bare Exceptions from Rust.
        try:
            model, tokenizer = _load_local(name, place) or _download(name, place, progress)
        except ModelError:
            raise
        except Exception as error:
            raise _unloadable(name, error) from error
    model.name_or_path = model.config.name_or_path = name
    return model, tokenizer


def choose_device(device: str = "auto") -> "torch.device":
    """The named device, if this machine has it. "auto" is a CUDA GPU if there is one, else the CPU."""
    import torch

    if device == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    try:
        torch.zeros(1, device=device).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise ModelError(f"The device {device!r} is not available here; set the device to auto.") from error
    return torch.device(device)


def choose_dtype(device: "torch.device") -> "torch.dtype":
    """bfloat16 only where the hardware has it: emulated, it is many times slower than float32."""
    import torch

    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        capabilities = torch.cpu.get_capabilities()
        native = device.type == "cpu" and any(capabilities.get(flag) for flag in ("avx512_bf16", "amx_bf16"))
    return torch.bfloat16 if native else torch.float32


def _load_local(name: str, device: "torch.device") -> Pretrained | None:
    """By folder, even from the cache: given a name, transformers calls the hub despite `local_files_only`."""
    from huggingface_hub import try_to_load_from_cache

    if Path(name).exists():
        return _load(name, device)
    # What an interrupted download left is no error: the next one completes it.
    with suppress(OSError, ValueError):
        config = try_to_load_from_cache(name, "config.json")
        if isinstance(config, str):
            return _load(str(Path(config).parent), device)
    return None


def _download(name: str, device: "torch.device", progress: Progress) -> Pretrained:
    progress(f"Downloading the model {name} (only this once)")
    try:
        return _load(name, device)
    except OSError as error:
        raise ModelError(
            f"The model {name} cannot be downloaded; check its name, the network and the free disk space, "
            "or give the folder of a local copy."
        ) from error


def _load(source: str, device: "torch.device") -> Pretrained:
    from transformers import AutoModelForCausalLM, AutoTokenizer

    loaded: Any = AutoModelForCausalLM.from_pretrained(
        source,
        dtype=choose_dtype(device),
        use_safetensors=True,
        trust_remote_code=False,
        output_loading_info=True,
    )
    model, report = loaded
    # transformers fills missing weights at random and only warns, which `_quiet` hides.
    if report["missing_keys"]:
        raise RuntimeError(f"it lacks weights such as {min(report['missing_keys'])}")
    tokenizer = AutoTokenizer.from_pretrained(source, trust_remote_code=False)
    # Likewise it makes an empty tokenizer where the files are missing, as after an interrupted download.
    if len(tokenizer) <= len(tokenizer.added_tokens_decoder):
        raise OSError("it has no tokenizer files")
    return model.to(device).eval(), tokenizer


def _unloadable(name: str, error: Exception) -> ModelError:
    cause = (str(error).strip().splitlines() or [type(error).__name__])[0][:200].rstrip(".")
    return ModelError(
        f"The model {name} cannot be loaded ({cause}); use a whole causal language model in safetensors "
        "format, or delete a damaged copy so that it is downloaded again."
    )


@contextmanager
def _quiet() -> Iterator[None]:
    """Silence the libraries' bars and advice, and leave their settings as the host program had them."""
    from huggingface_hub.utils import logging as hub_logging
    from transformers.utils import logging

    level, hub_level = logging.get_verbosity(), hub_logging.get_verbosity()
    bars = logging.is_progress_bar_enabled()
    logging.set_verbosity(CRITICAL)
    hub_logging.set_verbosity(CRITICAL)
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        yield
    finally:
        logging.set_verbosity(level)
        hub_logging.set_verbosity(hub_level)
        if bars:
            logging.enable_progress_bar()  # type: ignore[no-untyped-call]
