"""Tells which format some files are in, and reads them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from kgarev.errors import InputError
from kgarev.graph.data import GraphData
from kgarev.graph.loaders import biokg, hetionet, hpo, primekg, user_tables
from kgarev.graph.loaders.file_roles import Roles
from kgarev.graph.loaders.files import Source, batches, sources
from kgarev.graph.loaders.synonyms import read_synonyms, with_synonyms
from kgarev.graph.loaders.tables.options import TableOptions
from kgarev.graph.loaders.tables.table import may_be_table
from kgarev.graph.report import LoadReport
from kgarev.progress import Progress


@dataclass(frozen=True)
class Format:
    """How the files of one published graph are recognised and read. A new one goes into `FORMATS`."""

    role: Callable[[Source], str | None]
    """The part that a file plays in this format, if any."""
    read: Callable[[Roles, Progress], GraphData]
    telling: tuple[str, ...]
    """The roles that give the format away."""
    expected: str


FORMATS = {
    "biokg": Format(biokg.role, biokg.read, ("links", "Drug", "Protein"), "biokg.zip, or its unpacked files"),
    "hetionet": Format(
        hetionet.role,
        hetionet.read,
        ("nodes", "edges"),
        "tab-separated tables headed `id name kind` and `source metaedge target`",
    ),
    "hpo": Format(
        hpo.role,
        hpo.read,
        ("ontology", "annotations", "genes"),
        "hp.obo, phenotype.hpoa and genes_to_phenotype.txt",
    ),
    "primekg": Format(primekg.role, primekg.read, ("edges",), "kg.csv, with its header"),
}


TABLE = "table"


def read_graph(
    paths: Sequence[Path],
    format: str,
    synonyms: Path | None,
    options: TableOptions,
    report: LoadReport,
    progress: Progress,
) -> GraphData:
    """Read files, folders or zips in `format`, which may be "auto", and add a table of `synonyms`."""
    if format not in ("auto", *FORMATS, TABLE):
        raise InputError(f"There is no format {format!r}; choose auto, {', '.join(FORMATS)} or {TABLE}.")
    table = None if synonyms is None else read_synonyms(synonyms)
    files, where = sources(paths), ", ".join(map(str, paths))
    name = format if format != "auto" else _detect(files, where) if options == TableOptions() else TABLE
    if name == TABLE:
        data = user_tables.read(files, options, report, progress)
    elif options != TableOptions():
        raise InputError(f"The flags for a table do not apply to {name}; drop them, or use --format {TABLE}.")
    else:
        data = FORMATS[name].read(_roles(name, files, where), progress)
    return with_synonyms(data, *table, report) if table else data


def _roles(name: str, files: Sequence[Source], where: str) -> Roles:
    chosen = FORMATS[name]
    roles: dict[str, list[Source]] = {}
    for source in files:
        if role := chosen.role(source):
            roles.setdefault(role, []).append(source)
        elif source.named:
            raise _stranger(source, f"this is no file of the {name} format; give {chosen.expected}")
    return Roles(roles, where)


def _detect(files: Sequence[Source], where: str) -> str:
    fitting = [name for name, each in FORMATS.items() if any(each.role(f) in each.telling for f in files)]
    if len(fitting) > 1:
        raise InputError(f"{where} holds files of {' and '.join(fitting)}; choose one with --format.")
    if not (fitting or any(map(may_be_table, files))):
        raise InputError(
            f"{where} holds no graph in a known format; give a table of edges, or the files of a release "
            f"({', '.join(FORMATS)})."
        )
    return fitting[0] if fitting else TABLE


def _stranger(source: Source, problem: str) -> InputError:
    """The error for a file that plays no part. Reading it first reports damage as such."""
    if next(batches(source, whole=False), None) is None:
        return InputError(f"{source} is empty; get the file again.")
    return source.error(1, problem)
