"""Folders that are whole or absent, each with a versioned manifest.

A slot is a folder that holds versions of one thing, and a pointer file that names the current one. Replacing
the pointer is atomic on every platform, which swapping two folders is not.
"""

import errno
import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar
from weakref import finalize

from filelock import FileLock, Timeout

from kgarev.errors import InputError, KgarevError, StoredDataError

MANIFEST = "manifest.json"
# Lower case only, because some file systems would take two spellings for one folder.
NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
_POINTER = "current"
_PREVIOUS = "previous"
_NO_ROOM = {
    errno.ENOSPC: "The disk is full",
    errno.EDQUOT: "Your quota on the disk is full",
    errno.EFBIG: "The disk is full, or a file has reached the largest size allowed",
}
_PROBE_BYTES = 1 << 20
_Reader = TypeVar("_Reader")


def checked_name(name: str, what: str) -> str:
    if not NAME.fullmatch(name):
        raise InputError(
            f"{name[:80]!r} cannot name a {what}; use up to 64 lower-case letters, digits, - and _, "
            "starting with a letter or a digit."
        )
    return name


def make_private(folder: Path) -> None:
    """Create a folder and its missing parents, each open to this user alone. Those that exist stay as is."""
    for missing in reversed([one for one in (folder, *folder.parents) if not one.is_dir()]):
        missing.mkdir(mode=0o700, exist_ok=True)


def current(slot: Path) -> Path | None:
    """The folder that was last published in a slot."""
    return _pointed_at(slot, _POINTER)


class Lease:
    """Keeps a published folder from being swept away while it is read. It ends with the process."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._end = finalize(self, _release, _flock(folder, shared=True))

    def again(self) -> "Lease":
        return Lease(self.folder)

    def held_by(self, reader: _Reader) -> _Reader:
        """The lease lasts as long as the reader does."""
        finalize(reader, self.close)
        return reader

    def close(self) -> None:
        self._end()


def lease(slot: Path) -> Lease | None:
    """Hold the slot's current folder for reading. None if nothing is published there."""
    while (folder := current(slot)) is not None:
        held = Lease(folder)
        # A writer may have replaced the folder between the two steps.
        if current(slot) == folder:
            return held
        held.close()
    return None


def unfinished(slot: Path) -> Path:
    """Where a long run keeps its work until it can publish to the slot."""
    return slot.with_name(f"{slot.name}.unfinished")


@contextmanager
def writing(what: str, home: Path) -> Iterator[None]:
    """Put this around `publishing`, to report a full disk or an unwritable home in plain words."""
    try:
        yield
    except OSError as error:
        if error.errno in _NO_ROOM:
            cause, cure = f"{_NO_ROOM[error.errno]}, so {what} could not be written", "Free some space"
        else:
            cause, cure = f"Cannot write {what} ({error.strerror or error})", "Check its permissions"
        raise KgarevError(
            f"{cause} in {home}. Nothing new was stored, and nothing was lost. {cure}, or set KGAREV_HOME "
            "to another folder, and try again."
        ) from error


@contextmanager
def publishing(
    slot: Path, what: str, wait: float = 0, keep_previous: bool = False, dry_run: bool = False
) -> Iterator[Path]:
    """Yield an empty folder, which becomes the slot's current one if the block ends without an error.

    `keep_previous` leaves the replaced folder for a program that has found it and has yet to read it.
    In a `dry_run` the folder is deleted in the end, and the slot stays as it was.
    A lack of room is raised as an `OSError` with its number, whichever library met it.
    """
    with _locked(slot, what, wait):
        slot.mkdir(exist_ok=True)
        _sweep(slot)
        try:
            folder = Path(tempfile.mkdtemp(prefix="v", dir=slot))
            folder.chmod(slot.stat().st_mode)
            yield folder
            if dry_run:
                return
            if keep_previous and current(slot):
                shutil.copyfile(slot / _POINTER, slot / _PREVIOUS)
            (slot / "next").write_text(folder.name, encoding="utf-8")
            for file in (*folder.rglob("*"), slot / "next"):
                _flush(file)
            (slot / "next").replace(slot / _POINTER)
        except InputError:
            raise
        except Exception as error:
            if number := _named_lack_of_room(error) or _probed_lack_of_room(slot):
                raise OSError(number, os.strerror(number), str(slot)) from error
            raise
        finally:
            _sweep(slot)


def withdraw(slot: Path, what: str) -> None:
    """Delete a slot and its unfinished work."""
    withdraw_all({what: slot})


