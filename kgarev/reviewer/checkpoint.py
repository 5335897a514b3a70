"""Finding the checkpoint that belongs to a graph."""

from collections.abc import Collection
from pathlib import Path

from kgarev import storage
from kgarev.errors import StoredDataError

KIND = "reviewer checkpoint"
FORMAT_VERSION = 1
CARD = "README.md"
CURE = "train one with `kgarev train-reviewer`"
_SHIPPED = "reviewer-hpo"


def find_checkpoint(
    slot: Path, fingerprint: str, chosen: Path | None = None, earlier: Collection[str] = ()
) -> Path | None:
    """The chosen folder, else the slot's current one, else the shipped one if it was made for this graph.

    One for an `earlier` version of the graph will do.
    """
    folder = storage.current(slot) if chosen is None else storage.current(chosen) or chosen
    fitting = {fingerprint, *earlier}
    if folder is None:
        shipped = storage.shipped(_SHIPPED)
        return shipped if shipped.is_dir() and fingerprint_of(shipped) in fitting else None
    if fingerprint_of(folder) not in fitting:
        raise of_another_graph(folder)
    return folder


def of_another_graph(folder: Path) -> StoredDataError:
    return StoredDataError(
        f"The {KIND} in {folder} was made for another graph, or another version of this one; {CURE}."
    )


def damaged(folder: Path) -> StoredDataError:
    return StoredDataError(f"The {KIND} in {folder} is missing or damaged; {CURE}.")


def fingerprint_of(folder: Path) -> str:
    fingerprint = storage.read_manifest(folder, KIND, FORMAT_VERSION, CURE).get("fingerprint")
    if not isinstance(fingerprint, str):
        raise damaged(folder)
    return fingerprint
