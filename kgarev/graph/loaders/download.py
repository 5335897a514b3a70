"""Downloads the releases of public graphs."""

import multiprocessing
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from multiprocessing.pool import ThreadPool
from pathlib import Path
from urllib.parse import urlsplit

import pooch
import requests

from kgarev.errors import InputError, KgarevError
from kgarev.progress import Progress
from kgarev.storage.versions import make_private, writing


@dataclass(frozen=True)
class Download:
    """A file at its publisher. Its checksum is None where it is not known."""

    url: str
    sha256: str | None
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


class DownloadError(KgarevError):
    """A file cannot be had. `cause` says why, in a few words."""

    def __init__(self, url: str, cause: str) -> None:
        cure = "try again, or download it yourself and run `kgarev graph load`"
        super().__init__(f"Cannot download {url} ({cause}); {cure}.")
        self.cause = cause


class Downloader:
    """Downloads files into a folder, each once. A host that fails to answer is not asked again.

    Args:
        offline: Whether to use only what the folder holds.
        seconds: How long a host may stay silent.
    """

    def __init__(self, folder: Path, progress: Progress, offline: bool, seconds: float = 60) -> None:
        self._folder, self._progress, self._offline, self._seconds = folder, progress, offline, seconds
        self._silent_hosts: dict[str, str] = {}
        pooch.get_logger().setLevel("WARNING")

    def has(self, download: Download) -> bool:
        """Whether `retrieve` would need no network."""
        path = self._folder / download.name
        return path.is_file() and download.sha256 in (None, pooch.file_hash(str(path)))

    def probe(self, downloads: Sequence[Download]) -> None:
        """Try all the hosts at once, so that a closed network costs one wait and not one for each."""
        urls = {urlsplit(one.url).netloc: one.url for one in downloads if not self.has(one)}
        if self._offline or not urls:
            return
        self._progress(f"Connecting to {', '.join(urls)}")
        # Its threads are daemons, so a name look-up that hangs does not hold up the exit.
        with ThreadPool(len(urls)) as pool:
            deadline = time.monotonic() + self._seconds
            head = partial(requests.head, timeout=self._seconds)
            for host, reply in [(host, pool.apply_async(head, (url,))) for host, url in urls.items()]:
                try:
                    reply.get(max(0, deadline - time.monotonic()))
                except (requests.RequestException, multiprocessing.TimeoutError):
                    self._silent_hosts[host] = "no connection"

    def retrieve(self, download: Download) -> Path:
        """The file, whole and with the right checksum if one is known. Raises `DownloadError`."""
        path, host = self._folder / download.name, urlsplit(download.url).netloc
        if self.has(download):
            return path
        if cause := "the setting offline is on" if self._offline else self._silent_hosts.get(host):
            raise DownloadError(download.url, cause)
        bar = _Bar(f"Downloading {path.name}", self._progress)
        downloader = pooch.HTTPDownloader(progressbar=bar, chunk_size=1 << 16, timeout=self._seconds)
        with writing(path.name, self._folder):
            make_private(path.parent)
            try:
                pooch.retrieve(download.url, download.sha256, path.name, path.parent, downloader=downloader)
            except requests.RequestException as error:
                if isinstance(error, requests.Timeout | requests.ConnectionError):
                    self._silent_hosts[host] = _cause(error)
                raise DownloadError(download.url, _cause(error)) from error
            except ValueError as error:
                raise DownloadError(download.url, "it does not match its checksum") from error
        return path


def fetch(release: str, downloader: Downloader) -> Sequence[Path]:
    """The files of a public graph's release."""
    if release not in RELEASES:
        known = ", ".join(["med", *RELEASES])
        raise InputError(f"There is no release {release!r} to fetch; choose one of {known}.")
    return [downloader.retrieve(download) for download in RELEASES[release]]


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
