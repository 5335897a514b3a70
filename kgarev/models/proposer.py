"""A proposer checkpoint: a LoRA adapter, with a manifest of the model and the graphs it was tuned for."""

from dataclasses import asdict, dataclass
from pathlib import Path

from kgarev.errors import StoredDataError
from kgarev.storage import versions

_KIND, _VERSION = "proposer", 1
_CURE = "run `kgarev train-proposer` again"


@dataclass(frozen=True)
class ProposerCheckpoint:
    """What a proposer's manifest says: its base model, and what it was tuned on."""

    model: str
    graphs: dict[str, str]
    """From each graph's name to its fingerprint."""
    words: frozenset[str]
    """The stems of the words in its training questions."""


def read_proposer(folder: Path) -> ProposerCheckpoint:
    """The manifest in a proposer's folder. Raises `StoredDataError` if it is missing or damaged."""
    manifest = versions.read_manifest(folder, _KIND, _VERSION, _CURE)
    try:
        return ProposerCheckpoint(
            str(manifest["model"]), dict(manifest["graphs"]), frozenset(manifest.get("words", "").split())
        )
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise StoredDataError(f"The proposer in {folder} is damaged; {_CURE}.") from error


def write_proposer(folder: Path, proposer: ProposerCheckpoint) -> None:
    fields = asdict(proposer) | {"words": " ".join(sorted(proposer.words))}
    versions.write_manifest(folder, _KIND, _VERSION, fields)


def find_proposer(slot: Path) -> Path:
    """The graph's own proposer, or else the shipped one. It reads questions, so any version's will do."""
    return versions.current(slot) or versions.shipped("proposer")
