"""Downloads the releases of public graphs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pooch
import requests

from kgarev.errors import InputError, KgarevError
from kgarev.progress import Progress
from kgarev.storage.versions import make_private, writing

_TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class Download:
    url: str
    sha256: str
    saved_as: str = ""

    @property
    def name(self) -> str:
        return self.saved_as or self.url.rpartition("/")[2]


_HETIONET = "https://github.com/hetio/hetionet/raw/main/hetnet/tsv"
RELEASES = {
    "biokg": (
        Download(
            "https://github.com/dsi-bdi/biokg/releases/download/v1.0.0/biokg.zip",
            "e8277485db404683920ffb64ac22b55b025398af2db521212e76b8a5480c4967",
        ),
    ),
    "hetionet": (
        Download(
            f"{_HETIONET}/hetionet-v1.0-nodes.tsv",
            "3ad9eb86c031df8bc7d5efefa6edc93562182eb9a6a71e5129d3f18b9d42c50e",
        ),
        Download(
            f"{_HETIONET}/hetionet-v1.0-edges.sif.gz",
            "611f0411ac666be4e0270e54bbca67407e14720bfc3099311f0f5eec25c5a947",
        ),
    ),
    "primekg": (
        Download(
            "https://dataverse.harvard.edu/api/access/datafile/6180620",
            "0a5a010fcd88dcec572a573d98c26c1c244a11567092b6161d3ded611cfb5c69",
            "kg.csv",
        ),
    ),
}


def fetch(release: str, folder: Path, progress: Progress) -> Sequence[Path]:
    """The release's files in a folder. One that is there with the right checksum is not downloaded again."""
    if release not in RELEASES:
        raise InputError(f"There is no release {release!r} to fetch; choose one of {', '.join(RELEASES)}.")
    pooch.get_logger().setLevel("WARNING")
    with writing(f"the files of {release}", folder):
        make_private(folder)
        return [_retrieve(download, folder, progress) for download in RELEASES[release]]


def _retrieve(download: Download, folder: Path, progress: Progress) -> Path:
    by_hand = "download it yourself and run `kgarev graph load`"
    bar = _Bar(f"Downloading {download.name}", progress)
    downloader = pooch.HTTPDownloader(progressbar=bar, chunk_size=1 << 16, timeout=_TIMEOUT_SECONDS)
    try:
        return Path(
            pooch.retrieve(download.url, download.sha256, download.name, folder, downloader=downloader)
        )
    except requests.RequestException as error:
        raise KgarevError(
            f"Cannot download {download.url} ({_cause(error)}); try again, or {by_hand}."
        ) from error
    except ValueError as error:
        raise KgarevError(
            f"{download.url} does not match its checksum, so it was discarded; try again, or {by_hand}."
        ) from error


def _cause(error: requests.RequestException) -> str:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"HTTP {error.response.status_code}"
    return "it timed out" if isinstance(error, requests.Timeout) else "the connection failed or broke"


@dataclass
class _Bar:
    """A `Progress` in the shape that pooch expects of a progress bar."""

    message: str
    progress: Progress
    total: int = 0
    done: int = 0

    def update(self, count: int) -> None:
        self.done += count
        self.progress(self.message, min(self.done / self.total, 1.0) if self.total else None)

    def reset(self) -> None:
        self.done = 0

    def close(self) -> None:
        """Nothing is held."""
