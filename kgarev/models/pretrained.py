"""Loading a Hugging Face model: quietly, from the cache if it is there, in a dtype that suits."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from logging import CRITICAL
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from kgarev.errors import ModelError
from kgarev.models.four_bit import four_bit_config, keep_trainable
from kgarev.privacy import hub
from kgarev.progress import Progress, silent

if TYPE_CHECKING:
    import torch
    from transformers import BitsAndBytesConfig, PreTrainedConfig, PreTrainedModel, PreTrainedTokenizerBase

DEFAULT_MODEL = hub.DEFAULT_MODEL

Pretrained = tuple["PreTrainedModel", "PreTrainedTokenizerBase"]
T = TypeVar("T")
Kind = Literal["causal language model", "encoder", "classifier"]
WeightFormat = Literal["auto", "fp32", "fp16", "4bit"]
"""How a frozen model's weights are held."""
_CLASSES = {
    "causal language model": "AutoModelForCausalLM",
    "encoder": "AutoModel",
    "classifier": "AutoModelForSequenceClassification",
}


def load_pretrained(
    name: str,
    device: str = "auto",
    progress: Progress = silent,
    *,
    dtype: "torch.dtype | None" = None,
    layers: int | None = None,
    kind: Kind = "causal language model",
    four_bit: bool = False,
) -> Pretrained:
    """A fresh copy, in eval mode, of a model named by its hub ID or its folder; or of its first `layers`.

    It is downloaded only if the cache lacks it, and any failure is a `ModelError`. For example:
    `model, tokenizer = load_pretrained("roberta-base", "cpu", layers=10, kind="encoder")`.
    With `four_bit` the linear layers of its blocks are quantised, and the rest is in `dtype`.
    """
    progress(f"Loading the model {name}")
    place = choose_device(device, progress)
    dtype = dtype or choose_dtype(place)
    quantisation = four_bit_config(dtype) if four_bit else None

    def load(source: str) -> Pretrained:
        return _load(source, place, dtype, layers, kind, quantisation)

    model, tokenizer = _from_anywhere(
        name, load, lambda: progress(f"Downloading the model {name} (only this once)"), kind
    )
    model.name_or_path = model.config.name_or_path = name
    return model, tokenizer


def outline(name: str, layers: int | None = None) -> "PreTrainedModel":
    """The model without its weights, from its configuration alone: enough to size it up and see its parts."""
    import torch
    from transformers import AutoModelForCausalLM

    def build(source: str) -> "PreTrainedModel":
        config = _configuration(source, layers)
        with torch.device("meta"):
            model: PreTrainedModel = AutoModelForCausalLM.from_config(config, trust_remote_code=False)  # type: ignore[no-untyped-call]
        return model

    model = _from_anywhere(name, build, lambda: None, "causal language model")
    model.name_or_path = name
    return model


def out_of_memory(error: BaseException) -> bool:
    """Whether the error is a lack of memory. torch's allocator for the CPU raises a bare RuntimeError."""
    return isinstance(error, MemoryError) or any(
        words in str(error).lower() for words in ("out of memory", "can't allocate memory")
    )


def choose_device(device: str = "auto", progress: Progress = silent) -> "torch.device":
    """The named device, if torch can use it. "auto" is the first GPU that it can use, else the CPU."""
    import torch

    from kgarev.models.gpus import computes, first_gpu, why_unusable

    if device == "auto":
        return first_gpu(progress) or torch.device("cpu")
    if computes(device):
        return torch.device(device)
    with suppress(RuntimeError, AssertionError, ValueError):  # It is no CUDA GPU, or there is none such.
        if why := why_unusable(torch.device(device)):
            raise ModelError(f"The GPU {why}, or set the device to auto.")
    raise ModelError(f"The device {device!r} is not available here; set the device to auto.")


def choose_dtype(device: "torch.device") -> "torch.dtype":
    """bfloat16 only where the hardware has it: emulated, it is many times slower than float32."""
    import torch

    from kgarev.models.gpus import has_bfloat16

    if device.type == "cpu":
        native = any(torch.cpu.get_capabilities().get(flag) for flag in ("avx512_bf16", "amx_bf16"))
    else:
        native = has_bfloat16(device)
    return torch.bfloat16 if native else torch.float32


