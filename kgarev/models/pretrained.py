"""Loading a Hugging Face causal model: quietly, from the local cache if it is there, in a dtype that suits."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from kgarev.errors import ModelError
from kgarev.progress import Progress, silent

if TYPE_CHECKING:
    import torch
    from transformers import PreTrainedModel, PreTrainedTokenizerBase

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def load_pretrained(
    name: str, device: str = "auto", progress: Progress = silent
) -> tuple["PreTrainedModel", "PreTrainedTokenizerBase"]:
    """A fresh copy, in eval mode, of a model named by its hub ID or its folder."""
    progress(f"Loading the model {name}")
    place = choose_device(device)
    with _quiet():
        try:
            return _load(name, place, offline=True)
        # A missing or damaged model surfaces as many types, some of them bare Exceptions from Rust.
        except Exception as error:
            if Path(name).exists() or not isinstance(error, OSError | ValueError):
                raise _unloadable(name, error) from error
        progress(f"Downloading the model {name} (only this once)")
        try:
            return _load(name, place, offline=False)
        except OSError as error:
            raise ModelError(
                f"The model {name} cannot be downloaded; check its name, the network and the free disk "
                "space, or give the folder of a local copy."
            ) from error
        except Exception as error:
            raise _unloadable(name, error) from error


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


def _load(
    name: str, device: "torch.device", offline: bool
) -> tuple["PreTrainedModel", "PreTrainedTokenizerBase"]:
    from transformers import AutoModelForCausalLM, AutoTokenizer

    model, report = AutoModelForCausalLM.from_pretrained(
        name,
        dtype=choose_dtype(device),
        local_files_only=offline,
        use_safetensors=True,
        trust_remote_code=False,
        output_loading_info=True,
    )
    # transformers fills missing weights at random and only warns, which `_quiet` hides.
    if report["missing_keys"]:
        raise RuntimeError(f"it lacks weights such as {min(report['missing_keys'])}")
    tokenizer = AutoTokenizer.from_pretrained(name, local_files_only=offline, trust_remote_code=False)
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
    logging.set_verbosity(logging.CRITICAL)
    hub_logging.set_verbosity(logging.CRITICAL)
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(level)
        hub_logging.set_verbosity(hub_level)
        if bars:
            logging.enable_progress_bar()
