"""What the Hugging Face hub is told, and which models are on this machine without asking it."""

import os
import re
import sys
from pathlib import Path

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
KNOWLEDGE_MODEL = "HuggingFaceTB/SmolLM3-3B"
KNOWLEDGE_MODEL_SIZE = "6.2 GB"


def disable_telemetry() -> None:
    """Turn it off here and in child processes. A library that is imported already is changed too."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    os.environ["HF_UPDATE_DOWNLOAD_COUNTS"] = "0"
    # For a model without safetensors, transformers would ask a service to publish a converted copy.
    os.environ["DISABLE_SAFETENSORS_CONVERSION"] = "1"
    if constants := sys.modules.get("huggingface_hub.constants"):
        vars(constants)["HF_HUB_DISABLE_TELEMETRY"] = True
    if config := sys.modules.get("datasets.config"):
        vars(config)["HF_UPDATE_DOWNLOAD_COUNTS"] = False


def cached_folder(name: str) -> Path | None:
    """The model's folder in the Hugging Face cache, or None. Its weights may still be missing."""
    from huggingface_hub import try_to_load_from_cache

    try:
        config = try_to_load_from_cache(name, "config.json")
    except ValueError:  # It is no name of the hub's.
        return None
    return Path(config).parent if isinstance(config, str) else None


def is_downloaded(name: str) -> bool:
    """Whether all the weights of a model, named by its hub ID or its folder, are on this machine."""
    folder = Path(name) if Path(name).exists() else cached_folder(name)
    files = [file.name for file in folder.glob("*.safetensors")] if folder else []
    shards = [int(shard[1]) for file in files if (shard := re.search(r"-of-(\d+)\.safetensors$", file))]
    return len(shards) >= max(shards) if shards else bool(files)
