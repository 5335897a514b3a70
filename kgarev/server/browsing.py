"""Looking around a graph: its schema, its entries, names to complete, and its reviewer's card."""

import base64
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

from kgarev.answering.urls import address_of
from kgarev.errors import InputError, StoredDataError
from kgarev.graph import history
from kgarev.graph.catalog import Catalog
from kgarev.reviewer.checkpoint import CARD, find_checkpoint
from kgarev.serialization import to_json
from kgarev.server.examples import examples

_MOST_COMPLETIONS = 10
_MOST_SYNONYMS = 20


class Browser:
    """What the page shows of one graph, as JSON: `Browser(catalog, "hpo", None).complete("Marf")`."""

    def __init__(self, catalog: Catalog, name: str, reviewer: Path | None) -> None:
        self._graph, self._linker = catalog.open(name)
        self._slot, self._reviewer = catalog.reviewer_slot(name), reviewer

    @cached_property
    def overview(self) -> dict[str, Any]:
        """The graph's name, credit and schema, with examples to try."""
        graph = self._graph
        about = {"name": graph.name, "credit": graph.credit, "fingerprint": graph.fingerprint}
        return about | asdict(graph.schema) | {"examples": asdict(examples(graph.snapshot))}

    def checkpoint(self) -> Path | None:
        """The folder of the graph's reviewer, if it has one."""
        graph = self._graph
        return find_checkpoint(
            self._slot, graph.fingerprint, self._reviewer, history.remembered(graph.folder), graph.sources
        )

    def card(self) -> dict[str, str | None]:
        """The reviewer's card in Markdown, and its figure as a PNG in base 64. Null without a reviewer."""
        if (folder := self.checkpoint()) is None:
            return {"markdown": None, "figure": None}
        try:
            text = (folder / CARD).read_text("utf-8", "replace")
        except OSError as error:
            raise StoredDataError("The reviewer has no model card; train it again.") from error
        figure = (
            base64.b64encode(plot.read_bytes()).decode()
            if (plot := folder / "report.png").is_file()
            else None
        )
        return {"markdown": text, "figure": figure}

    def complete(self, text: str) -> list[dict[str, Any]]:
        """The entries with this name, then those whose names begin so. Failing both, near names."""
        text, found = text.strip(), dict[object, dict[str, Any]]()
        if not text:
            return []
        named = [(match.entity, match.via) for match in self._linker.link(text)]
        named += ((name.entity, name.text) for name in self._linker.index.beginning(text, _MOST_COMPLETIONS))
        for entity, via in named or [(match.entity, match.via) for match in self._linker.near(text)]:
            meant = self._linker.meant(entity.name)
            found.setdefault(
                entity.identity, to_json(entity) | {"via": via, "ambiguous": meant != {entity.identity}}
            )
        return list(found.values())[:_MOST_COMPLETIONS]

    def entity(self, id: str, type: str) -> dict[str, Any]:
        """One entry, with its synonyms, its properties and its address in its source database."""
        known = (name.entity for name in self._linker.index.with_id(id))
        if (entity := next((one for one in known if (one.id, one.type) == (id, type)), None)) is None:
            raise InputError(f"The graph has no {type[:80]} with the ID {id[:80]!r}; `link` shows the IDs.")
        synonyms = sorted(
            set(self._linker.index.texts(entity)) - {entity.name}, key=lambda text: (len(text), text)
        )
        properties = dict(self._graph.properties(entity))
        return to_json(entity) | {
            "synonyms": synonyms[:_MOST_SYNONYMS],
            "properties": properties,
            "url": address_of(entity),
        }

    def close(self) -> None:
        self._graph.close()
