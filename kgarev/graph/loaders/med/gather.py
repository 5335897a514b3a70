"""Finds the files of `med`'s sources: among the user's copies or earlier downloads, or at the publishers."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kgarev.errors import InputError
from kgarev.graph.loaders.download import Download, Downloader, DownloadError
from kgarev.graph.loaders.med.sources import MedSource, SourceFile
from kgarev.graph.manifest import SourceInfo


@dataclass(frozen=True)
class SourceFiles:
    """A source with the paths of its files, or with none, and the reason in `info.missing`."""

    source: MedSource
    info: SourceInfo
    paths: Sequence[Path] = ()
    unchecked_downloads: Sequence[Path] = ()
    """No checksum vouches for these, so they must not be kept if they prove unreadable."""


def download_all(sources: Sequence[MedSource], downloader: Downloader) -> list[SourceFiles]:
    """Download what is not there yet. A source that cannot be had does not stop the others."""
    downloader.probe([_download(file) for source in sources for file in source.files])
    return [_downloaded(source, downloader) for source in sources]


def find_copies(sources: Sequence[MedSource], folder: Path, downloader: Downloader) -> list[SourceFiles]:
    """Take the copies in a folder, and earlier downloads for what it lacks. Nothing is downloaded."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder; give --from the folder that holds the sources' files.")
    if not any(_copy_of(file, folder) for source in sources for file in source.files):
        example = sources[-1].files[0].names[0]
        raise InputError(f"{folder} holds no file of any source, such as {example}; check the path.")
    return [_copied(source, folder, downloader) for source in sources]


def _downloaded(source: MedSource, downloader: Downloader) -> SourceFiles:
    try:
        paths = [downloader.retrieve(_download(file)) for file in source.files]
    except DownloadError as error:
        return _missing(source, error.cause)
    unchecked = [path for path, file in zip(paths, source.files, strict=True) if not file.sha256]
    return SourceFiles(source, _info(source), paths, unchecked)


def _copied(source: MedSource, folder: Path, downloader: Downloader) -> SourceFiles:
    info, paths = _info(source), []
    for file in source.files:
        if (path := _copy_of(file, folder)) is None:
            if all(downloader.has(_download(one)) for one in source.files):
                return _downloaded(source, downloader)
            return _missing(source, f"the folder has no {file.names[0]}")
        try:
            digest = hashlib.sha256(path.read_bytes()).hexdigest()
        except OSError as error:
            return _missing(source, f"{path.name} cannot be read: {error.strerror}")
        if not file.sha256 or path.name != file.names[0]:
            info = replace(info, release="unknown (a copy)")
        elif digest != file.sha256:
            return _missing(
                source, f"{path.name} does not match the checksum of the release {source.release}"
            )
        paths.append(path)
    return SourceFiles(source, info, paths)


def _copy_of(file: SourceFile, folder: Path) -> Path | None:
    return next((folder / name for name in file.names if (folder / name).is_file()), None)


def _download(file: SourceFile) -> Download:
    """Each address has a folder of its own, because a newer release may keep the name of the file."""
    address = hashlib.sha256(file.url.encode()).hexdigest()[:12]
    return Download(file.url, file.sha256, f"med/{address}/{file.names[0]}")


def _missing(source: MedSource, cause: str) -> SourceFiles:
    return SourceFiles(source, replace(_info(source), missing=cause))


def _info(source: MedSource) -> SourceInfo:
    return SourceInfo(source.name, source.release, source.credit, source.holds)
