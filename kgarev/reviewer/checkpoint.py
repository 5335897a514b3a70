"""Finding the checkpoint that belongs to a graph."""

from collections.abc import Collection
from pathlib import Path

from kgarev.errors import StoredDataError
from kgarev.storage import versions

KIND = "reviewer checkpoint"
FORMAT_VERSION = 2
CARD = "README.md"
CURE = "train one with `kgarev train-reviewer`"
_SHIPPED = "reviewer-hpo"


def find_checkpoint(
    slot: Path, fingerprint: str, chosen: Path | None = None, earlier: Collection[str] = ()
) -> Path | None:
    """The user's own checkpoint if there is one, else the shipped one. None if it is for another graph.

    One for an `earlier` version of the graph will do.
    """
    folder = own_checkpoint(slot, chosen)
    if folder is None:
        folder = versions.shipped(_SHIPPED)
        if not folder.is_dir():
            return None
    return folder if fingerprints_of(folder) & {fingerprint, *earlier} else None


def own_checkpoint(slot: Path, chosen: Path | None) -> Path | None:
    """The chosen folder, else the slot's current one, whichever graph it was made for."""
    return versions.current(slot) if chosen is None else versions.current(chosen) or chosen


def of_another_graph(folder: Path) -> StoredDataError:
    return StoredDataError(
        f"The {KIND} in {folder} was made for another graph, or another version of this one; {CURE}."
    )


def damaged(folder: Path) -> StoredDataError:
    return StoredDataError(f"The {KIND} in {folder} is missing or damaged; {CURE}.")


def fingerprints_of(folder: Path) -> set[str]:
    """Of the graph that a checkpoint was made for, and of those that differ only in recorded negatives."""
    fields = versions.read_manifest(folder, KIND, FORMAT_VERSION, CURE)
    own, others = fields.get("fingerprint"), fields.get("also_fits", [])
    if not (isinstance(others, list) and all(isinstance(one, str) for one in (own, *others))):
        raise damaged(folder)
    return {str(own), *others}
