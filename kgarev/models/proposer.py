"""A proposer checkpoint: a LoRA adapter, with a manifest of the model and the graphs it was tuned for."""

from collections.abc import Set
from dataclasses import asdict, dataclass
from pathlib import Path

from kgarev import storage
from kgarev.errors import StoredDataError

_KIND, _VERSION = "proposer", 1
_CURE = "run `kgarev train-proposer` again"


@dataclass(frozen=True)
class Proposer:
    model: str
    graphs: dict[str, str]
    """From each graph's name to its fingerprint."""
    words: frozenset[str]
    """The stems of the words in its training questions."""


def read_proposer(folder: Path) -> Proposer:
    manifest = storage.read_manifest(folder, _KIND, _VERSION, _CURE)
    try:
        return Proposer(
            str(manifest["model"]), dict(manifest["graphs"]), frozenset(manifest.get("words", "").split())
        )
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise StoredDataError(f"The proposer in {folder} is damaged; {_CURE}.") from error


def write_proposer(folder: Path, proposer: Proposer) -> None:
    fields = asdict(proposer) | {"words": " ".join(sorted(proposer.words))}
    storage.write_manifest(folder, _KIND, _VERSION, fields)


def find_proposer(slot: Path, fingerprints: Set[str]) -> Path:
    """The proposer trained for any of these versions of a graph, or else the shipped one."""
    folder = storage.current(slot)
    if folder is None:
        return storage.shipped("proposer")
    if fingerprints.isdisjoint(read_proposer(folder).graphs.values()):
        raise StoredDataError(
            f"The proposer in {slot} was made for another version of this graph; {_CURE}, "
            "or delete that folder."
        )
    return folder
