"""`kgarev corpus`."""

from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kgarev.cli import flags
from kgarev.cli.common import JsonFlag, print_json, reporting, safe, settings, show
from kgarev.cli.graph_view import columns
from kgarev.errors import InputError
from kgarev.literature.corpus_store import CorpusStore
from kgarev.phrasebook.name_lists import listed
from kgarev.questions.limits import MAX_QUESTION, checked_text

if TYPE_CHECKING:
    from kgarev.literature.index import CorpusInfo

app = typer.Typer(help="Index your own documents, as evidence beside the graph.", rich_markup_mode=None)
DEFAULT_NAME = "default"
Name = Annotated[str, typer.Argument(metavar="NAME", help="The corpus.")]


@app.command()
def add(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files, or folders of them.")],
    name: Annotated[
        str | None,
        typer.Option("--name", "--corpus", metavar="NAME", help='The corpus (default: "default").'),
    ] = None,
    device: flags.Device = None,
    as_json: JsonFlag = False,
) -> None:
    """Add text, Markdown, JSON lines, PDF or PubMed exports: all of them, or none."""
    from kgarev.literature.documents import read_documents
    from kgarev.storage.versions import checked_name

    chosen, notes = settings(corpus=name, device=device), list[str]()
    name = checked_name(chosen.corpus or DEFAULT_NAME, "corpus")
    with reporting() as progress:
        progress("Reading the documents")
        store = CorpusStore(chosen.home, chosen.device, progress)
        if name in store.names():
            chosen.check_download(store.info(name).encoder, "home")
        done = store.add(name, read_documents(paths, notes), chosen.encoder)
    counts = {"added": done.added, "replaced": done.replaced, "unchanged": done.unchanged}
    counts["removed"] = len(done.removed)
    for action, ids in (("Removed", done.removed), ("Left out", done.left_out)):
        if ids:
            notes.append(f"{action} as retracted or deleted: {listed(ids, 5)}.")
    if as_json:
        print_json(asdict(done.info) | counts | {"notes": notes})
    else:
        counted = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count) or "none added"
        show(f"Documents: {counted}. {_size(done.info)} Use it with --corpus {name}.", *map(safe, notes))


@app.command("list")
def list_(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="A corpus.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List the corpora, or the documents of one."""
    store = CorpusStore(settings().home)
    rows = [asdict(store.info(one)) for one in store.names()] if name is None else store.documents(name)
    if as_json:
        print_json({"corpora": rows} if name is None else {"name": name, "documents": rows})
    elif rows:
        cells = ([one if isinstance(one, int) else safe(one) for one in row.values()] for row in rows)
        show(columns(["ID" if key == "id" else key.title() for key in rows[0]], cells))
    else:
        lack = "There is no corpus; make one" if name is None else "It has no documents; add some"
        show(f"{lack} with `kgarev corpus add`.")


@app.command()
def remove(
    name: Name,
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="Documents. With none, the whole corpus.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Remove documents from a corpus, or the corpus itself. Your own files stay."""
    store, left = CorpusStore(settings().home), None
    if ids:
        left = store.remove(name, ids)
    else:
        store.delete(name)
    if as_json:
        print_json(asdict(left) if left else {"name": name, "documents": 0, "passages": 0})
    else:
        show(f"Removed. {_size(left)}" if left else f"Removed the corpus {name}.")


@app.command()
def search(
    name: Name,
    query: Annotated[str, typer.Argument(metavar="QUERY")],
    limit: Annotated[int, typer.Option(metavar="N", help="The most passages, up to 100.")] = 5,
    rerank: flags.Rerank = None,
    device: flags.Device = None,
    as_json: JsonFlag = False,
) -> None:
    """Show the passages that fit a query best. Nothing is checked."""
    chosen, query = settings(rerank=rerank, device=device), checked_text(query, "query", MAX_QUESTION)
    if not 1 <= limit <= 100:
        raise InputError(f"--limit is {limit}; give 1 to 100.")
    with reporting() as progress:
        store = CorpusStore(chosen.home, chosen.device, progress)
        chosen.check_download(store.info(name).encoder, "home")
        with closing(store.open(name, chosen.reranker if chosen.rerank else None)) as corpus:
            passages = corpus.search(query, "", limit)
    if as_json:
        print_json({"query": query, "passages": list(map(asdict, passages))})
        return
    for number, one in enumerate(passages, 1):
        page = f", page {one.page}" if one.page else ""
        show(safe(f"{number}. {one.source}{page} {one.title}".strip()))
        show(f"   {safe(one.text)}", "")


def _size(info: "CorpusInfo") -> str:
    return f"The corpus {info.name} holds {info.documents:,} in {info.passages:,} passages."