def withdraw_all(slots: Mapping[str, Path]) -> list[str]:
    """Delete every slot, or none if another process is writing one. The result names those that existed."""
    with ExitStack() as locks:
        for what, slot in slots.items():
            locks.enter_context(_locked(slot, what, wait=0))
        deleted = []
        for what, slot in slots.items():
            if current(slot):
                deleted.append(what)
            if unfinished(slot).exists():
                deleted.append(f"the unfinished training of {what}")
            # The pointer goes first, so that no half of the slot can be opened.
            (slot / _POINTER).unlink(missing_ok=True)
            shutil.rmtree(slot, ignore_errors=True)
            shutil.rmtree(unfinished(slot), ignore_errors=True)
        return deleted


def write_manifest(folder: Path, kind: str, version: int, fields: Mapping[str, Any]) -> None:
    manifest = {"kind": kind, "format_version": version, **fields}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")


def read_manifest(folder: Path, kind: str, version: int, cure: str) -> dict[str, Any]:
    """The manifest of a `kind` of folder, in a format up to `version`. `cure` ends any error."""
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
        found_kind, found_version = manifest["kind"], int(manifest["format_version"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise StoredDataError(f"The {kind} in {folder} is missing or damaged; {cure}.") from error
    if found_kind != kind:
        raise StoredDataError(f"{folder} holds a {found_kind}, not a {kind}; {cure}.")
    if found_version > version:
        raise StoredDataError(
            f"The {kind} in {folder} has format {found_version}, and this release reads up to {version}; "
            "upgrade kgarev."
        )
    return manifest


def link_or_copy(source: str | Path, target: str | Path) -> None:
    """Published files never change, so versions can share them."""
    try:
        os.link(source, target)
    except OSError:
        shutil.copyfile(source, target)


def shipped(name: str) -> Path:
    """A checkpoint that comes with kgarev: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).parents[1]
    installed = package / "checkpoints"
    return (installed if installed.is_dir() else package.parent / "checkpoints") / name


@contextmanager
def _locked(slot: Path, what: str, wait: float) -> Iterator[None]:
    make_private(slot.parent)
    try:
        held = FileLock(slot.with_name(f".{slot.name}.lock")).acquire(timeout=wait)
    except Timeout:
        raise KgarevError(f"Another process is writing {what}; wait for it to end, then try again.") from None
    with held:
        yield


def _named_lack_of_room(error: BaseException | None) -> int | None:
    """Libraries written in C++ or Rust give the system's error only as a part of their message."""
    while error is not None:
        for number in _NO_ROOM:
            if os.strerror(number) in str(error):
                return number
        error = error.__cause__
    return None


def _probed_lack_of_room(slot: Path) -> int | None:
    """After a write that was cut short, libraries name no cause. One more write, as far out, gives it."""
    try:
        with tempfile.TemporaryFile(dir=slot) as probe:
            probe.seek(max((file.stat().st_size for file in slot.rglob("*")), default=0))
            probe.write(os.urandom(_PROBE_BYTES))
    except OSError as error:
        return error.errno if error.errno in _NO_ROOM else None
    return None


def _pointed_at(slot: Path, pointer: str) -> Path | None:
    try:
        return slot / (slot / pointer).read_text(encoding="utf-8", errors="replace").strip()
    except (FileNotFoundError, NotADirectoryError):
        return None


def _sweep(slot: Path) -> None:
    """Remove replaced versions, and what a killed writer left."""
    keep = current(slot), _pointed_at(slot, _PREVIOUS)
    for folder in slot.iterdir():
        if folder.is_dir() and folder not in keep:
            with suppress(BlockingIOError):  # It has a reader. The next writer tries again.
                handle = _flock(folder, shared=False)
                shutil.rmtree(folder, ignore_errors=True)
                _release(handle)


def _flock(folder: Path, shared: bool) -> int | None:
    """None where folders cannot be locked. On Windows a reader's open files protect themselves."""
    if sys.platform == "win32":
        return None
    import fcntl

    handle = None
    try:
        handle = os.open(folder, os.O_RDONLY)
        fcntl.flock(handle, fcntl.LOCK_SH if shared else fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        _release(handle)
        if isinstance(error, BlockingIOError):
            raise
        return None
    return handle


def _release(handle: int | None) -> None:
    if handle is not None:
        os.close(handle)


def _flush(file: Path) -> None:
    if file.is_file():
        with file.open("rb+") as handle:
            os.fsync(handle.fileno())
