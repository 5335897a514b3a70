"""Finding the checkpoint that belongs to a graph."""

from collections.abc import Collection
from pathlib import Path

from kgarev.errors import StoredDataError
from kgarev.graph.manifest import SourceInfo
from kgarev.storage import versions

KIND = "reviewer checkpoint"
FORMAT_VERSION = 3
"""Format 2 has a linear graph score alone, and always a language model. Format 1 also lacks look-alikes."""
CARD = "README.md"
CURE = "train one with `kgarev train-reviewer`"
MOST_CHANGE = 0.05
"""The share of a graph that may come or go before a reviewer's thresholds no longer count as measured."""
_SHIPPED = "reviewer-med"


def find_checkpoint(
    slot: Path,
    fingerprint: str,
    chosen: Path | None = None,
    earlier: Collection[str] = (),
    sources: Collection[SourceInfo] = (),
) -> Path | None:
    """The user's own checkpoint if there is one, else the shipped one. None if it is for another graph.

    One for an `earlier` version of the graph will do, as will one for a build from some of its `sources`.
    """
    folder = own_checkpoint(slot, chosen)
    if folder is None:
        folder = versions.shipped(_SHIPPED)
        if not folder.is_dir():
            return None
    if fingerprint_of(folder) in {fingerprint, *earlier}:
        return folder
    trained = versions.read_manifest(folder, KIND, FORMAT_VERSION, CURE).get("sources", [])
    if not isinstance(trained, list):
        raise damaged(folder)
    return folder if any(source.name in trained and not source.missing for source in sources) else None


def own_checkpoint(slot: Path, chosen: Path | None) -> Path | None:
    """The chosen folder, else the slot's current one, whichever graph it was made for."""
    return versions.current(slot) if chosen is None else versions.current(chosen) or chosen


def deep_slot(slot: Path) -> Path:
    """Names the unfinished training of a deep reviewer. It is published in the `slot` itself."""
    return slot.with_name(f"{slot.name}.deep")


def of_another_graph(folder: Path) -> StoredDataError:
    return StoredDataError(
        f"The {KIND} in {folder} was made for another graph, or another version of this one; {CURE}."
    )


def damaged(folder: Path) -> StoredDataError:
    return StoredDataError(f"The {KIND} in {folder} is missing or damaged; {CURE}.")


def fingerprint_of(folder: Path) -> str:
    """Of the graph that a checkpoint was made for."""
    fingerprint = versions.read_manifest(folder, KIND, FORMAT_VERSION, CURE).get("fingerprint")
    if not isinstance(fingerprint, str):
        raise damaged(folder)
    return fingerprint
