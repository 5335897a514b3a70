"""A user's YAML file that describes the types and relations of their graph."""

from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from string import Formatter
from typing import Any, Self

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from kgarev.errors import InputError
from kgarev.graph.loaders.labels import is_hierarchy, type_of, verb_of
from kgarev.graph.schema import Relation
from kgarev.storage.text_files import decoded, read_bytes

_LARGEST = 1 << 20


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _may_be_empty(cls, fields: Any) -> Any:
        return {} if fields is None else fields


class TypeEntry(_Part):
    """What the schema file says of one type: the other nouns that a question may use for it."""

    aliases: tuple[str, ...] = ()


class RelationEntry(_Part):
    """What the schema file says of one relation. Every key is optional."""

    name: str | None = Field(default=None, min_length=1)
    wording: str | None = None
    description: str | None = None
    head: str | None = None
    """The type of heads that the table gives none for."""
    tail: str | None = None
    symmetric: bool = False
    hierarchy: bool | None = None
    """Left out, the verb decides."""
    causal: bool | None = None
    """Left out, the verb decides."""
    overlaps: tuple[str, ...] = ()
    opposites: tuple[str, ...] = ()

    @field_validator("wording")
    @classmethod
    def _has_both_ends(cls, wording: str | None) -> str | None:
        parts = [part[1:] for part in Formatter().parse(wording or "") if part[1] is not None]
        if wording is not None and parts != [("head", "", None), ("tail", "", None)]:
            raise ValueError("it needs {head} and then {tail}, and no other braces")
        return wording and wording.removesuffix(".")

    @model_validator(mode="after")
    def _has_one_shape(self) -> Self:
        if self.symmetric and self.hierarchy:
            raise ValueError("a hierarchy cannot be symmetric")
        return self

    def applied_to(self, relation: Relation) -> Relation:
        alike = relation.head == relation.tail
        nested = is_hierarchy(relation) if self.hierarchy is None else self.hierarchy
        return replace(
            relation,
            wording=self.wording or relation.wording,
            description=self.description or relation.description,
            symmetric=self.symmetric and alike,
            hierarchy=nested and alike and not self.symmetric,
            causal=relation.causal if self.causal is None else self.causal,
        )


class SchemaFile(_Part):
    """The whole file, as docs/tables.md describes it. `SchemaFile()` stands for none."""

    format_version: int = Field(default=1, ge=1, le=1)
    credit: str = ""
    types: dict[str, TypeEntry] = {}
    relations: dict[str, RelationEntry] = {}

    def entry(self, label: str) -> RelationEntry:
        verb = verb_of(label)
        return next((one for key, one in self.relations.items() if verb_of(key) == verb), RelationEntry())

    def with_symmetric(self, labels: Iterable[str]) -> Self:
        """As if the file called these relations symmetric."""
        entries = {label: self.entry(label).model_copy(update={"symmetric": True}) for label in labels}
        others = {key: entry for key, entry in self.relations.items() if key not in entries}
        return self.model_copy(update={"relations": entries | others})

    def aliases(self, types: set[str]) -> dict[str, tuple[str, ...]]:
        named = {kind.casefold(): kind for kind in types}
        for key in self.types:
            _require(type_of(key).casefold(), set(named), "type")
        return {named[type_of(key).casefold()]: entry.aliases for key, entry in self.types.items()}

    def check_labels(self, labels: set[str]) -> None:
        verbs = set(map(verb_of, labels))
        for key, entry in self.relations.items():
            for label in (key, *entry.overlaps, *entry.opposites):
                _require(verb_of(label), verbs, "relation")


def read_schema_file(path: Path | None) -> SchemaFile:
    if path is None:
        return SchemaFile()
    data = read_bytes(path, _LARGEST + 1)
    if len(data) > _LARGEST:
        raise InputError(f"{path} is over 1 MB; give the schema file, which is YAML.")
    try:
        # Every scalar stays text, so that a relation may be called "on" or "no".
        return SchemaFile.model_validate(_without_blanks(yaml.load(decoded(path, data), yaml.BaseLoader), 4))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{path}, line {mark.line + 1}" if mark else str(path)
        raise InputError(
            f"{where}: this is not valid YAML; indent with spaces, put a plain space after each colon, "
            "and quote any text that starts with a brace."
        ) from None
    except ValidationError as error:
        problem = error.errors()[0]
        cause = (
            problem["msg"]
            .removeprefix("Value error, ")
            .replace("Extra inputs are not permitted", "no such key")
        )
        where = ".".join(map(str, problem["loc"])) or "the top"
        raise InputError(f"{path}, at {where}: {cause}; see the schema file in docs/tables.md.") from None


def _without_blanks(value: Any, depth: int) -> Any:
    if isinstance(value, dict) and depth:
        return {key: _without_blanks(item, depth - 1) for key, item in value.items()}
    return None if value == "" else value


def _require(word: str, known: set[str], what: str) -> None:
    if word not in known:
        close = get_close_matches(word, known, n=1)
        cure = f"did you mean {close[0]!r}?" if close else "remove it there."
        raise InputError(f"The schema file describes the {what} {word!r}, which the graph lacks; {cure}")