def _from_anywhere(
    name: str, load: Callable[[str], T], announce_download: Callable[[], None], kind: Kind
) -> T:
    with _quiet():
        # A missing or damaged model surfaces as many types, some of them bare Exceptions from Rust.
        try:
            if (found := _load_local(name, load)) is not None:
                return found
            _require_the_hub(name)
            announce_download()
            return _download(name, load)
        except ModelError:
            raise
        except Exception as error:
            if out_of_memory(error):
                raise MemoryError from error
            raise _unloadable(name, kind, error) from error


def _load_local(name: str, load: Callable[[str], T]) -> T | None:
    """By folder, even from the cache: given a name, transformers calls the hub despite `local_files_only`."""
    if Path(name).exists():
        return load(name)
    # What an interrupted download left is no error: the next one completes it.
    with suppress(OSError, ValueError):
        if folder := hub.cached_folder(name):
            return load(str(folder))
    return None


def _require_the_hub(name: str) -> None:
    from huggingface_hub import is_offline_mode

    if is_offline_mode():
        raise ModelError(
            f"The model {name} is not on this machine, and HF_HUB_OFFLINE (or TRANSFORMERS_OFFLINE) forbids "
            "a download; unset it for one run, or give the folder of a local copy."
        )


def _download(name: str, load: Callable[[str], T]) -> T:
    from huggingface_hub.errors import GatedRepoError, RepositoryNotFoundError

    try:
        return load(name)
    except OSError as error:
        if isinstance(error.__cause__, GatedRepoError):
            cure = "it is gated, so accept its terms on its page at the hub, and set HF_TOKEN to your token"
        elif isinstance(error.__cause__, RepositoryNotFoundError):
            cure = "check its name, and if it is private, set HF_TOKEN"
        else:
            cure = "check its name, the network and the free disk space"
        raise ModelError(
            f"The model {name} cannot be downloaded; {cure}, or give the folder of a local copy."
        ) from error


def _configuration(source: str, layers: int | None) -> "PreTrainedConfig":
    """Cut here, the later layers are never read, and the family need not be known."""
    from transformers import AutoConfig

    config: PreTrainedConfig = AutoConfig.from_pretrained(source, trust_remote_code=False)
    if layers is not None:
        text = config.get_text_config()
        if not hasattr(text, "num_hidden_layers"):
            raise ModelError("The model cannot be cut to its first layers; set `layers: null` in the recipe.")
        text.num_hidden_layers = min(layers, text.num_hidden_layers)
        if vars(text).get("layer_types"):
            text.layer_types = text.layer_types[:layers]
    return config


def _load(
    source: str,
    device: "torch.device",
    dtype: "torch.dtype",
    layers: int | None,
    kind: Kind,
    quantisation: "BitsAndBytesConfig | None",
) -> Pretrained:
    import transformers

    loaded: Any = getattr(transformers, _CLASSES[kind]).from_pretrained(
        source,
        config=None if layers is None else _configuration(source, layers),
        dtype=dtype,
        # Straight onto a GPU, or each process would first hold the whole model in main memory.
        device_map={"": device} if quantisation or device.type == "cuda" else None,
        use_safetensors=True,
        trust_remote_code=False,
        output_loading_info=True,
        **({"quantization_config": quantisation} if quantisation else {}),
    )
    model, report = loaded
    # transformers fills missing weights at random and only warns, which `_quiet` hides.
    if missing := [key for key in report["missing_keys"] if not key.startswith("pooler.")]:
        raise RuntimeError(f"it lacks weights such as {min(missing)}")
    tokenizer = transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False)
    # Likewise it makes an empty tokenizer where the files are missing, as after an interrupted download.
    if len(tokenizer) <= len(tokenizer.added_tokens_decoder):
        raise OSError("it has no tokenizer files")
    if quantisation:
        keep_trainable(model)
    return model.to(device).eval(), tokenizer


def _unloadable(name: str, kind: Kind, error: Exception) -> ModelError:
    cause = (str(error).strip().splitlines() or [type(error).__name__])[0][:200].rstrip(".")
    return ModelError(
        f"The model {name} cannot be loaded ({cause}); use a whole {kind} in safetensors "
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
