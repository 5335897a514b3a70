"""Tells which format some files are in, and reads them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from kgarev.errors import InputError
from kgarev.graph.data import GraphData
from kgarev.graph.formats import hetionet, hpo
from kgarev.graph.formats.files import Source, sources
from kgarev.graph.formats.roles import Roles
from kgarev.progress import Progress


@dataclass(frozen=True)
class Format:
    role: Callable[[Source], str | None]
    read: Callable[[Roles, Progress], GraphData]


FORMATS = {"hetionet": Format(hetionet.role, hetionet.read), "hpo": Format(hpo.role, hpo.read)}


def read_graph(paths: Sequence[Path], format: str, synonyms: Path | None, progress: Progress) -> GraphData:
    files = sources(paths)
    for name, each in FORMATS.items():
        roles: dict[str, list[Source]] = {}
        for source in files:
            if role := each.role(source):
                roles.setdefault(role, []).append(source)
        if roles and format in ("auto", name):
            return each.read(Roles(roles, ", ".join(map(str, paths))), progress)
    raise InputError("The files are in no known format; check the paths.")
